#pragma once

// Hashes of what a plan's units are, which is all that their values follow from. A plan's code may
// move, and these functions with it, but the numbers that they give may not change.

#include <cstdint>
#include <functional>
#include <initializer_list>

#include "methods/split/frozen/bracelets.hpp"
#include "methods/split/frozen/tile_numbering.hpp"
#include "plan/frozen/unit.hpp"

namespace nqueens::test {

struct PlanPin {
    Unit units = 0;
    std::uint64_t hash = 0;
};

[[nodiscard]] inline std::uint64_t hash_of(std::initializer_list<std::uint64_t> numbers) {
    std::uint64_t hash = 1;
    for (const std::uint64_t number : numbers) hash = scramble(hash + number);
    return hash;
}

/// Covers every unit of a plan that has at most `most`, and an even sample of a larger one's.
[[nodiscard]] inline PlanPin pin_of(Unit units, Unit most,
                                    const std::function<std::uint64_t(Unit)>& hash_of_unit) {
    PlanPin pin{units};
    const Unit samples = std::min(units, most);
    for (Unit i = 0; i < samples; ++i) {
        const Unit unit = i * (units - 1) / std::max<Unit>(samples - 1, 1);
        pin.hash = hash_of({pin.hash, unit, hash_of_unit(unit)});
    }
    return pin;
}

/// A unit is its weighted row sets with their places, and its weighted column sets.
[[nodiscard]] inline PlanPin pin_of_split_1(const OpenSquares& open) {
    using namespace split;
    const std::vector<Split> splits = splits_of(open);
    const TileNumbering numbering(splits, static_cast<int>(open.size()));
    return pin_of(numbering.units(), open.size() <= 20 ? 4001 : 101, [&](Unit unit) {
        const Tile tile = numbering.tile_of(unit);
        const Split& split = splits[tile.split];
        const int first = tile.index * numbering.tile_size();
        const int end = std::min(first + numbering.tile_size(), split.odd_rows_with(tile.anchor));
        std::uint64_t hash = 0;
        for (int i = first; i < end; ++i) {
            const RowSet rows{split.rows[even][tile.anchor].dark, split.rows[odd][i].dark};
            const auto weight = static_cast<std::uint64_t>(split.row_weight(tile.anchor, i));
            for (const RowSet place :
                 split.slides() ? split.places_of(tile.anchor, i) : std::vector{rows}) {
                hash += hash_of({place[even], place[odd], weight});
            }
        }
        for (const Parity parity : {even, odd}) {
            for (int i = 0, sets = split.columns_with(tile.anchor, parity); i < sets; ++i) {
                const auto weight =
                    static_cast<std::uint64_t>(parity == even ? split.mirror_weight(i) : 0);
                hash += hash_of({split.columns[parity][i].dark, weight,
                                 split.is_below(tile.anchor, parity, i) ? 1U : 0U, 0});
            }
        }
        return hash;
    });
}

/// A unit is the sets of its rows' bracelets, and its weighted pairs of bracelets of columns.
[[nodiscard]] inline PlanPin pin_of_split_2(const OpenSquares& open) {
    using namespace split;
    if (std::ssize(open) < least_size_with_bracelets || !is_all_open(open))
        return pin_of_split_1(open);
    const RingNumbering numbering(static_cast<int>(open.size()));
    return pin_of(numbering.units(), open.size() <= 20 ? 4001 : 101, [&](Unit unit) {
        const RingBox box = numbering.box_of(numbering.at(unit));
        const RingSplit& split = numbering.splits()[box.split];
        const auto sets = [&](Parity parity, int rank) {
            std::uint64_t sum = 0;
            for (const Lines set : split.bracelets[parity][rank]) sum += hash_of({set});
            return sum;
        };
        std::uint64_t hash = hash_of({sets(even, box.rows[even]), sets(odd, box.rows[odd])});
        for (int e = box.columns[even].first; e < box.columns[even].end; ++e) {
            for (int o = box.columns[odd].first; o < box.columns[odd].end; ++o) {
                const auto weight = static_cast<std::uint64_t>(split.weight(box.rows, {e, o}));
                hash += weight * hash_of({sets(even, e), sets(odd, o)});
            }
        }
        return hash;
    });
}

/// The empty board, or one with a block that leaves it no symmetry.
[[nodiscard]] inline OpenSquares pinned_board(int size, bool has_block) {
    Board board(size);
    if (has_block) board.block({0, 1});
    return open_squares(board);
}

}  // namespace nqueens::test
