#include "by_square_printer.hpp"

#include <algorithm>
#include <utility>

#include "commands.hpp"
#include "count_printer.hpp"
#include "nqueens/by_square.hpp"

namespace nqueens::app {
namespace {

using SquareCounts = std::vector<std::vector<Total>>;

/// A terminal gets the numbers of the rows and columns too, and a script the bare table.
void print_square_table(const SquareCounts& counts, int base) {
    const bool labelled = output_is_terminal();
    const std::size_t label = std::to_string(counts.size() + base - 1).size();
    std::size_t width = labelled ? label : 1;
    for (const std::vector<Total>& row : counts) {
        width = std::max(width, to_string(std::ranges::max(row)).size());
    }
    if (labelled && !counts.empty()) {
        print(std::string(label + 1, ' '));
        for (std::size_t i = 0; i < counts.size(); ++i)
            print(fmt::format(" {:{}}", i + base, width));
        print("\n");
    }
    for (std::size_t row = 0; row < counts.size(); ++row) {
        if (labelled) print(fmt::format("{:{}}: ", row + base, label));
        print(fmt::format("{:{}}\n", fmt::join(counts[row], " "), width));
    }
}

void print_square_records(const SquareCounts& counts, int base) {
    const int n = static_cast<int>(counts.size());
    for (int i = 0; i < n * n; ++i) {
        print_record({{"n", n},
                      {"row", i / n + base},
                      {"column", i % n + base},
                      {"count", counts[i / n][i % n]}},
                     "csv");
    }
}

}  // namespace

ExitCode run_by_square(const Board& board, CountOptions counting, const std::string& format,
                       int base) {
    for (const auto& [is_given, option] :
         {std::pair{format == "bfile", "--format bfile"},
          {counting.unique, "--unique"},
          {counting.symmetric != Symmetry::identity, "--symmetric"},
          {counting.shard.has_value(), "--shard"},
          {!counting.ledger.empty(), "--ledger"},
          {counting.skip_damaged, "--skip-damaged"}}) {
        if (is_given) refuse("--by-square cannot go with {}", option);
    }
    std::optional<ProgressBar> bar(fmt::format("N = {}, by square", board.size()));
    counting.on_progress = bar->updater();
    const BySquareResult result = count_by_square(board, counting);
    bar.reset();

    const std::optional<Total>& total = result.count.total;
    if (format == "json") {
        print_count(
            board, result.count,
            {{"plan", result.count.plan}, {"by_square", total ? result.by_square : Value()}},
            format);
    }
    if (!total) return report_unfinished("the count by square is unfinished");
    if (format == "plain") print_square_table(result.by_square, base);
    if (format == "csv") print_square_records(result.by_square, base);
    if (format == "svg") print(draw_heat_map(board, result, base));
    flush_output();
    log_summary(fmt::format("every row and column adds up to {}; {}, {}", to_string(*total),
                            counted(result.count.threads, "thread"),
                            describe_seconds(result.count.seconds)));
    return ExitCode::done;
}

}  // namespace nqueens::app
