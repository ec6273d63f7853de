#pragma once

#include <fmt/format.h>

#include <deque>
#include <optional>
#include <set>

#include "notation/line.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::notation {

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
    void pass_over();

    /// A short cut through long listings: the next line, if it is plainly one more list like the
    /// last, with each column once. The five steps would read it alike, at thrice the cost.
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
    /// What stands above the next board, as `n = 8` or as `8`.
    std::optional<int> size;
    bool size_is_named = false;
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
    std::string_view closer_;  ///< What ends the comment that is open.
    std::set<std::string> warned_;
};

}  // namespace nqueens::notation
