// Which plan a count with a ledger follows: its own ledger's, its folder's or the default.
//
// Shards that start at the same moment find no header, or one that a shard like them has just
// written. Either way they take the same plan, so they need no lock on the folder.

#include <algorithm>
#include <set>
#include <utility>

#include "base/descriptors.hpp"
#include "base/refuse.hpp"
#include "count/job.hpp"
#include "count/plans.hpp"
#include "ledger/reader.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// How well a ledger of the same board suits the new shard, best first.
enum class Fit { as_many_shards, other_shards, other_method };

struct Neighbour {
    ledger::Header header;
    std::string name;
    Fit fit;
};

/// The extension without its digits, which "ledger.7" shares with "ledger.10".
std::string kind_of(const fs::path& file) {
    std::string extension = file.extension();
    std::erase_if(extension, [](char c) { return c >= '0' && c <= '9'; });
    return extension;
}

Fit fit_of(const ledger::Header& header, const CountOptions& options) {
    const Plan* const plan = find_plan(header.plan);
    if (options.method != Method::automatic && (plan == nullptr || plan->method != options.method))
        return Fit::other_method;
    return header.shard.count == options.shard.value_or(Shard()).count ? Fit::as_many_shards
                                                                       : Fit::other_shards;
}

/// For each plan that the board has in the folder, the ledger that fits best. The best comes first.
std::vector<Neighbour> find_neighbours(const Board& board, const CountOptions& options,
                                       std::vector<std::string>& warnings) {
    // A folder may hold a million shards, each of which would read all the others.
    int enough_alike = 100;
    std::vector<Neighbour> found;
    std::error_code ignored;
    reserve_standard_descriptors();
    for (fs::directory_iterator entry(options.ledger.parent_path() / ".", ignored), end;
         entry != end && enough_alike > 0; entry.increment(ignored)) {
        throw_if_stopped(options.stop);
        const fs::path file = entry->path().lexically_normal();
        if (kind_of(file) != ".ledger" && kind_of(file) != kind_of(options.ledger)) continue;
        try {
            const std::optional<ledger::Header> header = ledger::read_header(file);
            if (!header || header->board != board) continue;
            found.push_back({*header, file, fit_of(*header, options)});
            if (found.back().fit == Fit::as_many_shards) --enough_alike;
        } catch (const Error& error) {
            // What is no ledger is no concern of this count, but a ledger may be of its board.
            if (error.code() == ErrorCode::bad_input) continue;
            warnings.push_back(
                fmt::format("cannot tell the plan of a ledger in the folder: {}", error.what()));
        }
    }
    std::ranges::sort(found, {}, &Neighbour::fit);
    std::set<std::string> plans;
    std::erase_if(found,
                  [&](const Neighbour& one) { return !plans.insert(one.header.plan).second; });
    return found;
}

Job job_of_new_shard(const Board& board, const CountOptions& options) {
    std::vector<std::string> warnings;
    const std::vector<Neighbour> found = find_neighbours(board, options, warnings);
    const bool follows =
        options.plan.empty() && !found.empty() && found[0].fit != Fit::other_method;
    if (follows && found.size() > 1 && found[1].fit == found[0].fit) {
        refuse("{} follows {} and {} follows {}; name the plan that this shard is to follow",
               found[0].name, found[0].header.plan, found[1].name, found[1].header.plan);
    }
    Job job = follows ? job_of(found[0].header, found[0].name, options) : make_job(board, options);
    job.warnings.insert(job.warnings.end(), warnings.begin(), warnings.end());
    for (const Neighbour& other : found) {
        if (other.header.plan == job.plan->name) continue;
        job.warnings.push_back(
            fmt::format("{} follows {} and this shard {}, so they will not merge", other.name,
                        other.header.plan, job.plan->name));
    }
    return job;
}

}  // namespace

Job job_to_resume(const ledger::Header& found, const Board& board, const CountOptions& options) {
    const std::string name = options.ledger.string();
    if (found.board != board) {
        refuse(
            "{} is the ledger of another board, {}; give the board of its first line, or name "
            "another file",
            name, ledger::describe(found.board));
    }
    // A copy of a slow shard's ledger may go on as one of its pieces.
    if (!found.shard.holds(options.shard.value_or(Shard()))) {
        refuse(Reason::other_shard,
               "{0} is the ledger of shard {1}; name another file, or count {1} or a piece of it",
               name, to_string(found.shard));
    }
    return job_of(found, name, options);
}

/// A count that is stopped at once still leaves a ledger's header, by which scripts tie a folder to
/// a job. That takes the plan, so planning looks at the stop only twice a second.
Job job_of_new_ledger(const Board& board, CountOptions options) {
    std::stop_source overdue;
    const std::stop_token stop = std::exchange(options.stop, overdue.get_token());
    const Ticker watch(std::chrono::milliseconds(500), [&] {
        if (stop.stop_requested()) overdue.request_stop();
    });
    return options.shard ? job_of_new_shard(board, options) : make_job(board, options);
}

}  // namespace nqueens
