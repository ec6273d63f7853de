#include <utility>

#include "base/refuse.hpp"
#include "board/lines.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {
namespace {

/// Columns seen as squares, without the copy that would triple a huge board's memory.
struct QueensOfColumns {
    std::span<const int> columns;

    [[nodiscard]] std::size_t size() const { return columns.size(); }
    Square operator[](std::size_t row) const { return {static_cast<int>(row), columns[row]}; }
};

template <class Queens>
CheckResult judge(const Queens& queens, int size, std::size_t named) {
    Attacking attacking = find_attacks(queens, size, named);
    CheckResult result;
    result.size = size;
    result.queens = static_cast<int>(queens.size());
    result.attack_count = attacking.count;
    result.attacks = std::move(attacking.first);
    if (result.queens < size) result.verdict = Verdict::incomplete;
    if (result.attack_count > 0) result.verdict = Verdict::conflict;
    return result;
}

}  // namespace

std::string_view to_string(Verdict verdict) noexcept {
    switch (verdict) {
        case Verdict::solution: return "solution";
        case Verdict::incomplete: return "incomplete";
        case Verdict::conflict: break;
    }
    return "conflict";
}

CheckResult check(const Board& board, std::size_t named) {
    const std::vector<Square> queens = board.queens();
    CheckResult result = judge(queens, board.size(), named);
    for (const Square queen : queens) {
        if (!board.is_blocked(queen)) continue;
        result.verdict = Verdict::conflict;
        ++result.blocked_count;
        if (result.blocked.size() < named) result.blocked.push_back(queen);
    }
    return result;
}

CheckResult check(std::span<const int> columns, std::size_t named) {
    if (columns.size() > max_columns_size) {
        refuse("cannot check {} rows; the limit is {}", columns.size(), max_columns_size);
    }
    const int size = static_cast<int>(columns.size());
    for (const int column : columns) {
        if (column >= 0 && column < size) continue;
        refuse("column {} is off the {} by {} board, which is numbered from 0", column, size, size);
    }
    return judge(QueensOfColumns{columns}, size, named);
}

}  // namespace nqueens
