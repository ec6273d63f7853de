// Lines become a grid. It is as high as it is wide, and ends at the first empty line, rule or other
// text after that. A row's cells are parted by one kind of separator, by blanks, or not at all.

#include <numeric>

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

/// What a cell is worth as a coordinate. Letters count from 1.
int coordinate_of(char32_t cell) {
    const int sign = lower(static_cast<int>(cell));
    if (cell >= numeral || is_digit(sign))
        return cell >= numeral ? int(cell - numeral) : sign - '0';
    return sign >= 'a' && sign <= 'z' ? sign - 'a' + 1 : -9;
}

/// Whether the cells count in steps of one, either way.
bool do_count(std::u32string_view cells) {
    const int step = cells.size() > 1 && cells[1] < cells[0] ? -1 : 1;
    for (int next = coordinate_of(cells[0]); const char32_t cell : cells) {
        if (next < 0 || coordinate_of(cell) != std::exchange(next, next + step)) return false;
    }
    return true;
}

/// Adds the cells of characters with no blank among them: one number, or a sign for each.
bool add_cells(std::string_view run, bool is_tight, std::u32string& cells) {
    const Token only = only_token(run);
    if (only.kind == Kind::number && !is_tight) {
        // Above 1 it is a coordinate: the row's first, or one of a heading.
        const bool is_first = cells.find_first_not_of(' ') == npos;
        if (only.value > 1 && !is_first && coordinate_of(cells.back()) != only.value - 1)
            return false;
        cells += only.value > 1 ? numeral + only.value : U'0' + only.value;
        return true;
    }
    for (std::string_view rest = run; const Token token = take_token(rest);) {
        if (token.kind == Kind::word || only.kind == Kind::square) return false;
    }
    if (run.find_first_of("23456789") != npos) return false;
    while (!run.empty()) cells += static_cast<char32_t>(take_glyph(run));
    return true;
}

std::optional<Row> cut_row(const Input& input) {
    static constexpr Set is_gap = " \t\"',;|()[]{}";
    const std::string_view text = input.rest;
    if (input.is_long || starts_json(text)) return {};
    char separator = 0;
    for (const char c : {'\t', ';', ',', '|'}) separator = text.find(c) != npos ? c : separator;
    Row row{.line = input.number};
    std::u32string& cells = row.cells;
    std::size_t field = separator == '|' ? npos : 0;  // Its first cell. A bar is a frame too.
    const bool is_tight = input.wants(BoardForm::grid) && only_token(text).text.size() > 1;
    bool is_crowded = false;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t length = std::ranges::find_if(rest, is_gap) - rest.begin();
        const std::string_view run = rest.substr(0, length);
        // A bracket before a number starts a list, unless it is around the whole row.
        const bool opens = is_opener(rest[0]) && rest.size() > 1 && is_digit(rest[1]);
        if (opens && rest != past(text, is_blank)) return {};
        if (length > 0 && !add_cells(run, is_tight, cells)) return {};
        is_crowded = is_crowded || (field != npos && cells.size() > field + 1);
        if (rest[0] == separator && field == cells.size()) cells += U' ';
        if (rest[0] == separator) field = cells.size();
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    if (field == cells.size() && separator != '|') cells += U' ';
    // Blank cells are only padding if a field has several cells, or after written empty squares.
    if (is_crowded) std::erase(cells, U' ');
    const std::size_t last = cells.find_last_not_of(' ');
    const bool is_full = input.is_answer() && last != npos && last > 2 && cells.find(' ') > last;
    if (is_full || writes_empties(row)) cells.resize(last + 1);
    const bool is_plain =
        has_only(text, "*#%$/_~` \t,;|") && cells.find_first_not_of(cells[0]) == npos;
    row.is_rule = (is_plain || has_only(past(text, "#%/"), "-=+|: \t,;\"")) &&
                  (cells.empty() || !input.is_mark(std::string(1, static_cast<char>(cells[0]))));
    if (!row.is_rule && cells.find_first_not_of(' ') == npos) return {};
    return row;
}

/// How many coordinates the row is, counting up from 0, 1 or a. Otherwise 0.
std::size_t coordinates_in(const Input& input, Row row) {
    std::erase(row.cells, U' ');
    const bool is_list = input.rest.find_first_of("([{") != npos ||
                         (input.options.form && !input.wants(BoardForm::grid));
    // Fewer are a pair or a size, but for those of our own drawings.
    if (is_list || row.cells.size() < (input.rest.starts_with("   ") ? 1 : 3)) return 0;
    const bool counts_up = row.cells[0] <= row.cells.back() && do_count(row.cells);
    return counts_up && coordinate_of(row.cells[0]) < 2 ? row.cells.size() : 0;
}

/// Numbers alone are a row only in a matrix: three or more that are 0, 1 or blank.
bool may_lead(const Input& input, const Row& row, bool has_heading) {
    const std::u32string_view cells = row.cells;
    const auto numerals = std::ranges::count_if(cells, [](char32_t c) { return c >= numeral; });
    const bool has_signs =
        std::ranges::any_of(cells, [](int c) { return c < int{numeral} && !Set(" 01")(c); });
    if (has_signs || has_heading) return numerals <= (cells[0] >= numeral ? 1 : 0);
    if (numerals > 0) return false;
    return input.options.form ? input.wants(BoardForm::grid) && cells.size() > 1 : cells.size() > 2;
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

Sheet gather(Input& input) {
    Sheet sheet;
    for (bool is_closed = false; input.load(); input.is_finished = true) {
        std::optional<Row> row = cut_row(input);
        const bool is_full = sheet.first && sheet.rows.size() >= sheet.width();
        const bool is_empty = has_only(input.rest, " ");
        if (!row || (is_empty && (is_full || (!sheet.first && sheet.heading == 0)))) break;
        const std::size_t coordinates = coordinates_in(input, *row);
        if (coordinates > 0 && !sheet.first) {
            if (sheet.heading > 0) break;
            sheet.heading = coordinates;
        } else if (sheet.first &&
                   (!sheet.fits(*row) || (is_full && coordinates == sheet.width()))) {
            is_closed = is_full;
        } else if (!is_empty) {
            if (is_closed) break;
            if (!sheet.first && !row->is_rule) {
                if (!may_lead(input, *row, sheet.heading > 0)) break;
                sheet.first = row;
                std::erase_if(sheet.rows, [&](const Row& rule) { return !sheet.fits(rule); });
            }
            if (std::max(sheet.rows.size(), row->cells.size()) > 2 * Board::max_size)
                input.give_up("the grid has more than 1000 rows or columns, the limit");
            sheet.rows.push_back(std::move(*row));
        }
    }
    return sheet;
}

}  // namespace

bool starts_grid(const Input& input) {
    const std::optional<Row> row = cut_row(input);
    return row && (row->is_rule || coordinates_in(input, *row) > 0 || may_lead(input, *row, false));
}

std::optional<Found> read_grid(Input& input) {
    const Row top = cut_row(input).value();
    // With its form named, a line of N * N squares with N queens is a whole board.
    const auto queens = std::ranges::count(top.cells, '1') + std::ranges::count(top.cells, 'Q');
    if (input.wants(BoardForm::grid) && queens > 2 && queens * queens == std::ssize(top.cells))
        return input.is_finished = true, of_signs(input, top.cells, static_cast<int>(queens));

    Sheet sheet = gather(input);
    std::vector<Row>& rows = sheet.rows;
    // Rules that are as many as they are wide are a grid with no queen.
    for (std::size_t i = 0; !sheet.first && i < rows.size(); ++i) {
        const std::size_t width = rows[i].cells.size();
        const auto is_other = [width](const Row& row) { return row.cells.size() != width; };
        if (width < 3 || std::ranges::count_if(rows, is_other) + width != rows.size()) continue;
        input.require(rows[i].cells[0] != ' ', unclear_text, "these blank cells may be a board");
        sheet.first = rows[i];
        std::erase_if(rows, is_other);
    }
    if (!sheet.first && sheet.heading == 0) return {};
    if (!sheet.first) {  // With no grid below them, they are columns.
        input.require(sheet.heading > 2 && top.cells.back() >= numeral, unclear_text,
                      "these coordinates have no grid below them");
        Columns columns(sheet.heading);
        std::iota(columns.begin(), columns.end(), 0);
        return Found{columns};
    }
    // If the rules above and below cannot all be rows, none is.
    if (rows.size() > sheet.width() && !sheet.first->is_rule) {
        rows.erase(rows.begin(), std::ranges::find(rows, false, &Row::is_rule));
        while (rows.back().is_rule) rows.pop_back();
    }
    const std::size_t size = std::min(sheet.width(), rows[0].cells.size());
    const std::size_t labels = rows[0].cells.size() - size;
    std::u32string signs;
    input.start = rows[0].line;
    for (const auto& [cells, is_rule, line] : rows) {
        if (cells.size() != size + labels)
            input.fail(fmt::format("this row has {} cells, but the first has {}", cells.size(),
                                   size + labels),
                       {}, line);
        signs.append(cells, labels);
    }
    input.require(rows.size() == size, rows.size() == 1 ? unclear_form : Reason::other,
                  "the grid is {} wide and {} high", size, rows.size());
    input.require((sheet.heading == 0 || sheet.heading == size) &&
                      std::ranges::max(signs) < numeral &&
                      (labels == 0 || sheet.are_labelled(size)),
                  "the grid's numbers are neither 0 and 1, nor its coordinates");
    return of_signs(input, signs, static_cast<int>(size));
}

}  // namespace nqueens::reading
