#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <istream>
#include <tuple>
#include <utility>

#include "base/refuse.hpp"
#include "benchmark/timing.hpp"
#include "benchmark/workload.hpp"
#include "count/plans.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {
namespace bench {
namespace {

/// The same type as the ledger reads, as each other takes seconds to compile.
using Saved = nlohmann::ordered_json;

/// Far more than the widest sweep of every size takes.
constexpr std::streamsize most_baseline_bytes = 16 << 20;

/// Thrown by the readers below, which do not know the file's name.
struct NotATiming {
    std::string cause;
};

/// A number from 0 to `most`, or `fallback` if that is given and the key is missing.
double number_at(const Saved& record, const char* key, double most,
                 std::optional<double> fallback = std::nullopt) {
    const auto found = record.find(key);
    if (found == record.end() && fallback) return *fallback;
    const double number = found != record.end() && found->is_number() ? found->get<double>() : -1;
    if (number < 0 || number > most) throw NotATiming{fmt::format("has no usable '{}'", key)};
    return number;
}

std::string text_at(const Saved& record, const char* key) {
    const auto found = record.find(key);
    return found != record.end() && found->is_string() ? found->get<std::string>() : "";
}

Timing timing_in(const Saved& record) {
    constexpr double any = 1e18;
    Timing timing;
    timing.workload = text_at(record, "workload");
    const bool is_standard = !timing.workload.empty();
    if (is_standard) timing.score = number_at(record, "score", any);
    const std::optional<double> optional_in_standard =
        is_standard ? std::optional(0.0) : std::nullopt;
    timing.median_seconds = number_at(record, "median_seconds", any, optional_in_standard);
    timing.min_seconds = number_at(record, "min_seconds", any, timing.median_seconds);
    timing.max_seconds = number_at(record, "max_seconds", any, timing.median_seconds);
    timing.n = static_cast<int>(number_at(record, "n", max_count_size, optional_in_standard));
    timing.threads = static_cast<int>(number_at(record, "threads", max_threads));
    timing.runs = static_cast<int>(number_at(record, "runs", INT32_MAX, 1));
    if (record.contains("busy")) timing.busy = number_at(record, "busy", 1);
    if ((is_standard ? timing.score : timing.median_seconds) == 0 || timing.threads == 0) {
        throw NotATiming{"has a score, a time or a number of threads of zero"};
    }

    for (const Plan* plan : all_plans()) {
        if (to_string(plan->method) == text_at(record, "method")) timing.method = plan->method;
    }
    if (timing.method == Method::automatic) throw NotATiming{"has no usable 'method'"};
    timing.plan = text_at(record, "plan");
    // Release 1.0.0 had one plan for each method, and did not name it.
    if (timing.plan.empty()) timing.plan = fmt::format("{}-1", to_string(timing.method));
    timing.total = parse_total(text_at(record, "count")).value_or(0);
    if (!is_standard) timing.score = score_of(timing.total, timing.median_seconds);
    timing.signature = std::strtoull(text_at(record, "signature").c_str(), nullptr, 16);
    timing.kernel = text_at(record, "kernel");
    timing.version = text_at(record, "version");
    if (const auto machine = record.find("machine"); machine != record.end()) {
        timing.on_all_cores = number_at(*machine, "usable_cores", max_threads, 0) == timing.threads;
    }
    return timing;
}

/// The text as one JSON list. Only between two records can a line end between } and {.
std::string as_one_list(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::string list = "[";
    char last = 0;
    bool is_line_start = false;
    for (const char c : text) {
        if (c == '{' && last == '}' && is_line_start) list += ',';
        list += c;
        const bool is_space = c == ' ' || c == '\t' || c == '\r';
        if (c != '\n' && !is_space) last = c;
        if (!is_space) is_line_start = c == '\n';
    }
    return list + "]";
}

/// Records may stand one to a line, or be spread over lines or gathered in a list, as jq does.
std::vector<Timing> timings_in(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw NotATiming{"is in UTF-16, not UTF-8"};
    }
    const auto limit_depth = [](int depth, Saved::parse_event_t, const Saved&) {
        if (depth > 16) throw NotATiming{"is nested too deeply"};
        return true;
    };
    const std::string list = as_one_list(text);
    const Saved all = Saved::parse(std::string_view(list), limit_depth, false);
    if (all.is_discarded()) throw NotATiming{"is not JSON, or is cut short"};
    std::vector<Timing> timings;
    for (const Saved& record : all.size() == 1 && all[0].is_array() ? all[0] : all) {
        timings.push_back(timing_in(record));
    }
    if (timings.empty()) throw NotATiming{"is empty"};
    return timings;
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
    if (!input) refuse("{}: cannot be read", name_);
    std::string text;
    for (char c = 0; input.get(c); text += c) {
        if (std::ssize(text) < bench::most_baseline_bytes) continue;
        refuse("{}: is over 16 MiB, so it is no saved benchmark", name_);
    }
    if (input.bad()) refuse("{}: cannot be read", name_);
    try {
        timings_ = bench::timings_in(text);
    } catch (const bench::NotATiming& fault) {
        refuse("{}: this is no benchmark saved as JSON: it {}", name_, fault.cause);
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
