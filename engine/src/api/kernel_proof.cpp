#include "api/kernel_proof.hpp"

#include <fmt/core.h>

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
    // An odd and an even size, one board that folds and one that does not.
    Board lopsided(10);
    lopsided.block({4, 7});
    for (const Board& board : {Board(11), lopsided}) {
        const auto plan_with = [&](std::string_view kernel) {
            return make_job(board,
                            {.method = job.method, .kernel = std::string(kernel), .threads = 1})
                .plan;
        };
        require_agreement(*plan_with(job.kernel.name), *plan_with(Kernel().name), job.kernel.name);
    }
}

}  // namespace nqueens
