#include "methods/split/opencl/packing.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace nqueens::split::opencl {
namespace {

using Words = std::vector<std::uint32_t>;
constexpr std::uint32_t edge_bit = 1U << 31;

struct Keyed {
    std::uint64_t bits;  ///< A table's diagonals, or a probe's columns.
    std::uint32_t key, list;
};
using Stretch = std::span<const Keyed>;

/// The placements of some row sets, list by list.
std::vector<Keyed> keyed(const Lists& lists, int first, int end, Role role, bool by_hits) {
    const int n = lists.board.board_size();
    std::array<std::array<std::uint32_t, 256>, 8> key_of_byte{};
    for (int rank = 0; rank < std::min(18, 2 * n); ++rank) {
        const int bit = std::countr_zero(central_diagonal(n, rank));
        for (unsigned byte = 0; byte < 256; ++byte)
            key_of_byte[bit / 8][byte] |= (byte >> bit % 8 & 1) << (30 - rank);
    }
    std::vector<Keyed> all;
    for (int row = first; row < end; ++row) {
        for (int column = 0; column < lists.column_sets; ++column) {
            const std::uint32_t list = (row - first) * lists.column_sets + column;
            const std::uint32_t edge = lists.edges[column] == (role == Role::probes) ? edge_bit : 0;
            for (const Placement& p : lists.placements(row, column)) {
                std::uint32_t key = edge;
                for (int byte = 0; by_hits && byte < 8; ++byte)
                    key |= key_of_byte[byte][p.diagonals >> 8 * byte & 255];
                all.push_back({role == Role::table ? p.diagonals : p.columns, key, list});
            }
        }
    }
    return all;
}

/// A stable sort by as much of the key as stretches of `piece` can share. It is in Gray code, so
/// that a stretch which straddles two keys loses only one diagonal.
std::vector<Keyed> sorted(const std::vector<Keyed>& all, std::size_t piece) {
    const int bits = std::min(static_cast<int>(std::bit_width(all.size() / piece)) + 3, 18);
    const auto digit = [&](std::uint32_t key) {
        std::uint32_t rank = (key & ~edge_bit) >> (32 - bits);
        for (int by = 1; by < bits; by *= 2) rank ^= rank >> by;
        return rank | (key & edge_bit) >> (32 - bits);
    };
    Words first((1U << bits) + 1);
    for (const Keyed& each : all) ++first[digit(each.key) + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
    std::vector<Keyed> in_order(all.size());
    for (const Keyed& each : all) in_order[first[digit(each.key)]++] = each;
    return in_order;
}

/// Cuts `all` into stretches of at most `most`, and wherever `kind` changes.
std::vector<Stretch> stretches(Stretch all, std::size_t most, const auto& kind) {
    std::vector<Stretch> found;
    for (; !all.empty(); all = all.subspan(found.back().size())) {
        const auto is_alike = [&](const Keyed& each) { return kind(each) == kind(all[0]); };
        const Stretch next = all.first(std::min(most, all.size()));
        found.emplace_back(next.begin(), std::ranges::partition_point(next, is_alike));
    }
    return found;
}

std::uint32_t edge_of(const Keyed& each) { return each.key & edge_bit; }
std::uint32_t list_of(const Keyed& each) { return each.list; }

std::uint32_t common_key(Stretch some) {
    std::uint32_t key = ~0U;
    for (const Keyed& each : some) key &= each.key;
    return key;
}

/// A run of each list's probes, or several of even length. `bits` has its length above its start.
std::vector<Keyed> runs_of(Stretch all, std::size_t longest) {
    std::vector<Keyed> runs;
    for (Stretch list : stretches(all, all.size(), list_of)) {
        for (std::size_t left = (list.size() + longest - 1) / longest; left > 0; --left) {
            const std::uint64_t length = list.size() / left;
            runs.push_back({length << 32 | (list.data() - all.data()), list[0].key, list[0].list});
            list = list.subspan(length);
        }
    }
    // A chunk takes as long as its longest run.
    std::ranges::stable_sort(runs, std::greater(),
                             [](const Keyed& run) { return std::pair(run.key, run.bits >> 32); });
    return runs;
}

std::array<Words, 4> pack_table(const Lists& lists, bool by_hits) {
    const std::vector<Keyed> all =
        sorted(keyed(lists, 0, std::ssize(lists.row_sets), Role::table, by_hits),
               by_hits ? 256 : SIZE_MAX);
    std::array<Words, 4> arrays;
    auto& [slices, keys, numbers, unused] = arrays;
    std::size_t word = 8;
    for (const Stretch some : stretches(all, 32, by_hits ? edge_of : list_of)) {
        if (word == 8 || edge_of(some[0]) != (keys.back() & edge_bit)) {
            keys.push_back(~0U);
            slices.resize(keys.size() * 512);
            numbers.resize(keys.size() * (by_hits ? 256 : 8));
            word = 0;
        }
        keys.back() &= common_key(some);
        std::array<std::uint32_t, 64> used{};
        for (std::size_t i = 0; i < some.size(); ++i) {
            numbers[numbers.size() - (by_hits ? 256 - 32 * word - i : 8 - word)] = some[i].list;
            for (Diagonals left = some[i].bits; left != 0; left &= left - 1)
                used[std::countr_zero(left)] |= 1U << i;
        }
        for (std::size_t i = 0; i < used.size(); ++i)
            slices[slices.size() - 512 + 8 * i + word] = ~used[i] & ~0U >> (32 - some.size());
        ++word;
    }
    return arrays;
}

std::array<Words, 4> pack_probes(const Lists& lists, bool by_hits, int width,
                                 std::size_t longest_run) {
    // No placement is at peace with this probe, which pads a chunk. It fits up to a width of 15.
    const std::uint32_t null = width * width * 0x01010101U;
    const auto in_pairs = [&](std::uint32_t columns) {
        return (columns & 0x0F0F0F0F) + (columns >> 4 & 0x0F0F0F0F) * width;
    };
    std::array<Words, 4> arrays;
    auto& [row_sets, chunks, probes, tags] = arrays;
    for (int row = 0; row < std::ssize(lists.row_sets); ++row) {
        const std::vector<Keyed> all = keyed(lists, row, row + 1, Role::probes, by_hits);
        const std::vector<Keyed> items = by_hits ? sorted(all, 32) : runs_of(all, longest_run);
        row_sets.push_back(lists.row_sets[row]);
        row_sets.push_back(tags.size() / 32);
        for (const Stretch chunk : stretches(items, 32, edge_of)) {
            const std::uint32_t at = probes.size(), tags_at = tags.size();
            const std::uint32_t end = at + 32 * (by_hits ? 1 : chunk[0].bits >> 32);
            probes.resize(end, null);
            tags.resize(tags_at + 32);
            chunks.push_back(common_key(chunk));
            if (!by_hits) chunks.insert(chunks.end(), {at, end});
            for (std::size_t i = 0; i < chunk.size(); ++i) {
                const std::uint32_t low = chunk[i].bits, high = chunk[i].bits >> 32;
                tags[tags_at + i] = chunk[i].list | (by_hits ? high << 16 : 0);
                const Stretch run = by_hits ? chunk.subspan(i, 1) : Stretch(all).subspan(low, high);
                for (std::size_t k = 0; k < run.size(); ++k)
                    probes[at + 32 * k + i] = in_pairs(run[k].bits);
            }
        }
        row_sets.push_back(tags.size() / 32);
    }
    return arrays;
}

}  // namespace

Packed::Packed(const Lists& lists, Role role, bool by_hits, std::span<const Device> devices,
               const DeviceTuning& tuning) {
    const auto arrays = role == Role::table
                            ? pack_table(lists, by_hits)
                            : pack_probes(lists, by_hits, devices[0].width, tuning.longest_run);
    size = arrays[role == Role::table ? 1 : 2].size();
    // Arrays are padded, so that a chunk is one aligned read and no buffer is empty.
    for (std::size_t i = 0; i < arrays.size(); words += (arrays[i++].size() / 32 + 1) * 32)
        at.s[i] = words;
    for (const Device& device : devices) try {
            copies.emplace_back(device.context, CL_MEM_READ_ONLY, bytes());
            for (std::size_t i = 0; i < arrays.size(); ++i) {
                if (arrays[i].empty()) continue;
                // A blocking write is only done with the host's copy. Its event tells of the
                // device's.
                cl::Event written;
                device.uploads.enqueueWriteBuffer(copies.back(), CL_TRUE, 4UL * at.s[i],
                                                  4 * arrays[i].size(), arrays[i].data(), nullptr,
                                                  &written);
                written.wait();
            }
        } catch (const cl::Error& error) {
            fail(error, device.name);
        }
}

}  // namespace nqueens::split::opencl
