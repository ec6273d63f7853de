#include <algorithm>
#include <array>
#include <utility>

#include "commands.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

/// The timed runs of one size on one number of threads.
struct Timing {
    CountResult result;
    std::vector<double> seconds;  ///< In rising order.

    [[nodiscard]] double median() const {
        return (seconds[seconds.size() / 2] + seconds[(seconds.size() - 1) / 2]) / 2;
    }
};

struct BenchCommand {
    std::vector<int> sizes;
    std::vector<std::optional<int>> threads;
    int warmup = 1;
    int runs = 5;
    CountOptions counting;
    std::string format;
    bool has_header = false;

    Options options() {
        constexpr int most_runs = 100'000;
        const auto take_threads = [this](const std::string& text) {
            for (const std::string& item : split_at(',', text))
                threads.emplace_back(parse_int(item, 1, max_threads));
        };
        return Options{
                   {"N", "N", "The board's size, or a range of sizes A..B",
                    [this](const std::string& text) { sizes = parse_sizes(text, max_count_size); }},
                   {"-t,--threads", "T,...",
                    "Threads to use, or a list of them to sweep (default: the usable cores)",
                    take_threads, "1 1,2,4"},
                   number_option("--warmup", "W", "Untimed runs to do first (default: 1)", warmup,
                                 0, most_runs),
                   number_option("--runs", "R", "Timed runs (default: 5)", runs, 1, most_runs),
                   format_option(format, {"plain", "json", "csv", "markdown"})} +
               method_options(counting);
    }

    ExitCode run() {
        if (sizes.empty()) refuse("which board? Give its size N, or a range A..B");
        if (threads.empty()) threads = {threads_or_environment(std::nullopt)};
        counting.stop = watch_for_stop();
        for (const int n : sizes) {
            const std::vector<Timing> sweep = time_sweep(n);
            if (sweep.empty()) return report_unfinished("the benchmark is unfinished");
            const auto fewest = std::ranges::min_element(
                sweep, {}, [](const Timing& t) { return t.result.threads; });
            for (const Timing& timing : sweep) print_row(n, timing, *fewest);
            flush_output();
        }
        return ExitCode::done;
    }

    /// The thread counts take turns, so that a machine that drifts slows them alike. Empty if
    /// stopped.
    std::vector<Timing> time_sweep(int n) {
        std::vector<Timing> sweep(threads.size());
        std::optional<CountResult> first;
        ProgressBar bar(fmt::format("N = {}", n));
        const std::size_t counts = sweep.size() * (warmup + runs);
        for (std::size_t done = 0; done < counts; ++done) {
            Timing& timing = sweep[done % sweep.size()];
            counting.threads = threads[done % sweep.size()];
            counting.on_progress = [&](const Progress& own) {
                bar.advance((done + own.fraction) / counts);
            };
            const CountResult& result = timing.result = count(Board(n), counting);
            if (!result.total) return {};
            if (!first) first = result;
            if (first->total != result.total || first->signature != result.signature) {
                throw Error(ErrorCode::mismatch,
                            fmt::format("two runs of N = {} disagree, so this machine or build is "
                                        "faulty; run 'nqueens selftest'",
                                        n));
            }
            if (done >= sweep.size() * warmup) timing.seconds.push_back(result.seconds);
        }
        for (Timing& timing : sweep) std::ranges::sort(timing.seconds);
        return sweep;
    }

    void print_row(int n, const Timing& timing, const Timing& base) {
        const CountResult& result = timing.result;
        const double spread = (timing.seconds.back() - timing.seconds.front()) / timing.median();
        const double speedup = base.median() / timing.median();
        const double efficiency = speedup * base.result.threads / result.threads;
        const std::string signature = fmt::format("{:016x}", *result.signature);
        if (format == "json" || format == "csv") {
            return print_record({{"n", n},
                                 {"count", result.total},
                                 {"method", result.method},
                                 {"kernel", result.kernel},
                                 {"threads", result.threads},
                                 {"runs", runs},
                                 {"median_seconds", timing.median()},
                                 {"min_seconds", timing.seconds.front()},
                                 {"max_seconds", timing.seconds.back()},
                                 {"spread", spread},
                                 {"speedup", speedup},
                                 {"efficiency", efficiency},
                                 {"signature", signature},
                                 {"cpu", cpu_name()},
                                 {"compiler", compiler()},
                                 {"version", version()},
                                 {"plan", result.plan, json_only}},
                                format);
        }
        if (!std::exchange(has_header, true)) {
            print(fmt::format("nqueens {}, {}, {}; {} each\n\n", version(), compiler(), cpu_name(),
                              counted(runs, "run")));
            print_cells({"N", "count", "method", "kernel", "threads", "median", "spread",
                         "speed-up", "efficiency", "signature"});
            if (format == "markdown") print_cells(Words(10, "--:"));
        }
        print_cells({std::to_string(n), to_string(*result.total),
                     std::string(to_string(result.method)), result.kernel,
                     std::to_string(result.threads), describe_seconds(timing.median()),
                     fmt::format("{:.0f}%", 100 * spread), fmt::format("{:.2f}", speedup),
                     fmt::format("{:.0f}%", 100 * efficiency), signature});
    }

    void print_cells(Words cells) const {
        constexpr std::array widths{2, 13, 9, 13, 7, 8, 6, 8, 10, 16};
        if (format == "markdown") return print(fmt::format("| {} |\n", fmt::join(cells, " | ")));
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = fmt::format("{:>{}}", cells[i], widths[i]);
        print(fmt::format("{}\n", fmt::join(cells, "  ")));
    }
};

}  // namespace

Command bench_command() {
    return make_command<BenchCommand>(
        "bench", "Time counts, and how they scale with threads",
        {"nqueens bench 18", "nqueens bench 16..19 -t 1,2,4,8 --format json",
         "nqueens bench 16 --method backtrack --kernel scalar --runs 3"});
}

}  // namespace nqueens::app
