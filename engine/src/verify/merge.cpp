#include "nqueens/merge.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <tuple>

#include "base/clock.hpp"
#include "base/descriptors.hpp"
#include "base/refuse.hpp"
#include "count/job.hpp"
#include "ledger/load.hpp"
#include "ledger/shards.hpp"
#include "run/progress_meter.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// Without an audit no table is built, so a small machine can add up what a large one counted.
constexpr std::uint64_t ample_memory_bytes = std::uint64_t{1} << 50;

std::set<fs::path> files_at(const fs::path& path) try {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) return {path};
    reserve_standard_descriptors();
    std::set<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(path)) {
        // As the shell's *.ledger does, this leaves out the ._NAME files that macOS adds to a copy.
        const bool is_hidden = file.filename().string().starts_with('.');
        if (file.extension() == ".ledger" && !is_hidden) files.insert(file);
    }
    if (!files.empty()) return files;
    refuse("{} holds no *.ledger file; name the ledgers, or their folder", path.string());
} catch (const fs::filesystem_error& error) {
    throw_error(ErrorCode::system, "cannot read {}: {}", path.string(), error.code().message());
}

/// The files that are not empty, each once, and the one job that they share.
struct Ledgers {
    std::vector<fs::path> files;
    ledger::Header job;
    std::set<Shard> started;
};

Ledgers find_ledgers(const std::vector<fs::path>& paths, const std::stop_token& stop) {
    Ledgers ledgers;
    auto& [files, job, started] = ledgers;
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        for (const fs::path& file : files_at(path)) {
            std::error_code failure;
            const fs::path identity = fs::canonical(file, failure);
            throw_if_stopped(stop);
            if (!failure && !seen.insert(identity).second) continue;
            const std::optional<ledger::Header> header = ledger::read_header(file);
            if (!header) continue;
            if (files.empty()) job = *header;
            if (!header->is_same_job(job)) {
                refuse(
                    "{} ({}, {}) is of another job than {} ({}, {}); merge the ledgers of one "
                    "board and one plan",
                    file.string(), ledger::describe(header->board), header->plan,
                    files.front().string(), ledger::describe(job.board), job.plan);
            }
            files.push_back(file);
            started.insert({header->shard, ledger::piece_in_name(file, header->shard)});
        }
    }
    if (!ledgers.files.empty()) return ledgers;
    refuse(
        "there is nothing to merge, as no count has started in these files; run the "
        "shards first");
}

/// Draws an even sample from records as they stream by, then recomputes it. A checksum shows that
/// a record is as it was written; only this shows that it was right.
class Audit {
  public:
    explicit Audit(std::uint64_t size) : size_(size) {}

    void offer(const UnitResult& record, ledger::Place place) {
        // Reservoir sampling: the k-th record takes a seat with probability size / k.
        const Claim claim{record.value, record.unit, place};
        const auto seat = std::uniform_int_distribution<std::uint64_t>(0, offered_++)(random_);
        if (sample_.size() < size_) {
            sample_.push_back(claim);
        } else if (seat < size_) {
            sample_[seat] = claim;
        }
    }

    /// Gives how many units agreed. Throws Error at one that does not, and Stopped.
    std::uint64_t run(const Job& job, const MergeOptions& options) {
        if (sample_.empty()) return 0;
        prove_kernel(job);
        std::ranges::sort(sample_, {}, &Claim::unit);
        std::vector<Unit> units(sample_.size());
        std::ranges::transform(sample_, units.begin(), &Claim::unit);
        const auto compare = [&](const UnitResult& done) {
            const Claim& claim = *std::ranges::lower_bound(sample_, done.unit, {}, &Claim::unit);
            if (claim.value == done.value) return;
            throw_error(ErrorCode::mismatch,
                        "{}: unit {} is recorded as {} but recomputes as {}; run the self-test "
                        "here and where it was counted, and redo that ledger",
                        claim.place.text(), done.unit, claim.value, done.value);
        };
        run_plan(*job.executor, {job.threads, options.stop, options.on_progress, units}, compare);
        return sample_.size();
    }

  private:
    struct Claim {
        Total value;
        Unit unit;
        ledger::Place place;
    };

    std::uint64_t size_;
    std::uint64_t offered_ = 0;
    std::vector<Claim> sample_;
    /// Unseeded on purpose: each audit should try other units.
    std::mt19937_64 random_{std::random_device()()};
};

}  // namespace

std::optional<MergeResult> merge(const std::vector<fs::path>& paths,
                                 const MergeOptions& options) try {
    const Stopwatch clock;
    const Ledgers ledgers = find_ledgers(paths, options.stop);
    if (options.unique) require_empty_for_unique(ledgers.job.board);
    const Job job = job_of(
        ledgers.job, ledgers.files.front().string(),
        {.kernel = options.kernel,
         .threads = options.threads,
         .max_memory_bytes = options.audit > 0 ? options.max_memory_bytes : ample_memory_bytes,
         .stop = options.stop,
         .device = options.device});

    const Executor& plan = *job.executor;
    ledger::Tally tally(plan.units());
    Audit audit(options.audit);
    const ledger::Loaded loaded = ledger::load(
        ledgers.files, ledgers.job, tally,
        {options.skip_damaged, options.on_warning, options.stop,
         [&](const UnitResult& record, ledger::Place place) { audit.offer(record, place); }});

    MergeResult result;
    result.board = ledgers.job.board;
    result.plan = ledgers.job.plan;
    result.ledgers = ledgers.files.size();
    result.duplicates = loaded.duplicates;
    result.audited = audit.run(job, options);
    result.missing_shards = ledger::missing_shards(tally, ledgers.started);
    result.units = tally.units();
    result.units_done = tally.done_in(Shard());
    result.cpu_seconds = tally.cpu_seconds();
    const double share = tally.weight_done_in(Shard(), plan) / total_weight(plan);
    result.fraction = result.units_done == result.units ? 1 : std::min(share, 1.0);
    if (result.fraction > 0) result.expected_cpu_seconds = result.cpu_seconds / result.fraction;

    CountResult& count = result.count = blank_result(job);
    std::tie(count.total, count.signature) = tally.conclusion();
    if (count.total && options.unique) {
        count.classes = count_classes(result.board.size(), *count.total, job.threads, options.stop);
    }
    if (result.audited > 0 || count.classes) count.threads = job.threads;
    count.seconds = clock.seconds();
    return result;
} catch (const Stopped&) {
    return std::nullopt;
}

}  // namespace nqueens
