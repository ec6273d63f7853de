// The one path of every count. A ledger only adds a file to it, and a transport other machines.

#include "nqueens/count.hpp"

#include <algorithm>
#include <tuple>

#include "base/refuse.hpp"
#include "count/bookkeeper.hpp"
#include "count/choose_method.hpp"
#include "count/job.hpp"
#include "count/plans.hpp"
#include "ledger/load.hpp"

namespace nqueens {
namespace {

void check_options(const Board& board, const CountOptions& options) {
    if (options.shard &&
        (options.shard->index >= options.shard->count || options.shard->count > max_shards)) {
        refuse("there is no shard {}; use I/K with 0 <= I < K <= {}", to_string(*options.shard),
               max_shards);
    }
    if (options.ledger.empty() && (options.shard || options.skip_damaged)) {
        refuse(Reason::needs_ledger, "only a ledger {}; name one",
               options.shard ? "keeps a shard's work" : "has damaged records to skip");
    }
    if (options.symmetric != Symmetry::identity && !options.ledger.empty()) {
        refuse(Reason::cannot_record, "a count of symmetric solutions keeps no ledger");
    }
    if (options.verify && !options.ledger.empty()) {
        refuse(Reason::cannot_record,
               "a ledger holds one method's units; count with each method into a ledger of its "
               "own, or verify without one");
    }
    if (options.verify && board.size() > max_count_size) {
        refuse(
            "only one method counts boards of more than {} rows, so this count cannot be "
            "verified",
            max_count_size);
    }
    if (options.unique && options.shard) {
        refuse("a shard has no total to make unique; ask the merge for the unique count");
    }
    if (options.unique) require_empty_for_unique(board);
}

/// Fills `result` in as it goes, so that it holds what is known if this throws Stopped.
void count_once(const Board& board, const CountOptions& options, const Transport& transport,
                CountResult& result) {
    std::optional<ledger::File> file;
    if (!options.ledger.empty()) file.emplace(options.ledger);
    const std::optional<ledger::Header> found =
        file && file->exists() ? ledger::read_header(options.ledger, &file->descriptor())
                               : std::nullopt;
    const Job job = found  ? job_to_resume(*found, board, options)
                    : file ? job_of_new_ledger(board, options)
                           : make_job(board, options);
    if (options.on_start) options.on_start(start_of(job));
    if (options.on_warning) std::ranges::for_each(job.warnings, options.on_warning);
    const Shard shard = options.shard.value_or(Shard());
    const ledger::Header header = found.value_or(
        ledger::Header{board, std::string(job.plan->name), job.executor->units(), shard});

    result = blank_result(job);
    ledger::Tally tally(header.units);
    ledger::Backup backup(header, shard);
    ledger::Loaded loaded;
    if (found) {
        const auto keep = [&](const UnitResult& record, ledger::Place) { backup.add(record); };
        loaded = ledger::load(
            {&options.ledger, 1}, header, tally,
            {options.skip_damaged, options.on_warning, options.stop, keep, &file->descriptor()});
    }

    const Unit resumed = tally.done_in(shard);
    const bool has_work = resumed < tally.units_in(shard);
    if (file && has_work) prove_kernel(job);
    if (file && !found) file->create(header.line() + '\n');
    if (has_work) {
        Bookkeeper keeper(*job.executor, header, tally, options);
        if (file) {
            file->prepare_to_append(loaded.torn_offset);
            keeper.record_in(*file, backup);
        }
        result.threads = keeper.run(job.threads, job.plan->is_frozen ? transport : Transport());
    }
    if (file) result.ledger = {tally.units_in(shard), tally.done_in(shard), resumed};
    if (!options.shard) std::tie(result.total, result.signature) = tally.conclusion();
    if (!result.total || !options.unique) return;
    if (!has_work) result.threads = job.threads;
    result.classes =
        count_classes(board.size(), *result.total, result.threads, options.stop, options.symmetric);
}

CountOptions options_to_verify(const Board& board, CountOptions options, const Plan& first) {
    options.plan.clear();
    options.unique = false;
    options.device = "cpu";
    options.method =
        first.is_frozen ? other_method(first.method) : choose_without_sparse(open_squares(board));
    return options;
}

/// The other method, once it has agreed with `first`. Throws Stopped.
Method verify(const Board& board, const CountOptions& options, const CountResult& first,
              const Transport& transport) {
    CountResult second;
    count_once(board, options_to_verify(board, options, *find_plan(first.plan)), transport, second);
    if (!second.total) throw Stopped{};
    if (second.total == first.total) return second.method;
    throw_error(ErrorCode::mismatch,
                "the methods disagree: {} counts {} and {} counts {}; run the self-test, and "
                "report this board",
                first.plan, *first.total, second.plan, *second.total);
}

CountResult without_answer(CountResult result) {
    result.total.reset();
    result.signature.reset();
    result.classes.reset();
    return result;
}

}  // namespace

void require_countable(const Board& board, const CountOptions& options) try {
    check_options(board, options);
    const Plan& plan = *make_job(board, options).plan;
    if (options.verify) std::ignore = make_job(board, options_to_verify(board, options, plan));
} catch (const Stopped&) {
    // A count would be stopped too, and not refused.
}

CountResult count(const Board& board, const CountOptions& options) {
    return count(board, options, Transport());
}

CountResult count(const Board& board, const CountOptions& options, const Transport& transport) {
    const Stopwatch clock;
    check_options(board, options);
    // The second method may be refused, and above this size the first is long to wait for.
    if (options.verify && board.size() > 16) require_countable(board, options);
    CountResult result;
    try {
        count_once(board, options, transport, result);
        if (result.total && options.verify)
            result.verified_by = verify(board, options, result, transport);
    } catch (const StoppedPlanning& stopped) {
        result = result.plan.empty() ? stopped.result : without_answer(result);
    } catch (const Stopped&) {
        result = without_answer(result);
    }
    result.seconds = clock.seconds();
    return result;
}

}  // namespace nqueens
