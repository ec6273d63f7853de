// A program written against release 1.0.0. It calls every public function, takes the address of
// those that had no overload, and fills every struct by position. It must go on compiling and
// passing, and it must also build against 1.0.0 itself, so never use a newer name here.

#include <gtest/gtest.h>

#include <cstdint>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/cluster.hpp"
#include "nqueens/count.hpp"
#include "nqueens/error.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/merge.hpp"
#include "nqueens/notation.hpp"
#include "nqueens/selftest.hpp"
#include "nqueens/solutions.hpp"
#include "nqueens/total.hpp"
#include "support/paths.hpp"

namespace nqueens::test {
namespace {

template <auto... Functions>
constexpr bool have_addresses = sizeof...(Functions) > 0;
static_assert(
    have_addresses<&image, &line_between, &parse_total, &parse_shard, &estimate, &work, &merge,
                   &version, &compiler, &cpu_name, &available_kernels, &usable_cores,
                   &usable_memory_bytes, &read_board, &parse_board, &require_writable, &draw,
                   &drawing_width, &selftest, &list, &trace, &Board::from_columns, &Board::place,
                   &Board::image, &BoardReader::next, &BoardWriter::flush, &Error::code>);

template <auto... Enumerators>
constexpr bool count_from_zero() {
    int next = 0;
    return ((static_cast<int>(Enumerators) == next++) && ...);
}
static_assert(count_from_zero<ErrorCode::bad_input, ErrorCode::mismatch, ErrorCode::damaged,
                              ErrorCode::system>());
static_assert(
    count_from_zero<Method::automatic, Method::backtrack, Method::split, Method::sparse>());
static_assert(count_from_zero<Line::row, Line::column, Line::rising, Line::falling>());
static_assert(
    count_from_zero<Symmetry::identity, Symmetry::quarter_turn, Symmetry::half_turn,
                    Symmetry::three_quarter_turn, Symmetry::mirror_columns, Symmetry::mirror_rows,
                    Symmetry::transpose, Symmetry::anti_transpose>());
static_assert(count_from_zero<Notation::columns, Notation::grid, Notation::json,
                              Notation::algebraic, Notation::fen, Notation::svg>());
static_assert(count_from_zero<Ending::exhausted, Ending::declined, Ending::stopped>());
static_assert(count_from_zero<nqueens::Outcome::solved, nqueens::Outcome::impossible,
                              nqueens::Outcome::stopped>());
static_assert(count_from_zero<Verdict::solution, Verdict::incomplete, Verdict::conflict>());
static_assert(count_from_zero<StepKind::place, StepKind::keep, StepKind::attacked,
                              StepKind::blocked, StepKind::back, StepKind::solution>());
static_assert(all_symmetries.size() == 8 && all_lines.size() == 4 && all_notations.size() == 6);
static_assert(max_count_size == 32 && max_search_size == 64 && max_shards == 1'000'000 &&
              max_threads == 4096 && max_columns_size == 100'000'000 && default_named_faults == 5 &&
              Board::max_size == 1000 && BoardWriter::max_svg_boards == 1000);
static_assert(std::is_base_of_v<std::runtime_error, Error> && sizeof(Total) == 16);

TEST(ReleasedApi, FieldsKeepTheirNamesAndOrder) {
    const CountOptions o{Method::split, "k", 2, 3, true, false, {}, {}, "l", Shard{1, 4}, true, {}};
    EXPECT_TRUE(o.method == Method::split && o.kernel == "k" && o.threads == 2 &&
                o.max_memory_bytes == 3U && o.unique && !o.verify && !o.on_progress &&
                !o.stop.stop_possible() && o.ledger == "l" && o.shard->index == 1 &&
                o.shard->count == 4 && o.skip_damaged && !o.on_warning);
    const CountResult r{1, Classes{1, 2, 3, 4},  Method::split, Method::sparse, "k", 5, 6,
                        7, LedgerStatus{9, 8, 7}};
    EXPECT_TRUE(r.total == 1U && r.method == Method::split && r.verified_by == Method::sparse &&
                r.kernel == "k" && r.threads == 5 && r.seconds == 6 && r.signature == 7U);
    EXPECT_TRUE(r.classes->of_one == 1 && r.classes->of_two == 2 && r.classes->of_four == 3 &&
                r.classes->of_eight == 4 && r.classes->unique() == 10);
    EXPECT_TRUE(r.ledger->units == 9 && r.ledger->units_done == 8 && r.ledger->units_resumed == 7 &&
                !r.ledger->is_finished());
    const Progress p{1, 2, 3};
    EXPECT_TRUE(p.fraction == 1 && p.elapsed_seconds == 2 && p.seconds_left == 3);
    const Estimate e{Method::split, "k", 1, 2, 3, 4, 5};
    EXPECT_TRUE(e.method == Method::split && e.kernel == "k" && e.threads == 1 && e.units == 2 &&
                e.cpu_seconds == 3 && e.wall_seconds == 4 && e.memory_bytes == 5);
}

TEST(ReleasedApi, FieldsOfMergesAndWorkersKeepTheirNamesAndOrder) {
    const MergeOptions o{1, true, false, "k", 2, 3, {}, {}, {}};
    EXPECT_TRUE(o.audit == 1 && o.unique && !o.skip_damaged && o.kernel == "k" && o.threads == 2 &&
                o.max_memory_bytes == 3U && !o.on_progress && !o.on_warning &&
                !o.stop.stop_possible());
    const MergeResult r{Board(4), "p", CountResult(), 1, 2, 3, 4, 5, 6, 7, 8, {Shard{1, 2}}};
    EXPECT_TRUE(r.board.size() == 4 && r.plan == "p" && !r.count.total && r.ledgers == 1 &&
                r.units == 2 && r.units_done == 3 && r.duplicates == 4 && r.audited == 5 &&
                r.fraction == 6 && r.cpu_seconds == 7 && r.expected_cpu_seconds == 8 &&
                r.missing_shards.size() == 1);
    const WorkerOptions w{"k", 1, 2, {}, {}, {}};
    EXPECT_TRUE(w.kernel == "k" && w.threads == 1 && w.max_memory_bytes == 2U && !w.next_unit &&
                !w.on_result && !w.stop.stop_possible());
    const SelfCheck s{"n", "f"};
    EXPECT_TRUE(s.name == "n" && s.failure == "f");
}

TEST(ReleasedApi, FieldsOfBoardsKeepTheirNamesAndOrder) {
    const Attack a{{1, 2}, {3, 4}, Line::falling};
    EXPECT_TRUE(a.first.row == 1 && a.first.column == 2 && a.second.row == 3 &&
                a.line == Line::falling);
    const CheckResult c{Verdict::conflict, 1, 2, 3, {a}, 4, {Square{5, 6}}};
    EXPECT_TRUE(c.verdict == Verdict::conflict && c.size == 1 && c.queens == 2 &&
                c.attack_count == 3 && c.attacks[0] == a && c.blocked_count == 4 &&
                c.blocked[0].row == 5);
    const Step s{StepKind::back, {1, 2}, Square{3, 4}};
    EXPECT_TRUE(s.kind == StepKind::back && s.square.row == 1 && s.attacker->row == 3);
    const ListOptions l{2, true, {}, {}};
    EXPECT_TRUE(l.threads == 2 && l.unique && !l.on_pause && !l.stop.stop_possible());
    const SolveOptions o{2, {}};
    EXPECT_TRUE(o.threads == 2 && !o.stop.stop_possible());
    const ReadOptions r{"n", 1};
    const DrawOptions d{true, 1};
    const BoardRecord b{Columns{0}, 7};
    EXPECT_TRUE(r.name == "n" && r.base == 1 && d.colour && d.base == 1 && b.line == 7 &&
                b.board.index() == 1);
    const auto [solutions, ending] = ListResult{3, Ending::declined};
    const auto [outcome, columns] = SolveResult{nqueens::Outcome::solved, {0}};
    EXPECT_TRUE(solutions == 3 && ending == Ending::declined && columns.size() == 1 &&
                outcome == nqueens::Outcome::solved);
}

TEST(ReleasedApi, Boards) {
    Board board(4);
    EXPECT_TRUE(board.is_empty() && board.size() == 4 && Board().size() == 0);
    board.place({0, 1});
    board.toggle({1, 2});
    board.block({3, 0});
    EXPECT_TRUE(board.has_queen({1, 2}) && board.is_blocked({3, 0}) && !board.is_safe({3, 1}));
    EXPECT_EQ(board.queens(), (std::vector<Square>{{0, 1}, {1, 2}}));
    EXPECT_EQ(board.blocks(), (std::vector<Square>{{3, 0}}));
    EXPECT_EQ(board.attacks(), (std::vector<Attack>{{{0, 1}, {1, 2}, Line::falling}}));
    EXPECT_TRUE(board.has_conflict() && board.has_conflict(Line::falling) &&
                !board.has_conflict(Line::rising, {0, 1}));
    EXPECT_EQ(board.images().at(1), board.image(Symmetry::quarter_turn));
    EXPECT_EQ(board.canonical(), board);
    board.remove({1, 2});
    board.unblock({3, 0});
    EXPECT_FALSE(board.has_conflict() || board.is_blocked({3, 0}));
    EXPECT_EQ(image({0, 1}, Symmetry::quarter_turn, 4), (Square{1, 3}));
    EXPECT_EQ(to_string(line_between({1, 0}, {0, 1}).value()), "rising diagonal");
    EXPECT_THROW(board.place({4, 0}), Error);
    EXPECT_EQ(Error(ErrorCode::damaged, "text").code(), ErrorCode::damaged);
}

TEST(ReleasedApi, Notations) {
    const Columns columns{1, 3, 0, 2};
    const Board board = Board::from_columns(columns);
    std::istringstream two("1 3 0 2\n\n2 0 3 1\n");
    BoardReader reader(two);
    EXPECT_EQ(std::get<Columns>(reader.next().value().board), columns);
    EXPECT_EQ(reader.next().value().line, 3U);
    EXPECT_FALSE(reader.next());
    std::istringstream one("b4 d3 a2 c1");
    EXPECT_EQ(read_board(one), board);
    EXPECT_EQ(parse_board("2 4 1 3", {"name", 1}), board);

    std::string text;
    BoardWriter writer([&](std::string_view piece) { text += piece; }, Notation::json, 1);
    writer.write(columns);
    writer.flush();
    EXPECT_NE(text.find("\"columns\":[2,4,1,3]"), std::string::npos);
    writer.write(board);
    writer.finish();
    EXPECT_EQ(text.substr(text.size() / 2), to_string(board, Notation::json, 1));
    EXPECT_EQ(to_string(board, Notation::fen), "1Q2/3Q/Q3/2Q1\n");
    EXPECT_EQ(to_string(Notation::grid), "grid");
    EXPECT_THROW(require_writable(Notation::algebraic, 27), Error);
    EXPECT_NE(draw(board), draw(board, {true, 1}));
    EXPECT_GT(drawing_width(5), drawing_width(4, 1));
}

TEST(ReleasedApi, Solutions) {
    const Columns first{1, 3, 0, 2};
    Columns listed;
    const ListResult result = list(Board(4), [&](std::span<const int> columns) {
        listed.assign(columns.begin(), columns.end());
        return false;
    });
    EXPECT_EQ(listed, first);
    EXPECT_EQ(result.ending, Ending::declined);
    EXPECT_EQ(solve(4).columns, first);
    EXPECT_EQ(solve(Board(3), {}).outcome, nqueens::Outcome::impossible);
    EXPECT_EQ(to_string(check(first).verdict), "solution");
    EXPECT_EQ(check(Board(4), 1).verdict, Verdict::incomplete);
    std::string steps;
    const auto note = [&](const Step& step, const Board&) {
        steps += std::string(to_string(step.kind)) + " ";
        return true;
    };
    EXPECT_EQ(trace(Board(1), note, {}), Ending::exhausted);
    EXPECT_EQ(steps, "place solution back ");
}

TEST(ReleasedApi, CountsAndMerges) {
    EXPECT_EQ(to_string(count(Board(8)).total.value()), "92");
    EXPECT_EQ(parse_total("92"), Total{92});
    EXPECT_EQ(to_string(Method::automatic), "auto");
    const Shard shard = parse_shard("1/2").value();
    EXPECT_TRUE(to_string(shard) == "1/2" && shard.holds(3) && shard.holds(Shard{3, 4}));
    EXPECT_EQ(estimate(Board(8), {.threads = 1}).value().threads, 1);

    const ScratchDir folder;
    const CountResult half =
        count(Board(8),
              {.method = Method::backtrack, .ledger = folder.path() / "a.ledger", .shard = shard});
    EXPECT_TRUE(half.ledger.value().is_finished());
    const MergeResult merged = merge({folder.path()}, {.audit = 1}).value();
    EXPECT_EQ(merged.plan, "backtrack-1");
    EXPECT_EQ(merged.missing_shards, (std::vector<Shard>{{0, 2}}));
}

/// A user's own stand-in compiles only while the interface gains no pure function.
struct IdleCoordinator : Coordinator {
    [[nodiscard]] std::string job() const override { return {}; }
    [[nodiscard]] std::optional<std::uint64_t> next_unit() override { return {}; }
    void record(std::string_view /*result*/) override {}
    void fail(const Error& /*error*/) override {}
    [[nodiscard]] std::stop_token stop_token() const override { return {}; }
};
static_assert(!std::is_abstract_v<IdleCoordinator>);

TEST(ReleasedApi, Clusters) {
    const Transport in_process = [](Coordinator& coordinator) {
        const auto record = [&](const std::string& line) { coordinator.record(line); };
        EXPECT_EQ(
            work(coordinator.job(), {"", 1, std::nullopt, [&] { return coordinator.next_unit(); },
                                     record, coordinator.stop_token()}),
            1);
    };
    EXPECT_EQ(count(Board(9), {}, in_process).total, Total{352});
    const Transport failing = [](Coordinator& c) { c.fail({ErrorCode::system, "lost"}); };
    EXPECT_THROW((void)count(Board(9), {}, failing), Error);
}

TEST(ReleasedApi, TheMachine) {
    EXPECT_TRUE(version().starts_with("1."));
    EXPECT_FALSE(compiler().empty() || cpu_name().empty());
    EXPECT_EQ(available_kernels().back(), "scalar");
    EXPECT_TRUE(usable_cores() > 0 && usable_memory_bytes() > 0);
    // The whole self-test takes seconds, and has a test of its own.
    EXPECT_THROW(
        (void)selftest([](const SelfCheck& first) { throw std::out_of_range(first.name); }),
        std::out_of_range);
}

}  // namespace
}  // namespace nqueens::test
