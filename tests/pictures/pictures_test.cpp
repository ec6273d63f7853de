#include <gmock/gmock.h>

#include <random>

#include "nqueens/notation.hpp"
#include "nqueens/solutions.hpp"
#include "nqueens/trace_sheet.hpp"
#include "render/svg.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;
using testing::Not;

int occurrences(std::string_view text, std::string_view piece) {
    int found = 0;
    for (auto at = text.find(piece); at != text.npos; at = text.find(piece, at + 1)) ++found;
    return found;
}

/// A queen on 0,1 and a block on 3,3, which leaves the one solution 1 3 0 2.
Board small_puzzle() {
    Board puzzle(4);
    puzzle.place({0, 1});
    puzzle.block({3, 3});
    return puzzle;
}

/// A third of the squares have queens and a third are blocked, at random: the worst to describe.
Board noisy_board(int n) {
    std::minstd_rand random(n);
    Board board(n);
    for (int i = 0; i < n * n; ++i) {
        const auto kind = random() % 3;
        if (kind == 0) board.place({i / n, i % n});
        if (kind == 1) board.block({i / n, i % n});
    }
    return board;
}

TEST(Pictures, ADrawingTellsGivenQueensFromFoundOnes) {
    Board board = small_puzzle();
    board.place({1, 3});
    EXPECT_EQ(draw(board, {.given = {{0, 1}}}),
              "   0  1  2  3\n0  . (Q) .  .\n1  .  .  .  Q\n2  .  .  .  .\n3  .  .  .  x\n");
    EXPECT_THAT(draw(board, {.colour = true, .given = {{0, 1}}}), HasSubstr("48;5;25m(♛)"));
    board.place({2, 1});
    EXPECT_THAT(draw(board, {.given = {{0, 1}}}), HasSubstr("0  . [Q] .  .\n"));
}

TEST(Pictures, ASheetDrawsEachPuzzleOnceForAllItsAnswers) {
    std::string svg;
    BoardWriter writer([&](std::string_view piece) { svg += piece; }, Notation::svg);
    writer.set_puzzle(small_puzzle());
    writer.write(Columns{1, 3, 0, 2});
    writer.write(Columns{1, 3, 0, 2});
    EXPECT_THROW(writer.write(Columns{0}), Error);
    writer.set_puzzle(Board(4));
    writer.write(Columns{2, 0, 3, 1});
    writer.finish();
    EXPECT_EQ(occurrences(svg, R"(class="given" x="1.05" y="0.05")"), 1);
    EXPECT_EQ(occurrences(svg, R"("#block" x="3" y="3")"), 1);
    EXPECT_EQ(occurrences(svg, R"("#puzzle-0")"), 1);
    EXPECT_EQ(occurrences(svg, R"("#queen" x="1" y="0"/>)"), 0);
    EXPECT_EQ(occurrences(svg, R"("#queen" x="3" y="1"/>)"), 2);
    for (const char* sign : {">given queen<", ">found queen<", ">blocked<"}) {
        EXPECT_THAT(svg, HasSubstr(sign));
    }
}

TEST(Pictures, RunsCoverExactlyTheirSquares) {
    const std::vector<Square> squares{{0, 1}, {0, 2}, {0, 4}, {2, 0}};
    EXPECT_EQ(svg::runs_of(squares), "M0 .5m1 0h2m1 0h1m-5 2h1");
}

TEST(Pictures, NoBoardTakesMoreThan200Kilobytes) {
    for (const int n : {27, 64, 128, 129, 400}) {
        const std::string svg = to_string(noisy_board(n), Notation::svg);
        EXPECT_LT(svg.size(), 200'000U) << n;
        EXPECT_EQ(occurrences(svg, "Too crowded"), n == 400 ? 1 : 0) << n;
        EXPECT_EQ(occurrences(svg, "Too many lines"), n == 27 ? 0 : 1) << n;
    }
}

TEST(Pictures, ALargeBoardStillShowsItsOneConflict) {
    Board board(Board::max_size);
    for (const Square queen : {Square{0, 5}, Square{1, 700}, Square{999, 5}}) board.place(queen);
    const std::string svg = to_string(board, Notation::svg);
    EXPECT_THAT(svg, HasSubstr("M5.5 0.5L5.5 999.5"));
    EXPECT_THAT(svg, HasSubstr(R"("M0 .5m5 0h1m-1 999h1" stroke="#d11")"));
    EXPECT_THAT(svg, HasSubstr(R"("M0 .5m700 1h1" stroke="#1c1c1c")"));
}

TEST(Pictures, ASheetOfCrowdedBoardsIsRefusedAtItsSize) {
    BoardWriter writer([](std::string_view) {}, Notation::svg);
    const Board board = noisy_board(27);
    try {
        for (std::size_t i = 0; i < BoardWriter::max_svg_boards; ++i) writer.write(board);
        ADD_FAILURE() << "the sheet took them all";
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("at most 10 MB"));
        EXPECT_EQ(error.reason(), Reason::too_many_boards);
    }
}

TEST(TraceSheets, HaveACaptionForEachStepOfTheSearch) {
    const Board board(4);
    const TraceSheet sheet = draw_trace(board, {.solutions = 5, .base = 1});
    int steps = 0;
    int attacks = 0;
    trace(board, [&](const Step& step, const Board&) {
        EXPECT_THAT(sheet.svg, HasSubstr(">" + std::to_string(++steps) + ". "));
        attacks += step.attacker ? 1 : 0;
        return true;
    });
    EXPECT_FALSE(sheet.is_cut_short);
    EXPECT_THAT(sheet.svg, HasSubstr("Every square has been tried: 2 solutions in " +
                                     std::to_string(steps) + " steps."));
    EXPECT_EQ(occurrences(sheet.svg, R"(class="attacker")"), attacks + 1);  // One in the legend.
    for (const char* words : {">1. Place 1,1<", ">3. Refuse 2,2<", ">attacked by 1,1<",
                              ">along a falling diagonal<", "Back from 2,3<", "Solution 2<"}) {
        EXPECT_THAT(sheet.svg, HasSubstr(words));
    }
}

TEST(TraceSheets, MarkTheAttackedSquaresAndTheAttacker) {
    const std::string svg = draw_trace(small_puzzle(), {.steps = 2}).svg;
    const std::vector<Square> attacked{{0, 0}, {0, 2}, {0, 3}, {1, 0}, {1, 1},
                                       {1, 2}, {2, 1}, {2, 3}, {3, 1}};
    EXPECT_EQ(occurrences(svg, "class=\"attacked\" d=\"" + svg::runs_of(attacked) + '"'), 2);
    EXPECT_THAT(svg, HasSubstr(R"(class="attacker" cx="1.5" cy="0.5")"));
    EXPECT_THAT(svg, HasSubstr(R"(class="given" x="1.05" y="0.05")"));
    EXPECT_THAT(svg, HasSubstr(R"("#block" x="3" y="3")"));
}

TEST(TraceSheets, SayWhenTheLimitOfStepsEndsThem) {
    // The first solution of four rows is the 31st step.
    const TraceSheet whole = draw_trace(Board(4), {.steps = 31});
    EXPECT_FALSE(whole.is_cut_short);
    EXPECT_THAT(whole.svg, HasSubstr("31. Solution 1"));
    EXPECT_THAT(whole.svg, Not(HasSubstr("limit")));
    const TraceSheet cut = draw_trace(Board(4), {.steps = 30});
    EXPECT_TRUE(cut.is_cut_short);
    EXPECT_THAT(cut.svg, HasSubstr("Stopped at the limit of 30 steps"));
    EXPECT_THAT(cut.svg, Not(HasSubstr("31. ")));
    EXPECT_FALSE(draw_trace(Board(6)).is_cut_short);
    EXPECT_THROW((void)draw_trace(Board(4), {.steps = 0}), Error);
    EXPECT_THROW((void)draw_trace(Board(4), {.steps = 1001}), Error);
    EXPECT_THROW((void)draw_trace(Board(65)), Error);
}

}  // namespace
}  // namespace nqueens::test
