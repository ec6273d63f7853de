#include <gmock/gmock.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "reading.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

const auto ways_to_write_four = std::to_array<const char*>({
    ".Q..\n...Q\nQ...\n..Q.",
    "_q__\n___q\nq___\n__q_",
    "-*--\n---*\n*---\n--*-",
    "+Q++\n+++Q\nQ+++\n++Q+",
    "0100\n0001\n1000\n0010",
    "0Q00\n000Q\nQ000\n00Q0",
    "·♛··\n···♕\n♛···\n··♛·",
    ". Q . . \n. . . Q \nQ . . . \n. . Q . ",
    ". 1 . .\n. . . 1\n1 . . .\n. . 1 .",
    "\t.\tQ\t.\t.\t\n\t.\t.\t.\tQ\t\n\tQ\t.\t.\t.\t\n\t.\t.\tQ\t.\t",
    "+---------+\n| . Q . . |\n| . . . Q |\n| Q . . . |\n| . . Q . |\n+---------+",
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| | |Q| "
    "|\n+-+-+-+-+",
    "┌────┐\n│.Q..│\n│...Q│\n│Q...│\n│..Q.│\n└────┘",
    "| |a|b|c|d|\n|-|-|-|-|-|\n|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |",
    "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
    "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d",
    "  1 2 3 4\n1 . Q . . 1\n2 . . . Q 2\n3 Q . . . 3\n4 . . Q . 4\n  1 2 3 4",
    "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .",
    "1 0 1 0 0\n2 0 0 0 1\n3 1 0 0 0\n4 0 0 1 0",
    ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
    "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
    "\"0\";\"1\";\"0\";\"0\";\n0;0;0;1;\n1;0;0;0;\n0;0;1;0;\n;;;;",
    ",1,,\n,,,1\n1,,,\n,,1,",
    "Four queens;;;\n;;;\n;Q;;\n;;;Q\nQ;;;\n;;Q;\n;;;",
    "\t1\t\t\n\t\t\t1\n1\t\t\t\n\t\t1\t",
    "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
    "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
    R"([[".Q..","...Q","Q...","..Q."]])",
    "[\n  '.Q..',\n  '...Q',\n  'Q...',\n  '..Q.',\n]",
    "[['.','Q','.','.'],['.','.','.','Q'],['Q','.','.','.'],['.','.','Q','.']]",
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
    "```text\n0.0 1.0 0.0 0.0\n0 0 0 1.000e+00\n1E+00 0 0 0\n0 0 1 0\n```",
    "1 3 0 2",
    "2\t4\t1\t3  # from 1",
    "[2, 4, 1, 3]",
    "(2, 4, 1, 3)",
    "1;3;0;2;;",
    "Solution 1: 1 3 0 2",
    "q = [2, 4, 1, 3];\n----------",
    R"({"n":4,"columns":[1,3,0,2]})",
    "[{\n \"columns\": [\n  2, 4,\n  1, 3\n ]\n}]",
    "b4 d3 a2 c1",
    "QA2, QB4, QC1, QD3",
    "1Q2/3Q/Q3/2Q1",
    "1q2/3q/q3/2q1 w - - 0 1",
    "N = 4\n1 3 0 2",
    "4\n.Q..\n...Q\nQ...\n..Q.",
    "language ESSENCE' 1.0\n$ four\nletting n be 4\nletting init = [[0,1],[1,3],\n[2,0],[3,2],\n]",
    "queen(1,2). queen(2,4).\n% four\nQUEEN(3,1). queen(4,3). num(1..3). num(4).",
});

TEST(Reader, KnowsEveryFormHoweverItIsSaved) {
    for (const std::string text : ways_to_write_four) {
        for (const std::string& saved :
             {text, text + "\n\n", replaced(text + "\n", '\n', "\r\n"), replaced(text, '\n', "\r"),
              replaced(text, '\n', "\n\n"), "\xef\xbb\xbf" + text, "# note\n\n" + text + "\n// end",
              "My 4 by 4 board\n===\n\n" + text}) {
            EXPECT_EQ(reading_of(saved), first_four) << saved;
        }
    }
}

TEST(Reader, ReadsUtf16InBothByteOrders) {
    std::string little;
    std::string big;
    for (const char16_t unit :
         std::u16string_view(u"\ufeffQueens 👑\r\n.♛..\r\n...Q\nQ...\n..Q.")) {
        little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
        big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
    EXPECT_EQ(reading_of(little), first_four);
    EXPECT_EQ(reading_of(big), first_four);
    EXPECT_EQ(reading_of(little + "x"), "f:5: the UTF-16 is damaged; save it as UTF-8\n");
}

TEST(Reader, NumbersEachFormAsItsSourceDoes) {
    EXPECT_EQ(reading_of("letting n = 2\nletting blocks = [[1, 2],]"), ". x\n. .\n");
    EXPECT_EQ(reading_of("board(2). block(1,2). queen(2,2)."), ". x\n. Q\n");
    EXPECT_EQ(reading_of("n = 3\nnumdiags = 2\ndiags = [[0, 1], [3, 0], [2, 1]]"),
              "x . .\nx . .\n. x .\n");
    EXPECT_EQ(reading_of("n = 3\na1"), ". . .\n. . .\nQ . .\n");
    EXPECT_EQ(reading_of("#const n=2.\nqueen(1,1)."), "Q .\n. .\n");
    EXPECT_EQ(reading_of("n = 2"), ". .\n. .\n");
    EXPECT_EQ(reading_of(",,\n,1,\n,,"), ". . .\n. Q .\n. . .\n");
    EXPECT_EQ(reading_of("---\n-Q-\n---"), ". . .\n. Q .\n. . .\n");
    EXPECT_EQ(reading_of("1 2 2"), ". Q .\n. . Q\n. . Q\n");
    EXPECT_EQ(reading_of("1 2 2", {.base = 1}), "Q . .\n. Q .\n. Q .\n");
    EXPECT_EQ(reading_of("n = 3\n(1, 2)"), ". . .\n. . Q\n. . .\n");
    EXPECT_EQ(reading_of("n = 3\n(1, 2)", {.base = 1}), ". Q .\n. . .\n. . .\n");
    EXPECT_EQ(reading_of(R"({"n":2,"queens":[[1,1]],"blocks":[[0,1]]})"), ". x\n. Q\n");
    EXPECT_EQ(reading_of(R"({"n":2,"queens":[[1,1]],"count":"0"})", {.base = 1}), ". .\n. Q\n");
    EXPECT_EQ(reading_of(R"({"n":2,"columns":[1,1],"base":1})"), "Q .\nQ .\n");
    EXPECT_EQ(reading_of("0 0 0"), "Q . .\nQ . .\nQ . .\n");
    EXPECT_EQ(reading_of("0 1 2"), "Q . .\n. Q .\n. . Q\n");
}

TEST(Reader, ReadsStreamsOfMixedForms) {
    std::string text;
    std::string expected;
    for (const std::string way : ways_to_write_four) {
        if (way.find("etting") != std::string::npos) continue;
        text += way + "\n\n";
        expected += first_four;
    }
    EXPECT_EQ(reading_of(text), expected);
    for (const char* both :
         {"[1 3 0 2 ] [2 0 3 1 ]",
          "2\n1 3 0 2\n2 0 3 1",
          "1 3 0 2\n2 0 3 1\n2",
          "2413\n3142",
          "2413\n3142 (0.02 s)",
          "2413 in 1 s\n3142 in 2 s",
          "2413: valid\n3142: valid",
          "1E+00,3,0,2\n2E+00,0,3,1",
          "Best: 2413\nsearching\nBest: 3142",
          "1 3 0 2\nAnswer: 3142",
          ".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..",
          ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
          "| |Q| | |  | | |Q| |\n| | | |Q|  |Q| | | |\n|Q| | | |  | | | |Q|\n| | |Q| |  | |Q| | |",
          "1 2 4 1 3\n2 3 1 4 2",
          "[.Q.., ...Q, Q..., ..Q.]\n[..Q., Q..., ...Q, .Q..]",
          "[[1,3,0,2],[2,0,3,1]]",
          "1 3 0 2\nand then\n2 0 3 1\n",
          "[2, 4, 1, 3]\n[3, 1, 4, 2]\n",
          "[[(0,1),(1,3),(2,0),(3,2)],[(0,2),(1,0),(2,3),(3,1)]]",
          "{\"columns\":[1,3,0,2]}\n{\"n\":4,\"columns\":[2,0,3,1]}\n",
          "queen(1,2)queen(2,4)queen(3,1)queen(4,3)\nqueen(1,3)queen(2,1)queen(3,4)queen(4,2)"}) {
        EXPECT_EQ(reading_of(both), first_four + other_four) << both;
    }
    EXPECT_EQ(reading_of("1 3 0 2\n0 0 1 1\n"),
              first_four + "Q . . .\nQ . . .\n. Q . .\n. Q . .\n");
    EXPECT_EQ(reading_of("0\n0\n0\n\n0"), "Q\nQ\nQ\nQ\n");
    EXPECT_THROW((void)parse_board("1 3 0 2\n2 0 3 1"), Error);
}

TEST(Reader, KeepsBandsOfBoardsApart) {
    const std::string band = ".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..\n\n";
    EXPECT_EQ(reading_of(band + band), first_four + other_four + first_four + other_four);
}

TEST(Reader, DropsNoSmallOrEmptyBoard) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Answer: 0031", "Q . . .\nQ . . .\n. . . Q\n. Q . .\n"},
        {"q = 2 1", ". Q\nQ .\n"},
        {"Solution: a2 Qb2", "Q Q\n. .\n"},
        {"Solution: a1", "Q\n"},
        {"1", "Q\n"},
        {"1 | _", ".\n"},
        {"+-+\n|0|\n+-+", ".\n"},
        {"+-+\n| |\n+-+", ".\n"},
        {"  1 2\n1 Q Q\n2 x 0", "Q Q\nx .\n"},
        {"x;_;x;x;\nx;_;x;x;\nx;x;_;Q;\nx;_;x;x;", "x . x x\nx . x x\nx x . Q\nx . x x\n"},
        {"|x1|\n|1x|", "x Q\nQ x\n"},
        {"1 | 0 0\n2 | 1 x", ". .\nQ x\n"},
        {"- *\n# so\n* -", ". Q\nQ .\n"},
        {"2,1;;", ". Q\nQ .\n"},
        {"- - -\n\n- - -\n\n- - -", ". . .\n. . .\n. . .\n"},
        {"***\n...\n...", "Q Q Q\n. . .\n. . .\n"},
        {"\tx x q\n\tx . x\n\tx x x", "x x Q\nx . x\nx x x\n"},
        {"1;1;;1\n;;;\n;;;\n;;;", "Q Q . Q\n. . . .\n. . . .\n. . . .\n"},
        {"board = [[\"Q\"]]", "Q\n"},
        {"q = Q w - - 0 1", "Q\n"},
        {"+-+-+\n|1| |\n+-+-+\n| |1|\n+-+-+", "Q .\n. Q\n"},
        {"1.1\n...\n...", "Q . Q\n. . .\n. . .\n"},
        {"\t*\t*\n*\t*\t\n*\t\t*", ". Q Q\nQ Q .\nQ . Q\n"},
        {"Row 0: . . . .\nRow 1: . . . .\nRow 2: . . . .\nRow 3: . . . .",
         to_string(Board(4), Notation::grid)},
        {"Initial 0 1 2 3\nFinal 1 3 0 2", "Q . . .\n. Q . .\n. . Q .\n. . . Q\n" + first_four},
        {"Initial 0 1 2 3", "Q . . .\n. Q . .\n. . Q .\n. . . Q\n"},
        {"q = 3, 2, 1, 0, 2", ". . . Q .\n. . Q . .\n. Q . . .\nQ . . . .\n. . Q . .\n"},
        {"Initial board: 0000", "Q . . .\nQ . . .\nQ . . .\nQ . . .\n"},
        {"one: 0 0 1\ntwo: 1 0 0", "Q . .\nQ . .\n. Q .\n. Q .\nQ . .\nQ . .\n"},
    };
    const std::string around = first_four + "&" + other_four;
    for (const auto& [text, board] : cases) {
        EXPECT_EQ(reading_of(replaced(around, '&', "\n" + text + "\n\n")),
                  replaced(around, '&', board))
            << text;
    }
}

TEST(Reader, SeesAllOfALongLine) {
    for (const int blanks : {65'520, 65'531, 65'534, 65'536, 140'000}) {
        EXPECT_EQ(reading_of("1 3 0 2\n" + std::string(blanks, ' ') + "2 0 3 1"),
                  first_four + other_four)
            << blanks;
    }
    const std::string words(70'000, 'w');
    EXPECT_EQ(reading_of("# a" + std::string(70'000, ' ') + "0 0 0 0\n1 3 0 2"), first_four);
    EXPECT_EQ(reading_of("# so " + words + " 0 0 0 0\n1 3 0 2"), first_four);
    EXPECT_THAT(reading_of("so " + words + " 0 0 0 0\n1 3 0 2"), HasSubstr("f:1: only a list may"));
}

TEST(Reader, TakesTheFormAndTheMarksAsTold) {
    EXPECT_EQ(reading_of("0 1\n1 0", {.form = BoardForm::columns}), "Q .\n. Q\n. Q\nQ .\n");
    EXPECT_EQ(reading_of("0 1\n1 0", {.form = BoardForm::grid}), ". Q\nQ .\n");
    EXPECT_EQ(reading_of("0 0\n1 1", {.form = BoardForm::pairs}), "Q .\n. Q\n");
    EXPECT_EQ(reading_of("0 1 1 3 2 0 3 2", {.form = BoardForm::pairs}), first_four);
    EXPECT_EQ(reading_of("7 2 4 1 3", {.form = BoardForm::numbered}), first_four);
    EXPECT_EQ(reading_of("1 3 0 2", {.form = BoardForm::grid}),
              "f:1: the form here is columns, not the one named\n");
    EXPECT_EQ(reading_of("X..\n..x\n...", {.queen_mark = "X"}), "Q . .\n. . x\n. . .\n");
    EXPECT_EQ(reading_of("*..\n..*\n.Q.", {.block_mark = "*"}), "x . .\n. . x\n. Q .\n");
    EXPECT_EQ(reading_of("# . .\n. . #\n@ . .", {.queen_mark = "@", .block_mark = "#"}),
              "x . .\n. . x\nQ . .\n");
    EXPECT_EQ(reading_of("#..\n.Q.\n..#", {.block_mark = "#"}), "x . .\n. Q .\n. . x\n");
    EXPECT_EQ(reading_of(first_four + "1", {.form = BoardForm::grid}), first_four);
    for (const char* mark : {"ab", ",", " ", "7", "x"}) {
        EXPECT_THROW((void)parse_board("Q", {.queen_mark = mark, .block_mark = "x"}), Error)
            << mark;
    }
}

TEST(Reader, AnswersALineWithoutWaitingForTheNext) {
    for (const std::string line :
         {"1 3 0 2\n", "Best: [1, 3, 0, 2]\n", "{\"columns\":[1,3,0,2]}\n", "b4 d3 a2 c1\n"}) {
        Trickle source(line, true);
        std::istream input(&source);
        EXPECT_TRUE(BoardReader(input).next());
        EXPECT_EQ(source.served(), line.size()) << line;
    }
}

TEST(Reader, TakesATablesBlankEdgeForPaddingIfEmptySquaresAreWritten) {
    const std::string rows = "<|.|Q|.|.|>\n<|.|.|.|Q|>\n<|Q|.|.|.|>\n<|.|.|Q|.|>\n";
    for (const std::string head : {"", "<| | | | |>\n<|---|---|---|---|>\n"}) {
        for (const auto& [left, right] : {std::pair("", "|"), {"| ", ""}, {"| ", " | |"}}) {
            const std::string table = replaced(replaced(head + rows, '<', left), '>', right);
            EXPECT_EQ(reading_of(table), first_four) << table;
            EXPECT_EQ(reading_of(replaced(table, '.', "-")), first_four) << table;
        }
    }
    // Here some empty squares are blank, so the edge is squares too.
    EXPECT_EQ(reading_of("|.|Q| |\n| |.| |\n|.| | |"), ". Q .\n. . .\n. . .\n");
    EXPECT_EQ(reading_of("|a|Q| | |\n|b|Q| | |\n|c|Q| | |"), "Q . .\nQ . .\nQ . .\n");
}

}  // namespace
}  // namespace nqueens::test
