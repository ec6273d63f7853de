#pragma once

#include <iconv.h>

#include <utility>

#include "base/pattern.hpp"
#include "base/refuse.hpp"
#include "notation/forms.hpp"
#include "notation/reading/tokens.hpp"

namespace nqueens::reading {

using enum Reason;
using notation::quote;

/// The lines that are left once the ignored ones and the comments are gone, and how far they have
/// been read. It holds only a window, as one line may be a gigabyte, and never waits for more
/// input than it is asked for, as that may be a slow pipe.
class Input {
  public:
    Input(std::streambuf& source, ReadOptions given);

    /// Moves to the next line if this one is finished. Returns false at the end.
    bool load();
    /// Skips what is in `set`, and gives the next character, or 0 at the end of the line. With
    /// `crosses_lines` a line end is a '\n' like any other character, and 0 is the input's end.
    [[gnu::always_inline]] char skip(Set set, bool crosses_lines) {
        while ((rest = past(rest, set)).empty() && refill(crosses_lines)) continue;
        return rest.empty() ? '\0' : rest.front();
    }
    void pass_over(std::string_view text);

    [[nodiscard]] bool wants(BoardForm form) const { return options.form == form; }
    [[nodiscard]] bool is_answer() const { return options.purpose == Purpose::answer; }
    [[nodiscard]] bool is_mark(std::string_view sign) const {
        return sign == options.queen_mark || sign == options.block_mark;
    }

    /// These refuse the board that has just been read, by default naming its first line.
    [[noreturn]] void fail(std::string_view cause, Reason why = {}, std::uint64_t at = 0) const;
    template <class... T>
    void require(bool is_so, Reason why, fmt::format_string<T&...> cause, T&&... all) const {
        if (!is_so) fail(fmt::format(cause, all...), why);
    }
    template <class... T>
    void require(bool is_so, fmt::format_string<T&...> cause, T&&... all) const {
        require(is_so, {}, cause, all...);
    }
    /// These refuse the text that has been reached, and give up the rest of its line.
    [[noreturn]] void fail_here(std::string_view cause, Reason why = {});
    [[noreturn]] void expected(std::string_view what);
    /// Gives up the rest of the input.
    [[noreturn]] void give_up(std::string_view cause);
    /// Gives up on a board with more rows than `most`, or than the options allow.
    void limit_rows(std::size_t rows, int most);

    ReadOptions options;
    std::string line;          ///< Or a piece of one. At the end, the last line stays here.
    std::uint64_t number = 0;  ///< The line's, from 1.
    std::string_view rest;     ///< What is unread of it, up to its comment.
    bool is_finished = true;   ///< Set when all of the line is accounted for.
    bool is_long = false;      ///< It goes on in another piece.
    bool is_unended = false;   ///< It is the last, and has no line end.
    bool has_ended = false;

    std::uint64_t start = 1;   ///< The line on which the board starts.
    std::optional<int> size;   ///< The board's size, if that stood above it.
    std::string passed;        ///< The start of the talk and comments since the last board.
    std::string closers;       ///< For the brackets that are open, innermost last.
    bool is_mid_list = false;  ///< The next board is in the same brackets, or on the same line.
    bool is_in_statements = false;

  private:
    bool take_piece();
    bool read_more();
    bool refill(bool crosses_lines);
    void cut_comments();
    [[nodiscard]] bool is_comment(std::size_t at) const;

    std::streambuf& source_;
    std::unique_ptr<void, int (*)(iconv_t)> utf16_{nullptr, iconv_close};
    std::string bytes_;   ///< Read, but not yet decoded.
    std::string window_;  ///< Decoded. From `at_` on, it is not yet in a line.
    std::size_t at_ = 0;
    bool has_started_ = false, is_drained_ = false, is_after_return_ = false;
    bool is_at_break_ = false;      ///< `skip` has given the '\n' after the line.
    std::string_view comment_end_;  ///< What will end the comment that is open.
    std::vector<std::regex> ignored_;
};

}  // namespace nqueens::reading
