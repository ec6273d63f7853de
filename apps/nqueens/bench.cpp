#include <algorithm>

#include "bench_report.hpp"
#include "commands.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

/// "1,2,4", "1..8" or "1..4,max". `max` is left out where the list has that number anyway.
std::vector<int> parse_thread_list(const std::string& text) {
    const auto number = [](const std::string& word) {
        return word == "max" ? usable_cores() : parse_int(word, 1, max_threads);
    };
    std::vector<int> list;
    for (const std::string& item : split_at(',', text)) {
        const std::size_t dots = item.find("..");
        const int first = number(item.substr(0, dots));
        const int last = dots == std::string::npos ? first : number(item.substr(dots + 2));
        if (first > last) refuse("'{}' runs backwards, from {} to {}", item, first, last);
        if (item == "max" && std::ranges::count(list, first) > 0) continue;
        for (int threads = first; threads <= last; ++threads) list.push_back(threads);
    }
    return list;
}

Option saved_run_option(const char* name, const char* help, std::optional<Baseline>& run) {
    return {name, "FILE", help, [&run](const std::string& path) {
                InputFile file(parse_name(path), {});
                run.emplace(file.stream(), file.reading().name);
            }};
}

struct BenchCommand {
    std::vector<int> sizes;
    BenchmarkOptions timing;
    CountOptions counting;
    std::optional<int> warmup;
    std::optional<double> duration;
    std::optional<Baseline> saved;
    BenchReport report;

    Options options() {
        constexpr int most_runs = 100'000;
        return Options{
                   {"N", "N", "The board's size, or a range A..B (default: the standard run)",
                    [this](const std::string& text) { sizes = parse_sizes(text, max_count_size); }},
                   {"-t,--threads", "T,...",
                    "Threads, such as 4 or 1..4,max (default: the usable cores, and in the "
                    "standard run a sweep up to them)",
                    [this](const std::string& text) { timing.threads = parse_thread_list(text); },
                    "1 max 1,max 1..max"},
                   saved_run_option("--baseline", "Compare with a run saved as JSON",
                                    report.baseline),
                   {"--fail-below", "RATIO", "Exit 1 if any ratio to the baseline is below this",
                    [this](const std::string& text) { report.least_ratio = parse_ratio(text); },
                    "0.8 0.9"},
                   saved_run_option("--saved", "Report this saved run, and time nothing", saved)
                       .not_with({"N", "--threads", "--duration", "--warmup", "--runs", "--method",
                                  "--plan", "--kernel", "--device"}),
                   {"--duration", "TIME", "How long the standard run takes (default: 60s)",
                    [this](const std::string& text) { duration = parse_seconds(text); }, "10s 10m"},
                   number_option("--warmup", "W", "Untimed runs of N to do first (default: 1)",
                                 warmup, 0, most_runs),
                   number_option("--runs", "R",
                                 "Timed runs for each number of threads (default: 5)", timing.runs,
                                 1, most_runs),
                   time_limit_option(),
                   format_option(report.format, {"plain", "json", "csv", "markdown"})} +
               method_options(counting);
    }

    ExitCode run() {
        if (report.least_ratio && !report.baseline) refuse("--fail-below needs --baseline FILE");
        if (saved) {
            if (report.baseline) report.baseline->require_work(*saved);
            for (const Benchmark& run : saved->runs()) report.add(run);
            return report.code;
        }
        if (sizes.empty() && warmup) refuse("the standard run warms up by itself; drop --warmup");
        if (!sizes.empty() && duration) refuse("--duration is for the standard run; use --runs");
        timing.method = counting.method;
        timing.kernel = counting.kernel;
        timing.device = counting.device;
        timing.warmup = warmup.value_or(timing.warmup);
        timing.seconds = duration.value_or(timing.seconds);
        const std::optional<int> most =
            timing.threads.empty() ? threads_or_environment(std::nullopt) : std::nullopt;
        if (most) timing.threads = sizes.empty() ? std::vector{1, *most} : std::vector{*most};

        // No size stands for the standard run.
        std::vector<std::optional<int>> work(sizes.begin(), sizes.end());
        if (work.empty()) work.emplace_back();
        for (const std::optional<int> n : work) {
            if (report.baseline) report.baseline->require_work(n);
        }
        timing.stop = watch_for_stop();
        std::string date;  // A range of sizes is one run.
        for (const std::optional<int> n : work) {
            Benchmark result = measure(n);
            result.date = date = date.empty() ? result.date : date;
            report.add(result);
            if (!result.is_finished) {
                return report_unfinished("the benchmark is unfinished, and shows only whole runs");
            }
        }
        return report.code;
    }

    Benchmark measure(std::optional<int> n) {
        ProgressBar bar(n ? fmt::format("N = {}", *n) : "standard run");
        timing.on_progress = bar.updater();
        const bool follows_baseline = n && report.baseline && counting.plan.empty();
        timing.plan =
            follows_baseline ? report.baseline->plan_for(*n, timing.method) : counting.plan;
        return n ? benchmark(*n, timing) : standard_benchmark(timing);
    }
};

}  // namespace

Command bench_command() {
    return make_command<BenchCommand>(
        "bench", "Score this machine in a minute, or time counts of one size",
        {"nqueens bench", "nqueens bench --format json > before.json",
         "nqueens bench --baseline before.json --fail-below 0.9",
         "nqueens bench 16..19 -t 1..4,max",
         "nqueens bench 16 --method backtrack --kernel scalar --runs 3"});
}

}  // namespace nqueens::app
