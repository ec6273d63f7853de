#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "nqueens/basics.hpp"
#include "nqueens/error.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

/// What a benchmark ran on. Zero or empty means that the system does not say.
struct MachineFacts {
    struct Cache {
        std::string name;         ///< "L1d", "L1i", "L2" and so on.
        std::uint64_t bytes = 0;  ///< Of all its instances together.
        int instances = 0;
    };

    std::string cpu;
    int sockets = 0;
    int cores = 0;
    int threads_per_core = 0;  ///< The most that any core has.
    int usable_cores = 0;      ///< The hardware threads that this process may use.
    std::vector<Cache> caches;
    std::uint64_t memory_bytes = 0;
    std::string governor;  ///< What sets the processor's frequency, such as "performance".
    std::string system;    ///< The distribution, and the version of Linux.
};

struct BenchmarkOptions {
    /// The numbers of threads to time. The default is `usable_cores()` for one board, and a sweep
    /// from 1 to that for the standard run.
    std::vector<int> threads{};
    /// As for `count`. In the standard run, `automatic` means each method in turn.
    Method method = Method::automatic;
    /// For one board only. Empty takes the one that `count` would.
    std::string plan{};
    std::string kernel{};
    /// For one board only: untimed runs to do first.
    int warmup = 1;
    /// Timed runs for each number of threads.
    int runs = 5;
    /// For the standard run only: about how long all of it is to take.
    double seconds = 60;
    std::function<void(const Progress&)> on_progress{};
    std::stop_token stop{};
    std::string device = "cpu";  ///< For one board only.
};

/// The timed runs of one count on one number of threads.
struct Timing {
    /// The standard run's name for its work. Empty in a benchmark of one board.
    std::string workload{};
    int n = 0;
    Total total = 0;
    Method method = Method::automatic;
    std::string plan{};
    std::string kernel{};
    std::string version{};        ///< The release that ran.
    std::uint64_t signature = 0;  ///< For one board only.
    int threads = 0;              ///< How many ran.
    bool on_all_cores = false;    ///< Whether that is one thread for each usable core.
    int runs = 0;
    /// Wall time for one count. A standard run's is its length over its number of rounds.
    double median_seconds = 0;
    double min_seconds = 0;
    double max_seconds = 0;
    /// Millions of solutions counted in a second, in the median run.
    double score = 0;
    /// Against the same method on the fewest threads: how many times as fast, and that over the
    /// gain in threads.
    double speedup = 1;
    double efficiency = 1;
    /// For the standard run only: the share of its cores' time that went into the work.
    std::optional<double> busy{};
    std::string device = "cpu";

    /// The slowest run less the fastest, over the median.
    [[nodiscard]] double spread() const noexcept;
    /// Whether the runs are too few, too far apart or too idle for the score to hold within 5%.
    [[nodiscard]] bool is_noisy() const noexcept;
};

struct Benchmark {
    std::string date;  ///< When it began, such as "2026-01-31T12:00:00Z".
    MachineFacts machine;
    std::vector<Timing> timings;
    /// False after a stop. `timings` then holds only the runs that were finished and checked.
    bool is_finished = false;
    std::string compiler{};  ///< What built the release that ran.

    [[nodiscard]] bool lacks_cores_for(const Timing& timing) const noexcept {
        return machine.usable_cores > 0 && timing.threads > machine.usable_cores;
    }
};

/// The standard run: fixed work for each method, repeated until the time is up. Throws Error if an
/// option is out of range, and with `ErrorCode::mismatch` if any result is wrong.
[[nodiscard]] Benchmark standard_benchmark(const BenchmarkOptions& options = {});

/// Times whole counts of an empty board. Throws as `count` does, and if two of them disagree.
[[nodiscard]] Benchmark benchmark(int n, const BenchmarkOptions& options = {});

/// A saved run, to report again or to compare timings with.
class Baseline {
  public:
    struct Comparison {
        Timing saved;
        double ratio = 0;  ///< The new score over the saved one: above 1 is faster.
        /// Whether they differ by more than 5%, and by more than either's spread or idle time
        /// explains, over three runs or more.
        bool is_beyond_noise = false;
        /// Whether the saved run times this work more than once. Then `saved` is the last.
        bool is_repeated = false;
    };

    /// Reads what `nqueens bench --format json` printed. Throws Error, beginning with `name`, for
    /// anything else.
    explicit Baseline(std::istream& input, std::string name = "input");

    [[nodiscard]] const std::vector<Timing>& timings() const noexcept { return timings_; }
    /// The timings with their dates and machines: one run, unless several were saved to one file.
    /// Throws Error if they are of different kinds, which no one table fits.
    [[nodiscard]] const std::vector<Benchmark>& runs() const;

    /// Throws Error unless it holds a standard run of this release's workload, or, given a size,
    /// a benchmark of that board. Call it before spending the time on a run.
    void require_work(std::optional<int> n = std::nullopt) const;
    /// The same for each workload or size that `other` holds.
    void require_work(const Baseline& other) const;

    /// The plan by which it last timed the board of `n` rows, with `method` if that is named. Times
    /// are compared only within a plan. Empty if there is none.
    [[nodiscard]] std::string plan_for(int n, Method method = Method::automatic) const;

    /// Nothing unless it holds the same work on as many threads. In the standard run, one machine's
    /// score on all its cores goes with the other's.
    [[nodiscard]] std::optional<Comparison> compare(const Timing& timing) const;

    /// A line that names each timing of `run` whose ratio is below `least`: none if the run passes.
    /// Throws Error if any has no ratio, or had another result than the saved one.
    [[nodiscard]] std::vector<std::string> shortfalls(const Benchmark& run, double least) const;

  private:
    void require_work_of(const Timing& timing) const;

    std::string name_;
    std::vector<Timing> timings_;
    std::vector<Benchmark> runs_;
};

}  // namespace nqueens
