// Boards as other programs print them, with their talk.

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "reading.hpp"

namespace nqueens::test {
namespace {

const auto ways_to_print_four = std::to_array<const char*>({
    "# Q # #\n# # # Q\nQ # # #\n# # Q #",
    "#Q##\n###Q\nQ###\n##Q#",
    "* Q * *\n* * * Q\nQ * * *\n* * Q *",
    ". O . .\n. . . O\nO . . .\n. . O .",
    "OQOO\nOOOQ\nQOOO\nOOQO",
    "O X O O\nO O O X\nX O O O\nO O X O",
    ". # . .\n. . . #\n# . . .\n. . # .",
    ".#..\n...#\n#...\n..#.",
    "⬜👑⬜⬜\n⬜⬜⬜👑\n👑⬜⬜⬜\n⬜⬜👑⬜",
    "- @ - -\n- - - @\n@ - - -\n- - @ -",
    "- 1 - -\n- - - 1\n1 - - -\n- - 1 -",
    "_ $ _ _\n_ _ _ $\n$ _ _ _\n_ _ $ _",
    "oQoo\noooQ\nQooo\nooQo",
    "|   |#Q#|   |###|\n|###|   |###| Q |\n| Q |###|   |###|\n|###|   |#Q#|   |",
    "|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|",
    "*\tQ\t*\t*\t\n*\t*\t*\tQ\t\nQ\t*\t*\t*\t\n*\t*\tQ\t*\t",
    "{1, 3, 0, 2}",
    "int q[4] = {1,3,0,2};",
    "<1, 3, 0, 2>",
    "[|1; 3; 0; 2|]",
    "(1 3 0 2)",
    "List(1, 3, 0, 2)",
    "c(2, 4, 1, 3)",
    "[1] 2 4 1 3",
    "[1] 2 4 1\n[4] 3",
    "array([1, 3, 0, 2], dtype=int32)",
    "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
    "q = array1d(1..4, [2, 4, 1, 3]);\n----------\n==========",
    "q = [1: 2, 2: 4, 3: 1, 4: 3];",
    "Qs = [2, 4, 1, 3] ;\nfalse.",
    "Qs = [2,4,1,3].",
    "[1/2, 2/4, 3/1, 4/3]",
    "[1-2,2-4,3-1,4-3]",
    "{0: 1, 1: 3, 2: 0, 3: 2}",
    "[1. 3. 0. 2.]",
    "1.0 3.0 0.0 2.0",
    "1.000000000000000000e+00 3.000000000000000000e+00 0.000000000000000000e+00 "
    "2.000000000000000000e+00",
    "(0, 1) (1, 3) (2, 0) (3, 2)",
    "[(0, 1), (1, 3), (2, 0), (3, 2)]",
    "0,1 1,3 2,0 3,2",
    "0 1\n1 3\n2 0\n3 2",
    "4\n1 2\n2 4\n3 1\n4 3",
    "(1,2)\n(2,4)\n(3,1)\n(4,3)",
    "0: 1\n1: 3\n2: 0\n3: 2",
    "q(1,2) q(2,4) q(3,1) q(4,3)",
    "Answer: 1\nqueen(1,2) queen(2,4) queen(3,1) queen(4,3)\nSATISFIABLE\n\nModels       : "
    "1+\nTime         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)",
    "Queen 1 at (0, 1)\nQueen 2 at (1, 3)\nQueen 3 at (2, 0)\nQueen 4 at (3, 2)",
    "Row 1: column 2\nRow 2: column 4\nRow 3: column 1\nRow 4: column 3",
    "x[0] = 1\nx[1] = 3\nx[2] = 0\nx[3] = 2",
    "1:2 2:4 3:1 4:3",
    "Solution #1: 1 3 0 2",
    "#1: [1,3,0,2]",
    "Solution 1 - 1 3 0 2",
    "Solution 1 [1, 3, 0, 2]",
    "1) 2 4 1 3",
    "1. 2 4 1 3",
    "1: 2 4 1 3",
    "1     2 4 1 3",
    "1\t2 4 1 3",
    "- [1, 3, 0, 2]",
    "The answer is 1 3 0 2.",
    "1 3 0 2 (valid)",
    "[1, 3, 0, 2] cost 0",
    "1 3 0 2 is a solution",
    "(1, [1, 3, 0, 2])",
    "1 -> 3 -> 0 -> 2",
    "2413",
    "Solution 1: 2413",
    "Answer 1: 2413",
    "Solution 2: 2413 (found in 0.02 s)",
    "N=4: 2413",
    "#(1 3 0 2)",
    "50 % done: [1, 3, 0, 2]",
    "[[1]]\n[1] 2 4 1 3",
    "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3",
    "Solution  1 2 3 4\n1         2 4 1 3",
    "Row:    1 2 3 4\nColumn: 2 4 1 3",
    "[false, true, false, false]\n[false, false, false, true]\n[true, false, false, "
    "false]\n[false, false, true, false]",
    ",1.0,,\n,,,1.0\n1.0,,,\n,,1.0,",
    "1 3 0 2\n1302 nodes in 2413 ms",
    "best (1302)",
    "Seed: 4321\nBoard:\n1 3 0 2",
    "- * - -\n\n- - - *\n\n* - - -\n\n- - * -",
    "2026-12-26 10:30:45 INFO found [1, 3, 0, 2]",
    "[12:30:45] 1 3 0 2",
    "1 3 0 2\n92 solutions\nTime: 0.01 s\n0.013\n14,772,512 nodes\n1,000,000 steps",
    "1 3 0 2\n92",
    "1 3 0 2\nTrue",
    "1 3 0 2\n8 92",
    "--- 1 ---\n.Q..\n...Q\nQ...\n..Q.",
    "1\n.Q..\n...Q\nQ...\n..Q.",
    "1-\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "No. 1\n-----\n.Q..\n...Q\nQ...\n..Q.",
    "*** Solution 1 ***\n.Q..\n...Q\nQ...\n..Q.\n*********",
    "8 x 8\n.Q..\n...Q\nQ...\n..Q.",
    "Row 0: . Q . .\nRow 1: . . . Q\nRow 2: Q . . .\nRow 3: . . Q .",
    ". Q . .  row 0\n. . . Q  row 1\nQ . . .  row 2\n. . Q .  row 3",
    "A . Q . .\nB . . . Q\nC Q . . .\nD . . Q .",
    "     [,1] [,2] [,3] [,4]\n[1,]    0    1    0    0\n[2,]    0    0    0    1\n[3,]    1    0  "
    "  0    0\n[4,]    0    0    1    0",
    "[| 0, 1, 0, 0\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0\n |]",
    "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0",
    ".Q.. ...Q Q... ..Q.",
    "[.Q.., ...Q, Q..., ..Q.]",
    "[[False, True, False, False], [False, False, False, True], [True, False, False, False], "
    "[False, False, True, False]]",
    "['. Q . .', '. . . Q', 'Q . . .', '. . Q .']",
    "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']",
    "[' ', 'Q', ' ', ' ']\n[' ', ' ', ' ', 'Q']\n['Q', ' ', ' ', ' ']\n[' ', ' ', 'Q', ' ']",
    R"(["0100","0001","1000","0010"])",
    "[0][1][0][0]\n[0][0][0][1]\n[1][0][0][0]\n[0][0][1][0]",
    "s SATISFIABLE\nv -1 2 -3 -4 -5 -6 -7 8\nv 9 -10 -11 -12 -13 -14 15 -16 0",
    "SAT\n-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0",
    ",1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
    "\t1\t0\t0\n0\t0\t0\t1\n1\t0\t0\t0\n0\t0\t1\t0",
    "| | | | |\n|-|-|-|-|\n|.|Q|.|.|\n|.|.|.|Q|\n|Q|.|.|.|\n|.|.|Q|.|",
    "# . . Q .\n# Q . . .\n# . . . Q\n# . Q . .\n.Q..\n...Q\nQ...\n..Q.",
    "#..Q.\n#Q...\n#...Q\n#.Q..\n\n.Q..\n...Q\nQ...\n..Q.",
    "# 0 0 0 0\n#2 0 3 1\n1 3 0 2",
    "####\n.Q..\n...Q\nQ...\n..Q.\n####",
    "/* 0 0 0 0\n1 1 1 1 */\n1 3 0 2",
    "board(4).\n%* queen(1,1).\n *% queen(1,2). queen(2,4).\n#show queen/2. queen(3,1).queen(4,3).",
    "%*****\nboard(4). queen(1,2). queen(2,4). queen(3,1). queen(4,3).",
    R"({"n":4,"queens":[[0,1],[1,3],[2,0],[3,2]],"blocks":[],"count":"1","method":"backtrack","seconds":1.2e-05,"classes":{"1":"0","2":"1"},"by_square":[["1","0"]]})",
    R"({"source":"a #1 [x].txt:1","n":4.0,"columns":[1.0,3,0,2],"ok":true})",
    R"({"queens":[1,3,0,2]})",
    "{'n': 4, 'columns': [1, 3, 0, 2]}",
    "FEN: 1Q2/3Q/Q3/2Q1",
    "Solution: b4 d3 a2 c1",
    "解 1：[1, 3, 0, 2]",
    "Решение 1\n.Q..\n...Q\nQ...\n..Q.",
    "  0123\n0 .Q..\n1 ...Q\n2 Q...\n3 ..Q.",
    "Solving...\n.Q..\n...Q\nQ...\n..Q.\nDone!",
    "N = 2\nNo solution\nN = 4\n.Q..\n...Q\nQ...\n..Q.",
    "[2][4][1][3]",
    "1 | 3 | 0 | 2",
    "n = 4; init = [[0,1],[1,3],[2,0],[3,2]]",
    "2-4-1-3",
    "size: \"\" \"\" 4\n1 3 0 2",
    "Copyright 2010-2023, 2013, 2014\n1 3 0 2",
    "Step 1: 9\nStep 2: 9\nStep 3: 2\nStep 4: 3\nStep 5: 1\nStep 6: 0\n1 3 0 2",
    "Step 1: 3 left\nStep 2: 2 left\nStep 3: 1 left\nStep 4: 0 left\n1 3 0 2",
    "=Q==\n===Q\nQ===\n==Q=",
    ": Q : :\n: : : Q\nQ : : :\n: : Q :",
    "|///| Q |///|   |\n|   |///|   | Q |\n| Q |   |///|   |\n|   |///| Q |///|",
    "board[0] = 1\nboard[1] = 3\nboard[2] = 0\nboard[3] = 2",
    "column 0, row 2\ncolumn 1, row 0\ncolumn 2, row 3\ncolumn 3, row 1",
    "Solution #: 2 [1, 3, 0, 2]",
    "#2 [1, 3, 0, 2]",
    "1 3 0 2 #2: checked",
    "### Q ###\n.Q..\n...Q\nQ...\n..Q.",
    "Board (1)\n1 3 0 2",
    "   0  1  2  3\n0  1  3  0  2",
    "Time to solution: 1200 ms\n1 3 0 2\nAnswer: 14200",
    "Size: 10x10\nq = array1d(1..10, [2, 4, 1, 3]);",
    "INFO: 2057 nodes\nINFO: --- start ---\nINFO: [main] start\nINFO: []\nINFO: [1, 3, 0, "
    "2]\nINFO: 0.013",
    "row(1) row(2) queen(1,2) queen(2,4) free(1,1) queen(3,1) queen(4,3) col(4)",
    "row,col\n0,1\n1,3\n,\n2,0\n\n3,2",
    "c(2L, 4L, 1L, 3L)",
    "Solution #  9: 1 3 0 2",
    "Solution #1 2 4 1 3",
    "Solution 1/352: 1 3 0 2",
    "[info] #2: 1 3 0 2",
    "fitness 95 %: [1,3,0,2]",
    "$1 = {1, 3, 0, 2}",
    "$VAR1 = [1,3,0,2];",
    "100. 2 4 1 3",
    "Solution: 2, 4, 1 and 3",
    "Solution: 001 003 000 002",
    "Solution: 2413.",
    "Solution 1: 2413 (1200 steps)",
    "Row 0: 1\nRow 1: 3\nRow 2: 0\nRow 3: 2",
    "q[0] = 1\nq[1] = 3\nq[2] = 0\nq[3] = 2",
    ",0,1,2,3\n0,1,3,0,2",
    "# D # #\n# # # D\nD # # #\n# # D #",
    ";*;;\n;;;*\n*;;;\n;;*;",
    "board = ['0100', '0001', '1000', '0010']",
    "[1]\n.Q..\n...Q\nQ...\n..Q.\n...",
    "1/352\n.Q..\n...Q\nQ...\n..Q.",
    "Time: 12:01:02\n1 3 0 2\nElapsed: 0:00:00\nLeft: 0:01",
    "Iterations: 1243\nSolution: 1 3 0 2\nNodes: 1324",
    "%*****\n1 3 0 2\n%*** the end ***%",
    "{'n': 4, 'queens': [(0,1), (1,3), (2,0), (3,2)]}",
});

TEST(Reader, ReadsWhatOtherProgramsPrint) {
    for (const std::string text : ways_to_print_four) {
        EXPECT_EQ(reading_of(text), first_four) << text;
        EXPECT_EQ(reading_of("Queens v1.0\n=====\n" + text + "\n\nFound 1 solution in 0.1 s\n"),
                  first_four)
            << text;
    }
}

TEST(Reader, TakesALongSerialNumberForWhatItIs) {
    std::string text, expected;
    for (int serial = 1; serial < 1400; ++serial, expected += first_four)
        text += "Solution: " + std::to_string(serial) + "\n" + first_four;
    int warnings = 0;
    EXPECT_EQ(reading_of(text, {.on_warning = [&](const Error&) { ++warnings; }}), expected);
    EXPECT_EQ(warnings, 0);
    text = "1 3 0 2\n";
    for (int serial = 2; serial < 1400; ++serial) text += std::to_string(serial) + "\n1 3 0 2\n";
    EXPECT_TRUE(reading_of(text) == expected);
}

TEST(Reader, TakesTheStepsOfALongLogForTalk) {
    for (const std::string line : {"Step &: 7\n", "Step &\n", "Step: &\n", "Step & of many\n"}) {
        for (const int stride : {1, 10, 50}) {
            std::string text;
            for (int step = stride; step < 5000; step += stride)
                text += replaced(line, '&', std::to_string(step));
            EXPECT_TRUE(reading_of(text + "1 3 0 2") == first_four) << line << stride;
        }
    }
}

}  // namespace
}  // namespace nqueens::test
