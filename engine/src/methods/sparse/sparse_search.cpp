#include "methods/sparse/sparse_search.hpp"

#include <bit>
#include <cstdlib>
#include <deque>

#include "base/stop.hpp"
#include "plan/search_cost.hpp"

namespace nqueens {
namespace {

using Mask = std::uint64_t;

// An unlucky early queen can hide every solution of a loose board behind a huge dead subtree, so
// the probe starts afresh several times, with what it has learnt and a growing allowance.
constexpr std::uint64_t first_probe_steps = 256;
constexpr std::uint64_t last_probe_steps = 16384;

constexpr std::uint64_t steps_between_looks = 4096;

constexpr Mask bit(int index) noexcept { return Mask{1} << index; }

/// Notes a line that has just lost squares, if it is down to one or none.
void note_if_tight(SparsePosition& position, int side, int line) {
    const Mask squares = position.open[side][line];
    position.tight[side] |= static_cast<Mask>((squares & (squares - 1)) == 0) << line;
}

/// Puts a queen where line `line` of `side` meets line `across` of the other side.
void place(SparsePosition& position, int side, int line, int across) {
    for (int turn = 0; turn < 2; ++turn, side ^= 1, std::swap(line, across)) {
        const Mask queen = bit(across);
        std::array<Mask, 64>& open = position.open[side];
        open[line] = queen;
        position.unfilled[side] &= ~bit(line);
        Mask tight = 0;
        for (Mask rest = position.unfilled[side]; rest != 0; rest &= rest - 1) {
            const int other = std::countr_zero(rest);
            const Mask left = open[other] &= ~attacked_by(queen, std::abs(other - line));
            tight |= static_cast<Mask>((left & (left - 1)) == 0) << other;
        }
        position.tight[side] = tight;
    }
}

void close(SparsePosition& position, int side, int line, int across) {
    position.open[side][line] &= ~bit(across);
    position.open[side ^ 1][across] &= ~bit(line);
    note_if_tight(position, side, line);
    note_if_tight(position, side ^ 1, across);
}

}  // namespace

SparsePosition::SparsePosition(const OpenSquares& rows) : size(static_cast<int>(rows.size())) {
    unfilled.fill(low_bits(size));
    for (int row = 0; row < size; ++row) {
        open[0][row] = rows[row];
        for (int column = 0; column < size; ++column)
            open[1][column] |= (rows[row] >> column & 1) << row;
    }
    for (int i = 0; i < 2 * size; ++i) note_if_tight(*this, i % 2, i / 2);
}

SparseSearch::SparseSearch() {
    for (auto& side : failures_) side.fill(1);
}

bool SparseSearch::place_forced(SparsePosition& position) {
    while ((position.tight[0] | position.tight[1]) != 0) {
        Choice best;
        std::uint64_t most_failures = 0;
        for (int side = 0; side < 2; ++side) {
            for (Mask rest = position.tight[side]; rest != 0; rest &= rest - 1) {
                const int line = std::countr_zero(rest);
                std::uint64_t& failures = failures_[side][line];
                if (position.open[side][line] == 0) {
                    ++failures;
                    return false;
                }
                if (failures > most_failures) {
                    best = {side, line};
                    most_failures = failures;
                }
            }
        }
        place(position, best.side, best.line,
              std::countr_zero(position.open[best.side][best.line]));
    }
    return true;
}

SparseSearch::Choice SparseSearch::choose(const SparsePosition& position) const {
    Choice best;
    std::uint64_t best_squares = 1;
    std::uint64_t best_failures = 0;
    for (int side = 0; side < 2; ++side) {
        for (Mask rest = position.unfilled[side]; rest != 0; rest &= rest - 1) {
            const int line = std::countr_zero(rest);
            const std::uint64_t failures = failures_[side][line];
            const std::uint64_t squares = squares_in(position.open[side][line]);
            if (squares * best_failures < best_squares * failures) {
                best = {side, line};
                best_squares = squares;
                best_failures = failures;
            }
        }
    }
    return best;
}

template <class Visit>
bool SparseSearch::walk(SparsePosition& position, const Visit& visit, const std::stop_token& stop,
                        double behind, double share) {
    while (place_forced(position)) {
        if (position.unfilled[0] == 0) return visit(position);
        if (steps_left_ == 0) return false;
        if (--steps_left_ % steps_between_looks == 0 && share_done_ != nullptr)
            *share_done_ = behind;
        throw_if_stopped(stop);
        const auto [side, line] = choose(position);
        const int across = std::countr_zero(position.open[side][line]);
        SparsePosition with_queen = position;
        place(with_queen, side, line, across);
        const double branch = share / static_cast<int>(squares_in(position.open[side][line]));
        if (!walk(with_queen, visit, stop, behind, branch)) return false;
        behind += branch;
        share -= branch;
        // Choosing anew, with this square closed, lets what was just learnt pick another line.
        close(position, side, line, across);
    }
    return true;
}

Total SparseSearch::count(SparsePosition position, std::atomic<double>& share_done,
                          const std::stop_token& stop) {
    Total total = 0;
    const auto tally = [&](const SparsePosition& /*full*/) {
        ++total;
        return true;
    };
    steps_left_ = UINT64_MAX;
    share_done_ = &share_done;
    walk(position, tally, stop);
    share_done_ = nullptr;
    return total;
}

double SparseSearch::try_count(SparsePosition position, std::uint64_t draw,
                               const std::stop_token& stop) {
    // A piece that outlasts these steps is replaced by a random one of its branches.
    constexpr std::uint64_t allowance = 8192;
    const auto go_on = [](const SparsePosition& /*full*/) { return true; };
    double stands_for = 1;
    for (std::uint64_t wasted = 0;; wasted += allowance) {
        SparsePosition piece = position;
        steps_left_ = allowance;
        if (walk(piece, go_on, stop)) {
            const auto steps = static_cast<double>(allowance - steps_left_ + 1);
            return stands_for * steps / (static_cast<double>(wasted) + steps);
        }
        const std::vector<SparsePosition> branches = split(position, 2);
        if (branches.empty()) return stands_for;
        stands_for *= static_cast<double>(branches.size());
        position = branches[scramble(++draw) % branches.size()];
    }
}

std::vector<std::uint8_t> SparseSearch::pick(SparsePosition position, std::span<const Total> places,
                                             const std::stop_token& stop) {
    std::vector<std::uint8_t> picked;
    Total place = 0;
    const auto take = [&](const SparsePosition& full) {
        for (; !places.empty() && places.front() == place; places = places.subspan(1)) {
            for (int row = 0; row < full.size; ++row)
                picked.push_back(std::countr_zero(full.open[0][row]));
        }
        ++place;
        return !places.empty();
    };
    steps_left_ = UINT64_MAX;
    walk(position, take, stop);
    return picked;
}

SparseSearch::Attempt SparseSearch::attempt(SparsePosition position, std::uint64_t steps,
                                            const std::stop_token& stop) {
    Attempt result;
    const auto keep = [&](const SparsePosition& full) {
        Columns& columns = result.solution.emplace(full.size);
        for (int row = 0; row < full.size; ++row)
            columns[row] = std::countr_zero(full.open[0][row]);
        return false;
    };
    steps_left_ = steps;
    result.settled = walk(position, keep, stop) || result.solution.has_value();
    return result;
}

SparseSearch::Attempt SparseSearch::probe(const SparsePosition& position,
                                          const std::stop_token& stop) {
    for (std::uint64_t steps = first_probe_steps; steps <= last_probe_steps; steps += steps / 2) {
        if (Attempt result = attempt(position, steps, stop); result.settled) return result;
    }
    return {};
}

std::optional<Columns> SparseSearch::find(const SparsePosition& position,
                                          const std::stop_token& stop) {
    return attempt(position, UINT64_MAX, stop).solution;
}

std::vector<SparsePosition> SparseSearch::split(const SparsePosition& position,
                                                std::size_t wanted) {
    std::vector<SparsePosition> pieces;
    std::deque<SparsePosition> queue{position};
    for (; !queue.empty() && pieces.size() + queue.size() < wanted; queue.pop_front()) {
        SparsePosition& parent = queue.front();
        if (!place_forced(parent)) continue;
        if (parent.unfilled[0] == 0) {
            pieces.push_back(parent);
        } else {
            const auto [side, line] = choose(parent);
            for (Mask rest = parent.open[side][line]; rest != 0; rest &= rest - 1) {
                place(queue.emplace_back(parent), side, line, std::countr_zero(rest));
            }
        }
    }
    pieces.insert(pieces.end(), queue.begin(), queue.end());
    return pieces;
}

double SparseSearch::expected_cycles(SparsePosition root) {
    // Cycles of a Zen 3 core, fitted to random boards of 12 to 32 rows.
    constexpr double cycles_per_step = 600;
    if (!place_forced(root) || root.unfilled[0] == 0) return 0;
    return search_cost(
        root, [&](const SparsePosition& parent, std::vector<SparsePosition>& children) {
            const auto [side, line] = choose(parent);
            for (Mask rest = parent.open[side][line]; rest != 0; rest &= rest - 1) {
                SparsePosition& child = children.emplace_back(parent);
                place(child, side, line, std::countr_zero(rest));
                if (!place_forced(child) || child.unfilled[0] == 0) children.pop_back();
            }
            return cycles_per_step * static_cast<double>(squares_in(parent.open[side][line]));
        });
}

}  // namespace nqueens
