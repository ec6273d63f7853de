// One part of a unit of split-2, from matrices to a number. A cell of the board is a row set with a
// column set. Each of the two has a dark shape and a light one, so the cell's solutions are one
// entry of the dark matrix times one of the light. Many cells share each entry, which is the gain.

#include "methods/split/rings/ring_sum.hpp"

#include <algorithm>
#include <bit>

namespace nqueens::split {
namespace {

Lookups lookups_of(const RingPart& part, const RingMatrix& darks, const RingMatrix& lights,
                   TableCache& cache) {
    Lookups lookups{{}, {}, {darks.columns.places, lights.columns.places}};
    const Choices of_rows(part.split, row_blocks(part.box), darks.rows, lights.rows);
    for (const auto& [pairs, images] : of_rows.of_ranks.front().choices) {
        lookups.rows.push_back(
            {{darks.rows.place_of(pairs[dark]), lights.rows.place_of(pairs[light])}, images});
    }
    // Rows that read the same cells then do so together.
    std::ranges::sort(lookups.rows, {}, &Lookups::Row::places);

    const auto of_columns = column_choices(part, cache);
    for (const auto& [ranks, choices] : of_columns->of_ranks) {
        const int weight = part.split.weight(part.box.rows, ranks);
        if (weight == 0) continue;
        for (const auto& [pairs, images] : choices) {
            lookups.columns[std::countr_zero(static_cast<unsigned>(weight * images))].push_back(
                {darks.columns.place_of(pairs[dark]), lights.columns.place_of(pairs[light])});
        }
    }
    return lookups;
}

/// The cells of both matrices, or two nulls if those of either are known to be zero.
template <class Cell>
By<Colour, const Cell*> filled(const RingPart& part, const By<Colour, RingMatrix>& matrices,
                               Joiner& joiner) {
    By<Colour, const Cell*> cells;
    for (const Colour colour : {part.layout.heavy, other(part.layout.heavy)}) {
        if (colour == light && is_own_mirror_image(part.split, part.box)) {
            cells[light] = cells[dark];
            break;
        }
        Cell* const own = joiner.zeroed_cells<Cell>(colour, matrices[colour].cells());
        bool has_pairs = false;
        for (const Meeting meeting : matrices[colour].meetings())
            has_pairs |= matrices[colour].join(meeting, own, joiner);
        if (!has_pairs) return {};
        cells[colour] = own;
    }
    return cells;
}

}  // namespace

std::shared_ptr<const Choices> column_choices(const RingPart& part, TableCache& cache) {
    const auto axis = [&](Colour colour) {
        return Axis(part.split, colour, part.layout.colours[colour].table_column_parity,
                    part.strips, part.strips);
    };
    return cache.get<Choices>(
        {part.split.even_even_queens, part.strips[even].first, part.strips[odd].first},
        [&] { return Choices(part.split, part.strips, axis(dark), axis(light)); });
}

template <class Cell>
Total ring_sum(const RingPart& part, Joiner& joiner) {
    const By<Colour, RingMatrix> matrices{RingMatrix(part, dark), RingMatrix(part, light)};
    const By<Colour, const Cell*> cells = filled<Cell>(part, matrices, joiner);
    if (cells[dark] == nullptr) return 0;
    const Lookups lookups = lookups_of(part, matrices[dark], matrices[light], joiner.cache);
    return joiner.kernel.on<Cell>().sum(cells, lookups, joiner.limit<Cell>(),
                                        joiner.workspace.spare);
}

template <class Cell>
void gather_ring(const RingPart& part, Joiner& joiner, UnitCells<Cell>& unit) {
    const By<Colour, RingMatrix> matrices{RingMatrix(part, dark), RingMatrix(part, light)};
    const By<Colour, const Cell*> cells = filled<Cell>(part, matrices, joiner);
    if (cells[dark] == nullptr) return;
    By<Colour, std::uint32_t> starts;
    for (const Colour colour : {dark, light}) {
        const std::size_t stride = matrices[colour].columns.places;
        for (std::size_t row = 0; row < matrices[colour].rows.places; ++row) {
            starts[colour] = unit.append(colour, row, {cells[colour] + row * stride, stride},
                                         joiner.limit<Cell>());
        }
    }
    const auto& [darks, lights] = matrices.values;
    const Choices of_rows(part.split, row_blocks(part.box), darks.rows, lights.rows);
    unit.rows.clear();
    for (const auto& [pairs, images] : of_rows.of_ranks.front().choices) {
        unit.rows.push_back({of_rows.dark_lines[unit.rows.size()],
                             {darks.rows.place_of(pairs[dark]), lights.rows.place_of(pairs[light])},
                             static_cast<std::uint32_t>(images)});
    }
    const auto of_columns = column_choices(part, joiner.cache);
    for (std::size_t next = 0; const auto& [ranks, choices] : of_columns->of_ranks) {
        const int weight = part.split.weight(part.box.rows, ranks);
        std::vector<DarkLines>& run = unit.columns[{ranks[even], ranks[odd]}];
        for (const auto& [pairs, images] : choices) {
            const By<Parity, Lines> lines = of_columns->dark_lines[next++];
            if (weight == 0) continue;
            run.push_back({lines,
                           {starts[dark] + darks.columns.place_of(pairs[dark]),
                            starts[light] + lights.columns.place_of(pairs[light])},
                           static_cast<std::uint32_t>(weight * images)});
        }
    }
}

template void gather_ring(const RingPart&, Joiner&, UnitCells<NarrowCell>&);
template void gather_ring(const RingPart&, Joiner&, UnitCells<WideCell>&);
template Total ring_sum<NarrowCell>(const RingPart&, Joiner&);
template Total ring_sum<WideCell>(const RingPart&, Joiner&);

}  // namespace nqueens::split
