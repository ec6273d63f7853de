#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace nqueens::test {

[[nodiscard]] std::filesystem::path source_dir();

/// A built program: "nqueens" or "nqueens-mpi".
[[nodiscard]] std::filesystem::path program_path(std::string_view name = "nqueens");

/// A new empty folder that is removed with the object.
class ScratchDir {
  public:
    ScratchDir();
    ~ScratchDir();
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Writes a file, with any folders that its name needs, and gives its path.
    std::filesystem::path write(const std::string& name, std::string_view content) const;

  private:
    std::filesystem::path path_;
};

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

}  // namespace nqueens::test
