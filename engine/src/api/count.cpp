#include "nqueens/count.hpp"

#include <fmt/core.h>

#include "api/classes.hpp"
#include "api/job.hpp"
#include "plan/signature.hpp"
#include "run/progress_meter.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

CountResult count_once(const Board& board, const CountOptions& options) {
    const Job job = make_job(board, options);
    ProgressMeter meter(options.on_progress, total_weight(*job.plan));
    Total total = 0;
    std::uint64_t signature = 0;
    const UnitStream stream{every_unit(*job.plan),
                            [&](const UnitResult& done) {
                                total += done.value;
                                signature += signature_of(done.unit, done.value);
                            },
                            [&](double weight) { meter.advance(weight); }};

    CountResult result;
    if (run_units(*job.plan, stream, job.threads, options.stop)) {
        result.total = total;
        result.signature = signature;
    }
    result.method = job.method;
    result.kernel = job.kernel.name;
    result.threads = job.threads;
    return result;
}

/// The other method, once it has agreed with `first`. Nothing if it was stopped.
std::optional<Method> verify(const Board& board, CountOptions options, const CountResult& first) {
    options.method = first.method == Method::backtrack ? Method::split : Method::backtrack;
    const CountResult second = count_once(board, options);
    if (!second.total) return std::nullopt;
    if (second.total != first.total) {
        throw Error(ErrorCode::mismatch,
                    fmt::format("the methods disagree: {} counts {} and {} counts {}; run the "
                                "self-test, and report this board",
                                to_string(first.method), *first.total, to_string(second.method),
                                *second.total));
    }
    return second.method;
}

}  // namespace

CountResult count(const Board& board, const CountOptions& options) {
    const Stopwatch clock;
    if (options.unique) require_empty_for_unique(board);
    if (options.verify && board.size() > max_count_size) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("only one method counts boards of more than {} rows, so this count "
                                "cannot be verified",
                                max_count_size));
    }
    CountResult result = count_once(board, options);
    if (result.total && options.verify) {
        result.verified_by = verify(board, options, result);
        if (!result.verified_by) result.total.reset();
    }
    if (result.total && options.unique) {
        result.classes = count_classes(board.size(), *result.total, result.threads, options.stop);
        if (!result.classes) result.total.reset();
    }
    if (!result.total) result.signature.reset();
    result.seconds = clock.seconds();
    return result;
}

}  // namespace nqueens
