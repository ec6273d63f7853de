#include "plan/plan.hpp"

#include <algorithm>

namespace nqueens {

Resources resources_to_search(Resources offered) noexcept {
    constexpr std::uint64_t program_bytes = 12 << 20;
    constexpr std::uint64_t thread_bytes = 512 << 10;
    const std::uint64_t room = offered.memory_bytes - std::min(offered.memory_bytes, program_bytes);
    const auto threads = std::clamp<std::uint64_t>(room / thread_bytes, 1, offered.threads);
    return {static_cast<int>(threads), program_bytes + threads * thread_bytes};
}

bool agree(const Executor& one, const Executor& other) {
    for (Unit unit = 0; unit < one.units(); ++unit) {
        if (unit_value(one, unit) != unit_value(other, unit)) return false;
    }
    return true;
}

Board wide_board() {
    constexpr int n = max_count_size;
    Board board(n);
    // A staircase of knight's moves fills the upper half and leaves the lower many ways to follow.
    for (int row = 0; row < n / 2; ++row) board.place({row, 2 * row + 1});
    return board;
}

}  // namespace nqueens
