#pragma once

// What the ledgers need of the system's files. Every failure throws Error.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace nqueens::ledger {

/// Throws the Error for "cannot `action` `path`", with the cause that errno gives.
[[noreturn]] void fail_with_errno(std::string_view action, const std::filesystem::path& path);

/// Throws Error for a folder, a pipe or a device. A missing file is for whoever opens it to report.
void require_regular_file(const std::filesystem::path& path);

/// An open file, which is never descriptor 0, 1 or 2. If opening fails it is not open, and errno
/// says why.
class Descriptor {
  public:
    Descriptor() = default;
    Descriptor(const std::filesystem::path& path, int flags);
    /// Makes a new file to append to, and fills in the last "XXXXXX" of `pattern` to name it.
    [[nodiscard]] static Descriptor unique(std::string& pattern);

    Descriptor(Descriptor&& other) noexcept { *this = std::move(other); }
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        std::swap(is_locked_, other.is_locked_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int get() const { return number_; }

    /// Whether `path` leads to this very file.
    [[nodiscard]] bool is_named(const std::filesystem::path& path) const;
    /// Up to `count` bytes from `offset` on; fewer if the file ends, or cannot be read.
    [[nodiscard]] std::string bytes_at(std::uint64_t offset, std::size_t count) const;
    /// How much of `text` was written. If not all, errno says why.
    [[nodiscard]] std::size_t write_all(std::string_view text) const;
    /// Locks the file against other counts, without waiting. If that fails, errno says why.
    [[nodiscard]] bool lock(bool to_write);

  private:
    int number_ = -1;
    bool is_locked_ = false;
};

}  // namespace nqueens::ledger
