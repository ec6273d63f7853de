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

TEST(Cluster, WhatAWorkerSendsIsRecordedBesideTheCoordinatorsOwnUnits) {
    const ScratchDir folder;
    std::stop_source stop;
    const CountOptions options{.method = Method::backtrack,
                               .threads = 1,
                               .stop = stop.get_token(),
                               .ledger = folder.path() / "a.ledger"};
    // The coordinator's own thread would need years to leave no unit to hand out.
    std::string sent;
    const CountResult result = count(Board(26), options, [&](Coordinator& coordinator) {
        const std::string fingerprint =
            ledger::parse_header(coordinator.job(), "job").fingerprint();
        sent = ledger::record_line(fingerprint, {coordinator.next_unit().value(), 12345});
        coordinator.record(sent);
        stop.request_stop();
    });
    EXPECT_EQ(result.total, std::nullopt);
    EXPECT_THAT(read_file(options.ledger), testing::HasSubstr(sent));
}

TEST(Cluster, AFailingTransportStopsTheCount) {
    const Transport broken = [](Coordinator&) { throw Error(ErrorCode::system, "cable cut"); };
    EXPECT_THAT([&] { return count(Board(24), {.method = Method::backtrack}, broken); },
                fails_with(ErrorCode::system, "cable cut"));
}

}  // namespace
}  // namespace nqueens::test
