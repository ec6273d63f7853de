#include "count/coordinated_count.hpp"

#include <fmt/format.h>

#include <thread>
#include <tuple>

#include "count/bookkeeper.hpp"
#include "count/recorded_job.hpp"
#include "ledger/load.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

using ledger::Header;

/// Whether the count got through is for the tally to say, not the runner or the transport.
void compute_missing_units(const Job& job, const Header& header, ledger::Tally& tally,
                           ledger::File* file, const CountOptions& options,
                           const Transport& transport) {
    Bookkeeper keeper(*job.executor, header, tally, file, options);
    const auto guarded = [&keeper](const std::function<void()>& action) {
        try {
            action();
        } catch (...) {
            keeper.fail(std::current_exception());
        }
    };
    const auto compute = [&] {
        std::ignore = run_units(*job.executor, keeper.stream(), job.threads, keeper.stop_token());
    };
    if (transport) {
        const std::jthread computing(guarded, compute);
        guarded([&] { transport(keeper); });
    } else {
        guarded(compute);
    }
    keeper.finish();
}

void require_same_count(const Header& found, const Board& board, const CountOptions& options) {
    const std::string name = options.ledger.string();
    if (found.board != board) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} is the ledger of another board, {}; give the board of its "
                                "first line, or name another file",
                                name, ledger::describe(found.board)));
    }
    // A copy of a slow shard's ledger may go on as one of its pieces.
    if (!found.shard.holds(options.shard.value_or(Shard()))) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{0} is the ledger of shard {1}; use --shard {1} or a piece of it, "
                                "or name another file",
                                name, to_string(found.shard)));
    }
}

}  // namespace

CountResult count_with_ledger(const Board& board, const CountOptions& options,
                              const Transport& transport) {
    ledger::File file(options.ledger);
    const std::optional<Header> found =
        file.exists() ? ledger::read_header(options.ledger) : std::nullopt;
    if (found) require_same_count(*found, board, options);
    const Job job =
        found ? job_of(*found, options.ledger.string(), options) : job_to_record(board, options);
    const Header header{board, std::string(job.plan->name), job.executor->units(),
                        options.shard.value_or(Shard())};

    CountResult result = blank_result(job);
    ledger::Tally tally(header.units);
    ledger::Loaded loaded;
    try {
        if (found) {
            loaded = ledger::load({&options.ledger, 1}, header, tally,
                                  {options.skip_damaged, options.on_warning, options.stop});
        }
    } catch (const Stopped&) {
        return result;
    }

    const Unit resumed = tally.done_in(header.shard);
    const bool has_work = resumed < tally.units_in(header.shard);
    if (has_work) prove_kernel(job);
    if (!found) file.create(header.line() + '\n');
    if (has_work) {
        file.prepare_to_append(loaded.torn_offset);
        compute_missing_units(job, header, tally, &file, options, transport);
    }
    result.ledger = {tally.units_in(header.shard), tally.done_in(header.shard), resumed};
    if (!options.shard) tally.conclude(result);
    return result;
}

CountResult count_with_workers(const Board& board, const Job& job, const CountOptions& options,
                               const Transport& transport) {
    const Header header{board, std::string(job.plan->name), job.executor->units()};
    ledger::Tally tally(header.units);
    compute_missing_units(job, header, tally, nullptr, options, transport);
    CountResult result = blank_result(job);
    tally.conclude(result);
    return result;
}

}  // namespace nqueens
