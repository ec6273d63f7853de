#include "methods/split/plans.hpp"

#include "methods/split/tiles/tile_executor.hpp"

namespace nqueens::split {
namespace {

Setup set_up_tiles(const OpenSquares& open, Kernel kernel, Resources offered,
                   const std::stop_token& /*stop*/) {
    auto executor = std::make_unique<TileExecutor>(open, kernel, offered);
    const Resources taken = executor->resources();
    return {std::move(executor), kernel, taken};
}

bool proves_tiles(Kernel kernel) {
    const OpenSquares open = open_squares(Board(11));
    return joins_agree(join_kernel_for(kernel)) &&
           agree(TileExecutor(open, kernel, {}), TileExecutor(open, Kernel(), {}));
}

}  // namespace

constexpr Plan split_1{"split-1", Method::split, set_up_tiles, proves_tiles};

}  // namespace nqueens::split
