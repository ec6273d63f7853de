// The shape that a row has when taken alone. Talk is passed over, so every doubt here is settled
// against it: what claims a row must then read it or refuse it.

#include "notation/row.hpp"

namespace nqueens::notation {
namespace {

std::u32string signs_of(const Row& row) {
    std::u32string signs;
    for (const int cell : row.cells) {
        if (is_sign(cell) && is_written(cell)) signs.push_back(glyph_of(cell));
    }
    return signs;
}

/// 4 for `a b c d`, `0 1 2 3` and `1234`.
int column_labels(const Row& row, int first) {
    if (row.bracket != 0 || (row.lead == ':' && !row.is({"row", "rows"}))) return 0;
    if (row.cells.size() == 1 && row.item.size() > 3)
        return std::string_view("0123456789").find(row.item) < 2 ? row.item.size() : 0;
    if (first != 0 && first != 1 && first != sign_cell('a') && first != sign_cell('A')) return 0;
    int count = 0;
    for (const int cell : row.cells) {
        if (is_written(cell) && cell != first + count++) return 0;
    }
    // But `0 1` is a row of a matrix unless it is indented.
    return is_sign(first) || count > (first == 0 && row.indent < 2 ? 2 : 1) ? count : 0;
}

Shape shape_of_numbers(Row& row, const TextLine& line, int first) {
    const int numbers = row.numbers, last = row.pair[1];
    const int ends = first > 1 ? 1 + int{last == first} : int{row.lead == ':' && last > 1};
    const bool has_labels = row.bits > 2 || (line.bars == 1 && row.partings.starts_with('|'));
    const bool is_tight = numbers < 3 && row.cells.size() < 4 && row.item.size() > 1 &&
                          (has_only(row.item, "01-") || has_only(row.item, "1.-"));
    row.may_be_drawn = is_tight || row.bits + (has_labels ? ends : 0) == numbers;
    // A spreadsheet's row may leave its empty squares blank.
    const int blanks = row.cells.size() - numbers + (line.bars > numbers ? 1 : 0);
    const bool may_be_label = numbers == 1 ? first == 0 || line.bars > 1 : blanks > 1;
    const bool is_sparse =
        blanks > 0 && ranges::count(row.cells, 1) + int{first != 1 && may_be_label} == numbers;
    if (is_tight) {
        const auto at = std::find(row.cells.rbegin(), row.cells.rend(), last).base() - 1;
        ranges::transform(row.item, row.cells.insert(at, row.item.size() - 1, 0), sign_cell);
    }
    if (row.bracket == 0 && is_sparse) return Shape::drawn;
    if (numbers == 1 && row.bracket == 0 && !row.is_wrapped) return Shape::number;
    return numbers == 2 ? Shape::pair : Shape::list;
}

Shape shape_of_signs(const Row& row, const TextLine& line, int first) {
    // Even with no word, `0.013`, `8x8`, `True` and `--- 1 ---` are talk.
    const bool is_measure = ranges::count_if(row.item, Set(".%x")) == 1 || is_letter(row.item[0]);
    if (row.odd > 0)
        return is_measure && row.cells.size() < 3 && !row.is_nested ? Shape::talk : Shape::list;
    if (row.labels > 0) return Shape::talk;
    const bool is_whole =
        row.signs > 2 && std::ssize(row.cells) == std::int64_t{row.signs} * row.signs;
    if (is_whole && row.numbers == 0 && row.bracket != 0 && !row.is_nested)
        return Shape::list;  // [.Q.., ...Q, Q..., ..Q.]
    if (row.squares > 0 || row.numbers - row.bits > (is_sign(first) ? 1 : 2)) return Shape::list;
    if (row.bracket == '[' || has_any(line.text, "Qq.[\"'")) return Shape::drawn;
    const std::vector<Token>& all = line.tokens;
    const bool is_title = all.size() == 6 && all[0].text.size() > 1 && all[0].text == all[2].text;
    if (is_title && all[1].is_number() && line.bars == 0) return Shape::talk;
    const std::u32string signs = signs_of(row);
    const bool has_gaps = row.signs == std::ssize(signs) && signs.size() < row.cells.size();
    if (signs == U"*" || (signs[0] == '*' && has_gaps) || ranges::any_of(signs, is_letter) ||
        has_any(line.text, "0123456789,;"))
        return Shape::drawn;
    const bool repeats = signs.starts_with(signs.substr(signs.size() < 3 ? 1 : 2));
    const bool are_strokes = signs.find_first_not_of(U"-+_") == npos;
    return are_strokes || (repeats && line.bars == 0) ? Shape::rule : Shape::drawn;
}

}  // namespace

bool could_be_board(const Row& row, bool is_last) {
    const int all = row.numbers + row.squares + row.odd;
    if (all - row.sure > 12 || (row.sure > 1 && all > 3)) return true;
    if ((row.sure > 1 || row.bracket != 0) && row.sure + row.odd > 2) return true;
    if (row.numbers > 3 && row.sure == 0 && ranges::max(row.cells) < 10) return true;  // 001 003
    if (row.is_fen)
        return has_any(row.item, "Qq") || ranges::count(row.item, '/') > 2 ||
               has_only(row.item, "12/");
    // A board of one or two rows is too short to be known without its colon.
    const auto is_low = [](int cell) { return cell >= 0 && cell < 103 && cell % 100 < 3; };
    if (is_last && row.lead == ':' && row.sure == all && ranges::all_of(row.cells, is_low))
        return row.sure > 1 || row.squares > 0 || row.is_wrapped;
    if (row.bracket == '[' && row.cells.size() == 1 && row.signs == 1) return is_last;
    const std::u32string signs = signs_of(row).substr(0, 2 * Board::max_size);
    const auto queens = ranges::count_if(signs, is_queen);
    if (queens > 0 && ranges::count(row.cells, blank_cell) > 1) return true;
    if (signs.size() < 3 || signs.size() + row.bits < 4) return false;
    if (queens > 0) return queens < std::ssize(signs);
    // One sign may stand out from the rest, as a queen does in its row.
    const auto is_lone = [&](char32_t sign) { return signs.find(sign) == signs.rfind(sign); };
    const bool is_set_off = row.lead == ':' || row.bracket != 0 || row.is_wrapped;
    return is_set_off && (row.bits > 0 || row.signs > 3 || ranges::any_of(signs, is_lone));
}

void find_shape(Row& row, const TextLine& line) {
    // Alone, 1.1 may be three squares.
    if (row.odd == 1 && row.cells.size() == 1 && has_only(row.item, "1."))
        std::swap(row.odd, row.numbers);
    const int others = row.signs + row.odd + row.squares;
    if (row.form || line.is_comment || others + row.numbers == 0) {
        row.shape = row.form                                 ? Shape::value
                    : row.is_wrapped && line.text.size() > 2 ? Shape::drawn
                                                             : Shape::rule;
    } else if (row.squares > row.numbers || row.is_fen) {
        row.shape = row.squares > 0 ? Shape::squares : Shape::fen;
    } else {
        const int first = *ranges::find_if(row.cells, is_written);
        row.labels = others > row.signs ? 0 : column_labels(row, first);
        row.shape =
            others == 0 ? shape_of_numbers(row, line, first) : shape_of_signs(row, line, first);
    }
    row.may_be_drawn |= row.shape == Shape::drawn;
}

}  // namespace nqueens::notation
