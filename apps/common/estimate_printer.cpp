#include "common/estimate_printer.hpp"

#include <fmt/format.h>

#include "common/output.hpp"
#include "common/quantities.hpp"
#include "common/record.hpp"

namespace nqueens::app {
namespace {

std::string describe(int n, const Estimate& expected) {
    return fmt::format(
        "Estimate for N = {}, by {} ({})\n  CPU time:  {}\n  wall time: {} on {}\n  memory:    "
        "{}\n  units:     {}\n",
        n, to_string(expected.method), expected.kernel, describe_seconds(expected.cpu_seconds),
        describe_seconds(expected.wall_seconds), counted(expected.threads, "thread"),
        describe_bytes(expected.memory_bytes), expected.units);
}

Record record_of(int n, const Estimate& expected) {
    return Record()
        .number("n", n)
        .text("method", to_string(expected.method))
        .text("kernel", expected.kernel)
        .number("threads", expected.threads)
        .number("units", expected.units)
        .real("expected_cpu_seconds", expected.cpu_seconds)
        .real("expected_wall_seconds", expected.wall_seconds)
        .number("expected_memory_bytes", expected.memory_bytes);
}

}  // namespace

bool print_estimates(const std::vector<Board>& boards, const CountOptions& options,
                     const std::string& format) {
    for (const Board& board : boards) {
        const std::optional<Estimate> expected = estimate(board, options);
        if (!expected) return false;
        const Record record = record_of(board.size(), *expected);
        if (format == "plain") print(describe(board.size(), *expected));
        if (format == "json") print(record.json() + "\n");
        if (format == "csv") {
            if (&board == &boards.front()) print(record.csv_header() + "\n");
            print(record.csv_row() + "\n");
        }
        flush_output();
    }
    return true;
}

}  // namespace nqueens::app
