#pragma once

#include <map>

#include "notation/row.hpp"

namespace nqueens::notation {

/// A board that is cut short or mistyped may look like talk. It shows by its likeness to the board
/// before or after it: it has the same name, as in `Solution 2: [1, 3]`, or it is digits of the
/// same length but for a slip, as in `24O3`.
class Likeness {
  public:
    /// Whether this talk is like the last board. If not, it is held against the next.
    [[nodiscard]] bool is_like_board(const Row& talk) {
        const std::string& text = talk.text;
        std::vector<std::string> looks;
        if (talk.lead == ':' && !talk.name.empty()) looks = {talk.name};
        if (ranges::count_if(text, is_digit) + 1 == std::ssize(text) && !text.starts_with("0."))
            looks = {digits(text.size()), digits(text.size() - 1)};
        if (ranges::count(looks, board_) > 0) return true;
        for (const std::string& look : looks) talk_.try_emplace(look, talk);
        return false;
    }

    /// Gives any talk since the last board that is like the one that starts here.
    [[nodiscard]] std::optional<Row> talk_like(const Row& board) {
        const bool is_bare =
            board.shape == Shape::number && board.item.size() > 3 && !board.has_words;
        board_ = is_bare ? digits(board.item.size()) : board.lead == ':' ? board.name : "";
        auto found = talk_.extract(board_);
        talk_.clear();
        return found ? std::optional(std::move(found.mapped())) : std::nullopt;
    }

  private:
    static std::string digits(std::size_t count) { return std::to_string(count) + " digits"; }

    std::string board_;                ///< The last one's look.
    std::map<std::string, Row> talk_;  ///< By its looks.
};

}  // namespace nqueens::notation
