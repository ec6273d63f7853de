#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "reading.hpp"

namespace nqueens::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Reader, RefusesWhatMayBeABoardAndGoesOnAfterIt) {
    const std::string one_error = first_four + "f:[3-6]: [^\n]*\n" + other_four;
    for (const std::string bad :
         {"Solution: 1 3 zero 2",
          "Solution 1: 1 3 O 2",
          "0 zero 2 4 1 3",
          "Solution 2: 0 O 2 4 1 3",
          "[1, 3, None, 2]",
          "[1, 3, 0",
          "2 4 1 3 None",
          "Solution: 1-3-O-2",
          "Q1=2 Q2=4 Q3=1 Q4=3",
          "row 0 col 1 row 1 col 3 row 2 col 0",
          "Solution 3: 7 3 5",
          ".Q..\n..\nQ...\n..Q.",
          ".Q..\n...Q",
          "b4 d3 zz c1",
          "###Q\n#Q#\n####",
          "[x, 999999999, 1, 2, 3,4]",
          "  Q \n   Q\nQ   \n Q  ",
          "  Q\n\n Q",
          "Queen in column 3\nQueen in column 4\nQueen in column 1\nQueen in column 2",
          R"({"n":4,"board":"0 2 1 3"})",
          "# # # #\n# # # @\n@ # @ #\n# # @ #",
          "Solution: . Q . .",
          "Row 1: - X - -",
          "[0 1 ... 9]",
          "so 1 3a0 2",
          "so [1, -, 0, 2]",
          "[2, 4,:, 3]",
          "1 3% 0 2",
          "FEN: 1Q2/3aQ/Q3/2Q1",
          "#DIV/0!,2,4,1,3",
          "|(@)|   |   |(@)|\n|   |(@)|(@)|   |",
          "@---  -@--",
          "(0,1) (1,3) (2,0)",
          "so: block(2,2)",
          "[1.5, 3.2, 0.1]",
          R"({"n":4,"columns":[1,3,0)",
          R"({"all":[1],"n":4})",
          "Solutions: 2431, 2413",
          "Board: 0100 0001 0010 1000",

          "blocked: (0,0)",
          "Fila 1, Columna 3\nFila 2, Columna 4\nFila 3, Columna 1\nFila 4, Columna 3",
          "A: 3\nB: 4\nC: 1\nD: 2",
          "4,,Q,,,seen",
          "FEN: 2Q1 Q3/3Q/1Q2",
          R"({"n":4,"queens":[{"row":0,"col":1}]})",
          R"({"columns":[1,3,0,2],"others":["1 3 2 0"]})",
          R"({"columns":[1,3,0,2],"more":{"columns":[1,3,2,0]}})",
          "queen(1,1)"}) {
        EXPECT_THAT(reading_of(replaced("1 3 0 2\n\n&\n\nnext\n" + other_four, '&', bad)),
                    testing::MatchesRegex(one_error))
            << bad;
    }
    EXPECT_THAT(reading_of("[[1,3,x,2],[2,0,3,1]]"), testing::EndsWith("columns\n" + other_four));
    EXPECT_THAT(reading_of("5\n1 3 0 2"), HasSubstr("f:1: this number is neither the size"));
}

TEST(Reader, RefusesTalkThatIsLikeTheBoardBesideIt) {
    for (const std::string bad : {"[1, 3]", "0 5", "1 3 _ _", "a4 b3", "(0,3)", "QQQQ"}) {
        const std::string refusal = "f:[12]: [^\n]* may hold a board[^\n]*\n";
        EXPECT_THAT(reading_of("Best 1: 1 3 0 2\nBest 2: " + bad),
                    testing::MatchesRegex(first_four + refusal));
        EXPECT_THAT(reading_of("Best 1: " + bad + "\nBest 2: 1 3 0 2"),
                    testing::MatchesRegex(refusal + first_four));
        EXPECT_EQ(reading_of("Best: 1 3 0 2\nCost: " + bad), first_four);
    }
    EXPECT_THAT(reading_of("Best: 7777\nBest: 2413"), testing::StartsWith("f:1: "));
    EXPECT_THAT(reading_of("Best: 24 13\nBest: 2413"), testing::StartsWith("f:1: "));
    EXPECT_THAT(reading_of("Best [1, 3]\nBest [1, 3, 0, 2]"), testing::StartsWith("f:1: "));
    for (const std::string bad : {"241x3", "O142", "2.13", "24 13"}) {
        EXPECT_THAT(reading_of("2413\n" + bad), testing::StartsWith(first_four + "f:2: ")) << bad;
        EXPECT_THAT(reading_of(bad + "\n2413"), testing::StartsWith("f:1: ")) << bad;
    }
}

TEST(Reader, RefusesANumberedBoardThatIsCutAfterOneColumn) {
    for (const std::string cut : {"Solution 2: 3", "Solution #2: 0", "Solution 17 = 1,"}) {
        EXPECT_THAT(reading_of("Solution 1: 1 3 0 2\n" + cut),
                    testing::MatchesRegex(first_four + "f:2: [^\n]* may hold a board[^\n]*\n"));
        EXPECT_THAT(reading_of(cut + "\nSolution 18: 1 3 0 2"), testing::StartsWith("f:1: "));
    }
    for (const std::string talk :
         {"Solution 2: 0.02", "Solution 2: 3 ms", "Cost 2: 3", "Solution: 2", "Solution 1: 0",
          "Solution 3: []", "Solutions for 4: 2"}) {
        EXPECT_EQ(reading_of(replaced("&\nSolution 4: 1 3 0 2\n&", '&', talk)), first_four) << talk;
    }
}

TEST(Reader, NamesTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "f:1: the input is empty"},
        {"# only\n\n", "f:1: the input is empty"},
        {"# note\n\x7f"
         "ELF\0"s,
         "f:2: byte '\\x7f' is binary data"},
        {".Q..\n...\nQ...\n..Q.", "f:2: the rows are ragged"},
        {".Q..\n...Q\nQ...", "f:3: the grid is 4 wide and 3 high"},
        {"Q.\n..\n..\n.Q", "f:3: the grid is 2 wide and 4 high"},
        {"Q.\noops", "f:1: the grid is 2 wide and 1 high"},
        {",1,,\n1,,,\n,,1,", "f:3: the grid is 4 wide and 3 high"},
        {"2,0,1,#REF!", "f:1: '#REF!' is not"},
        {"Q.\n.?", "f:2: '?' (U+003F) could be a queen, a block or empty"},
        {"3 . . .\n1 . . .\n2 . . .", "f:1: 3 is no square"},
        {"a b c\nQ.\n..", "f:2: the board has two sizes, 3 and 2"},
        {",,\n,1,\n,,\n,,", "f:4: it is unclear which of the empty rows"},
        {"1 3 0 5", "f:1: column 5 is off the 4 by 4 board"},
        {"1 3 0 4", "f:1: columns 0 and 4 cannot both"},
        {"1 3 -1 2", "f:1: '-1' is not a column"},
        {"1 3 zero 2", "f:1: 'zero' is not a column"},
        {"1 3 0 2 1.5", "f:1: '1.5' is not a column"},
        {"1,3,,2", "f:1: a cell between the columns is empty"},
        {"1 99999999999999999999", "f:1: a number here has more than 9 digits"},
        {"1902", "f:1: 1902 alone is not a board"},
        {"2\n4\n1\n3", "f:1: '2' may hold a board"},
        {"1 1\n2 0\n3 0\n4 2\n5 10", "f:1: as (row, column) pairs these fill no board"},
        {"(0,1) (1,3) (1,3) (3,2)", "f:1: a square is named twice"},
        {"1 3 0 2, 2 0 3 1", "f:1: separators differ"},
        {"n = 8\nqueen at 3 3", "f:2: 'queen at 3 3' is not a board"},
        {"#..Q\n.#..\nQ...\n.#.#", "f:1: '#' (U+0023) could be"},
        {".Q......\n...Q....\nQ.......\n..Q.....", "f:4: the grid is 8 wide and 4 high"},
        {"<b>caf\xc3\xa9</b>", "f:1: '<b>caf\xc3\xa9</b>' is not a board"},
        {"n = 5\n1 3 0 2", "f:2: the board has two sizes"},
        {R"({"n":5,"columns":[1,3,0,2]})", "f:1: the board has two sizes"},
        {R"({"n":4,"columns":[1,3,0,2)", "f:1: the bracket here is not closed"},
        {R"({"n":4,"all":[[1,3,0,2]]})", "f:1: the unknown key 'all' holds a list"},
        {R"({"n":4)", "f:1: the bracket here is not closed"},
        {R"({"n":4,"queens":{"0":1}})", "f:1: 'queens' holds text or an object"},
        {"Queens: (0,3)\nn = 8", "f:1: 'Queens: (0,3)' may hold a board"},
        {"Queen at row 0, column 1\nn = 8\n(0,0)",
         "f:1: 'Queen at row 0, column 1' may hold a board"},
        {"n = 8\nQueen at (0,1)\nBlock at (5,3)", "f:2: blocks are not read from a list"},
        {"n = 8\nBlocked:\n0 0\n5 3", "f:3: blocks are not read from a list"},
        {"8\n2\n2 2\n5 3", "f:3: square 2,2 is off the 2 by 2 board"},
        {"Solution 1 2 4 1 3", "f:1: is the number next to the word a column?"},
        {"1 3 0 2 3 steps", "f:1: is the number next to the word a column?"},
        {"\x1b[1mQ", "f:1: the text has a terminal's escape codes"},
        {"-Q--\n---Q\n----\nQ---\n--Q-", "f:5: the grid is 4 wide and 5 high"},
        {"so: q(1,1) block(2,2)", "f:1: blocks are not read from a list"},
        {"[[[[[[[[[[", "f:1: the lists are nested too deeply"},
        {"b4 d3 a2 c9", "f:1: 'c9' is off the 4 by 4 board"},
        {"a1 a1", "f:1: 'a1' is named twice"},
        {"1Q2/3Q/Q2/2Q1", "f:1: the FEN has 4 rows, so each needs 4 squares"},
        {"1K/2", "f:1: the FEN has a piece that is no queen"},
        {"letting n = 4\nletting n = 5", "f:2: the board has two sizes, 4 and 5"},
        {"letting blocks = [[1,1],\n[0,1]]\nletting n = 4", "f:2: square 0,1 is off the 4 by 4"},
        {"letting init = [[0,0]]", "f:1: the board has no size"},
        {"letting n = 2550", "f:1: the board has more than 1000 rows"},
        {"n = 4\nnumdiags = 2\ndiags = [[1,1]]", "f:2: numdiags is 2, but diags lists only 1"},
        {"n = 4\ndiags = [[7,1]]", "f:2: diagonal 7 is off the 4 by 4 board"},
        {"board(4).\nnum(1..5).", "f:1: the board has two sizes, 4 and 5"},
        {"num(1). num(3).", "f:1: num must count from 1, with no gaps"},
        {"board(4).\nrook(1,1).", "f:2: 'rook' is no part of such a board"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(reading_of(text), testing::StartsWith(message)) << text;
    }
}

TEST(Reader, WarnsWhereAnotherReadingIsLikely) {
    const auto warnings = [](const std::string& text) {
        std::vector<Reason> reasons;
        reading_of(text,
                   {.on_warning = [&](const Error& error) { reasons.push_back(error.reason()); }});
        return reasons;
    };
    const std::string crosses = ".X..\n...X\nX...\n..X.\n\n";
    EXPECT_THAT(warnings(crosses + crosses), ElementsAre(Reason::unclear_marks));
    EXPECT_THAT(warnings("*..*\n....\n....\n...."), ElementsAre(Reason::unclear_marks));
    EXPECT_THAT(warnings("Seed: 4321\n" + first_four), ElementsAre(Reason::unclear_form));
    EXPECT_THAT(warnings(first_four + "1"), ElementsAre(Reason::unclear_form));
    EXPECT_THAT(warnings("#  9: 1 3 2 0\n# 10: 1 3 2 0\n" + first_four), ElementsAre(Reason{}));
    EXPECT_THAT(warnings("Seed: 9876\n" + first_four), ElementsAre());
    EXPECT_THAT(warnings("n = 8\n(3, 3)"), ElementsAre(Reason::unclear_base));
    EXPECT_THAT(warnings("1 2 4 1 3\n2 3 1 4 2"), ElementsAre(Reason::unclear_form));
    EXPECT_THAT(warnings("0 1 2 3\n" + first_four), ElementsAre(Reason::unclear_form));
    EXPECT_THAT(warnings(".*..\n...*\n*...\n..*.\n\nx...\n....\n....\n...."), ElementsAre());
}

TEST(Reader, RefusesEndlessInputEarly) {
    for (const std::string& piece :
         {"."s, "Q.\n"s, "7"s, "0 1 "s, "\0"s, "words\n"s, "["s, "1/"s}) {
        Trickle source(piece, true);
        std::istream input(&source);
        EXPECT_THROW((void)BoardReader(input).next(), Error) << piece;
        EXPECT_LT(source.served(), 70'000) << piece;
    }
}

TEST(Printable, EscapesWhatATerminalWouldObey) {
    EXPECT_EQ(printable("a\x1b[2J\tcaf\xc3\xa9 \xf0\x9f\x91\x91"),
              "a\\x1b[2J\\x09caf\xc3\xa9 \xf0\x9f\x91\x91");
    EXPECT_EQ(printable("\xc2\x9b \x9b \xc0\x9b \xe2\x80"), R"(\xc2\x9b \x9b \xc0\x9b \xe2\x80)");
    const std::string right_to_left{'\xe2', '\x80', '\xae'};
    EXPECT_EQ(reading_of("ab" + right_to_left),
              "f:1: 'ab\\xe2\\x80\\xae' is not a board, and none follows\n");
}

}  // namespace
}  // namespace nqueens::test
