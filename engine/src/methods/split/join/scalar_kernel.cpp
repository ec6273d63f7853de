#include "methods/split/join/join_kernel.hpp"

namespace nqueens::split {
namespace {

Diagonals free_diagonals(const Candidates& table, std::size_t i) noexcept {
    return table.field(Candidates::rising)[i] | Diagonals{table.field(Candidates::falling)[i]}
                                                    << 32;
}

template <class Cell>
std::uint64_t match_pairs(const Candidates& table, const ProbeGroup& probes, CellRows<Cell> cells) {
    std::uint64_t reached = 0;
    const std::uint8_t* diagonal = probes.diagonals;
    for (const std::uint32_t row : probes.rows) {
        Diagonals needed = 0;
        for (std::size_t i = 0; i < probes.tested; ++i) needed |= Diagonals{1} << *diagonal++ / 4;
        for (std::size_t i = 0, size = table.size; i < size; ++i) {
            if ((free_diagonals(table, i) & needed) != needed) continue;
            reached |= std::uint64_t{cells.row(row)[table.field(Candidates::position)[i]]++} + 1;
        }
    }
    return reached;
}

class ScalarKernel final : public JoinKernel {
  public:
    void keep_avoiding(const Candidates& from, int diagonal, Candidates& to) const override {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < from.size; ++i) {
            for (const auto f : {Candidates::rising, Candidates::falling, Candidates::position}) {
                to.field(f)[kept] = from.field(f)[i];
            }
            kept += free_diagonals(from, i) >> diagonal & 1;
        }
        to.size = kept;
    }

    [[nodiscard]] std::uint64_t match(const Candidates& table, const ProbeGroup& probes,
                                      CellRows<NarrowCell> cells) const override {
        return match_pairs(table, probes, cells);
    }

    [[nodiscard]] std::uint64_t match(const Candidates& table, const ProbeGroup& probes,
                                      CellRows<WideCell> cells) const override {
        return match_pairs(table, probes, cells);
    }
};

}  // namespace

const JoinKernel& scalar_join_kernel() {
    static const ScalarKernel kernel;
    return kernel;
}

}  // namespace nqueens::split
