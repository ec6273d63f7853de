#include "notation/solution_text.hpp"

#include <algorithm>

#include "nqueens/basics.hpp"

namespace nqueens::notation {
namespace {

void append_grid_rows(std::string& out, std::span<const int> columns) {
    static constexpr auto dots = [] {
        std::array<char, 2 * max_search_size> row{};
        for (std::size_t i = 0; i < row.size(); ++i) row[i] = i % 2 == 0 ? '.' : ' ';
        return row;
    }();
    for (const int column : columns) {
        const std::size_t start = out.size();
        out.append(dots.data(), 2 * columns.size());
        out[start + 2 * column] = 'Q';
        out.back() = '\n';
    }
}

/// A gap of no squares is not written in FEN.
template <char then>
char* put_gap(char* out, int squares) {
    if (squares > 0) return put_number<then>(out, squares);
    *out = then;
    return out + 1;
}

}  // namespace

bool has_quick_text(std::span<const int> columns, Notation notation) {
    const auto is_on_board = [&](int column) {
        return column >= 0 && column < std::ssize(columns);
    };
    return (notation == Notation::grid || notation == Notation::fen ||
            notation == Notation::algebraic) &&
           !columns.empty() && columns.size() <= max_search_size &&
           std::ranges::all_of(columns, is_on_board);
}

void append_quickly(std::string& out, std::span<const int> columns, Notation notation) {
    if (notation == Notation::grid) return append_grid_rows(out, columns);
    const int n = static_cast<int>(columns.size());
    std::array<char, max_search_size * number_bytes> line;
    char* end = line.data();
    for (int row = 0; row < n; ++row) {
        if (notation == Notation::fen) {
            end = put_gap<'/'>(put_gap<'Q'>(end, columns[row]), n - 1 - columns[row]);
        } else {
            *end++ = static_cast<char>('a' + columns[row]);
            end = put_number<' '>(end, n - row);
        }
    }
    out.append(line.data(), end - line.data());
    out.back() = '\n';
}

}  // namespace nqueens::notation
