#include "nqueens/cluster.hpp"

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
    const CountOptions options{
        .method = Method::backtrack, .threads = 1, .ledger = folder.path() / "a.ledger"};
    // The coordinator's own thread might be quick enough to leave nothing to lose.
    bool is_lost = false;
    const CountResult first = count(Board(14), options, [&](Coordinator& coordinator) {
        is_lost = coordinator.next_unit().has_value();
    });
    EXPECT_EQ(first.total.has_value(), !is_lost);
    EXPECT_EQ(first.ledger->units - first.ledger->units_done, is_lost ? 1U : 0U);
    EXPECT_EQ(count(Board(14), options).total, 365596U);
}

TEST(Cluster, AFailingTransportStopsTheCount) {
    const Transport broken = [](Coordinator&) { throw Error(ErrorCode::system, "cable cut"); };
    EXPECT_THAT([&] { return count(Board(24), {.method = Method::backtrack}, broken); },
                fails_with(ErrorCode::system, "cable cut"));
}

}  // namespace
}  // namespace nqueens::test
