#pragma once

// The split visits no solution, yet it can name any that it counts. A unit's tickets go to its row
// sets in turn, and within one to its column sets. A cell gets its weight times its dark count
// times its light count. Only a cell that holds a wanted ticket is joined again, pair by pair, and
// the ticket's place in it then chooses one dark placement and one light.
//
// How a unit is cut into parts follows the machine, and the tickets must not. So the cells of all
// the parts are gathered first, and are then read in an order that only the plan decides.

#include <algorithm>
#include <map>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

#include "methods/split/frozen/splits.hpp"
#include "methods/split/join/cells.hpp"
#include "nqueens/total.hpp"

namespace nqueens::split {

/// A choice of the dark rows, or of the dark columns.
struct DarkLines {
    By<Parity, Lines> darks;
    By<Colour, std::uint32_t> places;  ///< Its row, or its column, in each colour's matrix.
    std::uint32_t weight;              ///< A cell weighs its rows' times its columns'.
};

/// Both colours' counts in every cell of a unit.
template <class Cell>
struct UnitCells {
    std::vector<DarkLines> rows;
    /// In runs that are each from one part, under keys that give them the plan's order.
    std::map<std::pair<int, int>, std::vector<DarkLines>> columns;
    /// Each row holds those of the parts' matrices side by side.
    By<Colour, std::vector<std::vector<Cell>>> matrices;

    /// Adds to a row of a matrix, and gives where the new cells start. Throws CellOverflow if one
    /// has reached `limit`.
    std::uint32_t append(Colour colour, std::size_t row, std::span<const Cell> cells,
                         std::uint64_t limit) {
        Cell greatest = 0;
        for (const Cell cell : cells) greatest = std::max(greatest, cell);
        if (greatest >= limit) throw CellOverflow{};
        matrices[colour].resize(std::max(matrices[colour].size(), row + 1));
        std::vector<Cell>& to = matrices[colour][row];
        to.insert(to.end(), cells.begin(), cells.end());
        return to.size() - cells.size();
    }

    /// As `Picker::pick`. It gives fewer solutions if a count proves wrong.
    [[nodiscard]] std::vector<std::uint8_t> pick(const OpenSquares& open,
                                                 std::span<const Total> tickets,
                                                 const std::stop_token& stop) const;
};

}  // namespace nqueens::split
