#pragma once

#include <map>

#include "notation/row.hpp"

namespace nqueens::notation {

/// A board that is cut short or mistyped may look like talk. It shows by its likeness to the board
/// before or after it. It has the same name, as in `Solution 2: [1, 3]`; or it is digits of the
/// same length but for a slip, as in `24O3`; or it places a queen, and that board is a puzzle.
class Likeness {
  public:
    /// Whether this talk is like the last board. If not, it is held against the next.
    [[nodiscard]] bool is_like_board(const Row& talk) {
        const std::string& text = talk.text;
        std::vector<std::string> looks{name_of(talk)};
        if (!looks[0].empty()) looks.push_back(talk.name + " digits");
        if (ranges::count_if(text, is_digit) + 1 == std::ssize(text) && !text.starts_with("0."))
            looks = {digits(text.size()), digits(text.size() - 1)};
        if (talk.shape == Shape::pair && talk.has_words && !has_any(talk.partings, "/:"))
            looks.emplace_back(puzzle);
        std::erase(looks, "");
        if (ranges::count(looks, board_) > 0) return true;
        for (const std::string& look : looks) talk_.try_emplace(look, talk);
        return false;
    }

    /// Gives any talk since the last board that is like the one that starts here.
    [[nodiscard]] std::optional<Row> talk_like(const Row& board, bool is_puzzle) {
        const bool is_bare =
            board.shape == Shape::number && board.item.size() > 3 && !board.has_words;
        board_ = is_puzzle ? puzzle : is_bare ? digits(board.item.size()) : name_of(board);
        auto found = talk_.extract(board_);
        talk_.clear();
        return found ? std::optional(std::move(found.mapped())) : std::nullopt;
    }

  private:
    static constexpr const char* puzzle = "a puzzle";
    /// A long number is like only a board of digits, for in a log it is more often a count.
    static std::string name_of(const Row& row) {
        if (row.name.empty() || (row.lead != ':' && row.bracket == 0)) return {};
        return row.shape == Shape::number ? row.name + " digits" : row.name;
    }
    static std::string digits(std::size_t count) { return std::to_string(count) + " digits"; }

    std::string board_;                ///< The last one's look.
    std::map<std::string, Row> talk_;  ///< By its looks.
};

}  // namespace nqueens::notation
