#include "methods/split/frozen/bracelets.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

namespace nqueens::split {
namespace {

/// With `either_colour`, a bracelet also has the complements of its sets.
std::vector<Bracelet> bracelets_of(int lines, int dark_lines, bool either_colour) {
    const Lines all = (Lines{1} << lines) - 1;
    std::vector<bool> is_taken(all + 1);
    std::vector<Bracelet> bracelets;
    for (Lines least = 0; least <= all; ++least) {
        if (std::popcount(least) != dark_lines || is_taken[least]) continue;
        Bracelet& bracelet = bracelets.emplace_back();
        for (int turn = 0; turn < lines; ++turn) {
            const Lines turned = (least << turn | least >> (lines - turn)) & all;
            const Lines flipped = reversed(turned, lines);
            const Lines swap = either_colour ? all : 0;
            for (const Lines set : {turned, flipped, turned ^ swap, flipped ^ swap}) {
                if (!is_taken[set]) bracelet.push_back(set);
                is_taken[set] = true;
            }
        }
        std::ranges::sort(bracelet);
    }
    // Most cells go with high ranks, and small bracelets there make for few ties.
    std::ranges::stable_sort(bracelets, std::greater(), &Bracelet::size);
    return bracelets;
}

/// The joins like more odd columns than even ones. These sizes make a unit take about as long as
/// one of split-1. Twice as many even columns would be 5% faster, in half as many units.
std::size_t block_size(int board_size, Folding folding, Parity parity) noexcept {
    if (folding == Folding::balanced) return 96;
    if (parity == odd) return 512;
    if (folding == Folding::even_size) return board_size < 20 ? 128 : 64;
    return board_size < 23 ? 256 : 128;
}

/// As few blocks as average at most `most_sets`. A bracelet goes where its middle falls.
std::vector<Block> blocks_of(const std::vector<Bracelet>& bracelets, std::size_t most_sets) {
    std::size_t sets = 0;
    for (const Bracelet& bracelet : bracelets) sets += bracelet.size();
    if (sets == 0) return {};
    std::vector<Block> blocks((sets + most_sets - 1) / most_sets);
    std::size_t before = 0;
    for (int rank = 0; rank < std::ssize(bracelets); before += bracelets[rank++].size()) {
        Block& block = blocks[(before + bracelets[rank].size() / 2) * blocks.size() / sets];
        block = {block.end == 0 ? rank : block.first, rank + 1};
    }
    std::erase(blocks, Block());
    return blocks;
}

/// The pairs of blocks, for even rows of this rank, whose even one comes before `block`. In the
/// balanced split the odd one never comes after the even one.
int pairs_before(const RingSplit& split, int even_rows, int block) noexcept {
    return split.folding == Folding::balanced ? block * (block + 1) / 2
                                              : block * split.blocks_with(even_rows, odd);
}

}  // namespace

RingSplit::RingSplit(int n, int queens)
    : board_size(n), even_even_queens(queens), folding(folding_of(n, queens)) {
    for (const Parity parity : {even, odd}) {
        bracelets[parity] = bracelets_of((board_size + 1 - first_line(parity)) / 2,
                                         queens - first_line(parity) * board_size % 2,
                                         folding == Folding::balanced);
        blocks[parity] = blocks_of(bracelets[parity], block_size(board_size, folding, parity));
    }
}

int RingSplit::weight(By<Parity, int> rows, By<Parity, int> columns) const {
    using Ranks = std::array<int, 4>;
    const int a = rows[even], b = rows[odd], c = columns[even], d = columns[odd];
    // Transposition, then for an even N the half turn, then the mirrors, which swap the colours.
    const std::array<Ranks, 8> images{{{a, b, c, d},
                                       {c, d, a, b},
                                       {b, a, d, c},
                                       {d, c, b, a},
                                       {a, b, d, c},
                                       {d, c, a, b},
                                       {b, a, c, d},
                                       {c, d, b, a}}};
    const int group = folding == Folding::odd_size ? 2 : folding == Folding::even_size ? 4 : 8;
    if (*std::max_element(images.begin(), images.begin() + group) != images[0]) return 0;
    const auto unmoved =
        static_cast<int>(std::count(images.begin(), images.begin() + group, images[0]));
    // An uneven split also stands for its mirror image, with more light queens than dark.
    return (folding == Folding::odd_size ? 2 : 8) / unmoved;
}

int RingSplit::ranks_with(int even_rows, Parity parity) const noexcept {
    const bool is_bounded = parity == even || folding != Folding::odd_size;
    return is_bounded ? even_rows + 1 : static_cast<int>(bracelets[odd].size());
}

int RingSplit::blocks_with(int even_rows, Parity parity) const noexcept {
    const std::vector<Block>& all = blocks[parity];
    return static_cast<int>(
        std::ranges::lower_bound(all, ranks_with(even_rows, parity), {}, &Block::first) -
        all.begin());
}

RingNumbering::RingNumbering(int board_size) {
    for (const int queens : lawful_even_even_queens(board_size, true)) {
        const RingSplit& split = splits_.emplace_back(board_size, queens);
        first_of_split_.push_back(first_units_.size() - 1);
        for (auto rank = static_cast<int>(split.bracelets[even].size()); rank-- > 0;) {
            const Unit pairs = pairs_before(split, rank, split.blocks_with(rank, even));
            first_units_.push_back(first_units_.back() + pairs * split.ranks_with(rank, odd));
        }
    }
}

RingUnit RingNumbering::at(Unit unit) const {
    const std::size_t run = std::ranges::upper_bound(first_units_, unit) - first_units_.begin() - 1;
    const std::size_t index =
        std::ranges::upper_bound(first_of_split_, run) - first_of_split_.begin() - 1;
    const RingSplit& split = splits_[index];
    const auto rank =
        static_cast<int>(split.bracelets[even].size() - 1 - (run - first_of_split_[index]));
    const auto within = static_cast<int>(unit - first_units_[run]);
    const int odd_rows = split.ranks_with(rank, odd), pair = within / odd_rows;
    int block = pair / split.blocks_with(rank, odd);
    while (pairs_before(split, rank, block + 1) <= pair) ++block;
    return {index, {rank, within % odd_rows}, {block, pair - pairs_before(split, rank, block)}};
}

Unit RingNumbering::number_of(const RingUnit& unit) const {
    const RingSplit& split = splits_[unit.split];
    const int rank = unit.rows[even];
    const Unit pair = pairs_before(split, rank, unit.blocks[even]) + unit.blocks[odd];
    return first_units_[first_of_split_[unit.split] + split.bracelets[even].size() - 1 - rank] +
           pair * split.ranks_with(rank, odd) + unit.rows[odd];
}

RingBox RingNumbering::box_of(const RingUnit& unit) const {
    const RingSplit& split = splits_[unit.split];
    RingBox box{unit.split, unit.rows, {}};
    for (const Parity parity : {even, odd}) {
        const auto [first, end] = split.blocks[parity][unit.blocks[parity]];
        box.columns[parity] = {first, std::min(end, split.ranks_with(unit.rows[even], parity))};
    }
    return box;
}

}  // namespace nqueens::split
