#include "verify/selftest.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "nqueens/machine.hpp"
#include "nqueens/merge.hpp"
#include "plan/plan.hpp"

namespace nqueens {
namespace {

/// OEIS A000170, and A002562 for N = 12. These only ever stand on the expected side of a check.
constexpr std::array<std::uint64_t, 17> published{
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512};
constexpr std::uint64_t published_unique_12 = 1787;

constexpr std::array methods{Method::backtrack, Method::split};

void expect(std::optional<Total> found, std::optional<Total> expected, const std::string& what) {
    if (found && found == expected) return;
    const auto text = [](std::optional<Total> total) {
        return total ? to_string(*total) : "nothing";
    };
    throw Error(ErrorCode::mismatch,
                fmt::format("{} gave {}, not {}", what, text(found), text(expected)));
}

class TemporaryFolder {
  public:
    TemporaryFolder() {
        std::error_code unknown;
        std::string pattern = std::filesystem::temp_directory_path(unknown) / "nqueens-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr) {
            throw Error(ErrorCode::system,
                        "cannot make a temporary folder; set TMPDIR to a writable one");
        }
        path = pattern;
    }
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    std::filesystem::path path;
};

void check_kernel(const Counter& counter, Method method, const std::string& kernel) {
    const CountOptions options{.method = method, .kernel = kernel};
    const int largest = kernel == "scalar" ? 14 : 16;
    for (int n = 0; n <= largest; ++n) {
        expect(counter(Board(n), options).total, published[n], fmt::format("N = {}", n));
    }
    expect(counter(Board(13), options).signature,
           counter(Board(13), {.method = method, .kernel = "scalar"}).signature,
           "the signature of N = 13");
    expect(counter(wide_board(), options).total,
           counter(wide_board(), {.method = Method::sparse}).total,
           "a board of 32 rows with given queens");
}

void check_threads(const Counter& counter, Method method) {
    for (const int threads : {1, 2, 3, 8, usable_cores()}) {
        expect(counter(Board(14), {.method = method, .threads = threads}).total, published[14],
               fmt::format("N = 14 on {} threads", threads));
    }
    const auto classes = counter(Board(12), {.method = method, .unique = true}).classes;
    expect(classes.value_or(Classes{}).unique(), published_unique_12, "the unique count of N = 12");
}

void check_ledger(const Counter& counter, Method method) {
    const TemporaryFolder folder;
    const Board board(12);
    std::vector<std::filesystem::path> ledgers;
    for (const std::uint64_t index : {0, 1}) {
        ledgers.push_back(folder.path / fmt::format("{}.ledger", index));
        const CountOptions options{
            .method = method, .ledger = ledgers.back(), .shard = Shard{index, 2}};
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
        try {
            check();
        } catch (const Error& error) {
            if (error.code() == ErrorCode::system) throw;
            result.failure = error.what();
            all_passed = false;
        }
        if (on_check) on_check(result);
    };
    for (const Method method : methods) {
        for (const std::string& kernel : available_kernels()) {
            run(method, "kernel " + kernel, [&] { check_kernel(counter, method, kernel); });
        }
        run(method, "threads and unique counts", [&] { check_threads(counter, method); });
        run(method, "ledger round trip", [&] { check_ledger(counter, method); });
    }
    return all_passed;
}

bool selftest(const std::function<void(const SelfCheck&)>& on_check) {
    return selftest_of(count, on_check);
}

}  // namespace nqueens
