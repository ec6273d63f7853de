// What the signs of a grid mean.

#include "notation/reading/forms.hpp"

namespace nqueens::reading {
namespace {

/// The sign that a mark names. If the grid lacks it, its other case will do.
char32_t sign_of(std::string_view mark, std::u32string_view used) {
    const char32_t sign = mark.empty() ? 0 : take_glyph(mark);
    const auto* const like = std::ranges::find(used, lower(static_cast<int>(sign)), lower);
    return used.find(sign) != npos || like == used.end() ? sign : *like;
}

/// In an answer of two signs, the queen is Q, or else the sign that comes once in each row.
char32_t queen_of_two(std::u32string_view signs, int size, char32_t sign, char32_t other) {
    if (lower(static_cast<int>(sign)) == 'q')
        return lower(static_cast<int>(other)) == 'x' ? 0 : sign;
    if (size < 3 || sign == '.' || sign == ' ' || other == 'Q' || other == 'q' || other == '1')
        return 0;
    for (; !signs.empty(); signs.remove_prefix(size)) {
        if (std::ranges::count(signs.substr(0, size), sign) != 1) return 0;
    }
    return sign;
}

}  // namespace

Found of_signs(const Input& input, std::u32string_view signs, int size) {
    input.require(size <= Board::max_size, "the grid has more than 1000 rows, the limit");
    std::u32string used;
    for (const char32_t sign : signs) {
        if (std::ranges::find(used, sign) == used.end()) used += sign;
        input.require(used.size() < 10, unclear_marks, "the grid has too many signs");
    }
    char32_t queen = sign_of(input.options.queen_mark, used);
    const char32_t block = sign_of(input.options.block_mark, used);
    if (queen + block == 0 && input.is_answer() && used.size() == 2) {
        queen = std::max(queen_of_two(signs, size, used[0], used[1]),
                         queen_of_two(signs, size, used[1], used[0]));
    }
    const bool has_q = used.find_first_of(U"Qq") != npos;
    const char32_t* const usual = has_q || block != 0 ? U"Qq" : U"1";
    const std::u32string queens = queen != 0 ? std::u32string{queen} : usual;
    const std::u32string blocks = queen + block != 0 ? std::u32string{block} : U"Xx";
    std::u32string left = used;
    std::erase_if(left, [&](char32_t sign) { return (queens + blocks).find(sign) != npos; });
    // Beside a named mark, one sign that is left is empty. Two kinds of empty may hide a block.
    const bool is_last =
        left.size() == 1 && queen + block != 0 && left.find_first_of(U"Qq") == npos;
    std::erase(left, U' ');
    const std::size_t odd =
        std::min(left.find_first_not_of(U"._-+0"), input.is_answer() ? npos : 1);
    if (!is_last && odd < left.size()) {
        const auto code = static_cast<unsigned>(left[odd]);
        input.fail(fmt::format("{} could be a queen, a block or an empty square",
                               code < 128 ? quote(std::string(1, char(code)))
                                          : fmt::format("U+{:04X}", code)),
                   unclear_marks);
    }
    Board board(size);
    for (int i = 0; i < size * size; ++i) {
        if (blocks.find(signs[i]) != npos) board.block({i / size, i % size});
        if (queens.find(signs[i]) != npos && signs[i] != block) board.place({i / size, i % size});
    }
    return {std::move(board), BoardForm::grid, queens == U"1" && queen == 0};
}

}  // namespace nqueens::reading
