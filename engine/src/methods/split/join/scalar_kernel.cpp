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

class ScalarKernel final : public JoinKernel {
  public:
    KeyedWords keep_avoiding(KeyedWords from, std::uint32_t diagonals,
                             KeptWords& to) const override {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < from.size; ++i) {
            to.keys()[kept] = from.keys[i];
            to.keys()[to.room() + kept] = from.words[i];
            kept += (from.keys[i] & diagonals) == 0 ? 1 : 0;
        }
        return to.close(kept);
    }

    [[nodiscard]] std::uint64_t match(const KeyedTable& table, KeyedWords chunks,
                                      const ProbeGroup& probes,
                                      const CellMap<NarrowCell>& map) const override {
        return match_pairs(table, chunks, probes, map);
    }

    [[nodiscard]] std::uint64_t match(const KeyedTable& table, KeyedWords chunks,
                                      const ProbeGroup& probes,
                                      const CellMap<WideCell>& map) const override {
        return match_pairs(table, chunks, probes, map);
    }
};

}  // namespace

const JoinKernel& scalar_join_kernel() {
    static const ScalarKernel kernel;
    return kernel;
}

}  // namespace nqueens::split
