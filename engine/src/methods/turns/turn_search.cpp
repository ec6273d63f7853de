#include "methods/turns/turn_search.hpp"

#include <algorithm>
#include <bit>

#include "base/refuse.hpp"
#include "base/stop.hpp"

namespace nqueens {
namespace {

/// With more orbits than this left, a look at every free row costs less than it saves.
constexpr int unwatched_orbits = 7;

}  // namespace

int orbit_size(Symmetry turn) {
    if (turn == Symmetry::half_turn) return 2;
    if (turn == Symmetry::quarter_turn || turn == Symmetry::three_quarter_turn) return 4;
    refuse("no reflection leaves a solution of two queens or more unchanged; name a turn");
}

TurnSearch::TurnSearch(const OpenSquares& open, Symmetry turn)
    : size_(static_cast<int>(open.size())),
      turn_(turn),
      orbit_size_(orbit_size(turn)),
      usable_(open.size()) {
    // Only the centre is an orbit by itself, so most sizes cannot be filled four at a time.
    const bool can_be_filled = size_ % orbit_size_ <= 1;
    for (int i = 0; i < size_ * size_; ++i) {
        const Square first{i / size_, i % size_};
        Lines& orbit = orbit_of_square_.emplace_back();
        bool is_usable = can_be_filled;
        Square square = first;
        do {
            const std::uint64_t column = std::uint64_t{1} << square.column;
            is_usable = is_usable && (open[square.row] & column) != 0;
            orbit.rows |= std::uint64_t{1} << square.row;
            orbit.columns |= column;
            orbit.rising |= Total{column} << square.row;
            orbit.falling |= Total{column} << (size_ - 1 - square.row);
            square = image(square, turn, size_);
            is_usable = is_usable && !line_between(first, square);
        } while (square != first);
        if (is_usable) usable_[first.row] |= std::uint64_t{1} << first.column;
    }
}

int TurnSearch::free_rows(const Lines& taken) const { return size_ - std::popcount(taken.rows); }

bool TurnSearch::is_short(const Node& node) const {
    return free_rows(node.taken) <= (orbit_size_ == 2 ? 18 : 24);
}

/// What is taken is symmetric, so if a square is free then so is its orbit.
inline std::uint64_t TurnSearch::moves(const Lines& taken, int row) const {
    const auto diagonals =
        static_cast<std::uint64_t>(taken.rising >> row | taken.falling >> (size_ - 1 - row));
    return usable_[row] & ~(taken.columns | diagonals);
}

/// The free row with the fewest moves.
int TurnSearch::tightest_row(const Lines& taken) const {
    // The lower half's rows are images of the upper half's.
    std::uint64_t best = UINT64_MAX;
    for (auto rest = low_bits((size_ + 1) / 2) & ~taken.rows; rest != 0; rest &= rest - 1) {
        const int row = std::countr_zero(rest);
        best = std::min(best, squares_in(moves(taken, row)) * 64 + row);
    }
    return static_cast<int>(best % 64);
}

inline TurnSearch::Lines TurnSearch::with_orbit(const Lines& taken, int row, int column) const {
    const Lines& orbit = orbit_of_square_[row * size_ + column];
    return {taken.rows | orbit.rows, taken.columns | orbit.columns, taken.rising | orbit.rising,
            taken.falling | orbit.falling};
}

inline void TurnSearch::write_orbit(Square first, Node& node) const {
    for (int i = 0; i < orbit_size_; ++i, first = image(first, turn_, size_)) {
        node.column_of_row[first.row] = first.column;
    }
}

std::vector<TurnSearch::Node> TurnSearch::children(const Node& node) const {
    std::vector<Node> born;
    if (moves(node.taken, tightest_row(node.taken)) == 0) return born;
    const int row = std::countr_one(node.taken.rows);
    for (std::uint64_t rest = moves(node.taken, row); rest != 0; rest &= rest - 1) {
        const int column = std::countr_zero(rest);
        born.push_back({with_orbit(node.taken, row, column), node.column_of_row});
        write_orbit({row, column}, born.back());
    }
    return born;
}

Total TurnSearch::count(const Node& node, const std::stop_token& stop) const {
    return completions(node.taken, free_rows(node.taken), stop);
}

/// `rows_left` only steers the search: it is a little off once the centre has its queen.
Total TurnSearch::completions(const Lines& taken, int rows_left,
                              const std::stop_token& stop) const {
    int row = std::countr_one(taken.rows);
    if (row == size_) return 1;
    if (rows_left > unwatched_orbits * orbit_size_) {
        throw_if_stopped(stop);
        row = tightest_row(taken);
    }
    Total found = 0;
    for (std::uint64_t rest = moves(taken, row); rest != 0; rest &= rest - 1) {
        found += completions(with_orbit(taken, row, std::countr_zero(rest)),
                             rows_left - orbit_size_, stop);
    }
    return found;
}

void TurnSearch::visit(Node node, const OnFound& on_found, const std::stop_token& stop) const {
    complete(node.taken, node, on_found, stop);
}

void TurnSearch::complete(const Lines& taken, Node& found, const OnFound& on_found,
                          const std::stop_token& stop) const {
    const int row = std::countr_one(taken.rows);
    if (row == size_) return on_found(std::span(found.column_of_row).first(size_));
    throw_if_stopped(stop);
    for (std::uint64_t rest = moves(taken, row); rest != 0; rest &= rest - 1) {
        const int column = std::countr_zero(rest);
        write_orbit({row, column}, found);
        complete(with_orbit(taken, row, column), found, on_found, stop);
    }
}

}  // namespace nqueens
