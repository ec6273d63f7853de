// What is refused, with which line and cause, and what is read after it.

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "reading.hpp"

namespace nqueens::test {
namespace {

using namespace std::string_literals;
using testing::ContainsRegex;

/// A text, and a pattern for a line of its reading.
using Refusals = std::vector<std::pair<std::string, std::string>>;

void expect_refusals(const Refusals& cases, const ReadOptions& options) {
    for (const auto& [text, error] : cases)
        EXPECT_THAT(reading_of(text, options), ContainsRegex("(^|\n)f:" + error)) << text;
}

TEST(Reader, NamesTheLineAndTheCause) {
    const Refusals cases{
        {"", "1: the input has no board"},
        {"FAILED after 3142\n", "1: the input has no board"},
        {"# note\nELF\0"s, "2: byte '.x00' is binary data"},
        {"\x1b[1mQ", "1: the text has a terminal's escape codes"},
        {"/* so\n1 3 0 2\n", "2: a comment above is not closed"},
        {".Q..\n...\nQ...\n..Q.", "2: this row and the first differ in length"},
        {".Q..\n...Q\nQ...", "1: the grid is 4 wide and 3 high"},
        {"Q.\n..\n..\n.Q", "1: the grid is 2 wide and 4 high"},
        {"  Q \n   Q\nQ   \n Q  ", "1: the grid is 1 wide and 4 high"},
        {",,\n,1,\n,,\n,,", "1: the grid is 3 wide and 4 high"},
        {"0 0 1 1", "1: the grid is 4 wide and 1 high .form"},
        {"Q.\n.?", "1: '.' could be a queen, a block or an empty square .marks"},
        {"3 . . .\n1 . . .\n2 . . .\n4 . . .", "1: the grid's numbers are neither"},
        {"a b c\nQ.\n..", "2: the grid's numbers are neither"},
        {"a b c\n1 3 0 2", "1: these coordinates have no grid"},
        {"1 3 0 2\n| | | |\n| | | |\n| | | |\n", "2: these blank cells may be a board"},
        {"[[0,1,0],[0,0],[1,0,0,0]]", "1: a matrix needs 3 lists of 3"},
        {"1 3 0 5", "1: 5 is off the 4 by 4 board"},
        {"1 3 0 4", "1: 4 is off the 4 by 4 board, which starts at 0"},
        {"1 3 -1 2", "1: expected a number, but found '-1 2'"},
        {"2 4 1 3 1.5", "1: expected a number, but found '1.5'"},
        {"1,3,,2", "1: a cell is empty"},
        {"[1, 3, 0, 2)", "1: expected a number or ']', but found '.'"},
        {"[1, 3, 0\n", "1: expected a number or ']', but found the end"},
        {"Best: []", "1: expected a whole number, but found ']'"},
        {"1 3 zero 2", "1: '1 3 zero 2' is no board, and no talk as it has numbers .*ignore"},
        {"1 3 0 2 (valid)", "1: .* side by side"},
        {"Best: [None, 3, nil, 2]", "1: .* around numbers"},
        {"Row 1: - X - -", "1: .* a run of a grid's signs"},
        {"1 3 0 2\n[INFO]\n", "2: .* it has no word"},
        {"17    3 1 4 2", "1: the list's separators differ.*form"},
        {"1. 3 1 4 2", "1: the list's separators differ"},
        {"1\t3 1 4 2", "1: the list's separators differ"},
        {"2413\n3142\n", "1: a number alone must be the size.*form"},
        {"1 3 0 2\nAnswer: 1234\n", "2: these digits may be .*form"},
        {"my BOARD #12 = 0123456789.\n1 3 0 2\n", "1: these digits may be"},
        {"1 3 0 2\n92\n", "2: a number alone must be the size.*ignore"},
        {"1\n1 3 0 2", "1: a number alone must be the size"},
        {"n = 5\n1 3 0 2", "2: the board has two sizes, 5 and 4"},
        {"1 3 0 2\nnodes: 1,002\n", "2: so small a board needs 'n = 2'"},
        {"Solution 1,1,3,0,2", "1: .* side by side"},
        {"NA 2 0 3 1", "1: .* side by side"},
        {"1 3 0 2\n2 NaN 3 NaN", "2: .* repeats a word"},
        {"1 3 0 2\nRow 0: column 0", "2: .* may name a square"},
        {"n=6: 0 2 4 1 3", "1: the board has two sizes, 6 and 5"},
        {"n = 8\nNo solution\n", "1: talk follows this size, but no board"},
        {"# col,row\n1,0\n3,1\n0,2\n2,3\n", "2: the heading is column first"},
        {first_four + "0 1 2 3\n", "1: the grid is 4 wide and 5 high"},
        {"exit(1)", "1: so small a board needs 'n = 1'"},
        {"Solutions found\n0\n", "2: so small a board"},
        {"1 3 0 2\nQ\n", "2: so small a board"},
        {"(0,1) (1,3) (1,3) (3,2)", "1: a square is named twice"},
        {"(0,1) (1,3) (2,0)", "1: these squares fill no board"},
        {"(0,1) (1,3,2)", "1: this is no pair"},
        {"col,row\n1,0\n3,1\n0,2\n2,3\n", "2: the heading is column first"},
        {"b4 d3 a2 c9", "1: c9 is off the 4 by 4 board"},
        {"1Q2/3Q/Q2/2Q1", "1: the FEN has 4 rows, so each needs 4 squares"},
        {"1Q/1K", "1: expected a FEN's digit, Q or /, but found 'K'"},
        {R"({"n":5,"columns":[1,3,0,2]})", "1: n is 5, but there are 4 columns"},
        {R"({"n":4,"columns":[1,3,0,2)", "1: bad JSON: unexpected end of input"},
        {R"({"n":4,"queen":{"row":0}})", "1: 'queen' is no key of a board"},
        {R"({"n":4,"n":5})", "1: 'n' is given twice"},
        {R"({"n":"4"})", "1: 'n' needs a whole number"},
        {R"({"n":4,"queens":7})", "1: 'queens' needs a list of pairs"},
        {R"({"n":4,"queens":null})", "1: 'queens' needs a list of pairs"},
        {R"({"n":4,"queens":[1,3,0,2]})", "1: 'queens' needs a list of pairs"},
        {R"({"n":4,"blocks":[[1,2,3],[0]]})", "1: 'blocks' needs a list of pairs"},
        {R"({"n":4,"blocks":[[1,-2]]})", "1: 'blocks' needs a list of pairs"},
        {R"({"columns":[1,3,0,2.5]})", "1: 'columns' needs a list of whole numbers"},
        {R"({"n":4,"source":[[0,0]]})", "1: 'source' needs a string or a number"},
        {R"({"n":4,"id":0.5})", "1: 'id' needs a string or a"},
        {R"({"n":4,"base":2})", "1: 'base' needs 0 or 1"},
        {R"({"columns":[]})", "1: the board has no size"},
        {R"({"status":"done","n":3,"solvable":false})", "1: this has no board"},
        {"letting n = 4\nletting n = 4", "2: the size is given twice"},
        {"n = 4\nletting init = []\nletting init = []", "3: 'init' is given twice"},
        {"letting n = 4\nletting holes = [[1,1]]", "2: expected n, init"},
        {"letting n = 4\nletting blocks = [[0,1]]",
         "1: 0 is off the 4 by 4 board, which starts at 1"},
        {"letting n = 4\nletting init = [[4,1]]", "1: 4 is off the 4 by 4 board; init starts at 0"},
        {"letting init = [[0,0]]", "1: the board has no size"},
        {"n = 4\nnumdiags = 2\ndiags = [[1,1]]", "2: numdiags is 2, but diags has fewer"},
        {"n = 4\ndiags = [[7,1]]", "2: .7, 1. is no diagonal"},
        {"board(4). queen(1,1).\n\nboard(4).", "3: the size is given twice"},
        {"num(1). num(3).", "1: num must count from 1"},
        {"board(4). not queen(1,1).", "1: expected queen, block, board or num, but found 'not "},
        {"board(4).\n:- queen(1,1).", "2: ':- queen.* is no board"},
        {"board(4). queen(1,1) :- x.", "1: expected queen"},
        {"v -1 2 -4 3 0", "1: expected variable 3 or the closing 0"},
        {"v -1 2 -3 0", "1: 3 variables make no square"},
    };
    expect_refusals(cases, as_answer);
    for (const auto& [text, error] : cases)
        EXPECT_THAT(reading_of(text, as_puzzle), ContainsRegex("(^|\n)f:[0-9]+: ")) << text;
}

TEST(Reader, HoldsALabelOrTitleToItsPromise) {
    const std::string broken = ": this starts like a board's label or title";
    expect_refusals({{"Best 1: 1 3 0 2\nBest 2: none\n", "2" + broken},
                     {"Best 1: none\nBest 2: 1 3 0 2\n", "1" + broken},
                     {"Best 1: lost\n(tired)so\n2 0 3 1\nBest 2: 1 3 0 2\n", "1" + broken},
                     {"1: 1 3 0 2\n2: timeout\nDone\n", "2" + broken},
                     {"Try 1\n" + first_four + "Try 2\nTry 3\n" + first_four, "6" + broken},
                     {"Answer: 1\nq(1,2)\nq(2,4)\nq(3,1)\nq(4,3)\nAnswer: 2\nSAT\n", "6" + broken},
                     {"Try 1\nTry 2\n" + first_four, "1" + broken},
                     {"Try 1\n" + first_four + "Try 2\n", "6" + broken}},
                    as_answer);
    EXPECT_EQ(reading_of("Best 1: 1 3 0 2\nBests: 1\nCost: 7\n"), first_four);
}

TEST(Reader, SeesACut) {
    expect_refusals({{"0 2 4 1 3\n1 3 0 2", "2: this line may be cut"},
                     {"n = 12\nn = 1", "2: this line may be cut"},
                     {"0,2,4,1,3\n1,3,0,2,\n", "2: this line may be cut"},
                     {"Best: 1 3 0 2\nBe", "2: the input may be cut"},
                     {replaced(first_four, '.', "#") + "\n# #", "6: the input may be cut"},
                     {replaced(first_four, '.', "-") + "\n-", "6: the input may be cut"}},
                    as_answer);
    const std::string five = reading_of("0 2 4 1 3");
    for (const std::string whole :
         {"1 3 0 2\n", "[1, 3, 0, 2]", "4\n1 3 0 2", R"({"columns":[1,3,0,2]})"})
        EXPECT_EQ(reading_of("0 2 4 1 3\n" + whole), five + first_four) << whole;
}

TEST(Reader, RefusesAPuzzleThatMayMeanAnother) {
    const Refusals cases{
        {"Queen on a1\nn = 8", "1: .* may name a square .ignore"},
        {"n = 8\nA queen in row 0, column 3", "2: .* may name a square"},
        {"n: 8\nrow: 0\ncol: 3", "2: .* may name a square"},
        {"n = 8\nqueens = 7", "2: .* may name a square"},
        {"n = 8\nholes: (0,0) (1,4)", "2: the words 'holes ' may not mean queens"},
        {"n = 8\nwater\n0 0\n1 4", "3: the words 'water ' may not mean queens"},
        {"n = 8\nblocks = [[0,1]]", "2: the words 'blocks "},
        {"n = 8\nQueen a1, given c2", "2: .* may name a square"},
        {"n = 8\nblocked: 27\nn = 6\n", "1: talk follows this size"},
        {"Excluded squares\nPuzzle 1\nn = 8\n(0,0)", "4: the words 'excluded"},
        {"n = 8\nnot a1", "2: the words 'not"},
        {"Blocked squares\n8\n0 0", "3: the words 'blocked squares"},
        {"Holes\n0 1 0\n0 0 0\n0 0 0", "2: the words 'holes"},
        {"Easy\nn = 4\nHard\n" + first_four, "4: the words 'hard"},
        {"n = 8\nqueens: (0,0)\nblocks: (1,4)", "3: a puzzle's squares go on one line"},
        {"n = 8\na1\nb3\n", "3: a puzzle's squares go on one line"},
        {"n = 8\n(3, 3)", "2: no 0 or 8 shows where the numbering starts .base"},
        {"7 0 5 0 0 0 6 0", "1: as columns, these queens attack each other.*form"},
        {"8\n0 0\n1 1", "2: as pairs, these queens attack"},
        {"1 1 0\n0 0 0\n0 0 0", "1: as grid, these queens attack"},
        {"*..\n...\n...", "1: '.' could be a queen, a block or an empty square .marks"},
        {"#..\n.#.\n..#", "1: '#' could be"},
        {"...\n.-.\n..Q", "1: '-' could be"},
    };
    expect_refusals(cases, as_puzzle);
    for (const auto& [text, error] : cases) {
        if (error.find("attack") != std::string::npos) continue;
        EXPECT_THROW((void)parse_board(text), Error) << text;
    }
    EXPECT_TRUE(parse_board("0 2 0 3").has_conflict());
}

TEST(Reader, GoesOnAfterABadBoard) {
    const std::string one_error = first_four + "f:[23]: [^\n]*\n" + other_four;
    for (const std::string bad : {"Solution: 1 3 zero 2", "[1, 3, None, 2]", "[1, 3, 0", "# 3 0 2",
                                  "1 3 # 2", "#DIV/0!,2,4,1,3", "OOOQO\nOQOOO", "Q...\n..",
                                  "b4 d3 zz c1", R"({"n":4,"columns":[1,3,0)",
                                  R"({"all":[1],"n":4})", "{\n\"n\": 4,\n\"all\": [\n1,\n3\n]\n}",
                                  "n = 8\n(0,9)", "Progress 50 % [1, 3, 0, 2] so"}) {
        EXPECT_THAT(reading_of("1 3 0 2\n" + bad + "\n[2, 0, 3, 1]\n"),
                    testing::MatchesRegex(one_error))
            << bad;
    }
    EXPECT_THAT(reading_of("[[1,3,9,2],[2,0,3,1]]"), testing::EndsWith("at 1\n" + other_four));
}

TEST(Reader, RefusesEndlessInputEarly) {
    for (const std::string& piece : {"."s, "Q.\n"s, "7"s, "\0"s, "words\n"s, "words "s, "["s, "1/"s,
                                     "-\n"s, "2 "s, "(0,1) "s}) {
        Trickle source(piece, true);
        std::istream input(&source);
        BoardReader reader(input, as_puzzle);
        EXPECT_THROW((void)reader.next(), Error) << piece;
        EXPECT_FALSE(reader.next()) << piece;
        EXPECT_LT(source.served(), 70'000) << piece;
    }
    expect_refusals(
        {{"letting n = 2550\n", "1: the board has more than 1000 rows"},
         {"n = 100000001\n", "1: the board has more than 100000000 rows"},
         {"n = 1001\n0 0\n", "2: above 1000 rows"},
         {"{\"classes\":[[[[[[[[[", "1: the lists are nested too deeply"},

         {"1 3 0 2\nso" + std::string(70'000, ' ') + "0 0\n", "2: only lists and statements"}},
        as_answer);
}

TEST(Printable, EscapesWhatATerminalWouldObey) {
    EXPECT_EQ(printable("a\x1b[2J\tcaf\xc3\xa9 \xf0\x9f\x91\x91"),
              "a\\x1b[2J\\x09caf\xc3\xa9 \xf0\x9f\x91\x91");
    EXPECT_EQ(printable("\xc2\x9b \x9b \xc0\x9b \xe2\x80"), R"(\xc2\x9b \x9b \xc0\x9b \xe2\x80)");
    const std::string right_to_left{'\xe2', '\x80', '\xae'};
    EXPECT_THAT(reading_of("ab 1 2" + right_to_left), testing::HasSubstr(R"(\xe2\x80\xae')"));
}

}  // namespace
}  // namespace nqueens::test
