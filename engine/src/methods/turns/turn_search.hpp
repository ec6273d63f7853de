#pragma once

// The solutions that a half or quarter turn of the board leaves unchanged. With each queen such a
// solution has her images under the turn, her "orbit", so the search places two or four queens at
// a time and is tiny beside a full one.

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "board/open_squares.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

/// The squares in every orbit but the centre's: 2 or 4. Throws Error if `turn` is a reflection.
[[nodiscard]] int orbit_size(Symmetry turn);

/// Any function may be called from many threads at once. The searches throw Stopped.
class TurnSearch {
  public:
    /// The lines that some queens stand on. A board has up to 127 diagonals of each kind.
    struct Lines {
        std::uint64_t rows = 0, columns = 0;
        Total rising = 0, falling = 0;
    };

    /// Some whole orbits. The default is none.
    struct Node {
        Lines taken;
        std::array<std::uint8_t, 64> column_of_row{};
    };

    using OnFound = std::function<void(std::span<const std::uint8_t> columns)>;

    /// Throws Error if `turn` is a reflection.
    TurnSearch(const OpenSquares& open, Symmetry turn);

    /// Whether searching below the node takes no more than about a millisecond.
    [[nodiscard]] bool is_short(const Node& node) const;
    /// The ways to fill the first free row, from the left. There must be one.
    [[nodiscard]] std::vector<Node> children(const Node& node) const;

    [[nodiscard]] Total count(const Node& node, const std::stop_token& stop) const;
    /// In lexicographic order.
    void visit(Node node, const OnFound& on_found, const std::stop_token& stop) const;

  private:
    [[nodiscard]] int free_rows(const Lines& taken) const;
    [[nodiscard]] std::uint64_t moves(const Lines& taken, int row) const;
    [[nodiscard]] int tightest_row(const Lines& taken) const;
    [[nodiscard]] Lines with_orbit(const Lines& taken, int row, int column) const;
    void write_orbit(Square first, Node& node) const;
    [[nodiscard]] Total completions(const Lines& taken, int rows_left,
                                    const std::stop_token& stop) const;
    void complete(const Lines& taken, Node& found, const OnFound& on_found,
                  const std::stop_token& stop) const;

    int size_;
    Symmetry turn_;
    int orbit_size_;
    std::vector<Lines> orbit_of_square_;
    OpenSquares usable_;  ///< The squares whose whole orbit is open and at peace.
};

}  // namespace nqueens
