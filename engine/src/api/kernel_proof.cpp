#include "api/kernel_proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backtrack/backtrack_plan.hpp"
#include "split/split_plan.hpp"

namespace nqueens {

void require_agreement(const Plan& plan, const Plan& scalar, std::string_view kernel,
                       Unit most_units) {
    for (Unit unit = 0; unit < std::min(plan.units(), most_units); ++unit) {
        if (unit_value(plan, unit) == unit_value(scalar, unit)) continue;
        throw Error(ErrorCode::mismatch,
                    fmt::format("the {} kernel disagrees with the scalar one on a small board, so "
                                "it is not trusted here; run the self-test, or use --kernel scalar",
                                kernel));
    }
}

Board wide_board() {
    constexpr int n = max_count_size;
    Board board(n);
    // A staircase of knight's moves fills the upper half and leaves the lower many ways to follow.
    for (int row = 0; row < n / 2; ++row) board.place({row, 2 * row + 1});
    return board;
}

void prove_kernel(const Job& job) {
    if (job.kernel.is_scalar()) return;
    const OpenSquares small = open_squares(Board(11));
    if (job.method == Method::backtrack) {
        using backtrack::BacktrackPlan;
        // One for lanes of 16 bits, and one for those of 32.
        for (const OpenSquares& open : {small, open_squares(wide_board())}) {
            require_agreement(BacktrackPlan(open, job.kernel), BacktrackPlan(open, Kernel()),
                              job.kernel.name);
        }
        return;
    }
    // A large board uses both joins and wide cells, where a small one left to itself might not.
    using split::SplitPlan;
    using split::Tuning;
    const Tuning keyed{.join = Tuning::Join::keyed};
    const SplitPlan scalar(small, Kernel(), {});
    for (const Tuning& tuning : {keyed, {.join = Tuning::Join::lanes}, {.narrow_cell_limit = 0}}) {
        require_agreement(SplitPlan(small, job.kernel, {}, tuning), scalar, job.kernel.name);
    }
    // The first unit of this one has tables long enough to be filtered by a key.
    const OpenSquares larger = open_squares(Board(16));
    require_agreement(SplitPlan(larger, job.kernel, {}, keyed), SplitPlan(larger, Kernel(), {}),
                      job.kernel.name, 1);
}

}  // namespace nqueens
