#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "bench_report.hpp"
#include "commands.hpp"
#include "common/interruption.hpp"
#include "common/progress_bar.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

constexpr int most_runs = 100'000;

struct Arguments {
    std::optional<SizeRange> sizes;
    std::vector<std::optional<int>> threads;
    int warmup = 1;
    int runs = 5;
    CountOptions count;
    std::string format;
};

std::vector<std::optional<int>> parse_thread_list(std::string_view text) {
    std::vector<std::optional<int>> list;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t comma = std::min(text.find(',', start), text.size());
        list.emplace_back(parse_int(text.substr(start, comma - start), 1, max_threads));
        start = comma + 1;
    }
    return list;
}

void require_agreement(int n, const CountResult& first, const CountResult& other) {
    if (first.total == other.total && first.signature == other.signature) return;
    throw Error(ErrorCode::mismatch, fmt::format("two runs of N = {} disagree, so this machine or "
                                                 "build is faulty; run 'nqueens selftest'",
                                                 n));
}

/// The thread counts take turns, so that a machine that drifts slows them alike. Nothing if
/// stopped.
std::optional<std::vector<Timing>> time_sweep(int n, const Arguments& arguments) {
    std::vector<Timing> sweep(arguments.threads.size(), {n, {}, {}});
    std::optional<CountResult> first;
    ProgressBar bar(fmt::format("N = {}", n));
    const double counts = static_cast<double>(sweep.size()) * (arguments.warmup + arguments.runs);
    double counts_done = 0;
    double seconds_done = 0;
    CountOptions options = arguments.count;
    options.on_progress = [&](const Progress& progress) {
        const double fraction = (counts_done + progress.fraction) / counts;
        const double elapsed = seconds_done + progress.elapsed_seconds;
        bar.update({fraction, elapsed, elapsed * (1 - fraction) / fraction});
    };
    for (int run = -arguments.warmup; run < arguments.runs; ++run) {
        for (std::size_t i = 0; i < sweep.size(); ++i, ++counts_done) {
            options.threads = arguments.threads[i];
            const CountResult& result = sweep[i].result = count(Board(n), options);
            if (!result.total) return std::nullopt;
            if (!first) first = result;
            require_agreement(n, *first, result);
            seconds_done += result.seconds;
            if (run >= 0) sweep[i].seconds.push_back(result.seconds);
        }
    }
    for (Timing& timing : sweep) std::ranges::sort(timing.seconds);
    return sweep;
}

ExitCode run(Arguments& arguments) {
    if (!arguments.sizes) refuse("which board? Give its size N, or a range A..B");
    if (arguments.threads.empty()) arguments.threads = {threads_or_environment(std::nullopt)};
    const Interruption interruption;
    arguments.count.stop = interruption.token();
    BenchReport report(arguments.format);
    for (int n = arguments.sizes->first; n <= arguments.sizes->last; ++n) {
        const auto sweep = time_sweep(n, arguments);
        if (!sweep) return interruption.report_unfinished("the benchmark is unfinished");
        report.print_sweep(*sweep);
    }
    return ExitCode::done;
}

}  // namespace

Command bench_command() {
    const auto arguments = std::make_shared<Arguments>();
    Arguments& a = *arguments;
    Options options{
        {"N", "N", "The board's size, or a range of sizes A..B",
         [&a](const std::string& text) { a.sizes = parse_size_range(text, max_count_size); }},
        {"-t,--threads", "T,...",
         "Threads to use, or a list of them to sweep (default: the usable cores)",
         [&a](const std::string& text) { a.threads = parse_thread_list(text); }},
        {"--warmup", "W", "Untimed runs to do first (default: 1)",
         [&a](const std::string& text) { a.warmup = parse_int(text, 0, most_runs); }},
        {"--runs", "R", "Timed runs (default: 5)",
         [&a](const std::string& text) { a.runs = parse_int(text, 1, most_runs); }},
        format_option(a.format, {"plain", "json", "csv", "markdown"}),
    };
    options += method_options(a.count);
    return {"bench",
            "Time counts, and how they scale with threads",
            {"nqueens bench 18", "nqueens bench 16..19 -t 1,2,4,8 --format json",
             "nqueens bench 16 --method backtrack --kernel scalar --runs 3"},
            options,
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
