#include "methods/split/plans.hpp"

#include "methods/split/opencl/executor.hpp"
#include "methods/split/rings/ring_executor.hpp"
#include "methods/split/tiles/tile_executor.hpp"

namespace nqueens::split {
namespace {

Setup set_up(std::unique_ptr<JoinExecutor> executor, Kernel kernel) {
    const Resources taken = executor->resources();
    return {std::move(executor), kernel, taken};
}

Setup set_up_tiles(const OpenSquares& open, Kernel kernel, Resources offered,
                   const std::stop_token& /*stop*/) {
    return set_up(std::make_unique<TileExecutor>(open, kernel, offered), kernel);
}

Setup set_up_rings(const OpenSquares& open, Kernel kernel, Resources offered,
                   const std::stop_token& stop) {
    const auto size = static_cast<int>(open.size());
    if (size < least_size_with_bracelets || !is_all_open(open))
        return set_up_tiles(open, kernel, offered, stop);
    return set_up(std::make_unique<RingExecutor>(size, kernel, offered), kernel);
}

Setup set_up_devices(const OpenSquares& open, Kernel kernel, Resources offered,
                     const std::stop_token& stop) {
    return opencl::set_up(static_cast<int>(open.size()), kernel, offered, stop);
}

bool proves_tiles(Kernel kernel) {
    const OpenSquares open = open_squares(Board(11));
    return joins_agree(join_kernel_for(kernel)) &&
           agree(TileExecutor(open, kernel, {}), TileExecutor(open, Kernel(), {}));
}

bool proves_rings(Kernel kernel) {
    const Tuning by_lanes{.join = Tuning::Join::lanes};
    return proves_tiles(kernel) &&
           agree(RingExecutor(12, kernel, {}, by_lanes), RingExecutor(12, Kernel(), {}));
}

}  // namespace

double expected_cycles(const OpenSquares& open) {
    // Those of AVX2 on every machine, as the answer chooses the method.
    constexpr std::size_t lanes = 32;
    const std::vector<Split> splits = splits_of(open);
    const int tile = TileNumbering(splits, static_cast<int>(open.size())).tile_size();
    double sum = 0;
    for (const Split& split : splits) {
        const Layout layout(open, split, tile, lanes, 1, {});
        sum += size_of(split.rows[even]) * size_of(split.rows[odd]) *
               layout.cycles({size_of(split.columns[even]), size_of(split.columns[odd])});
        for (const ColourLayout& colour : layout.colours.values) {
            for (const Source& side : {colour.table, colour.probes}) {
                sum += size_of(split.rows[side.board.row_parity()]) *
                       side.listing_cycles(size_of(split.columns[side.board.column_parity()]));
            }
        }
    }
    return sum;
}

constexpr Plan split_1{"split-1", Method::split, set_up_tiles, proves_tiles};
constexpr Plan split_2{"split-2", Method::split, set_up_rings, proves_rings};
constexpr Plan split_2_on_devices{"split-2",    Method::split, set_up_devices,
                                  proves_rings, true,          "opencl"};

}  // namespace nqueens::split
