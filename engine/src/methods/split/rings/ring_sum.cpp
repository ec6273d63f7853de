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
        if (!has_pairs) return 0;
        cells[colour] = own;
    }
    const Lookups lookups = lookups_of(part, matrices[dark], matrices[light], joiner.cache);
    return joiner.kernel.on<Cell>().sum(cells, lookups, joiner.limit<Cell>(),
                                        joiner.workspace.spare);
}

template Total ring_sum<NarrowCell>(const RingPart&, Joiner&);
template Total ring_sum<WideCell>(const RingPart&, Joiner&);

}  // namespace nqueens::split
