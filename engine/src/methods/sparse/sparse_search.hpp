#pragma once

// The fewest-choices search. Every row and every column needs one queen, so the search may branch
// on any of them. It takes the one with the fewest open squares, divided by how often that line
// has run out of squares before. Forced queens go in at once, and the search learns which part of
// the board is the hard one and goes there first, which row-by-row order cannot do.

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "board/open_squares.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

/// A board part of the way through the search. Side 0 is the rows, and side 1 the columns.
struct SparsePosition {
    explicit SparsePosition(const OpenSquares& rows);

    /// The open squares of each line. A row with a queen keeps just her square.
    std::array<std::array<std::uint64_t, 64>, 2> open{};
    /// The lines that have no queen yet.
    std::array<std::uint64_t, 2> unfilled{};
    /// Those of them that have one open square or none.
    std::array<std::uint64_t, 2> tight{};
    int size;
};

/// What it learns steers later calls, and never changes a count or whether a solution is found.
/// Every function throws Stopped soon after `stop` is requested.
class SparseSearch {
  public:
    struct Attempt {
        bool settled = false;  ///< False if the steps ran out first.
        std::optional<Columns> solution;
    };

    SparseSearch();

    /// Keeps `share_done` at a guess of how much of the search lies behind, from 0 to 1.
    [[nodiscard]] Total count(SparsePosition position, std::atomic<double>& share_done,
                              const std::stop_token& stop);

    /// Counts a random piece of the position, in a tenth of a second at most. Gives how many times
    /// longer than that `count` takes: a rough figure, but right on average.
    [[nodiscard]] double try_count(SparsePosition position, std::uint64_t draw,
                                   const std::stop_token& stop);

    /// The solutions that `count` meets at these places in its order, a byte a row.
    [[nodiscard]] std::vector<std::uint8_t> pick(SparsePosition position,
                                                 std::span<const Total> places,
                                                 const std::stop_token& stop);

    [[nodiscard]] std::optional<Columns> find(const SparsePosition& position,
                                              const std::stop_token& stop);

    /// A few short searches. They settle an easy board, and learn about a hard one.
    [[nodiscard]] Attempt probe(const SparsePosition& position, const std::stop_token& stop);

    /// Positions that share the solutions out between them: at least `wanted`, if it can.
    [[nodiscard]] std::vector<SparsePosition> split(const SparsePosition& position,
                                                    std::size_t wanted);

    /// About how many processor cycles `count` takes.
    [[nodiscard]] double expected_cycles(SparsePosition root);

  private:
    struct Choice {
        int side = 0, line = 0;
    };

    /// Fills every line that has one square left. Returns false at a dead end.
    [[nodiscard]] bool place_forced(SparsePosition& position);
    /// The line to branch on.
    [[nodiscard]] Choice choose(const SparsePosition& position) const;
    [[nodiscard]] Attempt attempt(SparsePosition position, std::uint64_t steps,
                                  const std::stop_token& stop);
    /// Returns false as soon as `visit` does, or when the steps run out. Were all branches alike,
    /// `position` would be a `share` of the whole search, with `behind` done before it.
    template <class Visit>
    bool walk(SparsePosition& position, const Visit& visit, const std::stop_token& stop,
              double behind = 0, double share = 1);

    std::array<std::array<std::uint64_t, 64>, 2> failures_{};
    std::uint64_t steps_left_ = 0;
    std::atomic<double>* share_done_ = nullptr;
};

}  // namespace nqueens
