#include "bench_report.hpp"

#include <algorithm>

#include "commands.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {

struct BenchReport::Row {
    const Timing& timing;
    bool is_standard;
    /// Both are against the same method on the sweep's fewest threads.
    double speedup;
    double efficiency;
    std::optional<Baseline::Comparison> comparison;
};

namespace {

struct TableCell {
    std::string title;
    int width;
    std::string text;
};

std::string percent_text(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string signature_text(const Timing& timing) {
    return fmt::format("{:016x}", timing.signature);
}

/// What the system does not say is left out.
template <typename T>
Value if_known(const T& fact) {
    return fact == T{} ? Value() : Value(fact);
}

Record machine_record(const MachineFacts& machine, const Timing& timing) {
    std::vector<Record> caches;
    caches.reserve(machine.caches.size());
    for (const auto& [name, bytes, instances] : machine.caches) {
        caches.push_back({{"name", name}, {"bytes", bytes}, {"instances", instances}});
    }
    return {{"cpu", machine.cpu},
            {"sockets", if_known(machine.sockets)},
            {"cores", if_known(machine.cores)},
            {"threads_per_core", if_known(machine.threads_per_core)},
            {"usable_cores", machine.usable_cores},
            {"caches", caches},
            {"memory_bytes", machine.memory_bytes},
            {"governor", if_known(machine.governor)},
            {"system", machine.system},
            {"compiler", compiler()},
            {"kernel", timing.kernel},
            {"version", timing.version}};
}

std::string machine_text(const MachineFacts& machine, bool as_list) {
    Words caches;
    for (const auto& [name, bytes, instances] : machine.caches) {
        const std::uint64_t kib = bytes / instances >> 10;
        caches.push_back(fmt::format("{} {} x {} {}", name, instances,
                                     kib % 1024 == 0 ? kib >> 10 : kib,
                                     kib % 1024 == 0 ? "MiB" : "KiB"));
    }
    const std::string topology =
        fmt::format("{}, {}, {} a core; ", counted(machine.sockets, "socket"),
                    counted(machine.cores, "core"), counted(machine.threads_per_core, "thread"));
    std::string text;
    const auto add = [&](const char* name, const std::string& fact) {
        text +=
            fmt::format("{}{:<11}{}\n", as_list ? "- " : "", name, fact.empty() ? "unknown" : fact);
    };
    add("processor:", machine.cpu);
    add("cores:", fmt::format("{}{} usable", machine.cores > 0 ? topology : "",
                              counted(machine.usable_cores, "thread")));
    add("caches:", fmt::format("{}", fmt::join(caches, ", ")));
    add("memory:", describe_bytes(machine.memory_bytes));
    add("governor:", machine.governor);
    add("system:", machine.system);
    add("compiler:", std::string(compiler()));
    return text;
}

std::vector<TableCell> baseline_cells(const std::optional<Baseline::Comparison>& comparison) {
    if (!comparison) return {{"baseline", 14, "-"}, {"ratio", 6, "-"}, {"verdict", 12, "-"}};
    const Timing& saved = comparison->saved;
    const std::string before = saved.workload.empty()
                                   ? describe_seconds(saved.median_seconds)
                                   : fmt::format("{:.1f} on {}", saved.score, saved.threads);
    const char* const direction = comparison->ratio > 1 ? "faster" : "slower";
    return {{"baseline", 14, before},
            {"ratio", 6, fmt::format("{:.2f}", comparison->ratio)},
            {"verdict", 12, comparison->is_beyond_noise ? direction : "within noise"}};
}

}  // namespace

void BenchReport::print_benchmark(const Benchmark& result) {
    if (date_.empty()) date_ = result.date;
    std::vector<Row> rows;
    for (const Timing& timing : result.timings) {
        const Timing& base =
            *std::ranges::min_element(result.timings, {}, [&](const Timing& other) {
                return std::pair(other.method != timing.method, other.threads);
            });
        const double speedup = base.median_seconds / timing.median_seconds;
        rows.push_back({timing, !timing.workload.empty(), speedup,
                        speedup * base.threads / timing.threads,
                        baseline_ ? baseline_->compare(timing) : std::nullopt});
        const bool is_table = format_ == "plain" || format_ == "markdown";
        is_table ? print_in_table(rows.back(), result.machine)
                 : print_as_record(rows.back(), result.machine);
    }
    if (has_header_ && !rows.empty() && rows.front().is_standard) {
        print("\nA score is millions of solutions counted in a second; higher is better.\n");
    }
    flush_output();
    for (const Row& row : rows) warn_of(row, result.machine);
}

void BenchReport::print_as_record(const Row& row, const MachineFacts& machine) const {
    const Timing& timing = row.timing;
    // The columns of `bench N` are fixed, so what came later is only in its JSON.
    const bool is_column = row.is_standard;
    Record record{{"workload", if_known(timing.workload)},
                  {"n", timing.n},
                  {"count", timing.total},
                  {"method", timing.method},
                  {"kernel", timing.kernel},
                  {"threads", timing.threads},
                  {"score", row.is_standard ? Value(timing.score) : Value()},
                  {"runs", timing.runs},
                  {"median_seconds", timing.median_seconds},
                  {"min_seconds", timing.min_seconds},
                  {"max_seconds", timing.max_seconds},
                  {"spread", timing.spread()},
                  {"speedup", row.speedup},
                  {"efficiency", row.efficiency},
                  {"signature", row.is_standard ? Value() : Value(signature_text(timing))},
                  {"cpu", machine.cpu},
                  {"compiler", compiler()},
                  {"version", timing.version},
                  {"plan", timing.plan, is_column},
                  {"busy", timing.busy},
                  {"noisy", timing.is_noisy(), is_column},
                  {"too_few_cores", timing.threads > machine.usable_cores, is_column},
                  {"date", date_, is_column},
                  {"machine", machine_record(machine, timing)}};
    if (baseline_) {
        // Every row of CSV needs every cell.
        const Value none = format_ == "csv" ? Value("") : Value();
        const auto& compared = row.comparison;
        record.push_back({"baseline_threads", compared ? Value(compared->saved.threads) : none});
        record.push_back({"ratio", compared ? Value(compared->ratio) : none});
        record.push_back({"beyond_noise", compared ? Value(compared->is_beyond_noise) : none});
    }
    print_record(record, format_);
}

void BenchReport::print_in_table(const Row& row, const MachineFacts& machine) {
    const Timing& timing = row.timing;
    std::vector<TableCell> cells{
        {"method", 9, std::string(to_string(timing.method))},
        {"kernel", 13, timing.kernel},
        {"threads", 7, std::to_string(timing.threads)},
        row.is_standard ? TableCell{"score", 9, fmt::format("{:.1f}", timing.score)}
                        : TableCell{"median", 8, describe_seconds(timing.median_seconds)},
        {"spread", 6, percent_text(timing.spread())},
        {"speed-up", 8, fmt::format("{:.2f}", row.speedup)},
        {"efficiency", 10, percent_text(row.efficiency)}};
    if (row.is_standard) {
        cells.push_back({"steady", 6, timing.is_noisy() ? "no" : "yes"});
    } else {
        cells.insert(cells.begin(),
                     {{"N", 2, std::to_string(timing.n)}, {"count", 13, to_string(timing.total)}});
        cells.push_back({"signature", 16, signature_text(timing)});
    }
    if (baseline_) cells = cells + baseline_cells(row.comparison);

    const bool is_markdown = format_ == "markdown";
    const auto print_line = [&](std::string TableCell::*part) {
        Words words;
        for (const TableCell& cell : cells) {
            words.push_back(fmt::format("{:>{}}", cell.*part, is_markdown ? 1 : cell.width));
        }
        print(is_markdown ? fmt::format("| {} |\n", fmt::join(words, " | "))
                          : fmt::format("{}\n", fmt::join(words, "  ")));
    };
    if (!std::exchange(has_header_, true)) {
        const std::string runs = counted(timing.runs, "run");
        print(row.is_standard
                  ? fmt::format("nqueens {}, workload {}, {}; {} each\n\n{}\n", version(),
                                timing.workload, date_, runs, machine_text(machine, is_markdown))
                  : fmt::format("nqueens {}, {}, {}; {} each\n\n", version(), compiler(),
                                machine.cpu, runs));
        print_line(&TableCell::title);
        if (is_markdown)
            print(fmt::format("| {} |\n", fmt::join(Words(cells.size(), "--:"), " | ")));
    }
    print_line(&TableCell::text);
}

void BenchReport::warn_of(const Row& row, const MachineFacts& machine) {
    const Timing& timing = row.timing;
    const auto warn_if = [&](bool holds, const std::string& message) {
        if (holds && is_new(message)) log_warning(message);
    };
    warn_if(timing.threads > machine.usable_cores,
            fmt::format("this process has only {}, fewer than the threads that were asked for",
                        counted(machine.usable_cores, "usable core")));
    warn_if(row.is_standard && timing.is_noisy(),
            "the machine was too noisy, or the runs too few, to trust every score within 5%; stop "
            "other programs and run again");
    warn_if(baseline_ && !row.comparison,
            "some rows have no ratio, as the baseline lacks their plan or their number of threads");
    if (!row.comparison) return;
    const Timing& saved = row.comparison->saved;
    warn_if(
        saved.version != timing.version,
        fmt::format("the baseline is from release {:.20} and this is {}, so the program differs "
                    "as well as the machine",
                    saved.version.empty() ? "unknown" : saved.version, timing.version));
    warn_if(row.comparison->is_repeated,
            "the baseline times the same work more than once, and the last of these is compared");
    warn_if(row.is_standard && saved.is_noisy(), "the baseline was itself too noisy to trust");
}

}  // namespace nqueens::app
