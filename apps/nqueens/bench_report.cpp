#include "bench_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/output.hpp"
#include "common/quantities.hpp"
#include "common/record.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

struct Column {
    const char* title;
    int width;
};

constexpr std::array<Column, 10> columns{{{"N", 2},
                                          {"count", 13},
                                          {"method", 9},
                                          {"kernel", 13},
                                          {"threads", 7},
                                          {"median", 8},
                                          {"spread", 6},
                                          {"speed-up", 8},
                                          {"efficiency", 10},
                                          {"signature", 16}}};

}  // namespace

void BenchReport::print_sweep(const std::vector<Timing>& sweep) {
    const auto base =
        std::ranges::min_element(sweep, {}, [](const Timing& t) { return t.result.threads; });
    for (const Timing& timing : sweep) print_row(timing, *base);
    flush_output();
}

void BenchReport::print_row(const Timing& timing, const Timing& base) {
    const CountResult& result = timing.result;
    const double spread = (timing.seconds.back() - timing.seconds.front()) / timing.median();
    const double speedup = base.median() / timing.median();
    const double efficiency = speedup * base.result.threads / result.threads;
    const std::string signature = fmt::format("{:016x}", *result.signature);
    const bool first = !std::exchange(started_, true);

    if (format_ == "json" || format_ == "csv") {
        Record record;
        record.number("n", timing.n)
            .text("count", to_string(*result.total))
            .text("method", to_string(result.method))
            .text("kernel", result.kernel)
            .number("threads", result.threads)
            .number("runs", timing.seconds.size())
            .real("median_seconds", timing.median())
            .real("min_seconds", timing.seconds.front())
            .real("max_seconds", timing.seconds.back())
            .real("spread", spread)
            .real("speedup", speedup)
            .real("efficiency", efficiency)
            .text("signature", signature)
            .text("cpu", cpu_name())
            .text("compiler", compiler())
            .text("version", version());
        if (first && format_ == "csv") print(record.csv_header() + "\n");
        return print((format_ == "csv" ? record.csv_row() : record.json()) + "\n");
    }
    if (first) {
        print(fmt::format("nqueens {}, {}, {}; {} each\n\n", version(), compiler(), cpu_name(),
                          counted(timing.seconds.size(), "run")));
        std::vector<std::string> titles(columns.size());
        std::ranges::transform(columns, titles.begin(), &Column::title);
        print_cells(titles);
        if (format_ == "markdown") print_cells(std::vector<std::string>(columns.size(), "--:"));
    }
    print_cells({std::to_string(timing.n), to_string(*result.total),
                 std::string(to_string(result.method)), result.kernel,
                 std::to_string(result.threads), describe_seconds(timing.median()),
                 fmt::format("{:.0f}%", 100 * spread), fmt::format("{:.2f}", speedup),
                 fmt::format("{:.0f}%", 100 * efficiency), signature});
}

void BenchReport::print_cells(const std::vector<std::string>& cells) const {
    if (format_ == "markdown") return print(fmt::format("| {} |\n", fmt::join(cells, " | ")));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        print(fmt::format("{:>{}}{}", cells[i], columns[i].width,
                          i + 1 < cells.size() ? "  " : "\n"));
    }
}

}  // namespace nqueens::app
