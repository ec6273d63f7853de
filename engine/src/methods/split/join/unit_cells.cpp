#include "methods/split/join/unit_cells.hpp"

#include <bit>
#include <type_traits>

#include "base/stop.hpp"
#include "methods/split/join/sub_board.hpp"

namespace nqueens::split {
namespace {

/// The placements of one colour on a row set, by plain loops that no kernel changes.
class ColourLister {
  public:
    /// The columns of its queens on the even rows and on the odd, as a Placement has them.
    using Queens = By<Parity, std::uint64_t>;

    ColourLister(const OpenSquares& open, Colour colour, RowSet darks)
        : boards_{SubBoard(open, even, table_columns(colour)),
                  SubBoard(open, odd, probe_columns(colour))},
          rows_{boards_[even].rows_of(darks[even]), boards_[odd].rows_of(darks[odd])},
          listers_{PlacementLister(boards_[even], rows_[even]),
                   PlacementLister(boards_[odd], rows_[odd])} {}

    [[nodiscard]] std::vector<Queens> on(By<Parity, Lines> dark_columns) {
        const auto list = [&](Parity rows) {
            const SubBoard& board = boards_[rows];
            return listers_[rows].on(board.columns_of(dark_columns[board.column_parity()]));
        };
        std::vector<Queens> found;
        for (const auto odds = list(odd); const Placement one : list(even)) {
            for (const Placement another : odds) {
                if ((one.diagonals & another.diagonals) == 0)
                    found.push_back({one.columns, another.columns});
            }
        }
        return found;
    }

    void write(Queens queens, std::span<std::uint8_t> solution) const {
        for (const Parity parity : {even, odd}) {
            for (Lines rest = rows_[parity]; rest != 0; rest &= rest - 1, queens[parity] >>= 4) {
                solution[2 * std::countr_zero(rest) + first_line(parity)] =
                    2 * (queens[parity] & 15) + first_line(boards_[parity].column_parity());
            }
        }
    }

  private:
    By<Parity, SubBoard> boards_;
    RowSet rows_;
    By<Parity, PlacementLister> listers_;
};

}  // namespace

template <class Cell>
std::vector<std::uint8_t> UnitCells<Cell>::pick(const OpenSquares& open,
                                                std::span<const Total> tickets,
                                                const std::stop_token& stop) const {
    // A row of narrow cells fits 64 bits, in which it is summed several times as fast.
    using Sum = std::conditional_t<std::is_same_v<Cell, NarrowCell>, std::uint64_t, Total>;
    std::vector<DarkLines> in_order;
    for (const auto& [key, run] : columns) in_order.insert(in_order.end(), run.begin(), run.end());
    std::vector<std::uint8_t> picked;
    Total end = 0;
    for (const DarkLines& row : rows) {
        throw_if_stopped(stop);
        const Cell* const darks = matrices[dark][row.places[dark]].data();
        const Cell* const lights = matrices[light][row.places[light]].data();
        const auto worth = [=](const DarkLines& column) {
            return Sum{darks[column.places[dark]]} * lights[column.places[light]] * column.weight;
        };
        Sum sum = 0;
        for (const DarkLines& column : in_order) sum += worth(column);
        Total cell_end = std::exchange(end, end + Total{sum} * row.weight);
        if (tickets.front() >= end) continue;

        ColourLister of_darks(open, dark, row.darks), of_lights(open, light, row.darks);
        for (auto column = in_order.begin(); tickets.front() < end; ++column) {
            cell_end += Total{worth(*column)} * row.weight;
            if (tickets.front() >= cell_end) continue;
            throw_if_stopped(stop);
            const std::vector dark_ones = of_darks.on(column->darks);
            const std::vector light_ones = of_lights.on(column->darks);
            if (Total{dark_ones.size()} * light_ones.size() * column->weight != worth(*column))
                return picked;
            while (tickets.front() < cell_end) {
                const Total place = cell_end - 1 - tickets.front();
                picked.resize(picked.size() + open.size());
                const std::span solution = std::span(picked).last(open.size());
                of_darks.write(dark_ones[place % dark_ones.size()], solution);
                of_lights.write(light_ones[place / dark_ones.size() % light_ones.size()], solution);
                tickets = tickets.subspan(1);
                if (tickets.empty()) return picked;
            }
        }
    }
    return picked;
}

template struct UnitCells<NarrowCell>;
template struct UnitCells<WideCell>;

}  // namespace nqueens::split
