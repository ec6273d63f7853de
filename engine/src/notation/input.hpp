#pragma once

#include <fmt/format.h>

#include <set>

#include "notation/likeness.hpp"

namespace nqueens::notation {

using Found = std::optional<BoardRecord>;

/// What every form reads from: the rows to come, and what stood above them.
class Input {
  public:
    /// Text that goes on for more lines than this with no board is not what was meant.
    static constexpr std::size_t max_talk = 10'000;

    Input(std::streambuf& source, const ReadOptions& given)
        : options(given), text_(source, printable(given.name)) {}

    /// The next row, or a later one. A fault in cutting leaves the rest in doubt.
    [[nodiscard]] Row& row(std::size_t ahead = 0) try {
        while (taken_ + ahead >= rows_.size() &&
               (rows_.empty() || rows_.back().shape != Shape::end))
            is_balanced_ = cut_line_();
        return rows_[std::min(taken_ + ahead, rows_.size() - 1)];
    } catch (...) {
        has_ended = true;
        throw;
    }
    /// The next line, if every row before it is taken. To skip it is to take it uncut.
    [[nodiscard]] const Text::Piece* peek() try {
        return rows_.empty() ? text_.peek() : nullptr;
    } catch (...) {
        has_ended = true;
        throw;
    }
    void skip() { text_.skip(); }
    /// Whether nothing is left over from the last line: no row, and no open bracket or statement.
    [[nodiscard]] bool is_drained() const { return taken_ == rows_.size() && is_balanced_; }
    [[nodiscard]] bool is_in_lists() const { return !rows_.empty() && rows_.back().is_nested; }
    /// How far ahead the next row is, from `ahead` on, that is no blank, rule or comment.
    [[nodiscard]] std::size_t solid(std::size_t ahead) {
        const auto is_light = [](Shape s) { return s == Shape::blank || s == Shape::rule; };
        while (ahead < max_talk && is_light(row(ahead).shape)) ++ahead;
        return ahead;
    }
    /// Gives the first of so many rows. They all stay in place until `forget`.
    Row& take(std::size_t count = 1) { return rows_[std::exchange(taken_, taken_ + count)]; }
    void forget() {
        for (; taken_ > 0; --taken_) rows_.pop_front();
    }
    /// Takes a row, and tells the caller.
    Found pass_over() {
        if (row().has_doubt)
            warn(row().line, {}, "this is read as a comment; if it is a board, take out the #");
        const auto& tell = options.on_passed_over;
        if (const Row& passed = take(); tell && !passed.text.empty())
            tell(passed.line, quote(passed.text));
        return {};
    }
    /// The same for talk, which is quoted if the input ends with no board.
    Found pass_talk() {
        if (likeness_.is_like_board(row())) refuse(take());
        talk_line = row().line;
        talk_text = row().text;
        return pass_over();
    }
    /// Must see each row that starts a board, before it is taken.
    void start_board(const Row& first, bool is_puzzle = false) {
        if (const std::optional<Row> talk = likeness_.talk_like(first, is_puzzle)) refuse(*talk);
    }

    [[noreturn]] void fail(std::uint64_t at, std::string_view cause, Reason why = {}) const {
        throw text_.error(at, cause, why);
    }
    template <class... T>
    void fail_if(bool is_so, std::uint64_t at, fmt::format_string<T&...> cause, T&&... all) const {
        if (is_so) fail(at, fmt::format(cause, all...));
    }
    /// Fails on a row that may hold a board, in no known form.
    [[noreturn]] Found refuse(const Row& row) const {
        fail_if(row.shape == Shape::unclear && row.bracket != 0, row.line,
                "the bracket here is not closed");
        fail(row.line,
             quote(row.text) + " may hold a board, in no known form; if not, start it with #");
    }
    void require_board_size(std::uint64_t at, std::size_t rows) const {
        fail_if(rows > Board::max_size, at,
                "the board has more than 1000 rows, this form's limit; queens and blocks are "
                "searched up to 64");
    }
    void require_numbers(const Row& row) const {
        if (row.odd + row.squares == 0) return;
        const std::string item = row.odd > 0 ? quote(row.item) : "a square like b4";
        fail(row.line, item + " is not a column; use whole numbers from 0 or from 1");
    }
    void warn(std::uint64_t at, Reason reason, const std::string& cause) {
        if (reason == Reason::unclear_form && options.form) return;
        const bool is_new = warned_.insert(cause).second;
        if (is_new && options.on_warning) options.on_warning(text_.error(at, cause, reason));
    }
    [[nodiscard]] bool wants(BoardForm form) const { return options.form == form; }

    const ReadOptions options;
    bool has_ended = false;
    /// The next board's size, as `n = 8` or as `8`.
    std::optional<int> size;
    bool size_is_named = false;
    /// The first line of what is being read, and those of the last size, talk and comment.
    std::uint64_t start = 1, size_line = 0, talk_line = 0, comment_line = 0;
    std::string talk_text;
    /// The boards so far, with those refused, and up to the last that was digits with no blanks.
    std::int64_t boards = 0, tight = -1;
    /// Of the board before. `is_adjacent` is false once a blank line or talk has followed it.
    struct {
        std::optional<BoardForm> form;
        int size = 0, serial = 0;
        std::uint64_t line = 0;
        bool is_adjacent = false;
    } last;

  private:
    Text text_;
    std::deque<Row> rows_;
    std::size_t taken_ = 0;
    bool is_balanced_ = false;  ///< Of the last line that was cut.
    std::function<bool()> cut_line_ = row_cutter(text_, options, rows_);
    std::set<std::string> warned_;
    Likeness likeness_;
};

}  // namespace nqueens::notation
