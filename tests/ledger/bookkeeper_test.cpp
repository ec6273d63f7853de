// The state that threads and workers share. These tests use no oneTBB, so that ThreadSanitizer can
// judge them.

#include "count/bookkeeper.hpp"

#include <atomic>
#include <thread>

#include "count/job.hpp"
#include "ledger/ledgers.hpp"

namespace nqueens::test {
namespace {

/// Unit i is worth i * 2^60, in three parts, and the order runs backwards.
class LadderPlan : public Executor {
  public:
    static constexpr Unit size = 2000;
    static constexpr Total total = Total{size * (size - 1) / 2} << 60;

    [[nodiscard]] Unit units() const override { return size; }
    [[nodiscard]] double weight(Unit /*unit*/) const override { return 1; }
    [[nodiscard]] std::uint64_t parts(Unit /*unit*/) const override { return 3; }
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& /*stop*/) const override {
        return Total{unit} << (part == 0 ? 59 : 58);
    }
    [[nodiscard]] std::optional<Unit> next_unit(std::optional<Unit> previous) const override {
        return previous == 0U ? std::nullopt : std::optional(previous.value_or(size) - 1);
    }
};

class Bookkeeper : public testing::Test {
  protected:
    Bookkeeper() { file.create(header.line() + '\n'); }

    [[nodiscard]] std::string result_of(Unit unit) const {
        return ledger::record_line(header.fingerprint(), {unit, unit_value(plan, unit)});
    }

    /// Two threads compute here, and two play workers.
    void drive(const CountOptions& options, const std::function<void()>& after_task) {
        nqueens::Bookkeeper keeper(plan, header, tally, options);
        keeper.record_in(file, backup);
        Dispatcher dispatcher(plan, keeper.stream(), keeper.stop_token());
        const auto compute = [&] {
            for (; const auto task = dispatcher.take(); after_task()) dispatcher.run(*task);
        };
        const auto play_worker = [&] {
            for (; const auto unit = keeper.next_unit(); after_task())
                keeper.record(result_of(*unit));
        };
        {
            const std::array threads{std::jthread(compute), std::jthread(play_worker),
                                     std::jthread(compute), std::jthread(play_worker)};
        }
        keeper.stream().on_weight(0);  // The workers may have done it all, and they do not report.
        keeper.finish();
    }

    [[nodiscard]] ledger::Tally on_disk() const {
        ledger::Tally read(plan.units());
        EXPECT_EQ(ledger::load({&path, 1}, header, read, {}).duplicates, 0U);
        return read;
    }

    static std::optional<Total> total_of(const ledger::Tally& sums) {
        return sums.conclusion().first;
    }

    LadderPlan plan;
    ledger::Header header{Board(4), "ladder", plan.units()};
    ledger::Tally tally{plan.units()};
    ScratchDir folder;
    std::filesystem::path path = folder.path() / "a.ledger";
    ledger::File file{path};
    ledger::Backup backup{header, Shard()};
};

TEST_F(Bookkeeper, RecordsEachUnitOnceFromManyThreadsAcrossAStop) {
    std::stop_source stop;
    std::atomic<int> tasks = 0;
    drive({.stop = stop.get_token()}, [&] {
        if (++tasks >= 700) stop.request_stop();
    });
    const Unit done = tally.done_in(Shard());
    EXPECT_GT(done, 200U);
    EXPECT_EQ(on_disk().done_in(Shard()), done);
    EXPECT_EQ(total_of(tally), std::nullopt);

    std::vector<double> fractions;
    drive({.on_progress = [&](const Progress& now) { fractions.push_back(now.fraction); }}, [] {});
    EXPECT_GT(fractions.at(0), static_cast<double>(done) / LadderPlan::size);
    EXPECT_EQ(total_of(tally), LadderPlan::total);
    EXPECT_EQ(total_of(on_disk()), LadderPlan::total);
}

TEST_F(Bookkeeper, SavesARecordWithoutWaitingForTheNext) {
    nqueens::Bookkeeper keeper(plan, header, tally, {});
    keeper.record_in(file, backup);
    const Unit unit = *keeper.next_unit();
    keeper.record(result_of(unit));
    EXPECT_TRUE(eventually([&] { return on_disk().has(unit); }));
}

TEST_F(Bookkeeper, AUnitThatIsHandedOutAndLostLeavesNoTotalAndIsRedone) {
    nqueens::Bookkeeper keeper(plan, header, tally, {});
    keeper.record_in(file, backup);
    const Unit lost = *keeper.next_unit();
    while (const std::optional<Unit> unit = keeper.next_unit()) keeper.record(result_of(*unit));
    keeper.finish();
    EXPECT_EQ(total_of(tally), std::nullopt);
    EXPECT_EQ(on_disk().done_in(Shard()), LadderPlan::size - 1);
    EXPECT_FALSE(on_disk().has(lost));
    drive({}, [] {});
    EXPECT_EQ(total_of(on_disk()), LadderPlan::total);
}

TEST_F(Bookkeeper, PutsADeletedFileBackAndSaysSoWhileThreadsRecord) {
    std::atomic<int> tasks = 0;
    std::vector<std::string> warnings;
    drive({.on_warning = [&](const std::string& text) { warnings.push_back(text); }}, [&] {
        if (++tasks != 700) return;
        std::filesystem::remove(path);
        EXPECT_TRUE(eventually([&] { return std::filesystem::exists(path); }));
    });
    EXPECT_EQ(total_of(on_disk()), LadderPlan::total);
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("all the work is back")));
}

TEST_F(Bookkeeper, AGarbledOrRepeatedResultFailsTheCountAndKeepsTheRest) {
    for (const bool is_garbled : {true, false}) {
        nqueens::Bookkeeper keeper(plan, header, tally, {});
        keeper.record_in(file, backup);
        const Unit unit = *keeper.next_unit();
        keeper.record(result_of(unit));
        keeper.record(is_garbled ? result_of(*keeper.next_unit()) + "0" : result_of(unit));
        EXPECT_TRUE(keeper.stop_token().stop_requested());
        EXPECT_EQ(keeper.next_unit(), std::nullopt);
        EXPECT_THAT([&] { keeper.finish(); },
                    fails_with(ErrorCode::mismatch, is_garbled ? "garbled" : "nobody"));
    }
    EXPECT_EQ(on_disk().done_in(Shard()), 2U);
}

TEST(KernelProof, RefusesAKernelThatIsWrongInOneUnit) {
    struct Faulty : LadderPlan {
        [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                                  const std::stop_token& stop) const override {
            return LadderPlan::value(unit, part, stop) + (unit == size - 1 ? 1 : 0);
        }
    };
    EXPECT_TRUE(agree(LadderPlan(), LadderPlan()));
    EXPECT_FALSE(agree(Faulty(), LadderPlan()));

    const Plan failing{"ladder", Method::split, nullptr, [](Kernel) { return false; }};
    const Job job{Method::split, Kernel{"faulty", 1}, 1, &failing};
    EXPECT_THAT([&] { prove_kernel(job); }, fails_with(ErrorCode::mismatch, "the faulty kernel"));
}

}  // namespace
}  // namespace nqueens::test
