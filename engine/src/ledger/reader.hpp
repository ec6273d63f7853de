#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "ledger/descriptor.hpp"
#include "ledger/header.hpp"
#include "plan/executor.hpp"

namespace nqueens::ledger {

/// The lines of a file that is appended to, one at a time. It passes over a byte order mark,
/// Windows line ends, blank lines and spaces around a line.
class Lines {
  public:
    /// On SMB a locked file can be read only through the descriptor that locked it, so one that is
    /// `open` is used if there is one. Of each record, the first `longest` bytes are kept.
    Lines(const std::filesystem::path& path, const Descriptor* open, std::size_t longest);

    /// Goes to the next line, if there is one. Throws Error if the file cannot be read.
    [[nodiscard]] bool next();
    /// Of a line that fails its check: whether it is the last, and a record that starts with
    /// `opening` but was cut short. It may move on, so take what is needed of the line first.
    [[nodiscard]] bool is_torn(std::string_view opening);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::uint64_t number() const { return number_; }
    [[nodiscard]] std::uint64_t offset() const { return start_; }
    /// The blanks before the text.
    [[nodiscard]] std::size_t indent() const { return text_.data() - line_.data(); }

  private:
    bool read_block();

    std::filesystem::path path_;
    Descriptor own_;
    const Descriptor& file_;
    std::size_t longest_;

    std::string block_ = std::string(std::size_t{1} << 16, ' ');
    std::string_view rest_of_block_;
    bool is_at_end_ = false;
    std::string line_;
    std::string_view text_;
    std::uint64_t number_ = 0;
    std::uint64_t start_ = 0;
    std::uint64_t end_ = 0;
    bool has_line_end_ = false;
    bool is_unread_ = false;  ///< Whether it was only peeked at.
};

/// Reads a ledger line by line, in constant memory whatever the input holds.
class Reader {
  public:
    enum class Kind {
        record,
        damaged,
        torn,  ///< The last line, cut short by a stop in the middle of a write.
    };

    struct Line {
        Kind kind;
        std::uint64_t number;
        std::uint64_t offset;  ///< Of its first byte.
        UnitResult record{};
    };

    /// Reads the header, and throws Error unless it is sound.
    explicit Reader(const std::filesystem::path& path, const Descriptor* open = nullptr);

    /// Nothing if the input is empty.
    [[nodiscard]] const std::optional<Header>& header() const { return header_; }

    /// Gives nothing at the end. Throws Error if the input cannot be read.
    [[nodiscard]] std::optional<Line> next();

  private:
    Lines lines_;
    std::optional<Header> header_;
    std::string fingerprint_;
};

/// Gives nothing for an empty file. Throws Error unless the file is that, or a ledger.
[[nodiscard]] inline std::optional<Header> read_header(const std::filesystem::path& path,
                                                       const Descriptor* open = nullptr) {
    return Reader(path, open).header();
}

}  // namespace nqueens::ledger
