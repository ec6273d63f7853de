// What is read, and as which board.

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "nqueens/solutions.hpp"
#include "reading.hpp"

namespace nqueens::test {
namespace {

/// These are the first solution of N = 4, as an answer and as a puzzle.
const auto ways_to_write_four = std::to_array<const char*>({
    ".Q..\n...Q\nQ...\n..Q.",
    "_q__\n___q\nq___\n__q_",
    "-Q--\n---Q\nQ---\n--Q-",
    "0Q00\n000Q\nQ000\n00Q0",
    "·♛··\n···♕\n♛···\n··♛·",
    ". Q . . \n. . . Q \nQ . . . \n. . Q . ",
    ". 1 . .\n. . . 1\n1 . . .\n. . 1 .",
    ".1..\n...1\n1...\n..1.",
    ".\tQ\t.\t.\t\n.\t.\t.\tQ\t\nQ\t.\t.\t.\t\n.\t.\tQ\t.\t",
    "\t. Q . .\n\t. . . Q\n\tQ . . .\n\t. . Q .",
    ".Q..,,\n...Q,,\nQ...,,\n..Q.,,",
    "+---------+\n| . Q . . |\n| . . . Q |\n| Q . . . |\n| . . Q . |\n+---------+",
    "┌────┐\n│.Q..│\n│...Q│\n│Q...│\n│..Q.│\n└────┘",
    "####\n.Q..\n...Q\nQ...\n..Q.\n####",
    "----\n-Q--\n---Q\nQ---\n--Q-\n----",
    "| | | | |\n|-|-|-|-|\n|.|Q|.|.|\n|.|.|.|Q|\n|Q|.|.|.|\n|.|.|Q|.|",
    "| |a|b|c|d|\n|-|-|-|-|-|\n|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |",
    "| 1 | 2 | 3 | 4 |\n|:-:|:-:|:-:|:-:|\n| | Q | | |\n| | | | Q |\n| Q | | | |\n| | | Q | |",
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| | |Q| |",
    "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d",
    " +----+\n4|.Q..|\n3|...Q|\n2|Q...|\n1|..Q.|\n +----+\n  a b c d",
    "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .",
    "A . Q . .\nB . . . Q\nC Q . . .\nD . . Q .",
    "1 0 1 0 0\n2 0 0 0 1\n3 1 0 0 0\n4 0 0 1 0",
    ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
    "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",

    ",1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",

    "\"0\";\"1\";\"0\";\"0\";\n0;0;0;1;\n1;0;0;0;\n0;0;1;0;\n;;;;",
    ",1,,\n,,,1\n1,,,\n,,1,",
    "Four queens;;;\n;;;\n;Q;;\n;;;Q\nQ;;;\n;;Q;\n;;;",
    "\t1\t\t\n\t\t\t1\n1\t\t\t\n\t\t1\t",
    "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
    "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
    "board = [[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
    "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']",
    "```text\n0.0 1.0 0.0 0.0\n0 0 0 1.000e+00\n1 0 0 0\n0 0 1 0\n```",
    "1 3 0 2",
    "2\t4\t1\t3  # from 1",
    "[2, 4, 1, 3]",
    "(2, 4, 1, 3)",
    "{1, 3, 0, 2}",
    "<1, 3, 0, 2>",
    "[|1; 3; 0; 2|]",
    "| 1 | 3 | 0 | 2 |",
    "1;3;0;2;;",
    "\"1\",\"3\",\"0\",\"2\"",
    "[\n\t1, 3,  # the top\n\t0, 2,\n]",
    "[1. 3. 0. 2.]",
    "1E+00,3E+00,0E+00,2E+00",
    "1.000000000000000000e+00 3.0 0.000000000000000000e+00 2.0",
    "array([1, 3, 0, 2])",
    "Solution 1: 1 3 0 2",
    "Solution #1: 1 3 0 2",
    "Solution # 9: 1 3 0 2",
    "# 9: 1 3 0 2",
    "17) 2 4 1 3",
    "two.txt:12: 1 3 0 2",
    "The answer is 1 3 0 2.",
    "2026-12-26 10:30:45 [info] found [1, 3, 0, 2]",
    "$best = [1, 3, 0, 2];",
    "解 1：[1, 3, 0, 2]",
    "q = [2, 4, 1, 3];\n----------",
    "N = 4\n1 3 0 2",
    "n: 4\n1 3 0 2",
    "4\n.Q..\n...Q\nQ...\n..Q.",
    "(0, 1) (1, 3) (2, 0) (3, 2)",
    "queens = [(1, 2), (2, 4), (3, 1), (4, 3)]",
    "0,1 1,3 2,0 3,2",
    "{0: 1, 1: 3, 2: 0, 3: 2}",
    "4\n1 2\n2 4\n3 1\n4 3",
    "row,col\n0,1\n1,3\n,\n2,0\n3,2",
    R"({"n":4,"columns":[1,3,0,2]})",
    R"({"N":4.0,"Columns":[2.0,4,1,3],"id":"a # b: ♛"})",
    R"({"source":"a #1 [x].txt:1","status":"done","n":4,"solvable":true,"columns":[1,3,0,2]})",
    R"({"n":4,"queens":[[1,2],[2,4],[3,1],[4,3]],"blocks":[],"base":1})",
    "[{\n \"columns\": [\n  2, 4,\n  1, 3\n ]\n}]",
    "b4 d3 a2 c1",
    "QA2, QB4, QC1, QD3",
    "Solution: ['b4', 'd3', 'a2', 'c1']",
    "1Q2/3Q/Q3/2Q1",
    "FEN: 1q2/3q/q3/2q1 w - - 0 1",
    "s SATISFIABLE\nv -1 2 -3 -4 -5 -6 -7 8\nv 9 -10 -11 -12 -13 -14 15 -16 0",
    "Answer: 1\nqueen(1,2) queen(2,4) queen(3,1) queen(4,3)\nSATISFIABLE\nModels : 1+",
    "1 3 0 2\nTime : 0.003s (Solving: 0.00s 1st Model: 0.00s)",
    "# 4x4\n# ,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,draft\n1 3 0 2",
    "# 2026-12-01\n#note\n#\n# ------\n#------\n// (0,0)\n/* 0 0 0 0\n1 1 1 1 */\n1 3 0 2",
    // These take the rest of the text.
    "language ESSENCE' 1.0\n$ four\nletting n be 4\nletting init = [[0,1],[1,3],\n[2,0],[3,2],\n]",
    "queen(1,2). queen(2,4).\n% 3 4\nQUEEN(3,1). queen(4,3). num(1). num(2). num(3). num(4).",
    "%%%%%\nnum(1..4).\n%* queen(1,1).\n *% q(1,2). q(2,4).\n#show q/2. q(3,1).q(4,3).",
});

std::string in_utf16(std::u16string_view text, bool is_little) {
    std::string bytes;
    for (const char16_t unit : text)
        bytes += {static_cast<char>(unit >> (is_little ? 0 : 8)),
                  static_cast<char>(unit >> (is_little ? 8 : 0))};
    return bytes;
}

TEST(Reader, KnowsEveryFormHoweverItIsSaved) {
    for (const std::string text : ways_to_write_four) {
        for (const std::string& saved :
             {text, text + "\n\n", replaced(text + "\n", '\n', "\r\n"), replaced(text, '\n', "\r"),
              replaced(text, '\n', "\n\n"), "\xef\xbb\xbf" + text, "# note\n\n" + text + "\n// end",
              "Report of 2026-03-14 (8x8)\n===\n\n" + text + "\n\nFound 1 in 0.25 s\n"}) {
            // An empty line ends a grid, so coordinates below cannot follow one.
            if (saved.ends_with("\n\n  a b c d")) continue;
            EXPECT_EQ(reading_of(saved, as_answer), first_four) << saved;
            EXPECT_EQ(reading_of(saved, as_puzzle), first_four) << saved;
        }
    }
}

TEST(Reader, ReadsStreamsOfMixedForms) {
    std::string text;
    std::string expected;
    for (const std::string way :
         std::span(ways_to_write_four).first(ways_to_write_four.size() - 3)) {
        text += way + "\n\n";
        expected += first_four;
    }
    EXPECT_EQ(reading_of(text, {.purpose = Purpose::answer, .ignore = {"^```", "SATIS|Models"}}),
              expected);
    for (const char* both :
         {"[1 3 0 2 ] [2 0 3 1 ]", "[[1,3,0,2],[2,0,3,1]]", "1 3 0 2\nand then\n2 0 3 1\n",
          "[[(0,1),(1,3),(2,0),(3,2)],[(0,2),(1,0),(2,3),(3,1)]]",
          R"([{"columns":[1,3,0,2]},{"n":4,"columns":[2,0,3,1]}])",
          ".Q..\n...Q\nQ...\n..Q.\n-------\n..Q.\nQ...\n...Q\n.Q..",
          "4\n0 1\n1 3\n2 0\n3 2\n4\n0 2\n1 0\n2 3\n3 1",
          "queen(1,2)queen(2,4)queen(3,1)queen(4,3)\nqueen(1,3)queen(2,1)queen(3,4)queen(4,2)"}) {
        EXPECT_EQ(reading_of(both), first_four + other_four) << both;
    }
    EXPECT_THROW((void)parse_board("1 3 0 2\n2 0 3 1"), Error);
}

TEST(Reader, ReadsUtf16InBothByteOrders) {
    const std::u16string_view text = u"\ufeffQueens 👑\r\n.♛..\r\n...Q\nQ...\n..Q.";
    EXPECT_EQ(reading_of(in_utf16(text, true)), first_four);
    EXPECT_EQ(reading_of(in_utf16(text, false)), first_four);
    EXPECT_EQ(reading_of(in_utf16(text, true) + "x"),
              "f:5: the UTF-16 is damaged; save as UTF-8\n");
}

TEST(Reader, FindsTheQueenOfAnAnswerWithTwoSigns) {
    for (const std::string signs :
         {"#Q", "*Q", "OQ", ".O", ".X", "OX", ".#", "-*", "_$", "#D", "=Q", ".0"}) {
        for (const std::string gap : {"", " ", "\t"}) {
            std::string text;
            for (const char c : replaced(first_four, ' ', ""))
                text += c == '\n' ? "\n" : signs[c == 'Q' ? 1 : 0] + gap;
            EXPECT_EQ(reading_of(text), first_four) << text;
        }
    }
    EXPECT_EQ(reading_of("# Q #\n# # #\nQ Q #"), ". Q .\n. . .\nQ Q .\n");
    EXPECT_EQ(reading_of("Q Q .\nQ . Q\n. Q Q"), "Q Q .\nQ . Q\n. Q Q\n");
    EXPECT_EQ(reading_of(".x..\n...x\nx...\n..x.", as_puzzle), replaced(first_four, 'Q', "x"));
}

TEST(Reader, NumbersEachPuzzleAsItsSourceDoes) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"letting n = 2\nletting blocks = [[1, 2],]", ". x\n. .\n"},
        {"letting init = [[1, 1]]\nletting n = 2", ". .\n. Q\n"},
        {"board(2). block(1,2). queen(2,2).", ". x\n. Q\n"},
        {"% . . Q\n#const n=2.\nqueen(1,1).", "Q .\n. .\n"},
        {"n = 3\nnumdiags = 2\ndiags = [[0, 1], [3, 0], [2, 1]]", "x . .\nx . .\n. x .\n"},
        {"n = 3\na1", ". . .\n. . .\nQ . .\n"},
        {"n = 3\nQueen on a1", ". . .\n. . .\nQ . .\n"},
        {"n = 3\n(1, 3)", ". . Q\n. . .\n. . .\n"},
        {"Queens, a puzzle\nn = 3\nqueens: (0, 1) (0, 2)", ". Q Q\n. . .\n. . .\n"},
        {"Easy\nn = 1\nHard\nn = 2\n", ".\n. .\n. .\n"},
        {"n = 2 # and (0,0), perhaps", ". .\n. .\n"},
        {",,\n,1,\n,,", ". . .\n. Q .\n. . .\n"},
        {"---\n-Q-\n---", ". . .\n. Q .\n. . .\n"},
        {"- - -\n- - -\n- - -", ". . .\n. . .\n. . .\n"},
        {"QQ\nx.", "Q Q\nx .\n"},
        {R"({"n":2,"queens":[[1,1]],"blocks":[[0,1]]})", ". x\n. Q\n"},
        {R"({"n":2,"columns":[1,1],"base":1})", "Q .\nQ .\n"},
        {"0", "Q\n"},
        {"1\n1", "Q\n"},
    };
    for (const auto& [text, board] : cases) EXPECT_EQ(reading_of(text, as_puzzle), board) << text;
    const ReadOptions from_one{.base = 1, .purpose = Purpose::puzzle};
    EXPECT_EQ(reading_of("n = 3\n(1, 2)", from_one), ". Q .\n. . .\n. . .\n");
    EXPECT_EQ(reading_of("n = 3\n(1, 2)", {.base = 0}), ". . .\n. . Q\n. . .\n");
    EXPECT_EQ(reading_of(R"({"n":2,"queens":[[1,1]]})", from_one), "Q .\n. .\n");
    EXPECT_EQ(reading_of(R"({"n":2,"queens":[[1,1]],"count":"0"})", from_one), ". .\n. Q\n");
    EXPECT_EQ(reading_of("0 1 2\n\nQ..\n...\n..."), "Q . .\n. Q .\n. . Q\nQ . .\n. . .\n. . .\n");
    EXPECT_EQ(reading_of("1 2 2"), ". Q .\n. . Q\n. . Q\n");
    EXPECT_EQ(reading_of("0 1 2\n0 1 2\n"), "Q . .\n. Q .\n. . Q\nQ . .\n. Q .\n. . Q\n");
}

TEST(Reader, TakesTheFormAsTold) {
    const auto as = [](BoardForm form) {
        return ReadOptions{.form = form, .purpose = Purpose::puzzle};
    };
    EXPECT_EQ(reading_of("0 1\n1 0\n", as(BoardForm::columns)), "Q .\n. Q\n. Q\nQ .\n");
    EXPECT_EQ(reading_of("0 0 1", as(BoardForm::columns)), "Q . .\nQ . .\n. Q .\n");
    EXPECT_EQ(reading_of("0 1\n1 0", as(BoardForm::grid)), ". Q\nQ .\n");
    EXPECT_EQ(reading_of("0 0\n1 1", as(BoardForm::pairs)), "Q .\n. Q\n");
    EXPECT_EQ(reading_of("0 1 1 3 2 0 3 2", as(BoardForm::pairs)), first_four);
    EXPECT_EQ(reading_of("0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0", as(BoardForm::grid)), first_four);
    EXPECT_EQ(reading_of(R"([".Q..","...Q","Q...","..Q."])", as(BoardForm::grid)), first_four);
    EXPECT_EQ(reading_of("7   2 4 1 3\n8. 3 1 4 2", as(BoardForm::numbered)),
              first_four + other_four);
    EXPECT_EQ(reading_of("2413\nBest: 2031\nafter 3142", as(BoardForm::digits)),
              first_four + other_four);
    EXPECT_EQ(reading_of("0100\n0001\n1000\n0010", as(BoardForm::grid)), first_four);
    EXPECT_EQ(reading_of("b4 d3 a2 c1", as(BoardForm::fen)),
              "f:1: the form here is algebraic, not the one named [form]\n");
}

TEST(Reader, TakesTheMarksAsTold) {
    EXPECT_EQ(reading_of("X..\n..X\n...", {.queen_mark = "x"}), "Q . .\n. . Q\n. . .\n");
    EXPECT_EQ(reading_of("*..\n..*\n.Q.", {.block_mark = "*"}), "x . .\n. . x\n. Q .\n");
    EXPECT_EQ(reading_of("***\n*.*\n***", {.block_mark = "."}), ". . .\n. x .\n. . .\n");
    EXPECT_EQ(reading_of("###\n...\n...", {.block_mark = "#"}), "x x x\n. . .\n. . .\n");
    EXPECT_EQ(reading_of("% .\n. .", {.block_mark = "%"}), "x .\n. .\n");
    EXPECT_EQ(reading_of("1 1 0\n0 0 0\n0 0 0", {.block_mark = "1"}), "x x .\n. . .\n. . .\n");
    EXPECT_EQ(reading_of("# . .\n. . #\n@ . .", {.queen_mark = "@", .block_mark = "#"}),
              "x . .\n. . x\nQ . .\n");
    EXPECT_EQ(reading_of("X..\n..x\n...", {.queen_mark = "X"}),
              "f:1: 'x' could be a queen, a block or an empty square [marks]\n");
    for (const char* mark : {"ab", ",", " ", "7", "x"})
        EXPECT_THROW((void)parse_board("Q", {.queen_mark = mark, .block_mark = "x"}), Error)
            << mark;
}

TEST(Reader, DropsIgnoredLinesBeforeAnythingElse) {
    std::vector<std::uint64_t> passed;
    ReadOptions options{.ignore = {R"(^\d+ \d+$)", "^skip"}};
    options.on_passed_over = [&](std::uint64_t line, std::string_view) { passed.push_back(line); };
    std::stringbuf text(".Q..\n8 92\n...Q\nskip 0 0 0 0" + std::string(200'000, '.') +
                        "\nQ...\n..Q.\nDone\n");
    EXPECT_EQ(reading_of(text, options), first_four);
    EXPECT_THAT(passed, testing::ElementsAre(2, 4, 7));
    EXPECT_THROW((void)parse_board("Q", {.ignore = {"("}}), Error);
}

TEST(Reader, ReadsALargeBoardInEveryFormThatHoldsOne) {
    const Columns columns = solve(30'001).columns;
    std::array<std::string, 6> texts{"", "30001\n", "[", "", R"({"n":30001,"queens":[)", ""};
    for (std::size_t row = 0; row < columns.size(); ++row) {
        const std::string pair = std::to_string(row) + "," + std::to_string(columns[row]);
        texts[0] += std::to_string(columns[row]) + " ";
        texts[1] += pair + "\n";
        texts[2] += "(" + pair + "), ";
        texts[3] +=
            "queen(" + std::to_string(row + 1) + "," + std::to_string(columns[row] + 1) + ") ";
        texts[4] += (row == 0 ? "[" : ",[") + pair + "]";
        texts[5] += pair + " ";
    }
    texts[2] += "]";
    texts[4] += "]}";
    for (const std::string& text : texts) {
        std::istringstream input(text);
        EXPECT_TRUE(std::get<Columns>(BoardReader(input).next()->board) == columns)
            << text.substr(0, 40);
    }
}

TEST(Reader, KeepsTheIdOfAJsonBoard) {
    std::istringstream input(R"({"n":4,"id":"a—b"} {"id":-7,"n":5} {"n":6})");
    BoardReader reader(input);
    EXPECT_EQ(reader.next()->id, BoardId("a—b"));
    EXPECT_EQ(reader.next()->id, BoardId(std::int64_t{-7}));
    EXPECT_EQ(reader.next()->id, BoardId());
}

TEST(Reader, AnswersABoardWithoutWaitingForTheNext) {
    for (const std::string& text :
         std::vector<std::string>{"1 3 0 2\n", "Best: [1, 3, 0, 2]\n", "{\"columns\":[1,3,0,2]}\n",
                                  "b4 d3 a2 c1\n", first_four + "\n"}) {
        Trickle source(text, true);
        std::istream input(&source);
        EXPECT_TRUE(BoardReader(input).next());
        EXPECT_EQ(source.served(), text.size()) << text;
    }
}

}  // namespace
}  // namespace nqueens::test
