#include "api/kernel_proof.hpp"

#include <fmt/core.h>

#include "backtrack/backtrack_plan.hpp"
#include "split/split_plan.hpp"

namespace nqueens {

void require_agreement(const Plan& plan, const Plan& scalar, std::string_view kernel) {
    for (Unit unit = 0; unit < plan.units(); ++unit) {
        if (unit_value(plan, unit) == unit_value(scalar, unit)) continue;
        throw Error(ErrorCode::mismatch,
                    fmt::format("the {} kernel disagrees with the scalar one on a small board, so "
                                "it is not trusted here; run the self-test, or use --kernel scalar",
                                kernel));
    }
}

void prove_kernel(const Job& job) {
    if (job.kernel.is_scalar()) return;
    const OpenSquares open = open_squares(Board(11));
    if (job.method == Method::backtrack) {
        using backtrack::BacktrackPlan;
        return require_agreement(BacktrackPlan(open, job.kernel), BacktrackPlan(open, Kernel()),
                                 job.kernel.name);
    }
    // A large board uses both joins, where a small one left to itself might use one.
    using split::SplitPlan;
    using Join = split::Tuning::Join;
    const SplitPlan scalar(open, Kernel(), {});
    for (const Join join : {Join::keyed, Join::lanes}) {
        require_agreement(SplitPlan(open, job.kernel, {}, {.join = join}), scalar, job.kernel.name);
    }
}

}  // namespace nqueens
