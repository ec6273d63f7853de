#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <tuple>
#include <utility>

#include "base/refuse.hpp"
#include "benchmark/timing.hpp"
#include "benchmark/workload.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {
namespace bench {
namespace {

using Saved = nlohmann::json;

/// Far more than the widest sweep of every size takes.
constexpr std::size_t most_baseline_bytes = 16 << 20;

constexpr double any = 1e18;

/// A number from 0 to `most`, or `fallback` if the key is missing.
double number_at(const Saved& record, const char* key, double most, double fallback = -1) {
    const auto found = record.find(key);
    const double number = found == record.end() ? fallback
                          : found->is_number()  ? found->get<double>()
                                                : -1;
    if (number < 0 || number > most) refuse("has no usable '{}'", key);
    return number;
}

std::string text_at(const Saved& record, const char* key) {
    const auto found = record.find(key);
    return found != record.end() && found->is_string() ? found->get<std::string>() : "";
}

Timing timing_in(const Saved& record) {
    Timing timing{.workload = text_at(record, "workload"),
                  .total = parse_total(text_at(record, "count")).value_or(0),
                  .plan = text_at(record, "plan"),
                  .kernel = text_at(record, "kernel"),
                  .version = text_at(record, "version"),
                  .signature = std::strtoull(text_at(record, "signature").c_str(), nullptr, 16)};
    const bool is_standard = !timing.workload.empty();
    if (is_standard) timing.score = number_at(record, "score", any);
    timing.median_seconds = number_at(record, "median_seconds", any, is_standard ? 0 : -1);
    if (!is_standard) timing.score = score_of(timing.total, timing.median_seconds);
    timing.min_seconds = number_at(record, "min_seconds", any, timing.median_seconds);
    timing.max_seconds = number_at(record, "max_seconds", any, timing.median_seconds);
    timing.n = static_cast<int>(number_at(record, "n", max_count_size, is_standard ? 0 : -1));
    timing.threads = static_cast<int>(number_at(record, "threads", max_threads));
    timing.runs = static_cast<int>(number_at(record, "runs", INT32_MAX, 1));
    if (record.contains("device")) timing.device = text_at(record, "device");
    timing.speedup = number_at(record, "speedup", any, 1);
    timing.efficiency = number_at(record, "efficiency", any, 1);
    if (record.contains("busy")) timing.busy = number_at(record, "busy", 1);
    if ((is_standard ? timing.score : timing.median_seconds) == 0 || timing.threads == 0) {
        refuse("has a score, a time or a number of threads of zero");
    }
    for (const Method method : {Method::backtrack, Method::split, Method::sparse}) {
        if (to_string(method) == text_at(record, "method")) timing.method = method;
    }
    if (timing.method == Method::automatic) refuse("has no usable 'method'");
    // Runs of release 1.0.0 name no plan, as each method had only its first.
    if (timing.plan.empty()) timing.plan = fmt::format("{}-1", to_string(timing.method));
    return timing;
}

/// Runs of release 1.0.0 name only the processor.
MachineFacts machine_in(const Saved& record) {
    const Saved none;
    const Saved& facts = record.contains("machine") ? record["machine"] : none;
    const auto whole = [](const Saved& object, const char* key, int least = 0) {
        return std::max(least, static_cast<int>(number_at(object, key, INT32_MAX, 0)));
    };
    MachineFacts machine{text_at(record, "cpu"),
                         whole(facts, "sockets"),
                         whole(facts, "cores"),
                         whole(facts, "threads_per_core"),
                         whole(facts, "usable_cores"),
                         {},
                         static_cast<std::uint64_t>(number_at(facts, "memory_bytes", any, 0)),
                         text_at(facts, "governor"),
                         text_at(facts, "system")};
    if (!facts.contains("caches")) return machine;
    for (const Saved& cache : facts["caches"]) {
        machine.caches.push_back({text_at(cache, "name"),
                                  static_cast<std::uint64_t>(number_at(cache, "bytes", any)),
                                  whole(cache, "instances", 1)});
    }
    return machine;
}

void add_record(std::vector<Benchmark>& runs, const Saved& record) {
    Timing timing = timing_in(record);
    Benchmark run{
        text_at(record, "date"), machine_in(record), {}, true, text_at(record, "compiler")};
    timing.on_all_cores = run.machine.usable_cores == timing.threads;
    if (runs.empty() || runs.back().date != run.date || runs.back().machine.cpu != run.machine.cpu)
        runs.push_back(std::move(run));
    runs.back().timings.push_back(std::move(timing));
}

/// Records may stand one to a line, or be spread over lines or gathered in a list, as jq does.
std::vector<Benchmark> runs_in(const std::string& text) try {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) refuse("is in UTF-16");
    std::vector<Benchmark> runs;
    std::istringstream input(text);
    for (Saved saved; !(input >> std::ws).eof() && input >> saved;) {
        if (!saved.is_array()) saved = Saved::array({std::move(saved)});
        for (const Saved& record : saved) add_record(runs, record);
    }
    if (runs.empty()) refuse("is empty");
    return runs;
} catch (const Saved::exception&) {
    refuse("is not JSON, or is cut short");
}

/// The standard run's work is told by its name, and a board's by its size and plan.
auto work_of(const Timing& timing) {
    const bool is_standard = !timing.workload.empty();
    return std::tuple(timing.workload, timing.method, is_standard ? 0 : timing.n,
                      is_standard ? "" : timing.plan);
}

std::string describe_work(const Timing& timing) {
    return timing.workload.empty() ? fmt::format("N = {}", timing.n)
                                   : fmt::format("the workload '{:.40}'", timing.workload);
}

}  // namespace
}  // namespace bench

Baseline::Baseline(std::istream& input, std::string name) : name_(std::move(name)) {
    const bool is_open = !input.fail();
    std::string text;
    for (char c = 0; input.get(c); text += c) {
        if (text.size() < bench::most_baseline_bytes) continue;
        refuse("{}: is over 16 MiB, so it is no saved benchmark", name_);
    }
    if (!is_open || input.bad()) refuse("{}: cannot be read", name_);
    try {
        runs_ = bench::runs_in(text);
    } catch (const Error& fault) {
        refuse("{}: this is no benchmark saved as JSON: it {}", name_, fault.what());
    }
    for (const Benchmark& run : runs_)
        timings_.insert(timings_.end(), run.timings.begin(), run.timings.end());
}

const std::vector<Benchmark>& Baseline::runs() const {
    if (std::ranges::count(timings_, timings_[0].workload, &Timing::workload) <
        std::ssize(timings_))
        refuse("{}: it holds more than one kind of run; save each to its own file", name_);
    return runs_;
}

void Baseline::require_work(std::optional<int> n) const {
    require_work_of(n ? Timing{.n = *n} : Timing{.workload = std::string(bench::workload_name)});
}

void Baseline::require_work(const Baseline& other) const {
    for (const Timing& timing : other.timings_) require_work_of(timing);
}

void Baseline::require_work_of(const Timing& timing) const {
    const auto is_wanted = [&](const Timing& held) {
        return held.workload == timing.workload && (!held.workload.empty() || held.n == timing.n);
    };
    if (std::ranges::any_of(timings_, is_wanted)) return;
    refuse(
        "{}: it has no benchmark of {}, and begins with one of {}; different work is never "
        "compared",
        name_, bench::describe_work(timing), bench::describe_work(timings_.front()));
}

std::string Baseline::plan_for(int n, Method method) const {
    std::string plan;
    for (const Timing& timing : timings_) {
        const bool is_of_method = method == Method::automatic || method == timing.method;
        if (timing.workload.empty() && timing.n == n && is_of_method) plan = timing.plan;
    }
    return plan;
}

std::optional<Baseline::Comparison> Baseline::compare(const Timing& timing) const {
    const bool is_standard = !timing.workload.empty();
    std::vector<const Timing*> on_all_cores, on_equal_threads;
    for (const Timing& other : timings_) {
        if (bench::work_of(other) != bench::work_of(timing)) continue;
        if (is_standard && timing.threads > 1 && timing.on_all_cores && other.on_all_cores)
            on_all_cores.push_back(&other);
        if (other.threads == timing.threads) on_equal_threads.push_back(&other);
    }
    const auto& matches = on_all_cores.empty() ? on_equal_threads : on_all_cores;
    if (matches.empty()) return std::nullopt;
    const Timing* const saved = matches.back();
    // A board with no solution has no score, but it has a time.
    const double ratio =
        is_standard ? timing.score / saved->score : saved->median_seconds / timing.median_seconds;
    const auto noise_of = [](const Timing& one) {
        return std::max({bench::noise_limit, one.spread(), 1 / one.busy.value_or(1) - 1});
    };
    const double noise = std::max(noise_of(timing), noise_of(*saved));
    return Comparison{*saved, ratio,
                      std::min(timing.runs, saved->runs) >= bench::least_telling_runs &&
                          std::max(ratio, 1 / ratio) > 1 + noise,
                      matches.size() > 1};
}

std::vector<std::string> Baseline::shortfalls(const Benchmark& run, double least) const {
    if (!(least > 0) || run.timings.empty()) refuse("a gate needs a timing and a ratio above 0");
    std::vector<std::string> lines;
    for (const Timing& timing : run.timings) {
        const std::string row =
            fmt::format("{} by {:.40} on {} thread{}", bench::describe_work(timing), timing.plan,
                        timing.threads, timing.threads == 1 ? "" : "s");
        const std::optional<Comparison> found = compare(timing);
        // A saved run need not give either.
        const auto differs = [](auto then, auto now) {
            return then != 0 && now != 0 && then != now;
        };
        if (!found || differs(found->saved.total, timing.total) ||
            differs(found->saved.signature, timing.signature)) {
            refuse(
                "{}: it has {} {}, so the runs cannot be compared; save it with the same options",
                name_, found ? "another count or signature for" : "no timing of", row);
        }
        if (found->ratio >= least) continue;
        lines.push_back(
            fmt::format("{} has a ratio of {:.6g}, below {}", row, found->ratio, least));
    }
    return lines;
}

}  // namespace nqueens
