#include "nqueens/cluster.hpp"

#include <latch>

#include "ledger/ledgers.hpp"
#include "ledger/load.hpp"
#include "nqueens/merge.hpp"

namespace nqueens::test {
namespace {

TEST(Cluster, AWorkerComputesWhatItIsHandedAndNothingElse) {
    const ScratchDir folder;
    const std::filesystem::path path = folder.path() / "a.ledger";
    Board board(9);
    board.block({0, 4});
    const CountResult alone = count(board, {.method = Method::backtrack, .ledger = path});
    const std::string job = ledger::read_header(path)->line();

    std::string text = job + '\n';
    Unit next = 0;
    Unit end = alone.ledger->units;
    const WorkerOptions options{
        .threads = 2,
        .next_unit = [&] { return next < end ? std::optional(next++) : std::nullopt; },
        .on_result = [&](const std::string& line) { text += line + '\n'; }};
    EXPECT_EQ(work(job, options), 2);
    overwrite(path, text);
    EXPECT_EQ(merge({path})->count.signature, alone.signature);

    ++end;
    EXPECT_THAT([&] { work(job, options); }, fails_with(ErrorCode::bad_input, "has no unit"));
}

TEST(Cluster, ALostUnitLeavesNoTotalAndIsRedoneOnResuming) {
    const ScratchDir folder;
    CountOptions options{
        .method = Method::backtrack, .threads = 1, .ledger = folder.path() / "a.ledger"};
    // The coordinator's own thread is held at its first report, so a unit is left to lose.
    std::latch reported(1);
    std::latch lost(1);
    options.on_progress = [&](const Progress&) {
        if (!reported.try_wait()) reported.count_down();
        lost.wait();
    };
    const CountResult first = count(Board(10), options, [&](Coordinator& coordinator) {
        reported.wait();
        EXPECT_TRUE(coordinator.next_unit());
        lost.count_down();
    });
    EXPECT_EQ(first.total, std::nullopt);
    EXPECT_EQ(first.ledger->units_done + 1, first.ledger->units);
    EXPECT_EQ(count(Board(10), options).total, 724U);
}

TEST(Cluster, AFailingTransportStopsTheCount) {
    const Transport broken = [](Coordinator&) { throw Error(ErrorCode::system, "cable cut"); };
    EXPECT_THAT([&] { return count(Board(24), {.method = Method::backtrack}, broken); },
                fails_with(ErrorCode::system, "cable cut"));
}

}  // namespace
}  // namespace nqueens::test
