// A vector kernel finds a prefix's solutions in no order. They are few enough to keep, as one word
// each, and to sort. Without such a kernel, or on a board too wide for its lanes, a scalar search
// meets them in order.

#include "listing/prefix_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <numeric>
#include <optional>

#include "base/stop.hpp"
#include "nqueens/basics.hpp"

namespace nqueens::listing {
namespace {

/// The board once each row with one open square has its queen.
struct Reduced {
    FreeRows free;
    std::array<std::uint8_t, FreeRows::most> column_of_rank{};
    std::array<std::uint8_t, FreeRows::widest_board> solution{};  ///< The other rows' queens.
};

/// Gives nothing if a row is left with no square.
std::optional<Reduced> reduce(OpenSquares open) {
    const int n = static_cast<int>(open.size());
    Reduced board;
    FreeRows& free = board.free;
    free.columns = low_bits(n);
    for (int row = 0; row < n; ++row) {
        const std::uint64_t queen = open[row];
        if (queen == 0) return std::nullopt;
        if (!std::has_single_bit(queen)) {
            assert(free.count < FreeRows::most);
            free.row[free.count++] = row;
            continue;
        }
        for (int other = 0; other < n; ++other) {
            open[other] &= ~attacked_by(queen, std::abs(other - row));
        }
        board.solution[row] = std::countr_zero(queen);
        free.columns &= ~queen;
    }
    std::uint32_t rest = free.columns;
    for (int i = 0; i < free.count; ++i, rest &= rest - 1) {
        free.open[i] = open[free.row[i]];
        if (free.open[i] == 0) return std::nullopt;
        board.column_of_rank[i] = std::countr_zero(rest);
        free.rank_of_column[board.column_of_rank[i]] = i;
    }
    return board;
}

/// A radix sort, a byte at a time: std::sort would take as long as the search.
void sort_fillings(std::vector<Filling>& fillings, int rows) {
    constexpr std::size_t least_for_radix = 64;
    if (fillings.size() < least_for_radix) return std::sort(fillings.begin(), fillings.end());
    std::vector<Filling> sorted(fillings.size());
    // The last row's queen follows from the others.
    for (int shift = FreeRows::rank_bits; shift < rows * FreeRows::rank_bits; shift += 8) {
        std::array<std::uint32_t, 256> places{};
        for (const Filling filling : fillings) ++places[filling >> shift & 0xFF];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const Filling filling : fillings) sorted[places[filling >> shift & 0xFF]++] = filling;
        fillings.swap(sorted);
    }
}

/// Plain backtracking from `row` down, with the attacks on that row of the queens it has placed.
struct OrderedSearch {
    const OpenSquares& open;
    const OnPackedSolution& visit;
    std::array<std::uint8_t, max_search_size> solution{};

    void fill(std::size_t row, std::uint64_t columns, std::uint64_t rising, std::uint64_t falling) {
        if (row == open.size()) return visit(std::span(solution).first(row));
        for (auto moves = open[row] & ~(columns | rising | falling); moves != 0;
             moves &= moves - 1) {
            const std::uint64_t queen = moves & -moves;
            solution[row] = std::countr_zero(queen);
            fill(row + 1, columns | queen, (rising | queen) >> 1, (falling | queen) << 1);
        }
    }
};

}  // namespace

void PrefixSearch::visit(const OpenSquares& prefix, const OnPackedSolution& on_solution,
                         const std::stop_token& stop) const {
    if (find_ == nullptr || prefix.size() > FreeRows::widest_board) {
        throw_if_stopped(stop);  // A prefix takes milliseconds.
        return OrderedSearch{prefix, on_solution}.fill(0, 0, 0, 0);
    }
    std::optional<Reduced> board = reduce(prefix);
    if (!board) return;
    const int rows = board->free.count;
    std::vector<Filling> fillings = rows == 0 ? std::vector<Filling>(1) : find_(board->free, stop);
    sort_fillings(fillings, rows);
    for (Filling filling : fillings) {
        for (int i = rows; i-- > 0; filling >>= FreeRows::rank_bits) {
            board->solution[board->free.row[i]] = board->column_of_rank[filling % FreeRows::most];
        }
        on_solution(std::span(board->solution).first(prefix.size()));
    }
}

}  // namespace nqueens::listing
