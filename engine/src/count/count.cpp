#include "nqueens/count.hpp"

#include <fmt/format.h>

#include "count/choose_method.hpp"
#include "count/classes.hpp"
#include "count/coordinated_count.hpp"
#include "count/recorded_job.hpp"
#include "nqueens/cluster.hpp"
#include "plan/signature.hpp"
#include "run/progress_meter.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

CountResult count_once(const Board& board, const CountOptions& options,
                       const Transport& transport) {
    if (!options.ledger.empty()) return count_with_ledger(board, options, transport);
    const Job job = make_job(board, options);
    if (transport && job.method != Method::sparse) {
        return count_with_workers(board, job, options, transport);
    }
    ProgressMeter meter(options.on_progress, total_weight(*job.executor));
    Total total = 0;
    std::uint64_t signature = 0;
    const UnitStream stream{every_unit(*job.executor),
                            [&](const UnitResult& done) {
                                total += done.value;
                                signature += signature_of(done.unit, done.value);
                            },
                            [&](double weight) { meter.advance(weight); }};

    CountResult result = blank_result(job);
    if (run_units(*job.executor, stream, job.threads, options.stop)) {
        result.total = total;
        result.signature = signature;
    }
    return result;
}

/// The other method, once it has agreed with `first`. Nothing if it was stopped.
std::optional<Method> verify(const Board& board, CountOptions options, const CountResult& first,
                             const Transport& transport) {
    options.method = first.method == Method::sparse ? choose_without_sparse(open_squares(board))
                     : first.method == Method::backtrack ? Method::split
                                                         : Method::backtrack;
    const CountResult second = count_once(board, options, transport);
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

void check_ledger_options(const CountOptions& options) {
    const auto refuse_if = [](bool wrong, const std::string& message) {
        if (wrong) throw Error(ErrorCode::bad_input, message);
    };
    refuse_if(options.verify && !options.ledger.empty(),
              "a ledger holds one method's units, so it cannot go with --verify; count with each "
              "method into a ledger of its own");
    refuse_if(options.skip_damaged && options.ledger.empty(),
              "--skip-damaged is about a ledger; add --ledger FILE");
    if (!options.shard) return;
    refuse_if(options.shard->index >= options.shard->count || options.shard->count > max_shards,
              fmt::format("there is no shard {}; use I/K with 0 <= I < K <= {}",
                          to_string(*options.shard), max_shards));
    refuse_if(options.ledger.empty(), "a shard's work is kept only in a ledger; add --ledger FILE");
    refuse_if(options.unique, "a shard has no total to make unique; give --unique to merge");
}

}  // namespace

CountResult count(const Board& board, const CountOptions& options) {
    return count(board, options, Transport());
}

CountResult count(const Board& board, const CountOptions& options, const Transport& transport) {
    const Stopwatch clock;
    check_ledger_options(options);
    if (options.unique) require_empty_for_unique(board);
    if (options.verify && board.size() > max_count_size) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("only one method counts boards of more than {} rows, so this count "
                                "cannot be verified",
                                max_count_size));
    }
    CountResult result = count_once(board, options, transport);
    if (result.total && options.verify) {
        result.verified_by = verify(board, options, result, transport);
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
