// Each hot stage alone, on a typical part of N = 20 for the split and of N = 17 for the sweep.

#include <benchmark/benchmark.h>

#include "methods/backtrack/frozen/edges.hpp"
#include "methods/backtrack/search.hpp"
#include "methods/split/tiles/box_sum.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::split {
namespace {

constexpr int tile = 16;

/// The split of 12 dark and 8 light queens, by either join. Nothing is cached.
struct Stage {
    explicit Stage(const std::string& kernel_name = "")
        : kernel(join_kernel_for(find_kernel(kernel_name))) {}

    template <class Table>
    std::shared_ptr<const Table> build(Colour colour) {
        return joiner.get<Table>(layout.colours[colour], scope_of(box, colour, Table::role));
    }

    const JoinKernel& kernel;
    OpenSquares open = open_squares(Board(20));
    Split split = splits_of(open)[1];
    Layout layout{open, split, tile, kernel.lanes, 1, {}};
    TableCache cache{0};
    std::stop_token stop;
    Joiner joiner{kernel, cache, UINT16_MAX, stop};
    static constexpr int sets = 176;
    Box box{split, layout, 80, {80, tile}, {SetRange{0, sets}, SetRange{0, sets}}};
    std::vector<NarrowCell> cells = std::vector<NarrowCell>(std::size_t{tile} * sets * 192);
};

template <class Work>
void repeat(benchmark::State& state, const Work& work) {
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(work());
}

void lists(benchmark::State& state) {
    const Stage s;
    repeat(state, [&] {
        PlacementLister lister(s.layout.colours[dark].table.board,
                               s.split.rows[even][s.box.anchor].dark);
        std::size_t placements = 0;
        for (const RankedSet& set : s.split.columns[even]) placements += lister.on(set.dark).size();
        return placements;
    });
}
BENCHMARK(lists)->Unit(benchmark::kMicrosecond);

template <class Table, Colour colour>
void tables(benchmark::State& state) {
    Stage s;
    if (colour == light && s.kernel.lanes == 0) return state.SkipWithError("no lane join here");
    repeat(state, [&] { return s.build<Table>(colour); });
}
BENCHMARK(tables<KeyedTable, dark>)->Unit(benchmark::kMicrosecond);
BENCHMARK(tables<KeyedProbes, dark>)->Unit(benchmark::kMicrosecond);
BENCHMARK(tables<LaneTable, light>)->Unit(benchmark::kMicrosecond);
BENCHMARK(tables<LaneProbes, light>)->Unit(benchmark::kMicrosecond);

void keyed_join(benchmark::State& state, const std::string& kernel) {
    Stage s(kernel);
    const auto table = s.build<KeyedTable>(dark);
    const auto probes = s.build<KeyedProbes>(dark);
    const Offsets positions = multiples(Stage::sets, 1),
                  rows = multiples(tile * Stage::sets, Stage::sets);
    repeat(state, [&] {
        return probes->join<NarrowCell>(*table, s.kernel, {s.cells.data(), positions, rows},
                                        s.joiner.workspace.filters, {});
    });
}

void lane_join(benchmark::State& state, const std::string& kernel) {
    Stage s(kernel);
    const LaneJoin join(s.build<LaneTable>(light), s.build<LaneProbes>(light), s.kernel,
                        multiples(Stage::sets, Stage::sets), Stage::sets, 0);
    repeat(state, [&] {
        for (int row_set = 0; row_set < tile; ++row_set)
            join.add(row_set, s.cells.data(), s.joiner.workspace.filters, {});
        return s.cells[0];
    });
}

void dot_product(benchmark::State& state, const std::string& kernel) {
    Stage s(kernel);
    const std::vector<std::uint16_t> weight(Stage::sets, 2);
    const std::vector<const std::uint16_t*> weights(Stage::sets, weight.data());
    const CellRows<NarrowCell> darks{s.cells.data(), 192}, lights{darks.row(Stage::sets), 192};
    repeat(state, [&] {
        return s.kernel.on<NarrowCell>().dot({darks, lights}, {Stage::sets, weights}, UINT16_MAX);
    });
}

void sweep(benchmark::State& state, const std::string& kernel) {
    using namespace backtrack;
    const OpenRows rows = open_rows(with_edges(Position(open_squares(Board(17))), {6, 10, 4, 12}));
    const Search search = search_for(find_kernel(kernel));
    repeat(state, [&] { return search(rows, {}); });
}

[[maybe_unused]] const bool registered = [] {
    for (const std::string& kernel : available_kernels()) {
        const auto add = [&](const std::string& name, auto stage) {
            // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
            benchmark::RegisterBenchmark((name + kernel).c_str(), stage, kernel)
                ->Unit(benchmark::kMicrosecond);
        };
        add("keyed_join/", keyed_join);
        if (kernel != "scalar") add("lane_join/", lane_join);
        add("dot_product/", dot_product);
        add("sweep/", sweep);
    }
    return true;
}();

}  // namespace
}  // namespace nqueens::split
