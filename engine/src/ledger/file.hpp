#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

namespace nqueens::ledger {

/// Throws the Error for "cannot `action` `path`", with the cause that errno gives.
[[noreturn]] void fail_with_errno(std::string_view action, const std::filesystem::path& path);

/// Throws Error for a folder, a pipe or a device. A missing file is for whoever opens it to report.
void require_regular_file(const std::filesystem::path& path);

/// A ledger's file, locked against other counts for as long as this lives. The lock goes with the
/// process, so a kill leaves nothing to clean up. Every failure throws Error.
class File {
  public:
    /// Opens and locks the file if there is one. Neither creates nor changes anything.
    explicit File(std::filesystem::path path);

    [[nodiscard]] bool exists() const { return descriptor_.get() >= 0; }

    /// Makes a missing or empty file hold `text`: all of it, or after a crash none.
    void create(std::string_view text);

    /// Drops what lies from `torn_offset` on, and ends the last line if it is open.
    void prepare_to_append(std::optional<std::uint64_t> torn_offset);

    /// Adds whole lines. If the disk fills, those that fitted stay.
    void append(std::string_view lines);

    void sync();

  private:
    class Descriptor {
      public:
        explicit Descriptor(int number = -1) : number_(number) {}
        Descriptor& operator=(Descriptor&& other) noexcept {
            std::swap(number_, other.number_);
            return *this;
        }
        ~Descriptor();

        [[nodiscard]] int get() const { return number_; }

      private:
        int number_;
    };

    void open_and_lock(int extra_flags);
    [[nodiscard]] bool replace_with(std::string_view text);
    [[nodiscard]] std::uint64_t size() const;
    void require_writable() const;

    std::filesystem::path path_;
    Descriptor descriptor_;
    /// Why the file could be opened only for reading, which is enough if it is finished.
    int write_errno_ = 0;
};

}  // namespace nqueens::ledger
