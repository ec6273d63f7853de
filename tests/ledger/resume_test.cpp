// One ledger, through the library: its format, and what becomes of it after any mishap.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "count/plans.hpp"
#include "ledger/file.hpp"
#include "ledger/ledgers.hpp"
#include "nqueens/merge.hpp"
#include "support/reference.hpp"

namespace nqueens::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// Starts with the finished ledger of N = 7, which has 40 solutions.
class Resume : public testing::Test {
  protected:
    Resume() { start_with(7); }

    void start_with(int n) {
        fs::remove(path);
        board = Board(n);
        CountOptions first = options;
        first.method = Method::backtrack;
        EXPECT_EQ(count(board, first).total, published_total(n));
        whole = read_file(path);
        lines = ended_lines(whole);
    }

    CountResult resume(const std::string& text) {
        overwrite(path, text);
        return count(board, options);
    }

    void expect_refusal(const std::string& text, ErrorCode code, const std::string& message) {
        EXPECT_THAT([&] { resume(text); }, fails_with(code, message));
        EXPECT_EQ(read_file(path), text);
    }

    [[nodiscard]] std::string with_line(std::size_t number, const std::string& line) const {
        std::string text;
        for (std::size_t i = 0; i < lines.size(); ++i) text += i + 1 == number ? line : lines[i];
        return text;
    }

    ScratchDir folder;
    fs::path path = folder.path() / "7.ledger";
    Board board;
    std::vector<std::string> warnings;
    CountOptions options{
        .kernel = "scalar",
        .threads = 1,
        .ledger = path,
        .on_warning = [this](const std::string& text) { warnings.push_back(text); }};
    std::string whole;
    std::vector<std::string> lines;
};

TEST(LedgerFormat, ChecksumIsFnv1a) {
    EXPECT_EQ(ledger::checksum(""), "cbf29ce484222325");
    EXPECT_EQ(ledger::checksum("foo", "bar"), "85944171f73967e8");
}

TEST(LedgerFormat, EveryCommittedLedgerResumesAndRecomputes) {
    std::set<std::pair<std::string, bool>> plans_and_states;
    for (const fs::path& fixture :
         fs::directory_iterator(source_dir() / "tests/fixtures/ledgers")) {
        if (fixture.extension() != ".ledger") continue;
        SCOPED_TRACE(fixture.string());
        const ScratchDir folder;
        const fs::path copy = folder.write("copy.ledger", read_file(fixture));
        const MergeResult before = *merge({copy}, {.audit = 1000});
        EXPECT_GT(before.units_done, 0U);
        EXPECT_EQ(before.audited, before.units_done);

        const CountResult result = count(before.board, {.ledger = copy});
        EXPECT_EQ(result.total, before.board.is_empty() ? published_total(before.board.size())
                                                        : naive_solutions(before.board).size());
        EXPECT_EQ(result.ledger->units_resumed, before.units_done);
        EXPECT_TRUE(read_file(copy).starts_with(read_file(fixture)));
        plans_and_states.emplace(before.plan, before.count.total.has_value());
    }
    for (const Plan* known : all_plans()) {
        if (!known->is_frozen) continue;
        const std::string plan(known->name);
        EXPECT_TRUE(plans_and_states.contains({plan, true})) << plan;
        EXPECT_TRUE(plans_and_states.contains({plan, false})) << plan;
    }
}

TEST(LedgerFormat, HoldsTheSmallestBoardsAndThoseWithNoSolution) {
    std::vector<Board> boards{Board(0), Board(1), Board(2), Board(3), Board(4), Board(8)};
    boards.back().place({2, 2});
    boards.back().block({2, 2});
    for (const Board& board : boards) {
        for (const Method method : {Method::automatic, Method::backtrack, Method::split}) {
            const ScratchDir folder;
            const CountOptions options{.method = method, .ledger = folder.path() / "a.ledger"};
            const Total expected = naive_solutions(board).size();
            EXPECT_EQ(count(board, options).total, expected);
            EXPECT_EQ(count(board, options).total, expected);
            EXPECT_EQ(merge({folder.path()})->count.total, expected);
        }
    }
}

TEST_F(Resume, AFinishedLedgerAnswersWithoutCountingOrWriting) {
    options.on_progress = [](const Progress&) { ADD_FAILURE() << "a unit was computed"; };
    const CountResult result = resume(whole);
    EXPECT_EQ(result.total, 40U);
    EXPECT_EQ(result.method, Method::backtrack);
    EXPECT_EQ(result.signature, count(board, {.method = Method::backtrack}).signature);
    EXPECT_EQ(read_file(path), whole);
}

TEST_F(Resume, AnEmptyFileIsNewAndKeepsItsLinkAndMode) {
    const fs::path target = folder.write("elsewhere/empty", "");
    const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(target, mode);
    options.ledger = folder.path() / "link.ledger";
    fs::create_symlink(target, options.ledger);
    EXPECT_EQ(count(board, options).total, 40U);
    EXPECT_EQ(merge({target})->count.total, 40U);
    EXPECT_EQ(fs::status(target).permissions(), mode);
    EXPECT_EQ(std::distance(fs::directory_iterator(target.parent_path()), {}), 1);
}

TEST_F(Resume, TruncationAtAnyByteLosesOnlyTheTornRecord) {
    start_with(5);  // Every resumption waits for the disk.
    for (std::size_t size = 1; size < whole.size(); ++size) {
        SCOPED_TRACE(size);
        const std::string cut = whole.substr(0, size);
        if (size + 1 < lines[0].size()) {
            EXPECT_THROW(resume(cut), Error);
            ASSERT_EQ(read_file(path), cut);
            continue;
        }
        const std::size_t records = std::ranges::count(cut, '}') - 1;
        overwrite(path, cut);
        ASSERT_EQ(merge({path})->count.total.has_value(), records + 1 == lines.size());
        const CountResult result = resume(cut);
        ASSERT_EQ(result.total, 10U);
        ASSERT_EQ(result.ledger->units_resumed, records);
        ASSERT_EQ(ended_lines(read_file(path)).size(), lines.size());
        ASSERT_EQ(merge({path})->count.total, 10U);
    }
}

TEST_F(Resume, AnyFlippedBitIsRefusedWithItsLine) {
    for (std::size_t at = 0; at + 1 < whole.size(); ++at) {
        const auto line = std::ranges::count(whole.substr(0, at), '\n') + 1;
        for (int bit = 0; bit < 8; ++bit) {
            SCOPED_TRACE(fmt::format("bit {} of byte {}", bit, at));
            std::string text = whole;
            text[at] = static_cast<char>(text[at] ^ 1 << bit);
            if (line > 1) {
                expect_refusal(text, ErrorCode::damaged, fmt::format("7.ledger:{}:", line));
            } else {
                EXPECT_THROW(resume(text), Error);
            }
            ASSERT_FALSE(HasFailure());
        }
    }
    // Without its end, the last line looks torn.
    EXPECT_EQ(resume(whole.substr(0, whole.size() - 1) + '*').total, 40U);
}

TEST_F(Resume, WhatACrashLeavesAtTheEndIsDropped) {
    const std::string torn = lines.back().substr(0, 20);
    for (const std::string& tail : {torn + "\r\n\r\n", torn + std::string(300'000, '\0')}) {
        warnings.clear();
        EXPECT_EQ(resume(with_line(lines.size(), tail)).total, 40U);
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("torn")));
        EXPECT_EQ(ended_lines(read_file(path)).size(), lines.size());
    }
    expect_refusal(with_line(3, torn + '\n'), ErrorCode::damaged, ":3:");
    expect_refusal(whole + "a note\n", ErrorCode::damaged, fmt::format(":{}:", lines.size() + 1));
}

TEST_F(Resume, DamageIsMendedByDeletingTheLineOrSkippingIt) {
    EXPECT_EQ(resume(with_line(3, "")).total, 40U);

    const std::string damaged = with_line(3, std::string(300'000, 'x') + '\n');
    expect_refusal(damaged, ErrorCode::damaged, ":3:");
    EXPECT_THAT([&] { resume(damaged); }, fails_for(Reason::damaged_record));
    options.skip_damaged = true;
    const CountResult result = resume(damaged);
    EXPECT_EQ(result.total, 40U);
    EXPECT_EQ(result.ledger->units_resumed + 1, result.ledger->units);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("7.ledger:3:")));
    EXPECT_TRUE(read_file(path).starts_with(damaged));
    EXPECT_EQ(merge({path}, {.skip_damaged = true})->count.total, 40U);
}

TEST_F(Resume, ASoundRecordThatDoesNotBelongIsRefused) {
    const std::string foreign = ledger::record_line("0123456789abcdef", {1, 5}) + '\n';
    const std::string beyond = forged_record(path, lines.size() - 1, 5);
    const std::string conflicting = forged_record(path, 0, 999);
    expect_refusal(with_line(3, foreign), ErrorCode::damaged, ":3:");
    expect_refusal(with_line(3, beyond), ErrorCode::damaged, ":3:");
    expect_refusal(whole + conflicting, ErrorCode::mismatch, "7.ledger:2 but 999");
    EXPECT_EQ(resume(whole + lines[2]).total, 40U);
}

TEST_F(Resume, SurvivesATripThroughWindows) {
    std::string text = "\xEF\xBB\xBF";
    for (std::size_t i = 0; i < 4; ++i) text += lines[i].substr(0, lines[i].size() - 1) + "\r\n";
    const CountResult result = resume(text + "\r\n");
    EXPECT_EQ(result.total, 40U);
    EXPECT_EQ(result.ledger->units_resumed, 3U);
    EXPECT_EQ(merge({path})->count.total, 40U);
    expect_refusal(std::string("\xFF\xFE{\0", 4), ErrorCode::bad_input, "UTF-16");
    std::ranges::replace(whole, '\n', '\r');
    expect_refusal(whole, ErrorCode::bad_input, "carriage return");
}

TEST_F(Resume, AnyOtherFileIsRefusedUntouched) {
    const auto header_with = [&](const auto& change) {
        overwrite(path, whole);
        ledger::Header header = *ledger::read_header(path);
        change(header);
        return header.line() + '\n';
    };
    const ErrorCode refused = ErrorCode::bad_input;
    expect_refusal("my thesis", refused, "not a ledger");
    expect_refusal("{\"n\":7}\n", refused, "not a ledger");
    expect_refusal(R"({"format":"nqueens-ledger","version":2,"new":1})", refused, "format 2");
    expect_refusal(header_with([](auto& h) { h.board = Board(8); }), refused, "N = 8");
    expect_refusal(header_with([](auto& h) { h.board.block({1, 1}); }), refused, "1 block");
    expect_refusal(header_with([](auto& h) { h.plan = "backtrack-9"; }), refused, "backtrack-9");
    expect_refusal(header_with([](auto& h) { h.units = ~Unit{0}; }), refused, "units");
    expect_refusal(header_with([](auto& h) { h.shard = {1, 4}; }), refused, "of shard 1/4");
    EXPECT_THAT([&] { return count(board, options); }, fails_for(Reason::other_shard));
    expect_refusal(R"({"format":"nqueens-ledger","version":0})", ErrorCode::damaged, ":1:");
    options.method = Method::split;
    expect_refusal(whole, refused, "counted by backtrack");
    options.ledger = folder.path();
    expect_refusal(whole, refused, "a folder");
}

TEST_F(Resume, FollowsTheLedgersPlanAndRefusesAnother) {
    EXPECT_EQ(resume(lines[0]).plan, "backtrack-1");
    options.plan = "backtrack-1";
    EXPECT_EQ(resume(lines[0]).total, 40U);
    options.plan = "split-1";
    EXPECT_THAT([&] { resume(lines[0]); }, fails_for(Reason::other_plan));
    EXPECT_EQ(read_file(path), lines[0]);
}

TEST_F(Resume, ASecondCountIsRefusedFromTheMomentOfCreation) {
    fs::remove(path);
    ledger::File slower(path);
    {
        ledger::File faster(path);
        faster.create(lines[0]);
        EXPECT_THAT([&] { return count(board, options); }, fails_for(Reason::ledger_in_use));
    }
    EXPECT_THAT([&] { slower.create("other\n"); }, fails_with(ErrorCode::bad_input, "in use"));
    EXPECT_EQ(read_file(path), lines[0]);
}

TEST_F(Resume, SumsPassTwoToThe64AndNeverWrap) {
    const auto ledger_of = [&](Total each) {
        std::string text = lines[0];
        for (Unit unit = 0; unit + 1 < lines.size(); ++unit) {
            text += forged_record(path, unit, unit < 4 ? each : 0);
        }
        return text;
    };
    EXPECT_EQ(to_string(*resume(ledger_of(~std::uint64_t{0})).total), "73786976294838206460");
    EXPECT_EQ(resume(ledger_of((Total{1} << 100) + 1)).total, (Total{1} << 102) + 4);
    EXPECT_EQ(merge({path})->count.total, (Total{1} << 102) + 4);
    expect_refusal(ledger_of(Total{1} << 126), ErrorCode::damaged, "2^128");
}

}  // namespace
}  // namespace nqueens::test
