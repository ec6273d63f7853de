#pragma once

#include <fmt/format.h>

#include <deque>
#include <optional>
#include <set>

#include "notation/line.hpp"
#include "notation/repeats.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::notation {

using Found = std::optional<BoardRecord>;

/// What every form reads from: the lines to come, without comments and with their shapes.
class Input {
  public:
    /// Text that goes on for more lines than this with no board is not what was meant.
    static constexpr std::size_t max_talk = 10'000;

    Input(std::streambuf& source, const ReadOptions& given)
        : options(given), text_(source, printable(given.name)) {}

    /// The current line, or a later one. It stays in place until it is dropped.
    [[nodiscard]] TextLine& line(std::size_t ahead = 0) {
        return ahead == 0 && !lines_.empty() ? lines_.front() : read_up_to(ahead);
    }
    /// How far ahead the next line is, from `ahead` on, that is no blank, rule or comment.
    [[nodiscard]] std::size_t solid(std::size_t ahead);
    void drop(std::size_t lines = 1);
    /// Drops the current line, and tells the caller.
    Found pass_over();
    /// The same for talk, which is quoted if the input ends with no board.
    Found pass_talk();
    /// Fails on so many lines that may hold a board, in no known form.
    [[noreturn]] Found refuse(std::size_t lines);
    /// Drops a line that gives the next board's size.
    Found take_size(int rows, bool is_named);
    void set_size(int rows, bool is_named) {
        std::tie(size, size_is_named, size_line) = std::tuple(rows, is_named, start);
    }

    /// The next line, if it has arrived and is one of the repeats.
    [[nodiscard]] std::optional<BoardRecord> take_repeat();

    /// The next token of the current line, or with `across` of any line.
    [[nodiscard]] const Token& peek(bool across = true);
    const Token& take(bool across = true);
    /// Goes back from tokens to lines. What is left of this one is a line of its own.
    void end_tokens();

    [[noreturn]] void fail(std::uint64_t at, std::string_view cause, Reason why = {}) const {
        throw text_.error(at, cause, why);
    }
    template <class... T>
    void fail_if(bool is_so, std::uint64_t at, fmt::format_string<T&...> cause, T&&... all) const {
        if (is_so) fail(at, fmt::format(cause, all...));
    }
    /// Fails on the current line for a cause that leaves the rest in doubt, and ends the input.
    [[noreturn]] void give_up(const std::string& cause);
    void close() {
        lines_.clear();
        is_closed = true;
    }
    void warn(std::uint64_t at, Reason reason, const std::string& cause);
    void require_board_size(std::uint64_t at, std::size_t rows) const;
    [[nodiscard]] bool wants(BoardForm form) const { return options.form == form; }

    const ReadOptions options;
    bool is_closed = false;
    Repeats repeats;
    std::uint64_t line_to_learn = 0;  ///< That of the last board, if more may repeat it.
    /// What stands above the next board, as `n = 8` or as `8`.
    std::optional<int> size;
    bool size_is_named = false;
    /// Where the thing that is being read starts, and the lines of the last size and the last talk.
    std::uint64_t start = 1, size_line = 0, talk_line = 0;
    std::string talk_text;
    /// The boards so far, with those refused, and up to the last that was digits with no blanks.
    std::int64_t boards = 0, tight = -1;
    /// Of the board before. `is_adjacent` is false once a blank line or talk has followed it.
    struct {
        std::optional<BoardForm> form;
        int size = 0;
        int serial = 0;
        bool is_adjacent = false;
    } last;

  private:
    TextLine& read_up_to(std::size_t ahead);
    void strip_comments(TextLine& line);

    Text text_;
    std::deque<TextLine> lines_;
    Text::Piece dropped_;      ///< The line before those.
    std::string_view closer_;  ///< What ends the comment that is open.
    std::set<std::string> warned_;
};

}  // namespace nqueens::notation
