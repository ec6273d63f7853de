#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "methods/split/join/sub_board.hpp"

namespace nqueens::split {

/// Lists the placements on given rows of a sub-board. If all its squares are open, it searches each
/// shape of columns once, and slides or mirrors what it found for the others.
class ShapeLister {
  public:
    ShapeLister(const SubBoard& board, Lines rows)
        : lister_(board, rows),
          is_all_open_(board.is_all_open()),
          gap_(board.falling_of(0, 0) - board.rising_of(0, 0)),
          each_queen_(0x1111111111111111 & low_bits(4 * std::popcount(rows))),
          of_shape_(is_all_open_ ? 1U << board.width() >> 1 : 0, {1, 0}) {}

    /// Valid until the next call.
    std::span<const Placement> on(Lines columns) {
        if (columns == 0 || !is_all_open_) return lister_.on(columns);
        const int slide = std::countr_zero(columns);
        const int last = std::bit_width(columns >> slide) - 1;
        const Lines shape = std::min(columns >> slide, reversed(columns >> slide, last + 1));
        auto& [first, end] = of_shape_[shape / 2];
        if (first > end) {
            const std::span<const Placement> found = lister_.on(shape);
            first = known_.size();
            known_.insert(known_.end(), found.begin(), found.end());
            end = known_.size();
        }
        const auto known = std::span(known_).subspan(first, end - first);
        if (columns == shape) return known;
        moved_.assign(known.begin(), known.end());
        const auto shifted = [](Diagonals half, int by) { return half << 32 >> (32 - by); };
        if (shape == columns >> slide) {
            for (Placement& p : moved_) {
                p = {shifted(p.diagonals, slide) | p.diagonals >> 32 >> slide << 32,
                     p.columns + slide * each_queen_};
            }
            return moved_;
        }
        // A mirror exchanges the rising diagonals with the falling ones.
        const int by = last + slide - gap_;
        for (Placement& p : moved_) {
            p = {shifted(p.diagonals >> 32, by) | shifted(p.diagonals, -by) << 32,
                 (last + slide) * each_queen_ - p.columns};
        }
        return moved_;
    }

  private:
    PlacementLister lister_;
    bool is_all_open_;
    int gap_;
    std::uint64_t each_queen_;
    std::vector<Placement> known_;
    /// By half of a shape, which is odd: its range in `known_`, backwards until it is listed.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> of_shape_;
    std::vector<Placement> moved_;
};

}  // namespace nqueens::split
