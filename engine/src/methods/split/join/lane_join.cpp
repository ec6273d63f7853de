#include "methods/split/join/lane_join.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "base/stop.hpp"
#include "methods/split/join/join_kernel.hpp"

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

LaneJoin::LaneJoin(const LaneTable& table, const LaneProbes& probes, const JoinKernel& kernel,
                   std::span<const std::uint32_t> of_table_list, std::size_t sets,
                   std::size_t unbound)
    : table_(table),
      probes_(probes),
      kernel_(kernel),
      row_of_lane_(table.list_of_lane.size()),
      sets_{unbound, sets} {
    std::ranges::transform(table.list_of_lane, row_of_lane_.begin(),
                           [&](std::size_t list) { return of_table_list[list]; });
}

void LaneJoin::add(std::size_t row_set, NarrowCell* cells, std::vector<KeptWords>& scratch,
                   const std::stop_token& stop) const {
    const int n = probes_.board.board_size();
    const std::uint32_t* const first =
        &probes_.first[row_set * probes_.column_sets + probes_.unbound_sets - sets_[0]];
    scratch.resize(KeptWords::most_depth);
    // The probes that avoid a key of so many diagonals. Each is filtered from the one before, and
    // may run on past the last set.
    std::array<KeyedWords, KeptWords::most_depth> kept{};
    for (std::size_t tree = 0; tree < table_.trees.size(); ++tree) {
        kept[0] = {&probes_.keys[*first], &probes_.words[*first], first[sets_[tree]] - *first};
        if (kept[0].size == sets_[tree]) continue;
        for (const LaneTable::Block& block : table_.trees[tree]) {
            throw_if_stopped(stop);
            const int depth = std::popcount(block.key);
            if (depth > 0) {
                scratch[depth].make_room(kept[depth - 1].size);
                kept[depth] = kernel_.keep_avoiding(kept[depth - 1], central_key(n, block.key),
                                                    scratch[depth]);
            }
            const std::size_t lane = block.first_vector * kernel_.lanes();
            kernel_.count_lanes({table_.slices.data() + lane * 2 * n, block.vectors, block.key,
                                 probes_.board, probes_.row_sets[row_set], kept[depth].words,
                                 sets_[tree], cells, row_of_lane_.data() + lane});
        }
    }
}

}  // namespace nqueens::split
