#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "notation/text.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

/// One line of a grid. Whether it starts with a label, or is part of a frame, shows only beside
/// the other lines.
struct GridRow {
    /// A cell is a number as written (a label, or 0 or 1 for a square), or one of these.
    static constexpr int open = -1;
    static constexpr int queen = -2;
    static constexpr int blocked = -3;
    static constexpr int gap = -4;

    std::vector<int> cells;
    std::uint64_t line = 0;
    bool has_bars = false;
    /// Which of the strokes -, + and _ it has, a bit each. They draw frames and empty squares
    /// alike.
    unsigned strokes = 0;
    /// Nothing but strokes, so perhaps a rule. With no cells, surely one.
    bool only_strokes = false;
};

/// `line` with chess queens, middle dots, no-break spaces and box drawing replaced by ASCII.
[[nodiscard]] std::string as_ascii(std::string_view line);

/// Refuses anything that is no square, label or frame, as found on the text's current line.
[[nodiscard]] GridRow parse_row(const Text& text, std::string_view line);

/// The board of rows that have no labels. Refuses them unless they make a square.
[[nodiscard]] Board board_of_rows(const Text& text, std::span<const GridRow> rows);

}  // namespace nqueens::notation
