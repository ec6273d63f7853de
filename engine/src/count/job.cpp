#include "count/job.hpp"

#include <fmt/ranges.h>

#include "base/refuse.hpp"
#include "count/choose_method.hpp"
#include "count/plans.hpp"
#include "machine/limits.hpp"
#include "methods/turns/turn_executor.hpp"
#include "nqueens/machine.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

const Plan& choose_symmetric_plan(const Board& board, const CountOptions& options) {
    if (options.verify || options.method != Method::automatic || !options.plan.empty()) {
        refuse("symmetric solutions have a search of their own, so their count cannot {}",
               options.verify ? "be verified by another" : "take a method or a plan");
    }
    if (board.size() > max_search_size) {
        refuse("cannot count the symmetric solutions of {} rows; use 0 to {}", board.size(),
               max_search_size);
    }
    return plan_for_turn(options.symmetric);
}

const Plan& choose_plan(const Board& board, const CountOptions& options) {
    if (options.symmetric != Symmetry::identity) return choose_symmetric_plan(board, options);
    const Plan* const named = find_plan(options.plan);
    if (named == nullptr && !options.plan.empty()) {
        refuse("there is no plan '{}'; use one of {}", options.plan,
               fmt::join(available_plans(), ", "));
    }
    Method method = named != nullptr ? named->method : options.method;
    if (options.method != Method::automatic && options.method != method) {
        refuse("{} is a plan of the {} method, not of {}; name only one of the two", options.plan,
               to_string(method), to_string(options.method));
    }
    const bool may_be_sparse = method == Method::automatic || method == Method::sparse;
    const int most = may_be_sparse && !board.is_empty() ? max_search_size : max_count_size;
    if (board.size() > most) {
        refuse("the {} method cannot count a board of {} rows; use 0 to {}", to_string(method),
               board.size(), most);
    }
    if (named != nullptr) return *named;
    const OpenSquares open = open_squares(board);
    if (method == Method::automatic) {
        const bool must_be_frozen = !options.ledger.empty() && board.size() <= max_count_size;
        method = choose_method(open);
        if (must_be_frozen && method == Method::sparse) method = choose_without_sparse(open);
    }
    return fastest_plan(method, open);
}

const Plan& on_device(const Plan& plan, const Board& board, const std::string& device) {
    if (device == "cpu") return plan;
    if (device != "gpu" && !parse_total(device))
        refuse("there is no device '{}'; use cpu, gpu or a device's number", device);
    const Plan* const found = find_plan(plan.name, "opencl");
    // Smaller boards are over before a device has started, and larger ones do not fit its probes.
    const bool suits = board.is_empty() && board.size() >= 18 && board.size() <= 30;
    if (suits && found != nullptr) return *found;
    refuse(
        "a device counts only {}; use the CPU",
        suits ? fmt::format("by split-2, not by {}", plan.name) : "empty boards of 18 to 30 rows");
}

}  // namespace

Job make_job(const Board& board, const CountOptions& options) {
    const Kernel kernel = find_kernel(options.kernel);
    std::vector<std::string> warnings;
    const int threads = resolve_threads(options.threads,
                                        [&](const std::string& text) { warnings.push_back(text); });
    const Plan& plan = on_device(choose_plan(board, options), board, options.device);
    if (!options.ledger.empty() && !plan.is_frozen) {
        refuse(Reason::cannot_record,
               "the {} method keeps no ledger; count without one, or by another method if the "
               "board has at most {} rows",
               to_string(plan.method), max_count_size);
    }
    const std::uint64_t limit =
        options.max_memory_bytes ? *options.max_memory_bytes : default_memory_bytes();
    Job job{plan.method, kernel, threads, &plan, {}, 0, std::move(warnings), options.device};
    try {
        with_ample_stack([&] {
            Setup setup = plan.set_up(open_squares(board), kernel, {threads, limit, options.device},
                                      options.stop);
            job.kernel = setup.kernel;
            job.device = setup.device;
            job.threads = setup.resources.threads;
            job.executor = std::move(setup.executor);
            job.memory_bytes = setup.resources.memory_bytes;
        });
    } catch (const Stopped&) {
        throw StoppedPlanning{{}, blank_result(job)};
    }
    const std::uint64_t bytes = job.memory_bytes;
    if (bytes <= limit) return job;
    if (!options.max_memory_bytes) {
        throw Error(ErrorCode::system,
                    fmt::format("the {} method needs {} MiB for this board, and may use half of "
                                "the memory, but {}; raise that limit, or allow the count more",
                                to_string(plan.method), (bytes >> 20) + 1, describe_memory_limit()),
                    Reason::memory_limit);
    }
    refuse(Reason::memory_limit,
           "the {0} method needs {1} MiB for this board, and the memory limit is {2}; raise it to "
           "{1}M or more",
           to_string(plan.method), (bytes >> 20) + 1,
           limit >> 20 > 0 ? fmt::format("{} MiB", limit >> 20) : fmt::format("{} bytes", limit));
}

Job job_of(const ledger::Header& header, const std::string& source, CountOptions options) {
    const Plan* const plan = find_plan(header.plan);
    if (plan == nullptr || !plan->is_frozen) {
        refuse("{} follows the plan '{}', which this release does not know; use a newer nqueens",
               source, header.plan);
    }
    const bool is_other_method =
        options.method != Method::automatic && options.method != plan->method;
    if (is_other_method || (!options.plan.empty() && options.plan != header.plan)) {
        refuse(Reason::other_plan,
               "{} was counted by {}, not {}; name another file, or leave the choice to the ledger",
               source, header.plan, is_other_method ? to_string(options.method) : options.plan);
    }
    options.plan = header.plan;
    Job job = make_job(header.board, options);
    if (job.executor->units() == header.units) return job;
    refuse("{} has {} units of {} where this release has {}; use the build that wrote it", source,
           header.units, header.plan, job.executor->units());
}

CountStart start_of(const Job& job) {
    return {std::string(job.plan->name), std::string(job.kernel.name), job.threads,
            job.memory_bytes, job.device};
}

CountResult blank_result(const Job& job) {
    CountResult result;
    result.method = job.method;
    result.plan = job.plan->name;
    result.kernel = job.kernel.name;
    result.device = job.device;
    result.threads = 1;
    return result;
}

void prove_kernel(const Job& job) {
    bool is_sound = job.kernel.is_scalar();
    if (!is_sound) with_ample_stack([&] { is_sound = job.plan->proves(job.kernel); });
    if (is_sound) return;
    throw Error(ErrorCode::mismatch,
                fmt::format("the {} kernel disagrees with the scalar one on a small board, so "
                            "it is not trusted here; run the self-test, or use the scalar kernel",
                            job.kernel.name),
                Reason::faulty_kernel);
}

}  // namespace nqueens
