#include "count_printer.hpp"

#include "commands.hpp"

namespace nqueens::app {
namespace {

Record count_record(const Board& board, const CountResult& result) {
    Record record{{"n", board.size()},
                  {"queens", board.is_empty() ? Value() : board.queens()},
                  {"blocks", board.is_empty() ? Value() : board.blocks()},
                  {"count", result.total},
                  {"method", result.method},
                  {"kernel", result.kernel},
                  {"threads", result.threads},
                  {"seconds", result.seconds}};
    if (const auto& classes = result.classes) {
        const auto [one, two, four, eight] = *classes;
        record.push_back({"unique", classes->unique()});
        record.push_back({"classes", Record{{"1", one}, {"2", two}, {"4", four}, {"8", eight}}});
    }
    record.push_back({"verified_by", result.verified_by});
    if (!result.ledger) return record;
    return record +
           Record{{"units", result.ledger->units}, {"units_done", result.ledger->units_done}};
}

}  // namespace

void print_count(const Board& board, const CountResult& result, const Record& more,
                 const std::string& format) {
    if (format == "json" || (format == "csv" && result.total)) {
        print_record(count_record(board, result) + more, format);
    } else if (result.total) {
        if (format == "bfile") print(fmt::format("{} ", board.size()));
        print(to_string(result.classes ? result.classes->unique() : *result.total) + "\n");
    }
    flush_output();
}

void print_estimate(int n, const Estimate& expected, const std::string& format) {
    if (format == "plain") {
        print(fmt::format(
            "Estimate for N = {}, by {} ({})\n  CPU time:  {}\n  wall time: {} on {}\n"
            "  memory:    {}\n  units:     {}\n",
            n, to_string(expected.method), expected.kernel, describe_seconds(expected.cpu_seconds),
            describe_seconds(expected.wall_seconds), counted(expected.threads, "thread"),
            describe_bytes(expected.memory_bytes), expected.units));
    } else {
        print_record({{"n", n},
                      {"method", expected.method},
                      {"kernel", expected.kernel},
                      {"threads", expected.threads},
                      {"units", expected.units},
                      {"expected_cpu_seconds", expected.cpu_seconds},
                      {"expected_wall_seconds", expected.wall_seconds},
                      {"expected_memory_bytes", expected.memory_bytes},
                      {"plan", expected.plan, json_only}},
                     format);
    }
    flush_output();
}

}  // namespace nqueens::app
