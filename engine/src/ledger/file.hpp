#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "ledger/descriptor.hpp"

namespace nqueens::ledger {

/// A ledger or a results file, locked against other runs while this lives. The lock goes with the
/// process, so a kill leaves nothing to clean up. Every failure throws Error.
///
/// A lock stops neither `rm`, nor `sed -i`, nor on some file systems a count on another node. So
/// this remembers the last bytes that it saw or wrote, and can tell whether they are still there.
class File {
  public:
    /// Opens and locks the file if there is one. Neither creates nor changes anything.
    explicit File(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// The path from the root, which holds if the program changes its folder.
    [[nodiscard]] const std::filesystem::path& full_path() const { return full_path_; }
    [[nodiscard]] bool exists() const { return descriptor_.is_open(); }
    [[nodiscard]] bool is_empty() const { return end_ == 0; }
    /// The offset after the last line that was seen or added.
    [[nodiscard]] std::uint64_t end() const { return end_; }
    [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }

    /// Starts afresh with whatever has the name now, as the constructor does.
    void reopen();

    /// Makes the file hold just `text`: all of it, or after a crash what it held before.
    void create(std::string_view text);

    /// Drops what lies from `torn_offset` on, and ends the last line if it is open. Does neither if
    /// the file has changed since it was opened, as the end is then somebody else's.
    void prepare_to_append(std::optional<std::uint64_t> torn_offset);

    /// Adds whole lines, unless the file is no longer intact or ends in the middle of a line. Gives
    /// whether it did. If the disk fills, the lines that fitted stay.
    [[nodiscard]] bool append(std::string_view lines);

    /// Whether the name still leads to this file, and the remembered bytes are in their place.
    [[nodiscard]] bool is_intact() const;
    /// Whether anybody else has added to it.
    [[nodiscard]] bool is_shared() const { return is_shared_; }

    void sync();

  private:
    void open_and_lock(int extra_flags);
    [[nodiscard]] bool replace_with(std::string_view text);
    [[nodiscard]] bool write_lines(std::string_view lines);
    void remember_the_end();
    [[nodiscard]] std::uint64_t size() const;
    void require_writable() const;

    std::filesystem::path path_;
    std::filesystem::path full_path_;
    Descriptor descriptor_;
    /// Why the file could be opened only for reading, which is enough if it is finished.
    int write_errno_ = 0;
    /// The remembered bytes, and the offset after them.
    std::string tail_;
    std::uint64_t end_ = 0;
    bool is_shared_ = false;
};

}  // namespace nqueens::ledger
