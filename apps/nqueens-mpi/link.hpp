#pragma once

#include <sched.h>

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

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

    [[nodiscard]] int rank() const { return rank_; }
    [[nodiscard]] int ranks() const { return ranks_; }
    /// "rank 2 on node07".
    [[nodiscard]] const std::string& name() const { return name_; }

    /// How many ranks are on this node, and how many of them may use one of this rank's cores.
    /// Both include this one.
    [[nodiscard]] int ranks_on_node() const { return ranks_on_node_; }
    [[nodiscard]] int ranks_on_cores() const { return ranks_on_cores_; }

    void send(int receiver, Tag tag, std::string_view text = {});

    /// The next message, with `tag` if one is given. Nothing if none comes in a moment.
    [[nodiscard]] std::optional<Message> receive(std::optional<Tag> tag = std::nullopt);

  private:
    void meet_neighbours();
    [[nodiscard]] std::optional<Message> poll(std::optional<Tag> tag);

    std::mutex mutex_;
    int rank_ = 0;
    int ranks_ = 1;
    int ranks_on_node_ = 1;
    int ranks_on_cores_ = 1;
    std::string name_;
};

}  // namespace nqueens::app
