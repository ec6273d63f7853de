#include "methods/split/join/keyed_join.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/stop.hpp"
#include "methods/split/join/filter_stack.hpp"

namespace nqueens::split {
namespace {

struct Keyed {
    std::uint64_t rest;
    std::uint32_t key;
    std::uint32_t list;
};

/// Puts a placement's diagonals in order of how central they are, a byte at a time. The highest bit
/// is the busiest diagonal, so that keys which are next in order share it. Taking one direction's
/// diagonals first gains nothing, and a key of rising ones alone is up to 30% slower.
class CentreFirst {
  public:
    explicit CentreFirst(int board_size) {
        std::array<std::uint64_t, 64> moved{};
        for (int rank = 0; rank < 2 * board_size; ++rank) {
            moved[std::countr_zero(central_diagonal(board_size, rank))] =
                std::uint64_t{1} << (2 * board_size - 1 - rank);
        }
        for (std::size_t byte = 0; byte < 8; ++byte) {
            for (unsigned bits = 1; bits < 256; ++bits) {
                of_byte_[byte][bits] =
                    of_byte_[byte][bits & (bits - 1)] | moved[8 * byte + std::countr_zero(bits)];
            }
        }
    }

    [[nodiscard]] std::uint64_t operator()(Diagonals diagonals) const noexcept {
        std::uint64_t moved = 0;
        for (std::size_t byte = 0; byte < 8; ++byte)
            moved |= of_byte_[byte][diagonals >> 8 * byte & 0xFF];
        return moved;
    }

  private:
    std::array<std::array<std::uint64_t, 256>, 8> of_byte_{};
};

int rest_size(const Lists& lists, int key_size) noexcept {
    return std::max(2 * lists.board.board_size() - key_size, 0);
}

/// Every placement in order of key, then list: a radix sort. The edge goes on top of the key, as a
/// diagonal that is used by the lists whose `edge_of` is `uses_edge`.
std::vector<Keyed> sorted_by_key(const Lists& lists, int key_size, bool uses_edge) {
    assert(key_size > 0 && key_size < 31);
    const CentreFirst reordered(lists.board.board_size());
    const int rest = rest_size(lists, key_size++);
    std::vector<Keyed> all;
    for (std::uint32_t list = 0; list < lists.size(); ++list) {
        const std::uint32_t edge =
            !lists.edges.empty() && lists.edge_of(list) == uses_edge ? 1U << (key_size - 1) : 0;
        for (const Placement& p : lists.at(list)) {
            const std::uint64_t both = reordered(p.diagonals);
            all.push_back(
                {both & low_bits(rest), static_cast<std::uint32_t>(both >> rest) | edge, list});
        }
    }
    constexpr int widest_digit = 14;
    const int passes = (key_size + widest_digit - 1) / widest_digit;
    std::vector<Keyed> next(all.size());
    for (int pass = 0; pass < passes; ++pass, all.swap(next)) {
        const int width = (key_size + passes - 1) / passes;
        const auto digit = [&](const Keyed& p) {
            return p.key >> pass * width & ((1U << width) - 1);
        };
        std::vector<std::uint32_t> first((1U << width) + 1);
        for (const Keyed& p : all) ++first[digit(p) + 1];
        std::partial_sum(first.begin(), first.end(), first.begin());
        for (const Keyed& p : all) next[first[digit(p)]++] = p;
    }
    return all;
}

std::size_t run_of_one_key(std::span<const Keyed> sorted) {
    return std::ranges::find_if(sorted, [&](const Keyed& p) { return p.key != sorted[0].key; }) -
           sorted.begin();
}

}  // namespace

int key_size_for(double table_size, double probes) {
    // Fitted to N = 19 to 24. A diagonal leaves about 0.72 of the table, and a vector takes 512.
    const double for_probes = 0.8 * std::log2(probes + 1) - 3.4;
    const double for_table = 2.1 * std::log2(table_size / 300 + 1);
    return std::clamp(static_cast<int>(std::lround(std::min(for_probes, for_table))), 1, 16);
}

KeyedTable::KeyedTable(const Lists& lists, int key_size) {
    assert(lists.size() <= UINT16_MAX);
    const std::vector<Keyed> all = sorted_by_key(lists, key_size, false);
    list.resize(all.size() + Chunk::longest);
    std::ranges::transform(all, list.begin(), &Keyed::list);
    for (int word = 0; word == 0 || 32 * word < rest_size(lists, key_size); ++word) {
        free[word].resize(list.size());
        std::ranges::transform(all, free[word].begin(),
                               [&](const Keyed& p) { return ~p.rest >> 32 * word; });
    }
    for (std::size_t start = 0, length = 0; start < all.size(); start += length) {
        length = run_of_one_key(
            std::span(all).subspan(start, std::min(Chunk::longest, all.size() - start)));
        keys.push_back(all[start].key);
        chunks.push_back(start << Chunk::length_bits | length);
    }
    if (all.empty()) return;
    keys.resize(keys.size() + KeyedWords::padding, UINT32_MAX);
    chunks.resize(keys.size());
}

KeyedProbes::KeyedProbes(const Lists& lists, int key_size)
    : has_few_hits_(3 * std::popcount(lists.row_sets.front()) > lists.board.board_size()) {
    const std::vector<Keyed> all = sorted_by_key(lists, key_size, true);
    std::size_t slices = 0;
    for (std::uint32_t first = 0; first < all.size(); first += groups_.back().probes) {
        const auto probes =
            static_cast<std::uint32_t>(run_of_one_key(std::span(all).subspan(first)));
        const auto tested = static_cast<std::uint32_t>(std::popcount(all[first].rest));
        groups_.push_back({all[first].key, first, probes, tested, slices});
        slices += std::size_t{probes} * tested;
    }
    lists_.resize(all.size());
    std::ranges::transform(all, lists_.begin(), &Keyed::list);
    slices_.resize(slices);
    std::uint8_t* out = slices_.data();
    for (const Keyed& p : all) {
        for (std::uint64_t rest = p.rest; rest != 0; rest &= rest - 1) {
            const int bit = std::countr_zero(rest);
            *out++ = bit / 32 * ProbeGroup::second_word + bit % 32;
        }
    }
}

template <class Cell>
std::uint64_t KeyedProbes::join(const KeyedTable& table, const JoinKernel& kernel,
                                const CellMap<Cell>& map, FilterStack& filters,
                                const std::stop_token& stop) const {
    if (table.chunks.empty()) return 0;
    filters.start(
        {table.keys.data(), table.chunks.data(), table.keys.size() - KeyedWords::padding});
    std::uint64_t reached = 0;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        throw_if_stopped(stop);
        const Group& group = groups_[i];
        const auto all = std::span(lists_).subspan(group.first_probe, group.probes);
        if (all.front() >= map.of_probe_list.size()) continue;
        const std::uint32_t next = i + 1 < groups_.size() ? groups_[i + 1].key : 0;
        const std::uint32_t shared = group.key & ~(2 * std::bit_floor(group.key ^ next) - 1);
        const KeyedWords chunks = filters.avoiding(kernel, group.key, shared);
        if (chunks.size == 0) continue;
        const ProbeGroup wanted{
            {all.begin(), std::ranges::lower_bound(all, map.of_probe_list.size())},
            slices_.data() + group.first_slice,
            group.tested,
            has_few_hits_};
        reached |= kernel.on<Cell>().match(table, chunks, wanted, map);
    }
    return reached;
}

template std::uint64_t KeyedProbes::join(const KeyedTable&, const JoinKernel&,
                                         const CellMap<NarrowCell>&, FilterStack&,
                                         const std::stop_token&) const;
template std::uint64_t KeyedProbes::join(const KeyedTable&, const JoinKernel&,
                                         const CellMap<WideCell>&, FilterStack&,
                                         const std::stop_token&) const;

}  // namespace nqueens::split
