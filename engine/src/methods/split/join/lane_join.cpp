#include "methods/split/join/lane_join.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "base/stop.hpp"
#include "methods/split/join/filter_stack.hpp"

namespace nqueens::split {
namespace {

/// Which of the 32 most central diagonals are among `used`.
std::uint32_t central_key(int board_size, Diagonals used) noexcept {
    const auto of_half = [=](Diagonals half) { return half << 8 >> board_size / 2 & 0xFFFF; };
    return of_half(used & UINT32_MAX) | of_half(used >> 32) << 16;
}

}  // namespace

LaneProbes::LaneProbes(const Lists& lists)
    : board(lists.board),
      row_sets(lists.row_sets),
      column_sets(lists.column_sets),
      unbound_sets(std::ranges::count(lists.edges, false)) {
    const int n = board.board_size();
    const auto width = static_cast<std::uint32_t>(board.width());
    std::deque<int> order;
    for (int set = 0; set < lists.column_sets; ++set)
        lists.edges.empty() || lists.edges[set] ? order.push_back(set) : order.push_front(set);
    for (int row_set = 0; row_set < std::ssize(row_sets); ++row_set) {
        for (const int set : order) {
            const std::span<const Placement> found = lists.placements(row_set, set);
            std::size_t i = first.back();
            first.push_back(i + found.size() + 1);
            if (first.back() > keys.size()) {
                keys.resize(std::size_t{2} * first.back());
                words.resize(keys.size());
            }
            for (const Placement& p : found) {
                constexpr std::uint32_t uppers = 0x0F0F0F0F;
                keys[i] = central_key(n, p.diagonals);
                words[i++] = (p.columns >> 4 & uppers) * width + (p.columns & uppers);
            }
            words[i] = end_of_set;
        }
    }
    for (std::vector<std::uint32_t>* field : {&keys, &words}) {
        field->resize(first.back() + KeyedWords::padding);
        field->shrink_to_fit();
    }
}

LaneJoin::LaneJoin(std::shared_ptr<const LaneTable> table, std::shared_ptr<const LaneProbes> probes,
                   const JoinKernel& kernel, std::span<const std::uint32_t> of_table_list,
                   std::size_t sets, std::size_t unbound)
    : table_(std::move(table)),
      probes_(std::move(probes)),
      kernel_(kernel),
      row_of_lane_(table_->list_of_lane.size()),
      sets_{unbound, sets} {
    std::ranges::transform(table_->list_of_lane, row_of_lane_.begin(),
                           [&](std::size_t list) { return of_table_list[list]; });
}

void LaneJoin::add(std::size_t row_set, NarrowCell* cells, FilterStack& filters,
                   const std::stop_token& stop) const {
    const LaneProbes& probes = *probes_;
    const int n = probes.board.board_size();
    const std::uint32_t* const first =
        &probes.first[row_set * probes.column_sets + probes.unbound_sets - sets_[0]];
    for (std::size_t tree = 0; tree < table_->trees.size(); ++tree) {
        const std::size_t size = first[sets_[tree]] - *first;
        if (size == sets_[tree]) continue;
        // What passes a filter may run on past the last set.
        filters.start({&probes.keys[*first], &probes.words[*first], size});
        for (const LaneTable::Block& block : table_->trees[tree]) {
            throw_if_stopped(stop);
            const KeyedWords kept = filters.avoiding(kernel_, central_key(n, block.key));
            const std::size_t lane = block.first_vector * kernel_.lanes;
            kernel_.count_lanes({table_->slices.data() + lane * 2 * n, block.vectors, block.key,
                                 probes.board, probes.row_sets[row_set], kept.words, sets_[tree],
                                 cells, row_of_lane_.data() + lane});
        }
    }
}

}  // namespace nqueens::split
