#include "methods/split/join/sub_board.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace nqueens::split {
namespace {

Lines upper_half(Lines rows) noexcept {
    Lines lower = rows;
    for (int i = 0; i < std::popcount(rows) / 2; ++i) lower &= lower - 1;
    return rows ^ lower;
}

}  // namespace

SubBoard::SubBoard(const OpenSquares& open, Parity row_parity, Parity column_parity)
    : size_(static_cast<int>(open.size())), row_parity_(row_parity), column_parity_(column_parity) {
    for (int row = 0; row < lines(row_parity); ++row) {
        for (int column = 0; column < width(); ++column) {
            open_[row] |= (open[2 * row + first_line(row_parity)] >>
                               (2 * column + first_line(column_parity)) &
                           1)
                          << column;
        }
    }
}

bool SubBoard::is_all_open() const noexcept {
    return std::ranges::count(open_, low_bits(width())) == lines(row_parity_);
}

PlacementLister::Half::Half(const SubBoard& board, Lines rows, int queens_above)
    : first((std::size_t{1} << board.width()) + 2) {
    struct Partial {
        Diagonals diagonals;
        std::uint32_t columns;
        Lines taken;
    };
    std::vector<Partial> level{{0, 0, 0}};
    std::vector<Partial> next;
    for (int shift = 0; rows != 0; rows &= rows - 1, shift += 4, level.swap(next)) {
        const int row = std::countr_zero(rows);
        // Each child is written, and kept only if it is peaceful: a branch here is a coin toss.
        next.resize(level.size() * board.width() + 1);
        std::size_t count = 0;
        for (const Partial& p : level) {
            const auto rising = static_cast<Lines>(p.diagonals) >> board.rising_of(row, 0);
            for (Lines open = board.open_in(row) & ~(p.taken | rising); open != 0;
                 open &= open - 1) {
                const auto column = static_cast<std::uint32_t>(std::countr_zero(open));
                const Diagonals added = board.diagonals_of(row, static_cast<int>(column));
                next[count] = {p.diagonals | added, p.columns | column << shift,
                               p.taken | (open & -open)};
                count += (added & p.diagonals) == 0 ? 1 : 0;
            }
        }
        next.resize(count);
    }
    // A counting sort, which leaves each entry of `first` one place lower than it starts.
    for (const Partial& p : level) ++first[p.taken + 2];
    std::partial_sum(first.begin(), first.end(), first.begin());
    placements.resize(level.size());
    for (const Partial& p : level) {
        placements[first[p.taken + 1]++] = {p.diagonals,
                                            std::uint64_t{p.columns} << 4 * queens_above};
    }
}

PlacementLister::PlacementLister(const SubBoard& board, Lines rows)
    : upper_rows_(upper_half(rows)),
      upper_(board, upper_rows_, 0),
      lower_(board, rows ^ upper_rows_, std::popcount(upper_rows_)) {
    for (Lines choice = 0; choice < Lines{1} << std::popcount(rows); ++choice) {
        if (std::popcount(choice) == std::popcount(upper_rows_)) choices_.push_back(choice);
    }
}

std::span<const Placement> PlacementLister::on(Lines columns) {
    std::array<Lines, 16> column{};
    for (Lines rest = columns, i = 0; rest != 0; rest &= rest - 1) column[i++] = rest & -rest;

    std::size_t count = 0;
    for (const Lines choice : choices_) {
        Lines above = 0;
        for (Lines rest = choice; rest != 0; rest &= rest - 1)
            above |= column[std::countr_zero(rest)];
        const std::span<const Placement> uppers = upper_.on(above);
        const std::span<const Placement> lowers = lower_.on(columns ^ above);
        if (const std::size_t most = count + uppers.size() * lowers.size(); most > found_.size()) {
            found_.resize(2 * most);
        }
        Placement* const out = found_.data();
        for (const Placement upper : uppers) {
            for (const Placement lower : lowers) {
                out[count] = {upper.diagonals | lower.diagonals, upper.columns | lower.columns};
                count += (upper.diagonals & lower.diagonals) == 0 ? 1 : 0;
            }
        }
    }
    return {found_.data(), count};
}

}  // namespace nqueens::split
