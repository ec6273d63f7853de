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
    constexpr double any = 1e18;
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
    if (const auto machine = record.find("machine"); machine != record.end()) {
        timing.on_all_cores = number_at(*machine, "usable_cores", max_threads, 0) == timing.threads;
    }
    return timing;
}

/// Records may stand one to a line, or be spread over lines or gathered in a list, as jq does.
std::vector<Timing> timings_in(const std::string& text) try {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) refuse("is in UTF-16");
    std::vector<Timing> timings;
    std::istringstream input(text);
    for (Saved saved; !(input >> std::ws).eof() && input >> saved;) {
        if (!saved.is_array()) saved = Saved::array({std::move(saved)});
        for (const Saved& record : saved) timings.push_back(timing_in(record));
    }
    if (timings.empty()) refuse("is empty");
    return timings;
} catch (const Saved::exception&) {
    refuse("is not JSON, or is cut short");
}

/// The standard run's work is told by its name, and a board's by its size and plan.
auto work_of(const Timing& timing) {
    const bool is_standard = !timing.workload.empty();
    return std::tuple(timing.workload, timing.method, is_standard ? 0 : timing.n,
                      is_standard ? "" : timing.plan);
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
        timings_ = bench::timings_in(text);
    } catch (const Error& fault) {
        refuse("{}: this is no benchmark saved as JSON: it {}", name_, fault.what());
    }
}

void Baseline::require_work(std::optional<int> n) const {
    const auto is_wanted = [&](const Timing& timing) {
        return n ? timing.workload.empty() && timing.n == n
                 : timing.workload == bench::workload_name;
    };
    if (std::ranges::any_of(timings_, is_wanted)) return;
    const Timing& held = timings_.front();
    const auto describe = [](std::string_view workload, int size) {
        return workload.empty() ? fmt::format("N = {}", size)
                                : fmt::format("the workload '{:.40}'", workload);
    };
    refuse(
        "{}: it has no benchmark of {}, and begins with one of {}; different work is never "
        "compared",
        name_, describe(n ? "" : bench::workload_name, n.value_or(0)),
        describe(held.workload, held.n));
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

}  // namespace nqueens
