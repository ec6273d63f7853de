#include "methods/split/frozen/splits.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace nqueens::split {
namespace {

/// Of the lines of one kind, those with an open square of each colour.
using Colours = By<Colour, Lines>;

struct OpenColours {
    By<Parity, Colours> rows;
    By<Parity, Colours> columns;
};

OpenColours open_colours(const OpenSquares& open) {
    OpenColours colours;
    for (std::size_t r = 0; r < open.size(); ++r) {
        for (std::size_t c = 0; c < open.size(); ++c) {
            if ((open[r] >> c & 1) == 0) continue;
            const Colour colour = (r + c) % 2 == 0 ? dark : light;
            colours.rows[r % 2 == 0 ? even : odd][colour] |= Lines{1} << r / 2;
            colours.columns[c % 2 == 0 ? even : odd][colour] |= Lines{1} << c / 2;
        }
    }
    return colours;
}

/// The variance of the lines' numbers, times the square of their count.
std::uint64_t spread_of(Lines set) noexcept {
    int sum = 0;
    int squares = 0;
    for (Lines rest = set; rest != 0; rest &= rest - 1) {
        sum += std::countr_zero(rest);
        squares += std::countr_zero(rest) * std::countr_zero(rest);
    }
    return std::popcount(set) * squares - sum * sum;
}

/// How many sets of `family` rank at or below `rank`.
int count_up_to(const Family& family, std::uint64_t rank) noexcept {
    return static_cast<int>(std::ranges::upper_bound(family, rank, {}, &RankedSet::rank) -
                            family.begin());
}

/// A rank that nothing changes by which the board is folded.
std::uint64_t rank_of(Lines set, int size, Folding folding) noexcept {
    const Lines all = (Lines{1} << size) - 1;
    const Lines image = reversed(set, size);
    if (folding == Folding::balanced) return std::min({set, image, set ^ all, image ^ all});
    const Lines least = folding == Folding::even_size ? std::min(shape_of(set), shape_of(image))
                                                      : std::min(set, image);
    return spread_of(set) << 16 | least;
}

Family family_of(int size, int dark_lines, Colours open, Folding folding) {
    const Lines all = (Lines{1} << size) - 1;
    Family family;
    for (Lines set = 0; set <= all; ++set) {
        if ((set & ~open[dark]) == 0 && (set | open[light]) == all &&
            std::popcount(set) == dark_lines) {
            family.push_back({rank_of(set, size, folding), set});
        }
    }
    std::ranges::sort(family);
    return family;
}

/// Whether one colour can hold this many queens, even on the outermost lines.
bool fits(int queens, int size) {
    int moment = 0;
    for (int i = 0; i < queens; ++i) moment += (size - 1 - i / 2 * 2) * (size - 1 - i / 2 * 2);
    return 2 * moment >= least_moment(queens);
}

bool has_last_line(Lines set, int size) noexcept { return (set >> (size - 1) & 1) != 0; }

/// Keeps one of each pair of sets that a mirror exchanges.
void drop_mirror_images(Split& split) {
    const int size = split.even_lines;
    if (split.folding == Folding::odd_size) {
        const auto is_image = [size](const RankedSet& set) {
            return set.dark > reversed(set.dark, size);
        };
        std::erase_if(split.rows[even], is_image);
        std::erase_if(split.columns[even], is_image);
    } else if (split.folding == Folding::balanced) {
        std::erase_if(split.rows[even],
                      [size](const RankedSet& set) { return has_last_line(set.dark, size); });
    }
}

int images_in_mirror(Lines set, int size) noexcept { return set == reversed(set, size) ? 1 : 2; }

/// How many shapes of rows a sliding row set stands for. Of a shape and its mirror image, the one
/// whose anchor is the lesser is taken, and pushed to row 0. If that puts the anchor on odd rows,
/// the board is turned over, so the row set touches the last row instead.
int shapes_of(Lines anchor, bool has_last_row, int size) noexcept {
    const Lines shape = shape_of(anchor), image = shape_of(reversed(anchor, size));
    const int upright = shape < image ? 2 : shape == image ? 1 : 0;
    return ((anchor & 1) != 0 ? upright : 0) + (has_last_row ? 2 - upright : 0);
}

/// The part of a sliding split whose odd rows have the last row, or the part whose rows do not.
Split sliding_part(Split split, bool has_last_row) {
    const int size = split.even_lines;
    std::erase_if(split.rows[even], [=](const RankedSet& set) {
        return shapes_of(set.dark, has_last_row, size) == 0;
    });
    std::erase_if(split.rows[odd], [=](const RankedSet& set) {
        return has_last_line(set.dark, size) != has_last_row;
    });
    return split;
}

bool has_cells(const Split& split) {
    return !split.rows[even].empty() && !split.columns[even].empty() &&
           !split.columns[odd].empty() &&
           split.odd_rows_with(static_cast<int>(split.rows[even].size()) - 1) > 0;
}

}  // namespace

int Split::odd_rows_with(int anchor) const noexcept {
    const bool bounded = folding == Folding::even_size || folding == Folding::balanced;
    return count_up_to(rows[odd], bounded ? rows[even][anchor].rank : UINT64_MAX);
}

int Split::columns_with(int anchor, Parity parity) const noexcept {
    const bool bounded = folding == Folding::odd_size ? parity == even : folding != Folding::none;
    return count_up_to(columns[parity], bounded ? rows[even][anchor].rank : UINT64_MAX);
}

int Split::row_weight(int anchor, int odd_rows) const noexcept {
    if (folding == Folding::none) return 1;
    if (folding == Folding::odd_size) return images_in_mirror(rows[even][anchor].dark, even_lines);
    // The mirror that swaps the colours counts two, but halves of equal rank are each the anchor
    // once.
    const int mirror = rows[odd][odd_rows].rank < rows[even][anchor].rank ? 2 : 1;
    // Otherwise the half turn, which exchanges the even rows with the odd, counts two more.
    return mirror *
           (slides() ? shapes_of(rows[even][anchor].dark,
                                 has_last_line(rows[odd][odd_rows].dark, even_lines), even_lines)
                     : 2);
}

std::vector<RowSet> Split::places_of(int anchor, int odd_rows) const {
    const RowSet upright{rows[even][anchor].dark, rows[odd][odd_rows].dark};
    // Turned over, an odd row that was below an even one is above it, and so on the line before.
    const RowSet turned{reversed(upright[even], even_lines) << 1,
                        reversed(upright[odd], even_lines)};
    std::vector<RowSet> places;
    for (const RowSet place : {upright, turned}) {
        const Lines evens = place[even], odds = place[odd];
        const int gap = std::countr_zero(evens | odds);
        for (int shift = 0; ((evens | odds) >> gap << shift) >> even_lines == 0; ++shift) {
            places.push_back({evens >> gap << shift, odds >> gap << shift});
        }
    }
    return places;
}

int Split::mirror_weight(int even_columns) const noexcept {
    if (folding != Folding::odd_size) return 1;
    return images_in_mirror(columns[even][even_columns].dark, even_lines);
}

bool Split::is_below(int anchor, Parity parity, int column_set) const noexcept {
    if (folding == Folding::none) return false;
    if (folding == Folding::odd_size && parity == odd) return true;
    return columns[parity][column_set].rank < rows[even][anchor].rank;
}

std::vector<int> lawful_even_even_queens(int n, bool fold) {
    const int even_lines = (n + 1) / 2;
    std::vector<int> lawful;
    for (int a = n % 2; a <= even_lines; ++a) {
        const int lights = 2 * (even_lines - a);
        const bool is_mirror_image = fold && n % 2 == 0 && 4 * a < n;
        if (!is_mirror_image && fits(n - lights, n) && fits(lights, n)) lawful.push_back(a);
    }
    std::ranges::stable_sort(lawful, {}, [&](int a) { return std::abs(n - 4 * (even_lines - a)); });
    return lawful;
}

Folding folding_of(int n, int even_even_queens) noexcept {
    if (n % 2 == 1) return Folding::odd_size;
    return 4 * even_even_queens == n ? Folding::balanced : Folding::even_size;
}

std::vector<Split> splits_of(const OpenSquares& open) {
    const int n = static_cast<int>(open.size());
    const By<Parity, int> lines{(n + 1) / 2, n / 2};
    const bool folded = n > 0 && is_all_open(open);
    const OpenColours colours = open_colours(open);

    std::vector<Split> splits;
    for (const int a : lawful_even_even_queens(n, folded)) {
        const By<Parity, int> darks{a, a - n % 2};
        const Folding folding = folded ? folding_of(n, a) : Folding::none;
        Split split{a, lines[even], folding, {}, {}};
        for (const Parity p : {even, odd}) {
            split.rows[p] = family_of(lines[p], darks[p], colours.rows[p], folding);
            split.columns[p] = family_of(lines[p], darks[p], colours.columns[p], folding);
        }
        drop_mirror_images(split);
        if (split.slides()) {
            for (const bool has_last_row : {true, false})
                splits.push_back(sliding_part(split, has_last_row));
        } else {
            splits.push_back(std::move(split));
        }
    }
    std::erase_if(splits, [](const Split& split) { return !has_cells(split); });
    return splits;
}

}  // namespace nqueens::split
