// Which plan a new shard takes.

#include <fmt/format.h>

#include <future>

#include "ledger/ledgers.hpp"
#include "nqueens/merge.hpp"
#include "support/reference.hpp"

namespace nqueens::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The default plan of its board is split-1.
class NewShard : public testing::Test {
  protected:
    std::string plan_of(const std::string& name, Shard shard, CountOptions options = {},
                        const Board& board = Board(12)) {
        warnings.clear();
        options.ledger = folder.path() / name;
        options.shard = shard;
        options.on_warning = [this](const std::string& text) { warnings.push_back(text); };
        return count(board, options).plan;
    }

    ScratchDir folder;
    std::vector<std::string> warnings;
};

TEST_F(NewShard, TakesThePlanOfAWholeCountEvenIfAllStartAtOnce) {
    std::vector<std::future<CountResult>> shards(4);
    for (std::uint64_t i = 0; i < shards.size(); ++i) {
        shards[i] = std::async(std::launch::async, [this, i] {
            return count(Board(18), {.threads = 1,
                                     .ledger = folder.path() / fmt::format("{}.ledger", i),
                                     .shard = Shard{i, 4}});
        });
    }
    for (auto& shard : shards) EXPECT_EQ(shard.get().plan, "split-2");
    EXPECT_EQ(merge({folder.path()})->count.total, published_total(18));
}

TEST_F(NewShard, TakesThePlanOfAWholeCountOfASmallBoardWithAQueen) {
    Board board(12);
    board.place({0, 3});
    EXPECT_EQ(plan_of("a.ledger", {0, 2}, {}, board), count(board).plan);
}

TEST_F(NewShard, FollowsEveryStoredLedgerOfItsBoard) {
    for (const std::filesystem::path& fixture :
         std::filesystem::directory_iterator(source_dir() / "tests/fixtures/ledgers")) {
        if (!fixture.string().ends_with("-unfinished.ledger")) continue;
        const ledger::Header old =
            *ledger::read_header(folder.write("old.ledger", read_file(fixture)));
        std::filesystem::remove(folder.path() / "new.ledger");
        EXPECT_EQ(plan_of("new.ledger", {1, 1000}, {}, old.board), old.plan) << fixture;
        EXPECT_THAT(warnings, IsEmpty());
        EXPECT_EQ(merge({folder.path()})->ledgers, 2U);
    }
}

TEST_F(NewShard, FollowsLedgersThatAreNamedAsItsOwn) {
    plan_of("part.0", {0, 12}, {.plan = "split-2"});
    EXPECT_EQ(plan_of("part.11", {11, 12}, {.method = Method::split}), "split-2");
}

TEST_F(NewShard, TakesWhatIsNamedAndWarnsThatItWillNotMerge) {
    plan_of("a.ledger", {0, 4}, {.plan = "split-2"});
    EXPECT_EQ(plan_of("b.ledger", {1, 4}, {.plan = "split-2"}), "split-2");
    EXPECT_THAT(warnings, IsEmpty());
    for (const CountOptions& other :
         {CountOptions{.plan = "split-1"}, {.method = Method::backtrack}}) {
        EXPECT_NE(plan_of("c.ledger", {2, 4}, other), "split-2");
        EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr(".ledger follows split-2"),
                                                HasSubstr("will not merge"))));
        std::filesystem::remove(folder.path() / "c.ledger");
    }
}

TEST_F(NewShard, PassesOverOtherFilesAndTellsOfADamagedLedger) {
    plan_of("other.ledger", {0, 4}, {.plan = "backtrack-1"}, Board(9));
    folder.write("empty.ledger", "");
    folder.write("notes.ledger", "my thesis");
    folder.write("folder.ledger/file", "");
    EXPECT_EQ(plan_of("a.ledger", {1, 4}), "split-1");
    EXPECT_THAT(warnings, IsEmpty());
    folder.write("cut.ledger", read_file(folder.path() / "a.ledger").substr(0, 60));
    EXPECT_EQ(plan_of("b.ledger", {2, 4}), "split-1");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("cut.ledger:1: the header is damaged")));
}

TEST_F(NewShard, AmongSeveralPlansGoesByTheNumberOfShardsOrAsks) {
    plan_of("whole.ledger", {0, 1}, {.plan = "split-1"});
    plan_of("a.ledger", {0, 4}, {.plan = "split-2"});
    EXPECT_EQ(plan_of("b.ledger", {1, 4}), "split-2");
    EXPECT_THAT(
        [&] {
            plan_of("c.ledger", {1, 3});
        },
        fails_with(ErrorCode::bad_input, "name the plan"));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "c.ledger"));
    plan_of("d.ledger", {0, 4}, {.plan = "backtrack-1"});
    EXPECT_EQ(plan_of("e.ledger", {2, 4}, {.method = Method::split}), "split-2");
}

TEST_F(NewShard, RefusesToJoinAPlanThatItDoesNotKnow) {
    folder.write("a.ledger", ledger::Header{Board(12), "split-9", 5, {0, 4}}.line() + '\n');
    EXPECT_THAT([&] { plan_of("b.ledger", {1, 4}); }, fails_with(ErrorCode::bad_input, "newer"));
}

}  // namespace
}  // namespace nqueens::test
