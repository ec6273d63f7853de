#include "bench_report.hpp"

#include "commands.hpp"

namespace nqueens::app {
namespace {

using Compared = std::optional<Baseline::Comparison>;

/// What the system does not say is left out.
template <typename T>
Value if_known(const T& fact) {
    return fact == T{} ? Value() : Value(fact);
}

Record machine_record(const Benchmark& result, const Timing& timing) {
    const MachineFacts& machine = result.machine;
    std::vector<Record> caches;
    caches.reserve(machine.caches.size());
    for (const auto& [name, bytes, instances] : machine.caches) {
        caches.push_back({{"name", name}, {"bytes", bytes}, {"instances", instances}});
    }
    return {{"cpu", machine.cpu},
            {"sockets", if_known(machine.sockets)},
            {"cores", if_known(machine.cores)},
            {"threads_per_core", if_known(machine.threads_per_core)},
            {"usable_cores", if_known(machine.usable_cores)},
            {"caches", caches},
            {"memory_bytes", if_known(machine.memory_bytes)},
            {"governor", if_known(machine.governor)},
            {"system", if_known(machine.system)},
            {"compiler", result.compiler},
            {"kernel", timing.kernel},
            {"version", timing.version}};
}

Record timing_record(const BenchReport& report, const Timing& timing, const Compared& compared,
                     const Benchmark& result) {
    const bool is_standard = !timing.workload.empty();
    const Record record{
        {"workload", if_known(timing.workload)},
        {"n", timing.n},
        {"count", timing.total},
        {"method", timing.method},
        {"kernel", timing.kernel},
        {"threads", timing.threads},
        {"score", is_standard ? Value(timing.score) : Value()},
        {"runs", timing.runs},
        {"median_seconds", timing.median_seconds},
        {"min_seconds", timing.min_seconds},
        {"max_seconds", timing.max_seconds},
        {"spread", timing.spread()},
        {"speedup", timing.speedup},
        {"efficiency", timing.efficiency},
        {"signature", is_standard ? Value() : fmt::format("{:016x}", timing.signature)},
        {"cpu", result.machine.cpu},
        {"compiler", result.compiler},
        {"version", timing.version}};
    const Record details{
        {"plan", timing.plan},        {"busy", timing.busy},
        {"noisy", timing.is_noisy()}, {"too_few_cores", result.lacks_cores_for(timing)},
        {"date", result.date},        {"machine", machine_record(result, timing)}};
    const Record last{{"device", timing.device}};
    if (!report.baseline) return record + details + last;
    // Every row of CSV needs every cell.
    const Value none = report.format == "csv" ? Value("") : Value();
    const Record against{{"baseline_threads", compared ? compared->saved.threads : none},
                         {"ratio", compared ? compared->ratio : none},
                         {"beyond_noise", compared ? compared->is_beyond_noise : none}};
    // Scripts read CSV by position, and the two kinds of run have these in a different order.
    return record + (is_standard ? details + against : against + details) + last;
}

struct TableCell {
    std::string title;
    int width;
    std::string text;
};

std::vector<TableCell> timing_cells(const Timing& timing) {
    const auto percent = [](double share) { return fmt::format("{:.0f}%", 100 * share); };
    const bool is_standard = !timing.workload.empty();
    return {{"N", 2, std::to_string(timing.n)},
            {"count", 13, to_string(timing.total)},
            {"plan", 11, timing.plan},
            {"kernel", 13, timing.kernel},
            {"threads", 7, std::to_string(timing.threads)},
            is_standard ? TableCell{"score", 9, fmt::format("{:.1f}", timing.score)}
                        : TableCell{"median", 8, describe_seconds(timing.median_seconds)},
            {"spread", 6, percent(timing.spread())},
            {"speed-up", 8, fmt::format("{:.2f}", timing.speedup)},
            {"efficiency", 10, percent(timing.efficiency)},
            is_standard ? TableCell{"steady", 6, timing.is_noisy() ? "no" : "yes"}
                        : TableCell{"signature", 16, fmt::format("{:016x}", timing.signature)}};
}

std::vector<TableCell> baseline_cells(const Compared& compared) {
    if (!compared) return {{"baseline", 14, "-"}, {"ratio", 6, "-"}, {"verdict", 12, "-"}};
    const Timing& saved = compared->saved;
    const char* const direction = compared->ratio > 1 ? "faster" : "slower";
    return {{"baseline", 14,
             saved.workload.empty() ? describe_seconds(saved.median_seconds)
                                    : fmt::format("{:.1f} on {}", saved.score, saved.threads)},
            {"ratio", 6, fmt::format("{:.2f}", compared->ratio)},
            {"verdict", 12, compared->is_beyond_noise ? direction : "within noise"}};
}

void print_heading(const Benchmark& result, const Timing& timing, const char* bullet) {
    print(fmt::format(
        "nqueens {}, {}, {}; {} each\n", printable(timing.version), printable(result.compiler),
        result.date.empty() ? "undated" : printable(result.date), counted(timing.runs, "run")));
    const MachineFacts& machine = result.machine;
    Words caches;
    for (const auto& [name, bytes, instances] : machine.caches) {
        caches.push_back(fmt::format("{} {} x {} KiB", name, instances, bytes / instances >> 10));
    }
    const auto add = [&](const char* name, const std::string& fact) {
        if (!fact.empty()) print(fmt::format("\n{}{:<11}{}", bullet, name, printable(fact)));
    };
    add("processor:", machine.cpu);
    if (timing.device != "cpu") add("device:", timing.device);
    if (machine.cores > 0) {
        add("cores:",
            fmt::format("{} in {}, {} a core", machine.cores, counted(machine.sockets, "socket"),
                        counted(machine.threads_per_core, "thread")));
    }
    if (machine.usable_cores > 0) add("usable:", counted(machine.usable_cores, "thread"));
    add("caches:", fmt::to_string(fmt::join(caches, ", ")));
    if (machine.memory_bytes > 0) add("memory:", describe_bytes(machine.memory_bytes));
    add("governor:", machine.governor);
    add("system:", machine.system);
    add("workload:", timing.workload);
    if (!timing.workload.empty()) add("score:", "millions of solutions a second; higher is better");
    print("\n\n");
}

void print_row(const std::vector<TableCell>& cells, bool is_first, bool is_markdown) {
    const auto print_line = [&](const auto& text_of) {
        Words words;
        for (const TableCell& cell : cells) {
            words.push_back(fmt::format("{:>{}}", text_of(cell), is_markdown ? 1 : cell.width));
        }
        print(is_markdown ? fmt::format("| {} |\n", fmt::join(words, " | "))
                          : fmt::format("{}\n", fmt::join(words, "  ")));
    };
    if (is_first) print_line([](const TableCell& cell) { return cell.title; });
    if (is_first && is_markdown) print_line([](const TableCell&) { return "--:"; });
    print_line([](const TableCell& cell) { return printable(cell.text); });
}

}  // namespace

void BenchReport::add(const Benchmark& result) {
    Words warnings;
    const auto warn_if = [&](bool holds, const std::string& message) {
        if (holds && warned.insert(message).second) warnings.push_back(message);
    };
    for (const Timing& timing : result.timings) {
        const bool is_first = headed.insert(result.date + result.machine.cpu).second;
        const Compared compared = baseline ? baseline->compare(timing) : std::nullopt;
        if (format == "json" || format == "csv") {
            print_record(timing_record(*this, timing, compared, result), format);
        } else {
            if (is_first) print_heading(result, timing, format == "markdown" ? "- " : "");
            print_row(
                baseline ? timing_cells(timing) + baseline_cells(compared) : timing_cells(timing),
                is_first, format == "markdown");
        }
        warn_if(result.lacks_cores_for(timing),
                fmt::format("the run had only {}, fewer than the threads that were asked for",
                            counted(result.machine.usable_cores, "usable core")));
        warn_if(!timing.workload.empty() && timing.is_noisy(),
                "the machine was too noisy, or the runs too few, to trust every score within 5%; "
                "stop other programs and run again");
        warn_if(baseline && !compared,
                "some rows have no ratio, as the baseline lacks their plan or their threads");
        if (!compared) continue;
        warn_if(compared->saved.version != timing.version,
                fmt::format("the baseline is from release {:.20} and this is {}",
                            compared->saved.version, timing.version));
        warn_if(compared->is_repeated,
                "the baseline times the same work more than once, and the last is compared");
    }
    flush_output();
    for (const std::string& warning : warnings) log_warning(warning);
    if (!least_ratio || !result.is_finished) return;
    for (const std::string& line : baseline->shortfalls(result, *least_ratio)) {
        log_error(line);
        code = ExitCode::answer_is_no;
    }
}

}  // namespace nqueens::app
