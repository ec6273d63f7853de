// Shards and their merge, through the library.

#include "nqueens/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "ledger/ledgers.hpp"
#include "nqueens/machine.hpp"
#include "support/reference.hpp"

namespace nqueens::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

/// The units that a ledger's whole lines name, read without the engine. None may be there twice.
std::set<Unit> units_in(const std::string& text) {
    const std::string label = R"({"unit":)";
    std::set<Unit> units;
    for (const std::string& line : ended_lines(text)) {
        if (!line.starts_with(label) || line.find('}') == std::string::npos) continue;
        EXPECT_TRUE(units.insert(std::stoull(line.substr(label.size()))).second) << line;
    }
    return units;
}

class Merge : public testing::Test {
  protected:
    fs::path run(Shard shard) {
        fs::path path = folder.path() / fmt::format("{}-of-{}.ledger", shard.index, shard.count);
        const CountResult result =
            count(Board(10), {.method = Method::backtrack, .ledger = path, .shard = shard});
        EXPECT_TRUE(result.ledger->is_finished());
        EXPECT_FALSE(result.total);
        return path;
    }

    static void keep_lines(const fs::path& path, std::size_t count) {
        std::string text;
        const std::vector<std::string> lines = ended_lines(read_file(path));
        for (std::size_t i = 0; i < count; ++i) text += lines[i];
        overwrite(path, text);
    }

    [[nodiscard]] MergeResult merged(const MergeOptions& options = {}) const {
        return *merge({folder.path()}, options);
    }

    ScratchDir folder;
};

TEST_F(Merge, AShardIsExactlyItsTwoHalves) {
    std::set<Unit> halves = units_in(read_file(run({3, 8})));
    std::set<Unit> other = units_in(read_file(run({7, 8})));
    ASSERT_FALSE(halves.empty() || other.empty());
    halves.merge(other);
    EXPECT_TRUE(other.empty());
    EXPECT_EQ(halves, units_in(read_file(run({3, 4}))));
}

TEST_F(Merge, NamesTheShardsToRunAgain) {
    run({0, 4});
    keep_lines(run({1, 4}), 3);
    const fs::path slow = run({3, 4});
    keep_lines(slow, 5);
    EXPECT_THAT(merged().missing_shards, ElementsAre(Shard{1, 4}, Shard{2, 4}, Shard{3, 4}));

    run({2, 4});
    run({3, 8});
    EXPECT_THAT(merged().missing_shards, ElementsAre(Shard{1, 4}, Shard{7, 8}));

    run({1, 4});
    const fs::path piece = folder.write("7-of-8.ledger", read_file(slow));
    EXPECT_EQ(count(Board(10), {.ledger = piece, .shard = Shard{7, 8}}).ledger->units_resumed,
              std::ranges::count_if(units_in(read_file(slow)), [](Unit u) { return u % 8 == 7; }));
    EXPECT_EQ(merged().count.total, 724U);
    EXPECT_THAT(merged().missing_shards, ElementsAre());
    EXPECT_EQ(merged({.unique = true}).count.classes->unique(), 92U);
}

/// Shard 1/4 is stopped after two units and cut up, while 3/4 was never started.
class MergeOfCopies : public Merge {
  protected:
    MergeOfCopies() {
        run({0, 4});
        run({2, 4});
        keep_lines(slow, 3);
    }

    /// Runs `piece` in a copy of `from`, and keeps `records` more than the copy had.
    fs::path go_on(const fs::path& from, const std::string& name, Shard piece,
                   std::size_t records) {
        fs::path copy = folder.write(name + ".ledger", read_file(from));
        const std::size_t before = ended_lines(read_file(copy)).size();
        EXPECT_TRUE(
            count(Board(10), {.threads = 1, .ledger = copy, .shard = piece}).ledger->is_finished());
        keep_lines(copy, std::min(before + records, ended_lines(read_file(copy)).size()));
        return copy;
    }

    [[nodiscard]] std::string missing() const {
        std::string text;
        for (const Shard shard : merged().missing_shards) text += to_string(shard) + " ";
        return text;
    }

    static constexpr std::size_t all = 1000;
    const fs::path slow = run({1, 4});
};

TEST_F(MergeOfCopies, NamesExactlyTheMissingPieces) {
    go_on(slow, "1-of-16", {1, 16}, all);
    EXPECT_EQ(missing(), "3/4 5/16 9/16 13/16 ");
    go_on(slow, "9-of-16", {9, 16}, all);
    const fs::path slow_again = go_on(slow, "5-of-16", {5, 16}, 1);
    EXPECT_EQ(missing(), "3/4 5/16 13/16 ");
    go_on(slow_again, "q-21-of-48", {21, 48}, all);
    fs::remove(slow);
    EXPECT_EQ(missing(), "3/4 13/16 5/48 37/48 ");
}

TEST_F(MergeOfCopies, NamesPiecesThatHaveNotRecordedAnythingYet) {
    go_on(slow, "5-of-8", {5, 8}, 0);
    EXPECT_EQ(missing(), "3/4 1/8 5/8 ");
}

TEST_F(MergeOfCopies, NamesTheWholeShardIfNoNameGivesAPiece) {
    go_on(slow, "anna", {9, 12}, all);
    go_on(slow, "2-of-12", {5, 12}, 4);
    EXPECT_EQ(missing(), "1/4 3/4 ");
}

TEST_F(Merge, AuditsWithTheKernelThatItIsGiven) {
    run({0, 1});
    EXPECT_EQ(merged({.audit = 5, .kernel = "scalar"}).count.kernel, "scalar");
}

TEST_F(Merge, TellsTheShareDoneAndTheTimeToExpect) {
    const fs::path path = run({0, 4});
    const ledger::Header header = *ledger::read_header(path);
    std::string text = header.line() + '\n';
    for (Unit unit = 0; unit < header.units; unit += 4) {
        text += ledger::record_line(header.fingerprint(), {unit, 0, 2.5}) + '\n';
    }
    overwrite(path, text);
    const MergeResult result = merged();
    EXPECT_FALSE(result.count.total);
    EXPECT_NEAR(result.fraction, 0.25, 0.05);
    EXPECT_DOUBLE_EQ(result.cpu_seconds, 2.5 * static_cast<double>(result.units_done));
    EXPECT_NEAR(*result.expected_cpu_seconds / result.cpu_seconds, 4, 0.8);
}

TEST_F(Merge, CountsEqualDuplicatesOnceAndRefusesUnequalOnes) {
    const fs::path whole = run({0, 1});
    const fs::path half = run({1, 2});
    folder.write("not-started.ledger", "");
    folder.write("notes.txt", "not a ledger");
    const MergeResult result = *merge({folder.path(), whole});
    EXPECT_EQ(result.count.total, 724U);
    EXPECT_EQ(result.ledgers, 2U);
    EXPECT_EQ(result.duplicates, units_in(read_file(half)).size());

    overwrite(half, ended_lines(read_file(half))[0] + forged_record(half, 5, 1000));
    EXPECT_THAT([&] { return merged(); },
                fails_with(ErrorCode::mismatch, "1000 at " + half.string() + ":2"));
}

TEST_F(Merge, RefusesWhatIsNotOneJob) {
    const auto attempt = [&] { return merged(); };
    EXPECT_THAT(attempt, fails_with(ErrorCode::bad_input, "no *.ledger"));
    const fs::path other = folder.write("other.ledger", "");
    EXPECT_THAT(attempt, fails_with(ErrorCode::bad_input, "nothing to merge"));
    run({0, 2});
    Board blocked(10);
    blocked.block({5, 5});
    ASSERT_TRUE(count(blocked, {.ledger = other}).total);
    EXPECT_THAT(attempt, fails_with(ErrorCode::bad_input, "another job"));
    EXPECT_THAT([&] { return merge({other}, {.unique = true}); },
                fails_with(ErrorCode::bad_input, "empty board"));
    EXPECT_THAT(
        [&] {
            return merge({other, folder.path() / "lost"});
        },
        fails_with(ErrorCode::bad_input, "lost"));
}

TEST_F(Merge, AnAuditFindsAFalseValueThatPassesItsCheck) {
    const fs::path path = run({0, 1});
    EXPECT_EQ(merged({.audit = 7}).audited, 7U);
    keep_lines(path, 2);
    const Unit unit = *units_in(read_file(path)).begin() + 1;
    overwrite(path, read_file(path) + forged_record(path, unit, 1000));
    EXPECT_THAT([&] { return merged({.audit = 2}); }, fails_with(ErrorCode::mismatch, ":3: unit"));

    // One of the two is drawn each time, so 40 draws all alike would be one chance in 2^39.
    std::set<bool> outcomes;
    for (int draw = 0; draw < 40 && outcomes.size() < 2; ++draw) {
        try {
            outcomes.insert(merged({.audit = 1}).audited == 1);
        } catch (const Error&) {
            outcomes.insert(false);
        }
    }
    EXPECT_EQ(outcomes.size(), 2U);
}

TEST_F(Merge, AStoppedAuditGivesNoTotal) {
    const fs::path path = run({0, 1});
    std::stop_source stop;
    const auto interrupt = [&](const Progress&) { stop.request_stop(); };
    EXPECT_FALSE(merge({path}, {.audit = 100, .on_progress = interrupt, .stop = stop.get_token()}));
}

/// Plays a user who starts, stops, kills and resumes overlapping shards at random, and keeps in
/// plain sets what each ledger must hold.
class ShardModel {
  public:
    ShardModel(const Board& board, Method method, std::uint64_t seed)
        : board_(board), method_(method), random_(seed), total_(naive_solutions(board).size()) {}

    void step() {
        const std::uint64_t count = std::array{1, 2, 3, 4, 6, 8}[random_() % 6];
        const Shard shard{random_() % count, count};
        run(shard, random_() % 3 == 0);
        if (random_() % 3 != 0) tear(shard);
        check_merge();
    }

    void follow_the_advice() {
        for (const Shard shard : check_merge().missing_shards) run(shard, false);
        EXPECT_EQ(check_merge().count.total, total_);
    }

  private:
    [[nodiscard]] fs::path path_of(Shard shard) const {
        return folder_.path() / fmt::format("{}-of-{}.ledger", shard.index, shard.count);
    }

    void run(Shard shard, bool stops_early) {
        const std::vector<std::string> kernels = available_kernels();
        std::stop_source stop;
        const CountResult result =
            count(board_, {.method = held_.contains(shard) ? Method::automatic : method_,
                           .kernel = kernels[random_() % kernels.size()],
                           .threads = 1 + static_cast<int>(random_() % 3),
                           .max_memory_bytes = (256 + random_() % 1024) << 20,
                           .on_progress =
                               [&](const Progress&) {
                                   if (stops_early) stop.request_stop();
                               },
                           .stop = stop.get_token(),
                           .ledger = path_of(shard),
                           .shard = shard.count > 1 ? std::optional(shard) : std::nullopt});
        const std::set<Unit> now = units_in(read_file(path_of(shard)));
        EXPECT_EQ(result.method, method_);
        EXPECT_EQ(result.ledger->units_resumed, held_[shard].size());
        EXPECT_EQ(result.ledger->units_done, now.size());
        EXPECT_TRUE(stops_early || result.ledger->is_finished());
        EXPECT_TRUE(std::ranges::includes(now, held_[shard]));
        EXPECT_TRUE(
            std::ranges::all_of(now, [&](Unit u) { return u % shard.count == shard.index; }));
        const bool is_whole = shard.count == 1 && result.ledger->is_finished();
        EXPECT_EQ(result.total, is_whole ? std::optional(total_) : std::nullopt);
        held_[shard] = now;
    }

    void tear(Shard shard) {
        std::string text = read_file(path_of(shard));
        const std::size_t header = text.find('\n');
        text.resize(header + random_() % (text.size() - header));
        overwrite(path_of(shard), text);
        held_[shard] = units_in(text);
    }

    MergeResult check_merge() {
        std::set<Unit> all;
        std::size_t records = 0;
        for (const auto& [shard, units] : held_) {
            all.insert(units.begin(), units.end());
            records += units.size();
        }
        MergeResult result = *merge({folder_.path()});
        EXPECT_EQ(result.units_done, all.size());
        EXPECT_EQ(result.duplicates, records - all.size());
        EXPECT_EQ(result.count.total,
                  all.size() == result.units ? std::optional(total_) : std::nullopt);
        EXPECT_EQ(result.missing_shards.empty(), all.size() == result.units);
        return result;
    }

    ScratchDir folder_;
    Board board_;
    Method method_;
    std::mt19937_64 random_;
    Total total_;
    std::map<Shard, std::set<Unit>> held_;
};

TEST(ShardModel, AnySequenceOfStopsAndOverlapsMergesToTheTotalOrToNone) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        std::mt19937_64 random(seed);
        const Board board = seed % 4 < 2 ? Board(10) : random_board(random, 10, 0, 0.1);
        ShardModel model(board, seed % 2 == 0 ? Method::backtrack : Method::split, seed);
        for (int step = 0; step < 10; ++step) model.step();
        model.follow_the_advice();
        ASSERT_FALSE(HasFailure());
    }
}

}  // namespace
}  // namespace nqueens::test
