#include "nqueens/notation.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "support/reference.hpp"

namespace nqueens::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::Not;

Board four() { return Board::from_columns(Columns{1, 3, 0, 2}); }

/// Hands out one byte at a time, as a slow pipe may, and with `endless` starts over for ever.
class Trickle : public std::streambuf {
  public:
    explicit Trickle(std::string text, bool endless = false)
        : text_(std::move(text)), endless_(endless) {}

    [[nodiscard]] std::size_t served() const { return served_; }

  private:
    int_type underflow() override {
        if (served_ == text_.size() && !endless_) return traits_type::eof();
        char* next = &text_[served_++ % text_.size()];
        setg(next, next, next + 1);
        return traits_type::to_int_type(*next);
    }

    std::string text_;
    bool endless_;
    std::size_t served_ = 0;
};

std::vector<Board> read_all(std::streambuf& source, int base = 0) {
    std::istream input(&source);
    BoardReader reader(input, {"f", base});
    std::vector<Board> boards;
    while (const std::optional<BoardRecord> record = reader.next()) {
        const Columns* columns = std::get_if<Columns>(&record->board);
        boards.push_back(columns ? Board::from_columns(*columns) : std::get<Board>(record->board));
    }
    return boards;
}

/// The boards as grids, or the error.
std::string reading_of(const std::string& text, int base = 0) try {
    Trickle source(text);
    std::string grids;
    for (const Board& board : read_all(source, base)) grids += to_string(board, Notation::grid);
    return grids;
} catch (const Error& error) {
    return error.what();
}

std::string replaced(const std::string& text, char from, std::string_view to) {
    std::string result;
    for (const char& c : text) result += c == from ? to : std::string_view(&c, 1);
    return result;
}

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
    const std::string expected = to_string(four(), Notation::grid);
    for (const std::string text : ways_to_write_four) {
        for (const std::string& saved :
             {text, text + "\n\n", replaced(text + "\n", '\n', "\r\n"), replaced(text, '\n', "\r"),
              replaced(text, '\n', "\n\n"), "\xef\xbb\xbf" + text, "# note\n\n" + text + "\n// end",
              "My 4 by 4 board\n===\n\n" + text}) {
            EXPECT_EQ(reading_of(saved), expected) << saved;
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
    EXPECT_EQ(parse_board(little), four());
    EXPECT_EQ(reading_of(big), to_string(four(), Notation::grid));
    EXPECT_EQ(reading_of(little + "x"), "f:5: the UTF-16 is damaged; save it as UTF-8");
}

TEST(Reader, NumbersEachFormAsItsSourceDoes) {
    EXPECT_EQ(reading_of("letting n = 2\nletting blocks = [[1, 2],]"), ". x\n. .\n");
    EXPECT_EQ(reading_of("board(2). block(1,2). queen(2,2)."), ". x\n. Q\n");
    EXPECT_EQ(reading_of("n = 3\nnumdiags = 2\ndiags = [[0, 1], [3, 0], [2, 1]]"),
              "x . .\nx . .\n. x .\n");
    EXPECT_EQ(reading_of("n = 3\na1"), ". . .\n. . .\nQ . .\n");
    EXPECT_EQ(reading_of("n = 2"), ". .\n. .\n");
    EXPECT_EQ(reading_of(",,\n,1,\n,,"), ". . .\n. Q .\n. . .\n");
    EXPECT_EQ(reading_of("---\n-Q-\n---"), ". . .\n. Q .\n. . .\n");
    EXPECT_EQ(reading_of("1 2 2", 0), ". Q .\n. . Q\n. . Q\n");
    EXPECT_EQ(reading_of("1 2 2", 1), "Q . .\n. Q .\n. Q .\n");
    EXPECT_EQ(reading_of("0 0 0"), "Q . .\nQ . .\nQ . .\n");
    EXPECT_EQ(reading_of("0 1 2"), "Q . .\n. Q .\n. . Q\n");
}

TEST(Reader, ReadsStreamsOfMixedForms) {
    std::string text;
    for (const std::string way : ways_to_write_four) {
        if (way.find("etting") == std::string::npos && way.find("num(") == std::string::npos) {
            text += way + "\n\n";
        }
    }
    std::stringbuf source(text);
    EXPECT_EQ(read_all(source), std::vector<Board>(ways_to_write_four.size() - 2, four()));
    std::stringbuf columns("0 1 2 3\n1 3 0 2\n0 0 1 1\n0 0 0 0\n[[1,3,0,2],[2,0,3,1]]");
    EXPECT_EQ(read_all(columns).size(), 6);
    EXPECT_THROW((void)parse_board("1 3 0 2\n2 0 3 1"), Error);
}

TEST(Reader, NamesTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "f:1: the input is empty"},
        {"# only\n\n", "f:1: the input is empty"},
        {"1 3 0 2\n\x7f"
         "ELF\0"s,
         "f:2: byte '\\x7f' is binary data"},
        {".Q..\n...\nQ...\n..Q.", "f:2: the rows are ragged"},
        {".Q..\n...Q\nQ...", "f:3: the grid is 4 wide and 3 high"},
        {"Q.\n..\n..\n.Q", "f:3: the grid is 2 wide and 4 high"},
        {"Q.\noops", "f:2: expected row 2 of the grid that starts on line 1"},
        {",1,,\n1,,,\n,,1,", "f:3: either a row is missing, or every row ends"},
        {"2,0,1,#REF!", "f:1: '#REF!' is not"},
        {"Q.\n.?", "f:2: '.?' is not part of a board"},
        {"3 . . .\n1 . . .\n2 . . .", "f:2: row label 1 does not follow 3"},
        {"a b c\nQ.\n..", "f:2: the grid has 2 columns, but 3 labels"},
        {",,\n,1,\n,,\n,,", "f:4: it is unclear which of the empty rows"},
        {"1 3 0 5", "f:1: column 5 is off the 4 by 4 board"},
        {"1 3 0 4", "f:1: columns 0 and 4 cannot both"},
        {"1 3 -1 2", "f:1: '-1' is not a column"},
        {"1 3 zero 2", "f:1: 'zero' is not a column"},
        {"1 3 0 2 1.5", "f:1: '.5' is not a column"},
        {"1,3,,2", "f:1: a cell between the columns is empty"},
        {"1 99999999999999999999", "f:1: a number here has more than 9 digits"},
        {"1302", "f:1: 1302 alone is not a board"},
        {"1 3 0 2\noops\n2 0 3 1", "f:2: 'oops' is not a board"},
        {"<b>caf\xc3\xa9</b>", "f:1: '<b>caf\\xc3\\xa9</b>' is not a board"},
        {"n = 5\n1 3 0 2", "f:2: the board has two sizes"},
        {R"({"n":5,"columns":[1,3,0,2]})", "f:1: the board has two sizes"},
        {R"({"n":4,"columns":[1,3,0,2)", "f:1: expected a whole number from 0 up, but found the"},
        {R"({"queens":[]})", "f:1: 'queens' is out of place"},
        {"[[[[[[[[[[", "f:1: the lists are nested too deeply"},
        {"b4 d3 a2 c9", "f:1: 'c9' is off the 4 by 4 board"},
        {"a1 a1", "f:1: 'a1' is named twice"},
        {"1Q2/3Q/Q2/2Q1", "f:1: the FEN's rows are ragged"},
        {"1K/2", "f:1: 'K' in FEN"},
        {"letting n = 4\nletting n = 5", "f:2: the board has two sizes, 4 and 5"},
        {"letting blocks = [[1,1],\n[0,1]]\nletting n = 4", "f:2: square 0,1 is off the 4 by 4"},
        {"letting init = [[0,0]]", "f:1: the board has no size"},
        {"letting n = 2000000", "f:1: the board has more than 1000 rows"},
        {"n = 4\nnumdiags = 2\ndiags = [[1,1]]", "f:2: numdiags is 2, but diags lists only 1"},
        {"n = 4\ndiags = [[7,1]]", "f:2: diagonal 7 is off the 4 by 4 board"},
        {"board(4).\nnum(1..5).", "f:2: the board has two sizes, 4 and 5"},
        {"num(1). num(3).", "f:1: num leaves gaps"},
        {"board(4).\nrook(1,1).", "f:2: 'rook' is none of the facts"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(reading_of(text), testing::StartsWith(message)) << text;
    }
}

TEST(Reader, RefusesEndlessInputEarly) {
    for (const std::string& piece :
         {"."s, "Q.\n"s, "7"s, "0 1 "s, "\0"s, "words\n"s, "["s, "1/"s}) {
        Trickle source(piece, true);
        EXPECT_THROW(read_all(source), Error) << piece;
        EXPECT_LT(source.served(), 70'000) << piece;
    }
}

TEST(Writer, WritesEachNotation) {
    EXPECT_EQ(to_string(four(), Notation::columns), "1 3 0 2\n");
    EXPECT_EQ(to_string(four(), Notation::json, 1), "{\"n\":4,\"columns\":[2,4,1,3]}\n");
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
            EXPECT_EQ(reading_of(text, base), to_string(board, Notation::grid)) << text;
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
