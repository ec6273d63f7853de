// Lines become a grid. It is as high as it is wide, and ends at the first empty line, rule or other
// text after that. A row's cells are parted by one kind of separator, by blanks, or not at all.

#include "notation/reading/forms.hpp"

namespace nqueens::reading {
namespace {

/// A number from 2 up is a cell of this much more, which no character is.
constexpr char32_t numeral = 0x200000;

struct Row {
    std::u32string cells{};
    bool is_rule = false;  ///< Unless the grid has such signs, and is as wide.
    std::uint64_t line = 0;
};

bool writes_empties(const Row& row) { return row.cells.find_first_of(U"._-+0", 1) != npos; }

/// Coordinates that follow each other have ranks that do. Other signs have none.
int rank_of(char32_t cell) {
    const int c = static_cast<int>(cell);
    return cell >= numeral ? c - int{numeral}
           : is_digit(c)   ? c - '0'
           : is_letter(c)  ? c + 1000
                           : -9;
}

/// Whether the cells count in steps of one, either way.
bool do_count(std::u32string_view cells) {
    const int step = cells.size() > 1 && cells[1] < cells[0] ? -1 : 1;
    const auto breaks = [step](char32_t a, char32_t b) { return rank_of(b) != rank_of(a) + step; };
    return std::ranges::adjacent_find(cells, breaks) == cells.end();
}

/// Adds the cells of characters with no blank among them: one number, or a sign for each.
bool add_cells(std::string_view run, bool is_tight, std::u32string& cells) {
    if (run.size() == 1 && !is_digit(run[0]))
        return cells += static_cast<unsigned char>(run[0]), true;
    const Token only = only_token(run);
    if (only.kind == Kind::number && !is_tight) {
        // Above 1 it is a coordinate: the row's first, or one of a heading.
        const bool is_first = cells.find_first_not_of(' ') == npos;
        if (only.value > 1 && !is_first && rank_of(cells.back()) != only.value - 1) return false;
        cells += static_cast<char32_t>((only.value > 1 ? numeral : U'0') + only.value);
        return true;
    }
    if (only.kind == Kind::word || only.kind == Kind::square) return false;
    for (std::string_view rest = run; const Token token = take_token(rest);) {
        if (token.kind == Kind::word || token.text.find_first_of("23456789") != npos) return false;
    }
    while (!run.empty()) cells += static_cast<char32_t>(take_glyph(run));
    return true;
}

/// A field with no cell of its own is a blank one. Gives where the next field starts.
std::size_t end_field(std::size_t start, std::u32string& cells) {
    return (start == cells.size() ? cells += U' ' : cells).size();
}

std::optional<Row> cut_row(const Input& in) {
    constexpr Set is_gap = " \t\"',;|()[]{}";
    const std::string_view text = in.rest;
    if (in.is_long) return {};
    char separator = 0;
    for (const char c : {'\t', ';', ',', '|'}) separator = text.find(c) != npos ? c : separator;
    Row row{.line = in.number};
    std::u32string& cells = row.cells;
    std::size_t field = separator == '|' ? npos : 0;  // Its first cell. A bar is a frame too.
    const bool is_tight = in.wants(BoardForm::grid) && only_token(text).text.size() > 1;
    bool is_crowded = false;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t length = std::ranges::find_if(rest, is_gap) - rest.begin();
        // A bracket before a number starts a list, unless it is around the whole row.
        const bool opens = is_opener(rest[0]) && rest.size() > 1 && is_digit(rest[1]);
        if (opens && rest != past(text, is_blank)) return {};
        if (length > 0 && !add_cells(rest.substr(0, length), is_tight, cells)) return {};
        is_crowded |= field != npos && cells.size() > field + 1;
        if (rest[0] == separator) field = end_field(field, cells);
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    if (separator != '|') end_field(field, cells);
    // Blank cells are only padding if a field has several cells, or after written empty squares.
    if (is_crowded) std::erase(cells, U' ');
    const std::size_t last = cells.find_last_not_of(' ');
    const bool is_full = in.is_answer() && last != npos && last > 2 && cells.find(' ') > last;
    if (is_full || writes_empties(row)) cells.resize(last + 1);
    const bool is_one =
        has_only(text, "*#%$/_~` \t,;|") && cells.find_first_not_of(cells[0]) == npos;
    row.is_rule = (is_one || has_only(past(text, "#%/"), "-=+|: \t,;\"")) &&
                  (cells.empty() || !in.is_mark(std::string(1, static_cast<char>(cells[0]))));
    if (!row.is_rule && cells.find_first_not_of(' ') == npos) return {};
    return row;
}

/// How many coordinates the row is, counting up from 0, 1 or a. Otherwise 0.
std::size_t coordinates_in(const Input& in, Row row) {
    std::erase(row.cells, U' ');
    if (in.rest.find_first_of("([{") != npos || in.wants(BoardForm::columns)) return 0;
    // Fewer are a pair or a size, but for those of our own drawings.
    if (row.cells.size() < (in.rest.starts_with("   ") ? 1 : 3)) return 0;
    const bool counts_up = row.cells[0] <= row.cells.back() && do_count(row.cells);
    return counts_up && Set("01aA")(row.cells[0]) ? row.cells.size() : 0;
}

/// Numbers alone are a row only in a matrix: three or more that are 0, 1 or blank.
bool may_lead(const Input& in, const Row& row, bool has_heading) {
    const std::u32string_view cells = row.cells;
    const auto numerals = std::ranges::count_if(cells, [](char32_t c) { return c >= numeral; });
    const bool has_signs = std::ranges::count_if(cells, Set(" 01")) + numerals < std::ssize(cells);
    if (has_signs || has_heading) return numerals <= (cells[0] >= numeral ? 1 : 0);
    if (numerals > 0) return false;
    return in.options.form ? in.wants(BoardForm::grid) && cells.size() > 1 : cells.size() > 2;
}

struct Sheet {
    std::vector<Row> rows;
    std::optional<Row> first;  ///< The first that is no rule.
    std::size_t heading = 0;   ///< How many coordinates stand above.

    [[nodiscard]] bool fits(const Row& row) const {
        return !row.is_rule || (row.cells.size() == first->cells.size() &&
                                row.cells.find_first_not_of(first->cells) == npos &&
                                (row.cells[0] != ' ' || !writes_empties(*first)));
    }
    [[nodiscard]] bool are_labelled(std::size_t so_many) const {
        std::u32string labels;
        for (const Row& row : std::span(rows).first(so_many)) labels += row.cells[0];
        return do_count(labels);
    }
    [[nodiscard]] std::size_t width() const {
        if (heading > 0) return std::max(heading, first->cells.size() - 1);
        return first->cells.size() - (rows.size() > 2 && are_labelled(3) ? 1 : 0);
    }
};

Sheet gather(Input& in) {
    Sheet sheet;
    // Coordinates that are not indented could be columns, so nothing may part them from their grid.
    for (bool is_closed = false, is_indented = false; in.load(); in.is_finished = true) {
        std::optional<Row> row = cut_row(in);
        const bool is_full = sheet.first && sheet.rows.size() >= sheet.width();
        const bool is_empty = has_only(in.rest, " ");
        if (!row || (is_empty && (sheet.first ? is_full : !is_indented))) break;
        if (std::max(sheet.rows.size(), row->cells.size()) > 2 * Board::max_size)
            in.give_up("the grid has more than 1000 rows or columns, the limit");
        const std::size_t coordinates = coordinates_in(in, *row);
        if (coordinates > 0 && !sheet.first) {
            if (sheet.heading > 0) break;
            sheet.heading = coordinates;
            is_indented = !is_digit(in.rest[0]);
        } else if (sheet.first && (!sheet.fits(*row) || (is_full && coordinates == sheet.width() &&
                                                         !is_digit(in.rest[0])))) {
            is_closed = is_full;
        } else if (is_closed) {
            break;
        } else if (!is_empty) {
            if (!sheet.first && !row->is_rule) {
                if (!may_lead(in, *row, sheet.heading > 0)) break;
                sheet.first = row;
                std::erase_if(sheet.rows, [&](const Row& rule) { return !sheet.fits(rule); });
            }
            sheet.rows.push_back(std::move(*row));
        }
    }
    return sheet;
}

}  // namespace

bool starts_grid(const Input& in) {
    const std::optional<Row> row = cut_row(in);
    return row && (row->is_rule || coordinates_in(in, *row) > 0 || may_lead(in, *row, false));
}

std::optional<Found> read_grid(Input& in) {
    const Row top = cut_row(in).value();
    // With its form named, a line of N * N squares with N queens is a whole board.
    const auto queens = std::ranges::count(top.cells, '1') + std::ranges::count(top.cells, 'Q');
    if (in.wants(BoardForm::grid) && queens > 2 && queens * queens == std::ssize(top.cells))
        return in.is_finished = true, of_signs(in, top.cells, static_cast<int>(queens));

    Sheet sheet = gather(in);
    std::vector<Row>& rows = sheet.rows;
    // Rules that are as many as they are wide are a grid with no queen.
    for (std::size_t i = 0; !sheet.first && i < rows.size(); ++i) {
        const std::size_t width = rows[i].cells.size();
        const auto is_other = [width](const Row& row) { return row.cells.size() != width; };
        if (width < 3 || std::ranges::count_if(rows, is_other) + width != rows.size()) continue;
        in.require(rows[i].cells[0] != ' ', unclear_text, "these blank cells may be a board");
        sheet.first = rows[i];
        std::erase_if(rows, is_other);
    }
    if (!sheet.first && sheet.heading == 0) return {};
    if (!sheet.first) {  // With no grid below them, they are columns.
        in.require(sheet.heading > 2 && top.cells.back() >= numeral, unclear_text,
                   "these coordinates have no grid below them");
        Columns columns;
        for (int i = 0; columns.size() < sheet.heading; ++i) columns.push_back(i);
        return Found{columns};
    }
    // If the rules above and below cannot all be rows, none is.
    auto begin = std::ranges::find(rows, false, &Row::is_rule), end = rows.end();
    while (end > begin && end[-1].is_rule) --end;
    if (std::cmp_equal(end - begin, sheet.width())) rows = std::vector(begin, end);
    const std::size_t size = std::min(sheet.width(), rows[0].cells.size());
    const std::size_t labels = rows[0].cells.size() - size;
    std::u32string signs;
    in.start = rows[0].line;
    for (const auto& [cells, is_rule, line] : rows) {
        if (cells.size() != size + labels)
            in.fail("this row and the first differ in length", {}, line);
        signs.append(cells, labels);
    }
    in.require(rows.size() == size, rows.size() == 1 ? unclear_form : other,
               "the grid is {} wide and {} high", size, rows.size());
    in.require((sheet.heading == 0 || sheet.heading == size) && std::ranges::max(signs) < numeral &&
                   (labels == 0 || sheet.are_labelled(size)),
               "the grid's numbers are neither 0 and 1, nor its coordinates");
    return of_signs(in, signs, static_cast<int>(size));
}

}  // namespace nqueens::reading
