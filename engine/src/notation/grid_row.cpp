#include "notation/grid_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "notation/forms.hpp"

namespace nqueens::notation {
namespace {

constexpr std::string_view strokes = "-+_";

constexpr std::array<std::pair<std::string_view, char>, 9> glyphs{{{"♛", 'Q'},
                                                                   {"♕", 'Q'},
                                                                   {"·", '.'},
                                                                   {"\u00a0", ' '},
                                                                   {"\ufe0e", ' '},
                                                                   {"│", '|'},
                                                                   {"┃", '|'},
                                                                   {"║", '|'},
                                                                   {"[ ]", '.'}}};

bool is_box_drawing(std::string_view text) {
    return text.size() >= 3 && (text.starts_with("\xe2\x94") || text.starts_with("\xe2\x95"));
}

/// The marks that part this line's cells so that a blank between two of them is a cell.
char delimiter_of(std::string_view line) {
    for (const char mark : {'|', ',', ';', '\t'}) {
        if (line.find(mark) != npos) return mark;
    }
    return '\n';
}

/// The line's words, with an empty one for each blank cell.
std::vector<std::string_view> fields_of(std::string_view line, char delimiter) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t stop = std::min(line.find(delimiter, start), line.size());
        std::string_view cell = line.substr(start, stop - start);
        const bool outside_frame = delimiter == '|' && (start == 0 || stop == line.size());
        std::string_view field = take_field(cell);
        if (field.empty() && !outside_frame) fields.emplace_back();
        for (; !field.empty(); field = take_field(cell)) fields.push_back(field);
        start = stop + 1;
    }
    return fields;
}

int cell_of(const Text& text, std::string_view field, char glyph) {
    switch (lower(glyph)) {
        case 'q':
        case '*':
        case '1': return GridRow::queen;
        case '.':
        case '_':
        case '-':
        case '+':
        case '0': return GridRow::open;
        case 'x': return GridRow::blocked;
        default:
            text.fail(
                fmt::format("{} is not part of a board; a grid has Q for a queen, . for an "
                            "empty square and x for a blocked one",
                            quote(field)));
    }
}

/// 0 or 1 as NumPy and spreadsheets may write them: `1.`, `0.0`, `1.000e+00`.
bool is_real_bit(std::string_view field) {
    if (field.size() < 2 || (field[0] != '0' && field[0] != '1')) return false;
    field.remove_prefix(1);
    if (field.ends_with("e+00") || field.ends_with("E+00")) field.remove_suffix(4);
    return field.empty() || (field[0] == '.' && field.find_first_not_of('0', 1) == npos);
}

void add_cells(const Text& text, std::span<const std::string_view> fields, GridRow& row) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        std::string_view field = fields[i];
        if (i == 0 && field.size() > 1 && field.back() == ':') field.remove_suffix(1);
        // Digits are a tight row like 0100 if nothing but a label stands beside them.
        const bool is_tight = field.size() > 1 && i + 1 == fields.size() && i <= 1;
        if (field.empty()) {
            row.cells.push_back(GridRow::gap);
        } else if (fields.size() > 2 && is_real_bit(field)) {
            row.cells.push_back(field[0] - '0');
        } else if (!is_tight && field.size() <= 4 && std::ranges::all_of(field, is_digit)) {
            row.cells.push_back(std::stoi(std::string(field)));
        } else {
            for (const char glyph : field) row.cells.push_back(cell_of(text, field, glyph));
        }
    }
}

/// Where empty squares are written out, blanks at the ends are only indentation or padding.
void drop_padding(std::vector<int>& cells, char delimiter) {
    const auto is_spelled_empty = [&](const int& cell) {
        return cell == GridRow::open || (cell == 0 && &cell != cells.data());
    };
    if (delimiter == '|' || std::ranges::none_of(cells, is_spelled_empty)) return;
    if (delimiter == '\t') std::erase(cells, GridRow::gap);
    while (cells.back() == GridRow::gap) cells.pop_back();
    cells.erase(cells.begin(),
                std::ranges::find_if(cells, [](int cell) { return cell != GridRow::gap; }));
}

}  // namespace

std::string as_ascii(std::string_view line) {
    std::string ascii;
    while (!line.empty()) {
        const bool is_plain =
            static_cast<unsigned char>(line.front()) < 0x80 && line.front() != '[';
        const auto* glyph = is_plain ? glyphs.end() : std::ranges::find_if(glyphs, [&](auto& g) {
            return line.starts_with(g.first);
        });
        if (glyph != glyphs.end()) {
            ascii += glyph->second;
            line.remove_prefix(glyph->first.size());
        } else if (!is_plain && is_box_drawing(line)) {
            ascii += '=';
            line.remove_prefix(3);
        } else {
            ascii += line.front();
            line.remove_prefix(1);
        }
    }
    return ascii;
}

GridRow parse_row(const Text& text, std::string_view line) {
    const std::string ascii = as_ascii(line);
    const char delimiter = delimiter_of(ascii);
    GridRow row;
    row.line = text.line_number();
    row.has_bars = delimiter == '|';
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        if (ascii.find(strokes[i]) != npos) row.strokes |= 1U << i;
    }
    row.only_strokes =
        ascii.find_first_not_of("-+_=|: \t") == npos && ascii.find_first_of("-+_=") != npos;
    if (row.only_strokes && ascii.find_first_of("=:") != npos) return row;

    add_cells(text, fields_of(ascii, delimiter), row);
    drop_padding(row.cells, delimiter);
    constexpr std::size_t widest = Board::max_size + 2;  // with a label at each end
    if (row.cells.size() > widest) {
        if (!row.only_strokes) require_board_size(text, row.cells.size());
        row.cells = std::vector<int>();
    }
    return row;
}

Board board_of_rows(const Text& text, std::span<const GridRow> rows) {
    const std::size_t size = rows.front().cells.size();
    for (const GridRow& row : rows) {
        if (row.cells.size() == size) continue;
        text.fail_at(row.line, fmt::format("the rows are ragged: this one has {} squares, but the "
                                           "first has {}",
                                           row.cells.size(), size));
    }
    if (rows.size() + 1 == size && std::ranges::all_of(rows, [](const GridRow& row) {
            return row.cells.back() == GridRow::gap;
        })) {
        text.fail_at(rows.back().line,
                     "either a row is missing, or every row ends in a needless "
                     "separator; write 0 in the empty squares");
    }
    if (rows.size() != size) {
        text.fail_at(
            rows[std::min(size, rows.size() - 1)].line,
            fmt::format("the grid is {} wide and {} high; make it square{}", size, rows.size(),
                        rows.size() > size ? ", with an empty line between boards" : ""));
    }
    require_board_size(text, size);
    Board board(static_cast<int>(size));
    for (int row = 0; row < board.size(); ++row) {
        for (int column = 0; column < board.size(); ++column) {
            const int cell = rows[row].cells[column];
            if (cell > 1) {
                text.fail_at(rows[row].line,
                             fmt::format("{} is not a square; a matrix has only 0 and 1", cell));
            }
            if (cell == 1 || cell == GridRow::queen) board.place({row, column});
            if (cell == GridRow::blocked) board.block({row, column});
        }
    }
    return board;
}

}  // namespace nqueens::notation
