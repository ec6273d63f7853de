#pragma once

#include <cstdint>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

namespace nqueens::notation {

inline constexpr auto npos = std::string_view::npos;

constexpr bool is_digit(int c) noexcept { return c >= '0' && c <= '9'; }
constexpr char lower(char c) noexcept { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
constexpr bool is_letter(char c) noexcept { return lower(c) >= 'a' && lower(c) <= 'z'; }
constexpr bool is_space(int c) noexcept { return c == ' ' || c == '\t'; }

/// What may stand between and around the numbers or squares of a line.
constexpr bool is_separator(int c) noexcept {
    return is_space(c) || c == ',' || c == ';' || c == '"' || c == '\'' || c == '[' || c == ']' ||
           c == '(' || c == ')';
}

[[nodiscard]] std::string_view trimmed(std::string_view text) noexcept;

/// Takes the next run of characters that are not separators off `text`. Empty at the end.
[[nodiscard]] std::string_view take_field(std::string_view& text) noexcept;

/// `line` up to the #, %, $ or // that starts a comment, which a blank must set off from any data.
/// Markdown's fence around a pasted board is a comment too.
[[nodiscard]] std::string_view without_comment(std::string_view line) noexcept;

/// The start of `text` in quotes, with every byte but printable ASCII escaped, for a message.
[[nodiscard]] std::string quote(std::string_view text);

class Utf16Decoder;

/// An input as UTF-8 with '\n' for every kind of line end. It holds only a window, as one line may
/// be a gigabyte, and never waits for more input than it is asked for, as that may be a slow pipe.
class Text {
  public:
    static constexpr int end = -1;
    /// `line()` sees this far: well past the widest row of a grid.
    static constexpr std::size_t max_line_bytes = 65536;

    Text(std::streambuf& source, std::string_view name);
    ~Text();
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;

    [[nodiscard]] int peek() {
        return at_ < window_.size() || read_more() ? static_cast<unsigned char>(window_[at_]) : end;
    }
    /// Steps over the character that `peek` gave.
    void advance() { line_number_ += window_[at_++] == '\n' ? 1 : 0; }

    /// The rest of the line, without its end. Valid until the next call that reads.
    [[nodiscard]] std::string_view line();
    /// Steps over the start of `line()`.
    void skip(std::size_t bytes) { at_ += bytes; }
    void skip_line();
    /// Whether a comment, the line's end or the input's end is next.
    [[nodiscard]] bool at_line_end();

    /// Reads the digits that are next. Refuses a number that no board could use.
    [[nodiscard]] int take_number() {
        int value = 0;
        for (int digits = 0; is_digit(peek()); advance()) {
            if (++digits > 9) fail("a number here has more than 9 digits");
            value = value * 10 + (peek() - '0');
        }
        return value;
    }

    [[nodiscard]] std::uint64_t line_number() const { return line_number_; }
    [[noreturn]] void fail(std::string_view cause) const { fail_at(line_number_, cause); }
    [[noreturn]] void fail_at(std::uint64_t line, std::string_view cause) const;

  private:
    bool read_more();
    [[nodiscard]] std::string read_bytes();
    [[nodiscard]] std::string read_first_bytes();
    void append(std::string_view utf8);
    [[noreturn]] void fail_ahead(std::string_view cause) const;

    std::streambuf& source_;
    std::string name_;
    std::unique_ptr<Utf16Decoder> utf16_;
    std::string window_;
    std::size_t at_ = 0;
    std::uint64_t line_number_ = 1;
    bool started_ = false;
    bool ended_ = false;
    bool after_return_ = false;
};

}  // namespace nqueens::notation
