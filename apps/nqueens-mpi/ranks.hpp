#pragma once

#include <sched.h>

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "nqueens/count.hpp"

namespace nqueens::app {

/// Rank 0 sends each worker a `job`, answers every `ask` with `units`, and has finished with the
/// job when each has said `done`. Messages are text, so the nodes need not be alike.
enum class Tag {
    job,      ///< "THREADS MEMORY QUIET", a line with the kernel, a line with the library's job.
    units,    ///< Numbers between spaces. None means that there are no more.
    stop,     ///< Give up the job's unfinished units.
    quit,     ///< There are no more jobs.
    ask,      ///< How many units are wanted.
    result,   ///< A line for the coordinator.
    start,    ///< How the job runs on that rank, for the log.
    failure,  ///< An error's code, its reason and its message, between spaces.
    done,     ///< How many threads were used.
};

struct Message {
    int sender;
    Tag tag;
    std::string text;
};

/// The processors that this rank may run on. All, if the system does not say.
[[nodiscard]] cpu_set_t allowed_processors();

/// The only code that sees MPI, which it starts and ends. Safe for many threads at once.
/// If MPI fails it ends the whole job, and the ledger has what was done.
class Link {
  public:
    Link(int& argc, char**& argv);
    ~Link();
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    void send(int receiver, Tag tag, std::string_view text = {});

    /// The next message, with `tag` if one is given. Nothing if none comes in a moment.
    [[nodiscard]] std::optional<Message> receive(std::optional<Tag> tag = std::nullopt);

    int rank = 0;
    int ranks = 1;
    std::string name;  ///< "rank 2 on node07".
    /// How many ranks are on this node, and how many of them may use one of this rank's cores.
    /// Both include this one.
    int ranks_on_node = 1;
    int ranks_on_cores = 1;

  private:
    [[nodiscard]] std::optional<Message> poll(std::optional<Tag> tag);

    std::mutex mutex_;
};

/// Rank 0's part in one count. The result's threads are those of all the ranks.
[[nodiscard]] CountResult count_on_all_ranks(Link& link, const Board& board,
                                             const CountOptions& options);

/// The whole life of any other rank.
void work_until_dismissed(Link& link);

/// Fills in what the user left open, so that the ranks of one node share its cores and memory.
void take_share_of_node(const Link& link, std::optional<int>& threads,
                        std::optional<std::uint64_t>& memory_bytes);

/// Warns if this rank may use only one core while others idle, unless one thread was asked for.
void warn_if_pinned(const Link& link, std::optional<int> threads);

}  // namespace nqueens::app
