#include "methods/split/plans.hpp"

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

/// Where it was measured to be 1.15 times as fast or more (docs/performance.md).
bool are_rings_faster(const OpenSquares& open) { return is_all_open(open) && open.size() >= 18; }

}  // namespace

constexpr Plan split_1{"split-1", Method::split, set_up_tiles, proves_tiles};
constexpr Plan split_2{"split-2", Method::split, set_up_rings, proves_rings, are_rings_faster};

}  // namespace nqueens::split
