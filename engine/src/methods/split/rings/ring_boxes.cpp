#include "methods/split/rings/ring_boxes.hpp"

#include <array>
#include <climits>
#include <tuple>

namespace nqueens::split {

double sets_in(const std::vector<Bracelet>& bracelets, Block block) {
    std::size_t sets = 0;
    for (int rank = block.first; rank < block.end; ++rank) sets += bracelets[rank].size();
    return static_cast<double>(sets);
}

By<Parity, Block> row_blocks(const RingBox& box) noexcept {
    return {Block{box.rows[even], box.rows[even] + 1}, Block{box.rows[odd], box.rows[odd] + 1}};
}

bool is_own_mirror_image(const RingSplit& split, const RingBox& box) noexcept {
    return split.folding == Folding::balanced && box.columns[even] == box.columns[odd];
}

RingBox trimmed(const RingSplit& split, RingBox box) {
    for (Block& odds = box.columns[odd]; !odds.is_empty(); --odds.end) {
        for (int e = box.columns[even].first; e < box.columns[even].end; ++e) {
            // A box that is its own mirror image needs those bracelets for the other colour.
            if (is_own_mirror_image(split, box) || split.weight(box.rows, {e, odds.end - 1}) > 0)
                return box;
        }
    }
    return box;
}

std::optional<Unit> unit_after(const RingNumbering& numbering, RingUnit at, int kept) {
    const RingSplit& split = numbering.splits()[at.split];
    const int first = at.rows[odd] / kept * kept;
    const int top = static_cast<int>(split.bracelets[even].size()) - 1;
    const auto lowest = [&](int block) { return split.folding == Folding::balanced ? block : 0; };
    const auto [rank, block, odd_block] =
        std::tuple(at.rows[even], at.blocks[even], at.blocks[odd]);
    const std::array<RingUnit, 5> choices{{
        {at.split, {rank, (at.rows[odd] + 1) % kept == 0 ? INT_MAX : at.rows[odd] + 1}, at.blocks},
        {at.split, {rank, first}, {block + 1, odd_block}},
        {at.split, {rank - 1, first}, {lowest(odd_block), odd_block}},
        {at.split, {top, first + kept}, {lowest(odd_block), odd_block}},
        {at.split, {top, 0}, {lowest(odd_block + 1), odd_block + 1}},
    }};
    for (const RingUnit& next : choices) {
        const int rows = next.rows[even];
        if (rows >= 0 && next.rows[odd] < split.ranks_with(rows, odd) &&
            next.blocks[even] < split.blocks_with(rows, even) &&
            next.blocks[odd] < split.blocks_with(rows, odd)) {
            return numbering.number_of(next);
        }
    }
    if (++at.split == numbering.splits().size()) return std::nullopt;
    return numbering.number_of(
        {at.split,
         {static_cast<int>(numbering.splits()[at.split].bracelets[even].size()) - 1, 0},
         {}});
}

}  // namespace nqueens::split
