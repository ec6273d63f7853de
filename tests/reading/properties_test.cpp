// Three things that hold of every form that we write, on boards from seeded generators.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "nqueens/sample.hpp"
#include "nqueens/solutions.hpp"
#include "reading.hpp"

namespace nqueens::test {
namespace {

const std::vector<std::string> written_forms{"columns", "grid",    "json", "algebraic",
                                             "fen",     "drawing", "solve"};

/// One board as we write it, without the empty line that parts grids.
std::string written(const Board& board, const std::string& form, int base) {
    if (form == "drawing") return draw(board, {.base = base});
    if (form == "solve") return "two.txt:7: " + to_string(board, Notation::columns, base);
    return to_string(
        board, *std::ranges::find(all_notations, form, [](Notation n) { return to_string(n); }),
        base);
}

struct Listing {
    std::string text;
    std::vector<std::pair<std::size_t, std::size_t>> boards;  ///< From the first sign to the last.
};

Listing random_listing(int seed, const std::string& form) {
    Listing listing;
    const auto add = [&](std::span<const int> columns) {
        const std::string board = written(Board::from_columns(columns), form, seed / 2 % 2);
        const std::size_t start = listing.text.size();
        listing.boards.emplace_back(start + board.find_first_not_of(' '), start + board.size() - 1);
        listing.text += board + (form == "grid" || form == "drawing" ? "\n" : "");
        return true;
    };
    sample(Board(4 + seed % 9), seed, add, {.limit = 3});
    return listing;
}

/// How many boards there are, if none is refused, and if each is a solution where that is asked.
std::optional<int> boards_in(const std::string& text, Purpose purpose) try {
    std::istringstream input(text);
    BoardReader reader(input, {.purpose = purpose});
    int boards = 0;
    for (; const auto record = reader.next(); ++boards) {
        if (purpose == Purpose::answer && check(record->to_board()).verdict != Verdict::solution)
            return {};
    }
    return boards;
} catch (const Error&) {
    return {};
}

TEST(ReaderProperty, AListingThatIsCutInsideALaterBoardNeverPasses) {
    for (int seed = 0; seed < 36; ++seed) {
        for (const std::string& form : written_forms) {
            const auto [text, boards] = random_listing(seed, form);
            ASSERT_EQ(boards_in(text, Purpose::answer), 3) << text;
            for (const auto& [first, end] : std::span(boards).subspan(1)) {
                for (std::size_t cut = first + 1; cut < end; ++cut)
                    EXPECT_FALSE(boards_in(text.substr(0, cut), Purpose::answer))
                        << text.substr(0, cut);
            }
        }
    }
}

TEST(ReaderProperty, OneChangedCharacterNeverLosesABoardInSilence) {
    for (int seed = 0; seed < 18; ++seed) {
        std::mt19937 random(seed);
        for (const std::string& form : written_forms) {
            const std::string text = random_listing(seed, form).text;
            for (std::size_t at = 0; at < text.size(); ++at) {
                // Those that start comments or join lines are the likeliest to do harm.
                for (const int sign :
                     {int{"#%$/\n :a"[random() % 8]}, static_cast<int>(random() % 256)}) {
                    std::string changed = text;
                    changed[at] = static_cast<char>(sign);
                    const Purpose purpose = random() % 2 == 0 ? Purpose::answer : Purpose::puzzle;
                    EXPECT_GE(boards_in(changed, purpose).value_or(3), 3) << changed;
                }
            }
        }
    }
}

TEST(ReaderProperty, NamingAnotherSquareNeverGivesTheOldPuzzle) {
    const std::vector<std::string> additions{"{0} {1}",
                                             "({0}, {1})",
                                             "{2}",
                                             "Q{2}",
                                             "Queen on {2}",
                                             "no queen at {2}, please",
                                             "holes: ({0},{1})",
                                             "also row {0}, column {1}",
                                             "r{0}c{1}",
                                             "row {0}\ncolumn {1}",
                                             "queen({3},{4}).",
                                             "block({3},{4}).",
                                             "not queen({3},{4}).",
                                             ":- queen({3},{4}).",
                                             "#show q/2. queen({3},{4}).",
                                             "%* so *% block({3},{4}).",
                                             "letting blocks = [[{3},{4}]]",
                                             "letting extra = [[{0},{1}]]",
                                             "- [{0}, {1}]",
                                             "x = {0}, y = {1}",
                                             R"("queen":[{0},{1}],)",
                                             R"("blocks":[[{0},{1}]],)",
                                             R"("at":{{"row":{0},"col":{1}}},)",
                                             R"("note":"{2}",)"};
    for (int seed = 0; seed < 12; ++seed) {
        std::mt19937 random(seed);
        const int n = 4 + seed, column = static_cast<int>(random() % n);
        Board old(n);
        old.place({0, column});
        const Board full = Board::from_columns(solve(n).columns);
        std::vector<std::pair<std::string, Board>> puzzles{
            {fmt::format("n = {}\n", n), Board(n)},
            {fmt::format("n = {}\n(0, {})\n", n, column), old},
            {fmt::format("board({}).\nqueen(1,{}).\n", n, column + 1), old},
            {fmt::format("letting n = {}\nletting init = [[0, {}]]\n", n, column), old},
            {fmt::format(R"({{"n":{},"queens":[[0,{}]],"count":"1"}})"
                         "\n",
                         n, column),
             old}};
        for (const std::string& form : written_forms) {
            const Board& board =
                form == "columns" || form == "json" || form == "solve" ? full : old;
            puzzles.emplace_back(written(board, form, 0), board);
        }
        const int row = 1 + static_cast<int>(random() % (n - 1));
        const int other = (solve(n).columns[row] + 1) % n;
        for (const auto& [text, board] : puzzles) {
            ASSERT_EQ(parse_board(text, as_puzzle), board) << text;
            for (const std::string& addition : additions) {
                const std::string named =
                    fmt::format(fmt::runtime(addition), row, other,
                                fmt::format("{:c}{}", 'a' + other, n - row), row + 1, other + 1);
                for (std::size_t at = 0; at <= text.size(); ++at) {
                    const bool is_key = named[0] == '"' && at == 1 && text[0] == '{';
                    if (!is_key && at > 0 && text[at - 1] != '\n') continue;
                    const std::string added =
                        std::string(text).insert(at, named + (is_key ? "" : "\n"));
                    std::stringbuf source(added);
                    EXPECT_NE(reading_of(source, as_puzzle), to_string(board, Notation::grid))
                        << added;
                }
            }
        }
    }
}

}  // namespace
}  // namespace nqueens::test
