#include <benchmark/benchmark.h>

#include <sstream>
#include <string>

#include "nqueens/notation.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {
namespace {

/// Reads and checks the first solutions of N = 15, as `nqueens check` does.
void check_listing(benchmark::State& state, Notation notation, std::string_view label) {
    constexpr int boards = 20'000;
    std::string text;
    int written = 0;
    list(Board(15), [&](std::span<const int> columns) {
        text.append(label).append(to_string(Board::from_columns(columns), notation));
        if (notation == Notation::grid) text += '\n';
        return ++written < boards;
    });
    while (state.KeepRunning()) {
        std::istringstream input(text);
        BoardReader reader(input, {.purpose = Purpose::answer});
        int solutions = 0;
        while (const std::optional<BoardRecord> record = reader.next()) {
            const auto judge = [](const auto& board) { return check(board).verdict; };
            solutions += std::visit(judge, record->board) == Verdict::solution ? 1 : 0;
        }
        if (solutions != boards) state.SkipWithError("a board is lost, or is no solution");
    }
    state.SetItemsProcessed(state.iterations() * boards);
}
BENCHMARK_CAPTURE(check_listing, columns, Notation::columns, "");
BENCHMARK_CAPTURE(check_listing, labelled, Notation::columns, "Solution 1: ");
BENCHMARK_CAPTURE(check_listing, json, Notation::json, "");
BENCHMARK_CAPTURE(check_listing, algebraic, Notation::algebraic, "");
BENCHMARK_CAPTURE(check_listing, fen, Notation::fen, "");
BENCHMARK_CAPTURE(check_listing, grid, Notation::grid, "");

}  // namespace
}  // namespace nqueens
