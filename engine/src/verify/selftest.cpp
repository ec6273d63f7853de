#include "verify/selftest.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "base/descriptors.hpp"
#include "base/refuse.hpp"
#include "count/plans.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/merge.hpp"

namespace nqueens {
namespace {

/// OEIS A000170, and A002562 for N = 12. These only ever stand on the expected side of a check.
constexpr std::array<std::uint64_t, 17> published{
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512};
constexpr std::uint64_t published_unique_12 = 1787;

void expect(std::optional<Total> found, std::optional<Total> expected, const std::string& what) {
    if (found && found == expected) return;
    const auto text = [](std::optional<Total> total) {
        return total ? to_string(*total) : "nothing";
    };
    throw_error(ErrorCode::mismatch, "{} gave {}, not {}", what, text(found), text(expected));
}

void check_kernel(const Counter& counter, const std::string& plan, const std::string& kernel) {
    const CountOptions options{.kernel = kernel, .plan = plan};
    const int largest = kernel == "scalar" ? 14 : 16;
    for (int n = 0; n <= largest; ++n) {
        expect(counter(Board(n), options).total, published[n], fmt::format("N = {}", n));
    }
    expect(counter(Board(13), options).signature,
           counter(Board(13), {.kernel = "scalar", .plan = plan}).signature,
           "the signature of N = 13");
    expect(counter(wide_board(), options).total,
           counter(wide_board(), {.method = Method::sparse}).total,
           "a board of 32 rows with given queens");
}

void check_threads(const Counter& counter, const std::string& plan) {
    for (const int threads : {1, 2, 3, 8, usable_cores()}) {
        expect(counter(Board(14), {.threads = threads, .plan = plan}).total, published[14],
               fmt::format("N = 14 on {} threads", threads));
    }
    const auto classes = counter(Board(12), {.unique = true, .plan = plan}).classes;
    expect(classes.value_or(Classes{}).unique(), published_unique_12, "the unique count of N = 12");
}

void check_ledger(const Counter& counter, const std::string& plan) {
    reserve_standard_descriptors();
    std::error_code ignored;
    std::string folder = std::filesystem::temp_directory_path(ignored) / "nqueens-XXXXXX";
    const auto remove = [&](const char* path) { std::filesystem::remove_all(path, ignored); };
    const std::unique_ptr<char, decltype(remove)> made(mkdtemp(folder.data()), remove);
    if (!made) {
        throw_error(ErrorCode::system,
                    "cannot make a temporary folder; set TMPDIR to a writable one");
    }
    const Board board(12);
    std::vector<std::filesystem::path> ledgers;
    for (const std::uint64_t index : {0, 1}) {
        ledgers.emplace_back(fmt::format("{}/{}.ledger", folder, index));
        const CountOptions options{
            .ledger = ledgers.back(), .shard = Shard{index, 2}, .plan = plan};
        const LedgerStatus first = counter(board, options).ledger.value_or(LedgerStatus{});
        const LedgerStatus again = counter(board, options).ledger.value_or(LedgerStatus{});
        expect(again.units_resumed, first.units, "the units resumed from a finished shard");
    }
    expect(merge(ledgers).value().count.total, published[12], "the merged shards of N = 12");
}

}  // namespace

bool selftest_of(const Counter& counter, const std::function<void(const SelfCheck&)>& on_check) {
    bool all_passed = true;
    const auto run = [&](Method method, const std::string& subject, const auto& check) {
        SelfCheck result{fmt::format("{}, {}", to_string(method), subject), ""};
        for (const Plan* plan : all_plans()) {
            try {
                if (plan->method == method) check(std::string(plan->name));
            } catch (const Error& error) {
                if (error.code() == ErrorCode::system) throw;
                result.failure = fmt::format("{}: {}", plan->name, error.what());
                all_passed = false;
            }
        }
        if (on_check) on_check(result);
    };
    // A check is named after a method, and tries each of its plans.
    for (const Method method : {Method::backtrack, Method::split}) {
        for (const std::string& kernel : available_kernels()) {
            run(method, "kernel " + kernel,
                [&](const auto& plan) { check_kernel(counter, plan, kernel); });
        }
        run(method, "threads and unique counts",
            [&](const auto& plan) { check_threads(counter, plan); });
        run(method, "ledger round trip", [&](const auto& plan) { check_ledger(counter, plan); });
    }
    return all_passed;
}

bool selftest(const std::function<void(const SelfCheck&)>& on_check, const std::string& device) {
    if (device == "cpu")
        return selftest_of([](const auto&... given) { return count(given...); }, on_check);
    SelfCheck check{"split, device " + device, ""};
    try {
        expect(count(Board(18), {.device = device}).signature, count(Board(18)).signature,
               "the signature of N = 18");
    } catch (const Error& error) {
        if (error.code() != ErrorCode::mismatch) throw;
        check.failure = error.what();
    }
    if (on_check) on_check(check);
    return check.failure.empty();
}

}  // namespace nqueens
