#include "commands.hpp"

namespace nqueens::app {

Record count_record(const Board& board, const CountResult& result, const Record& more) {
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
    if (const auto& ledger = result.ledger)
        record = record + Record{{"units", ledger->units}, {"units_done", ledger->units_done}};
    return record + more + Record{{"device", result.device}};
}

std::string answer_of(const CountResult& result) {
    return to_string(result.classes ? result.classes->unique() : *result.total);
}

void print_count(const Board& board, const CountResult& result, const Record& more,
                 const std::string& format) {
    if (format == "json" || (format == "csv" && result.total)) {
        print_record(count_record(board, result, more), format);
    } else if (result.total) {
        if (format == "bfile") print(fmt::format("{} ", board.size()));
        print(answer_of(result) + "\n");
    }
    flush_output();
}

void print_estimate(int n, const Estimate& expected, const Record& more,
                    const std::string& format) {
    if (format == "plain") {
        print(fmt::format(
            "Estimate for N = {}, by {} ({})\n  CPU time:  {}\n  wall time: {} on {}\n"
            "  memory:    {}\n  units:     {}\n",
            n, expected.plan, expected.kernel, describe_seconds(expected.cpu_seconds),
            describe_seconds(expected.wall_seconds), counted(expected.threads, "thread"),
            describe_bytes(expected.memory_bytes), expected.units));
        if (expected.device != "cpu") print("  device:    " + printable(expected.device) + "\n");
        if (expected.uncertainty >= 0.005) {
            print(fmt::format("  the times may be off by {:.0f}% by the luck of the sample\n",
                              100 * expected.uncertainty));
        }
    } else {
        print_record(Record{{"n", n},
                            {"method", expected.method},
                            {"kernel", expected.kernel},
                            {"threads", expected.threads},
                            {"units", expected.units},
                            {"expected_cpu_seconds", expected.cpu_seconds},
                            {"expected_wall_seconds", expected.wall_seconds},
                            {"expected_memory_bytes", expected.memory_bytes}} +
                         more +
                         Record{{"uncertainty", expected.uncertainty}, {"device", expected.device}},
                     format);
    }
    flush_output();
}

std::string describe_count(const CountResult& result) {
    std::string text =
        fmt::format("{} ({}), {}, {}", result.plan, result.kernel,
                    counted(result.threads, "thread"), describe_seconds(result.seconds));
    if (result.device != "cpu") text += ", on " + result.device;
    if (result.verified_by) text += fmt::format("; {} agrees", to_string(*result.verified_by));
    if (result.ledger && result.ledger->units_resumed > 0) {
        text += fmt::format("; {} of {} from the ledger", result.ledger->units_resumed,
                            counted(result.ledger->units, "unit"));
    }
    return text;
}

std::string describe_unfinished_count(int n, const CountResult& result,
                                      const CountOptions& options) {
    std::string text = options.shard
                           ? fmt::format("shard {} is unfinished", to_string(*options.shard))
                           : fmt::format("the count is unfinished at N = {}", n);
    if (result.ledger) {
        text += fmt::format(", with {} of {} in {}; the same command resumes it",
                            result.ledger->units_done, counted(result.ledger->units, "unit"),
                            options.ledger.string());
    }
    return text;
}

}  // namespace nqueens::app
