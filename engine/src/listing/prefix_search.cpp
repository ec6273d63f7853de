// A vector kernel finds a prefix's solutions in no order. They are few enough to keep, as one word
// each, and to sort. Without such a kernel, or on a board too wide for its lanes, a scalar search
// meets them in order.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "base/stop.hpp"
#include "listing/prefixes.hpp"
#include "nqueens/basics.hpp"

namespace nqueens::listing {
namespace {

/// The board once each row with one open square has its queen.
struct Reduced {
    FreeRows free;
    std::array<std::uint8_t, FreeRows::most> column_of_rank{};
    std::array<std::uint8_t, FreeRows::widest_board> solution{};  ///< The other rows' queens.
};

/// Gives nothing if a row is left with no square.
std::optional<Reduced> reduce(OpenSquares open) {
    const int n = static_cast<int>(open.size());
    Reduced board;
    FreeRows& free = board.free;
    free.columns = low_bits(n);
    for (int row = 0; row < n; ++row) {
        const std::uint64_t queen = open[row];
        if (queen == 0) return std::nullopt;
        if (!std::has_single_bit(queen)) {
            assert(free.count < FreeRows::most);
            free.row[free.count++] = row;
            continue;
        }
        for (int other = 0; other < n; ++other) {
            open[other] &= ~attacked_by(queen, std::abs(other - row));
        }
        board.solution[row] = std::countr_zero(queen);
        free.columns &= ~queen;
    }
    std::uint32_t rest = free.columns;
    for (int i = 0; i < free.count; ++i, rest &= rest - 1) {
        free.open[i] = open[free.row[i]];
        if (free.open[i] == 0) return std::nullopt;
        board.column_of_rank[i] = std::countr_zero(rest);
        free.rank_of_column[board.column_of_rank[i]] = i;
    }
    return board;
}

/// A radix sort, a byte at a time: std::sort would take as long as the search.
void sort_fillings(std::vector<Filling>& fillings, int rows) {
    constexpr std::size_t least_for_radix = 64;
    if (fillings.size() < least_for_radix) return std::sort(fillings.begin(), fillings.end());
    std::vector<Filling> sorted(fillings.size());
    // The last row's queen follows from the others.
    for (int shift = FreeRows::rank_bits; shift < rows * FreeRows::rank_bits; shift += 8) {
        std::array<std::uint32_t, 256> places{};
        for (const Filling filling : fillings) ++places[filling >> shift & 0xFF];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const Filling filling : fillings) sorted[places[filling >> shift & 0xFF]++] = filling;
        fillings.swap(sorted);
    }
}

/// Backtracking that spends its time on no mispredicted branch but one a node: the children that
/// leave a square in each of the next two rows are gathered, and searched a batch at a time. That
/// keeps them in order.
struct OrderedSearch {
    /// The attacks on a row, and the moves that they leave there.
    struct Node {
        std::uint64_t columns, rising, falling, moves;
        const Node* parent;
    };

    const OpenSquares& open;
    const OnPackedSolution& visit;

    void fill(std::span<const Node> nodes, std::size_t row) const {
        if (row + 1 == open.size()) return report(nodes);
        const std::uint64_t next = open[row + 1];
        const std::uint64_t after_next = row + 2 < open.size() ? open[row + 2] : 0;
        const std::uint64_t is_next_last = row + 2 == open.size() ? 1 : 0;
        std::array<Node, 128> children;
        std::size_t born = 0;
        for (const Node& node : nodes) {
            for (std::uint64_t moves = node.moves; moves != 0; moves &= moves - 1) {
                const std::uint64_t queen = moves & -moves;
                const std::uint64_t c = node.columns | queen;
                const std::uint64_t r = (node.rising | queen) >> 1;
                const std::uint64_t f = (node.falling | queen) << 1;
                children[born] = {c, r, f, next & ~(c | r | f), &node};
                const std::uint64_t ahead = (after_next & ~(c | r >> 1 | f << 1)) | is_next_last;
                born += std::min(children[born].moves, ahead) != 0 ? 1 : 0;
                if (born == children.size())
                    fill({children.data(), std::exchange(born, 0)}, row + 1);
            }
        }
        if (born > 0) fill({children.data(), born}, row + 1);
    }

    /// A node of the last row has one move. A row's queen is the column that its parent lacks.
    void report(std::span<const Node> last_row) const {
        std::array<std::uint8_t, max_search_size> solution;
        for (const Node& last : last_row) {
            std::size_t row = open.size() - 1;
            solution[row] = std::countr_zero(last.moves);
            for (const Node* node = &last; node->parent != nullptr; node = node->parent)
                solution[--row] = std::countr_zero(node->columns ^ node->parent->columns);
            visit(std::span(solution).first(open.size()));
        }
    }
};

}  // namespace

void visit_prefix(const OpenSquares& prefix, Kernel kernel, const OnPackedSolution& on_solution,
                  const std::stop_token& stop) {
    const FindFillings find = find_fillings_for(kernel);
    if (find == nullptr || prefix.size() > FreeRows::widest_board) {
        throw_if_stopped(stop);  // A prefix takes milliseconds.
        const OrderedSearch::Node root{0, 0, 0, prefix[0], nullptr};
        return OrderedSearch{prefix, on_solution}.fill({&root, 1}, 0);
    }
    std::optional<Reduced> board = reduce(prefix);
    if (!board) return;
    const int rows = board->free.count;
    std::vector<Filling> fillings = rows == 0 ? std::vector<Filling>(1) : find(board->free, stop);
    sort_fillings(fillings, rows);
    for (Filling filling : fillings) {
        for (int i = rows; i-- > 0; filling >>= FreeRows::rank_bits) {
            board->solution[board->free.row[i]] = board->column_of_rank[filling % FreeRows::most];
        }
        on_solution(std::span(board->solution).first(prefix.size()));
    }
}

}  // namespace nqueens::listing
