#include "nqueens/notation.hpp"

#include <gmock/gmock.h>

#include "reading.hpp"
#include "support/reference.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Board four() { return Board::from_columns(Columns{1, 3, 0, 2}); }

TEST(Writer, WritesEachNotation) {
    EXPECT_EQ(to_string(four(), Notation::columns), "1 3 0 2\n");
    EXPECT_EQ(to_string(four(), Notation::json, 1), "{\"n\":4,\"columns\":[2,4,1,3],\"base\":1}\n");
    EXPECT_EQ(to_string(four(), Notation::grid), ". Q . .\n. . . Q\nQ . . .\n. . Q .\n");
    EXPECT_EQ(to_string(four(), Notation::algebraic), "b4 d3 a2 c1\n");
    EXPECT_EQ(to_string(four(), Notation::fen), "1Q2/3Q/Q3/2Q1\n");
}

TEST(Writer, RefusesWhatANotationWouldLose) {
    EXPECT_THROW((void)to_string(parse_board("QQ\n.."), Notation::columns), Error);
    EXPECT_THROW((void)to_string(parse_board("Qx\n.."), Notation::fen), Error);
    EXPECT_THROW(require_writable(Notation::algebraic, 27), Error);
    EXPECT_THROW(require_writable(Notation::grid, 1001), Error);
}

TEST(Notations, WriteThenReadIsTheIdentity) {
    for (int seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const int n = 1 + seed % (seed % 2 == 0 ? 26 : 5);
        const int base = static_cast<int>(random() % 2);
        const auto expect_identity = [&](const Board& board, Notation notation) {
            const std::string text = to_string(board, notation, base);
            ReadOptions options{.base = base};
            // Three or more columns that are all 0 or 1 could be a matrix's row.
            if (n > 2 && text.find_first_not_of("01 \n") == std::string::npos)
                options.form = BoardForm::columns;
            EXPECT_EQ(reading_of(text, options), to_string(board, Notation::grid)) << text;
        };
        Columns columns(n);
        for (int& column : columns) column = static_cast<int>(random() % n);
        for (const Notation notation : all_notations) {
            if (notation != Notation::svg) expect_identity(Board::from_columns(columns), notation);
        }
        expect_identity(random_board(random, n, seed % 7, 0.3), Notation::grid);
        expect_identity(random_board(random, n, seed % 7, 0), Notation::fen);
        expect_identity(random_board(random, n, 1 + seed % 7, 0), Notation::algebraic);
    }
}

TEST(Drawing, HasCoordinatesAndMarksConflicts) {
    const Board board = parse_board("Q..x\n..Q.\nQ...\n....");
    EXPECT_EQ(draw(board, {.base = 1}),
              "   1  2  3  4\n"
              "1 [Q] .  .  x\n"
              "2  .  .  Q  .\n"
              "3 [Q] .  .  .\n"
              "4  .  .  .  .\n");
    EXPECT_EQ(parse_board(draw(board)), board);
    EXPECT_THAT(draw(board, {.colour = true}), HasSubstr("48;5;160m[♛]"));
    EXPECT_THAT(draw(four(), {.colour = true}), Not(HasSubstr("[♛]")));

    const std::string svg = to_string(board, Notation::svg);
    EXPECT_THAT(svg, HasSubstr(R"(<use xlink:href="#queen" x="0" y="2" fill="#d11"/>)"));
    EXPECT_THAT(svg, HasSubstr(R"(<use xlink:href="#queen" x="2" y="1"/>)"));
    EXPECT_THAT(svg, HasSubstr(R"(<use xlink:href="#block" x="3" y="0"/>)"));
    EXPECT_THAT(svg, HasSubstr("M0.5 0.5L0.5 2.5"));
}

}  // namespace
}  // namespace nqueens::test
