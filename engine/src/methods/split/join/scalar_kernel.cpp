#include <algorithm>

#include "methods/split/join/join_kernel.hpp"

namespace nqueens::split {
namespace {

template <class Cell>
std::uint64_t match_pairs(const KeyedTable& table, KeyedWords chunks, const ProbeGroup& probes,
                          const CellMap<Cell>& map) {
    std::uint64_t reached = 0;
    const std::uint8_t* slice = probes.slices;
    for (const std::uint32_t list : probes.lists) {
        std::array<std::uint32_t, 2> needed{};
        for (const auto* end = slice + probes.tested; slice != end; ++slice) {
            needed[*slice / ProbeGroup::second_word] |= 1U << *slice % 32;
        }
        Cell* const row = map.cells + map.of_probe_list[list];
        for (const std::uint32_t place : std::span(chunks.words, chunks.size)) {
            const std::size_t start = Chunk::start_of(place);
            for (std::size_t i = start; i < start + Chunk::length_of(place); ++i) {
                if ((needed[0] & ~table.free[0][i]) != 0) continue;
                if (needed[1] != 0 && (needed[1] & ~table.free[1][i]) != 0) continue;
                reached |= std::uint64_t{row[map.of_table_list[table.list[i]]]++} + 1;
            }
        }
    }
    return reached;
}

std::size_t keep_avoiding(KeyedWords from, std::uint32_t diagonals, std::uint32_t* to,
                          std::size_t room) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < from.size; ++i) {
        to[kept] = from.keys[i];
        to[room + kept] = from.words[i];
        kept += (from.keys[i] & diagonals) == 0 ? 1 : 0;
    }
    return kept;
}

Total checked_product(std::uint64_t one, std::uint64_t another, std::uint64_t limit) {
    if (std::max(one, another) >= limit) throw CellOverflow{};
    return Total{one} * another;
}

template <class Cell>
Total exact_dot(By<Colour, CellRows<Cell>> cells, const DotWeights& weights, std::uint64_t limit) {
    Total sum = 0;
    for (std::size_t j = 0; j < weights.of_odd_set.size(); ++j) {
        for (std::size_t i = 0; i < weights.even_sets; ++i) {
            sum += weights.of_odd_set[j][i] *
                   checked_product(cells[dark].row(i)[j], cells[light].row(j)[i], limit);
        }
    }
    return sum;
}

template <class Cell>
Total exact_sum(By<Colour, const Cell*> matrices, const Lookups& lookups, std::uint64_t limit,
                std::vector<NarrowCell>& /*spare*/) {
    Total sum = 0;
    for (const auto& [places, weight] : lookups.rows) {
        const Cell* const darks = matrices[dark] + places[dark] * lookups.strides[dark];
        const Cell* const lights = matrices[light] + places[light] * lookups.strides[light];
        for (std::size_t doublings = 0; doublings < lookups.columns.size(); ++doublings) {
            Total products = 0;
            for (const By<Colour, std::uint32_t> column : lookups.columns[doublings])
                products += checked_product(darks[column[dark]], lights[column[light]], limit);
            sum += products * weight << doublings;
        }
    }
    return sum;
}

template <class Cell>
constexpr CellLoops<Cell> plain_loops{match_pairs<Cell>, exact_dot<Cell>, exact_sum<Cell>};

}  // namespace

constexpr JoinKernel scalar_join_kernel{keep_avoiding,
                                        {plain_loops<NarrowCell>, plain_loops<WideCell>}};

}  // namespace nqueens::split
