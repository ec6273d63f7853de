// Boards in random layouts, with random talk around them, are read rightly or refused. So a text
// in which one queen is moved into attack never passes.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "nqueens/notation.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::test {
namespace {

/// Prints boards as some program might: `layout` fixes its habits, and `chatter` what it says.
class Printer {
  public:
    Printer(unsigned layout, unsigned chatter) : layout_(layout), chatter_(chatter) {}

    std::string print(const std::vector<Board>& boards) {
        std::string text = talk();
        for (int serial = 1; const Board& board : boards) {
            random_.seed(layout_);
            text += print(board, serial++) + pick({"\n", "\n", "\n\n", "\n----------\n"}) + talk();
        }
        // A 1 alone is a board.
        const std::string count = boards.size() > 1 ? std::to_string(boards.size()) : "Found: 1";
        return text + pick({"", "", "92\n", count + "\n"});
    }

  private:
    std::string pick(std::initializer_list<std::string> choices) {
        return choices.begin()[random_() % choices.size()];
    }

    std::string talk() {
        constexpr std::array lines{"",
                                   "",
                                   "Solving...\n",
                                   "92 solutions\n",
                                   "Time: 0.013 s\n",
                                   "==========\n",
                                   "# 0 0 0 0\n",
                                   "% nodes=1203\n",
                                   "\n",
                                   "queens v2.1 (built 2024-03-05 12:30:45)\n",
                                   "SATISFIABLE\n",
                                   "14,772,512 nodes, 3 ms\n",
                                   "*** The 8 by 8 board ***\n"};
        std::string text;
        for (int i = 0; i < 2; ++i) text += lines[chatter_() % lines.size()];
        return text;
    }

    std::string print(const Board& board, int serial) {
        const auto form = random_() % 8;
        const std::string number = std::to_string(serial);
        const std::string name = pick({"Solution " + number + ":", "Board #" + number, number + ")",
                                       number + ".", "The answer is", "q =", "", "", ""});
        if (form < 3)
            return pick({"\n", name + "\n", "--- Try " + number + " ---\n"}) + grid(board);
        const std::string lead = name.starts_with("Board") ? name + ": " : name + " ";
        if (form < 5 || std::ssize(board.queens()) != board.size()) return lead + pairs(board);
        std::vector<std::string> items;
        for (const Square queen : board.queens()) {
            // Columns cannot show a queen that has left its row.
            if (queen.row != std::ssize(items)) return lead + pairs(board);
            items.push_back(std::to_string(queen.column + layout_ % 2));
        }
        if (random_() % 8 == 0 && name != "q =") return lead + join(items, "");
        // Nothing would tell the label 1. from a column written so.
        const std::string fraction = pick({"", "", "", ".0", name.ends_with('.') ? "" : "."});
        const std::string list =
            join(items, fraction + pick({" ", ", ", ",", ";", "\t"})) + fraction;
        return lead +
               pick({list, list, "[" + list + "]", "{" + list + "};", "array([" + list + "])",
                     "c(" + list + ")", "[" + list + "].", "[" + list + "] in 0.2 s"});
    }

    std::string pairs(const Board& board) {
        const std::string pattern = pick({"({}, {})", "[{},{}]", "{},{}", "q({},{})", "{}/{}"});
        std::vector<std::string> items;
        for (const auto [row, column] : board.queens()) {
            items.push_back(
                fmt::format(fmt::runtime(pattern), row + layout_ % 2, column + layout_ % 2));
        }
        return pick(
            {join(items, " "), "[" + join(items, ", ") + "]", "\n" + join(items, "\n") + "\n"});
    }

    std::string grid(const Board& board) {
        const std::string queen = pick({"Q", "Q", "Q", "q", "1", "*", "@", "♛", "👑"});
        const std::string light = pick({".", ".", "_", "-", "0", "#", "o", "⬜"});
        const std::string dark = pick({light, light, light, light == "⬜" ? "⬛" : "#"});
        const std::string between = pick({"", " ", " ", ",", "|", " | ", "\t"});
        const std::string side = between.find('|') != std::string::npos ? "|" : "";
        const std::string rule = pick({"", "", side.empty() ? "" : "+---+---+\n"});
        const bool has_labels = random_() % 4 == 0 && (between == " " || !side.empty());
        std::string text = rule;
        for (int row = 0; row < board.size(); ++row) {
            std::vector<std::string> squares;
            for (int column = 0; column < board.size(); ++column) {
                const bool is_light = (row + column) % 2 == 0;
                squares.push_back(board.has_queen({row, column}) ? queen
                                                                 : (is_light ? light : dark));
            }
            const std::string label = has_labels ? std::to_string(board.size() - row) + " " : "";
            text += fmt::format("{0}{1}{2}{1}\n{3}", label, side, join(squares, between), rule);
        }
        return text;
    }

    static std::string join(const std::vector<std::string>& items, const std::string& between) {
        return fmt::format("{}", fmt::join(items, between));
    }

    unsigned layout_;
    std::minstd_rand chatter_;
    std::mt19937 random_;
};

Board random_solution(int size, std::mt19937& random) {
    Columns columns(size);
    std::iota(columns.begin(), columns.end(), 0);
    while (check(columns, 0).verdict != Verdict::solution) std::ranges::shuffle(columns, random);
    return Board::from_columns(columns);
}

/// Moves a queen, mostly along its row. Every other square of a solved board is attacked.
void move_a_queen(Board& board, std::mt19937& random) {
    const Square from = board.queens()[random() % board.size()];
    Square to = from;
    while (board.has_queen(to)) {
        to.column = static_cast<int>(random() % board.size());
        if (random() % 4 == 0) to.row = static_cast<int>(random() % board.size());
    }
    board.remove(from);
    board.place(to);
}

/// Nothing if the text is refused.
std::optional<std::vector<Board>> boards_in(const std::string& text, int base) try {
    std::istringstream input(text);
    BoardReader reader(input, {.base = base});
    std::vector<Board> boards;
    while (const std::optional<BoardRecord> record = reader.next()) {
        const Columns* columns = std::get_if<Columns>(&record->board);
        boards.push_back(columns ? Board::from_columns(*columns) : std::get<Board>(record->board));
    }
    return boards;
} catch (const Error&) {
    return std::nullopt;
}

TEST(ReaderProperty, RandomLayoutsAreReadRightlyOrRefused) {
    constexpr unsigned texts = 2000;
    unsigned refused = 0;
    for (unsigned seed = 0; seed < texts; ++seed) {
        std::mt19937 random(seed);
        const int size = 4 + static_cast<int>(random() % 4);
        std::vector<Board> boards(1 + random() % 3);
        for (Board& board : boards) board = random_solution(size, random);
        // A solution shows its base, so it must not matter which is assumed.
        const std::string good = Printer(seed, seed).print(boards);
        const auto read = boards_in(good, 0);
        refused += read ? 0 : 1;
        EXPECT_TRUE(!read || *read == boards) << good;

        move_a_queen(boards[random() % boards.size()], random);
        const std::string bad = Printer(seed, seed).print(boards);
        const auto reread = boards_in(bad, static_cast<int>(seed % 2));
        EXPECT_TRUE(!reread || *reread == boards) << bad;
        const auto is_solution = [](const Board& b) {
            return check(b).verdict == Verdict::solution;
        };
        const auto guessed = boards_in(bad, 0);
        EXPECT_FALSE(guessed && std::ranges::all_of(*guessed, is_solution)) << bad;
    }
    // Refusing everything would pass the rest.
    EXPECT_LT(refused, texts / 20);
}

}  // namespace
}  // namespace nqueens::test
