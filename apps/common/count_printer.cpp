#include "common/count_printer.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/output.hpp"

namespace nqueens::app {
namespace {

std::string json_of(const std::vector<Square>& squares) {
    std::string text;
    for (const auto [row, column] : squares) {
        text += fmt::format("{}[{},{}]", text.empty() ? "" : ",", row, column);
    }
    return "[" + text + "]";
}

}  // namespace

std::vector<std::string> count_formats() { return {"plain", "json", "csv", "bfile"}; }

Record count_record(const Board& board, const CountResult& result) {
    Record record;
    record.number("n", board.size());
    if (!board.is_empty()) {
        record.nested("queens", json_of(board.queens())).nested("blocks", json_of(board.blocks()));
    }
    if (result.total) record.text("count", to_string(*result.total));
    record.text("method", to_string(result.method))
        .text("kernel", result.kernel)
        .number("threads", result.threads)
        .real("seconds", result.seconds);
    if (const auto& classes = result.classes) {
        Record by_size;
        by_size.text("1", to_string(classes->of_one))
            .text("2", to_string(classes->of_two))
            .text("4", to_string(classes->of_four))
            .text("8", to_string(classes->of_eight));
        record.text("unique", to_string(classes->unique())).nested("classes", by_size.json());
    }
    if (result.verified_by) record.text("verified_by", to_string(*result.verified_by));
    if (result.ledger) {
        record.number("units", result.ledger->units)
            .number("units_done", result.ledger->units_done);
    }
    return record;
}

CountPrinter::CountPrinter(std::string format, bool is_range)
    : format_(std::move(format)), is_range_(is_range) {}

void CountPrinter::print_result(int n, const CountResult& result, const Record& record) {
    if (format_ == "json") {
        print(record.json() + "\n");
    } else if (!result.total) {
        return;
    } else if (format_ == "csv") {
        if (!std::exchange(header_printed_, true)) print(record.csv_header() + "\n");
        print(record.csv_row() + "\n");
    } else {
        const std::string answer =
            to_string(result.classes ? result.classes->unique() : *result.total);
        print(is_range_ || format_ == "bfile" ? fmt::format("{} {}\n", n, answer) : answer + "\n");
    }
    flush_output();
}

}  // namespace nqueens::app
