#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include "base/refuse.hpp"
#include "notation/forms.hpp"

namespace nqueens {
namespace {

using namespace notation;

constexpr std::size_t flush_bytes = 65536;

[[noreturn]] void cannot_hold(Notation notation, std::string_view what) {
    refuse("the {} format cannot hold {}; use grid", to_string(notation), what);
}

/// Room for the longest int and a separator.
constexpr std::size_t number_bytes = 12;

/// Writes a number and a separator, and gives the end. In a listing one digit or two is a toss-up,
/// so those come from a table, without a branch on which.
template <char separator>
[[nodiscard]] char* put_number(char* out, unsigned number) {
    // The text, and in the last byte its length.
    static constexpr auto short_numbers = [] {
        std::array<std::array<char, 4>, 100> texts{};
        for (int i = 0; i < 100; ++i) {
            const auto tens = static_cast<char>('0' + i / 10);
            const auto ones = static_cast<char>('0' + i % 10);
            texts[i] = i < 10 ? std::array<char, 4>{ones, separator, 0, 2}
                              : std::array<char, 4>{tens, ones, separator, 3};
        }
        return texts;
    }();
    if (number < short_numbers.size()) {
        std::memcpy(out, short_numbers[number].data(), 4);
        return out + short_numbers[number].back();
    }
    out = std::to_chars(out, out + number_bytes - 1, number).ptr;
    *out = separator;
    return out + 1;
}

/// A gap of no squares is not written in FEN.
template <char then>
char* put_gap(char* out, int squares) {
    if (squares > 0) return put_number<then>(out, squares);
    *out = then;
    return out + 1;
}

/// The newline takes the place of the last separator, which a board of no rows lacks.
char* end_line(char* out, int size) {
    if (size > 0) --out;
    *out = '\n';
    return out + 1;
}

template <char separator>
char* put_numbers(char* out, std::span<const int> numbers, int base) {
    for (const int number : numbers) out = put_number<separator>(out, number + base);
    return out;
}

bool lists_columns(Notation notation) {
    return notation == Notation::columns || notation == Notation::json;
}

// These three take the queens in ascending order, and write straight into room that `out` was given
// for the longest text, as a listing writes millions of boards.

char* put_grid(char* out, int size, std::span<const Square> queens) {
    const std::size_t row_bytes = 2 * static_cast<std::size_t>(size);
    for (std::size_t i = 0; i < row_bytes; i += 2) std::copy_n(". ", 2, out + i);
    if (size > 0) out[row_bytes - 1] = '\n';
    for (int row = 1; row < size; ++row) std::memcpy(out + row * row_bytes, out, row_bytes);
    for (const auto [row, column] : queens) out[row * row_bytes + 2 * column] = 'Q';
    return out + size * row_bytes;
}

char* put_algebraic(char* out, int size, std::span<const Square> queens) {
    if (std::ssize(queens) != size) out = fmt::format_to(out, "n = {}\n", size);
    for (const auto [row, column] : queens) {
        *out++ = static_cast<char>('a' + column);
        out = put_number<' '>(out, size - row);
    }
    return end_line(out, size);
}

char* put_fen(char* out, int size, std::span<const Square> queens) {
    auto queen = queens.begin();
    for (int row = 0; row < size; ++row) {
        int column = 0;
        for (; queen != queens.end() && queen->row == row; column = queen++->column + 1) {
            out = put_gap<'Q'>(out, queen->column - column);
        }
        out = put_gap<'/'>(out, size - column);
    }
    // A bare 1 would be read as a queen.
    if (size == 1 && queens.empty()) return fmt::format_to(out - 1, " w - - 0 1\n");
    return end_line(out, size);
}

Columns columns_of(const Board& board, Notation notation) {
    Columns columns;
    const std::vector<Square> queens = board.queens();
    for (const Square queen : queens) {
        if (queen.row == std::ssize(columns)) columns.push_back(queen.column);
    }
    if (queens.size() != columns.size() || std::ssize(columns) != board.size()) {
        cannot_hold(notation, "a board without exactly one queen in each row");
    }
    return columns;
}

}  // namespace

std::string_view to_string(BoardForm form) noexcept {
    constexpr std::array names{"columns", "numbered", "pairs", "grid",   "json",  "algebraic",
                               "fen",     "csplib",   "asp",   "dimacs", "digits"};
    static_assert(names.size() == all_board_forms.size());
    return names[static_cast<int>(form)];
}

std::string_view to_string(Notation notation) noexcept {
    switch (notation) {
        case Notation::columns: return "columns";
        case Notation::grid: return "grid";
        case Notation::json: return "json";
        case Notation::algebraic: return "algebraic";
        case Notation::fen: return "fen";
        case Notation::svg: break;
    }
    return "svg";
}

void require_writable(Notation notation, int size, std::uint64_t boards) {
    if (notation == Notation::svg && boards > BoardWriter::max_svg_boards) {
        nqueens::refuse(Reason::too_many_boards,
                        "a picture holds at most {} boards; draw fewer at a time",
                        BoardWriter::max_svg_boards);
    }
    int most = lists_columns(notation) ? max_columns_size : Board::max_size;
    if (notation == Notation::algebraic) most = max_algebraic_size;
    if (size <= most) return;
    refuse("the {} format ends at {} rows, and this board has {}{}", to_string(notation), most,
           size, lists_columns(notation) ? "" : "; a list of columns can be longer");
}

BoardWriter::BoardWriter(Sink sink, Notation notation, int base)
    : sink_(std::move(sink)), notation_(notation), base_(base) {
    require_base(base);
}

void BoardWriter::write(std::span<const int> columns) {
    require_writable(notation_, static_cast<int>(std::min<std::size_t>(columns.size(), INT32_MAX)));
    if (lists_columns(notation_)) return write_columns(columns);
    if (notation_ == Notation::svg || drawing_) return write(Board::from_columns(columns));
    const int size = static_cast<int>(columns.size());
    queens_.resize(size);
    for (int row = 0; row < size; ++row) {
        if (columns[row] < 0 || columns[row] >= size) {
            refuse("column {} is off the board", columns[row]);
        }
        queens_[row] = {row, columns[row]};
    }
    write_squares(size, queens_, {});
}

void BoardWriter::write(const Board& board) {
    require_writable(notation_, board.size());
    if (drawing_) return add_drawing(board);
    if (notation_ == Notation::svg) return add_tile(board);
    const std::vector<Square> blocks = board.blocks();
    if (notation_ != Notation::grid && !blocks.empty()) cannot_hold(notation_, "blocked squares");
    if (lists_columns(notation_)) return write_columns(columns_of(board, notation_));
    if (notation_ == Notation::algebraic && board.size() > 0 && board.is_empty()) {
        cannot_hold(notation_, "a board with no queen");
    }
    if (std::ranges::any_of(blocks, [&](Square block) { return board.has_queen(block); })) {
        refuse("a grid cannot show a queen on a blocked square");
    }
    write_squares(board.size(), board.queens(), blocks);
}

void BoardWriter::write_squares(int size, std::span<const Square> queens,
                                std::span<const Square> blocks) {
    const bool is_grid = notation_ == Notation::grid;
    if (is_grid && std::exchange(has_grid_, true)) text_ += '\n';
    // A line has at most four bytes for each queen, five for each row, and a few words.
    const std::size_t start = text_.size();
    text_.resize(start + (is_grid ? 2 * size * size : 4 * queens.size() + 5 * size + 32));
    char* const out = &text_[start];
    const auto put = is_grid ? put_grid : notation_ == Notation::fen ? put_fen : put_algebraic;
    text_.resize(put(out, size, queens) - text_.data());
    for (const auto [row, column] : blocks) out[2 * (row * size + column)] = 'x';
    if (text_.size() >= flush_bytes) flush();
}

void BoardWriter::write_columns(std::span<const int> columns) {
    const bool is_json = notation_ == Notation::json;
    // Appending to the string number by number would take as long as the search.
    constexpr std::size_t numbers_at_once = 64;
    std::array<char, numbers_at_once * number_bytes> piece;
    if (is_json) {
        text_ += R"({"n":)";
        text_.append(piece.data(), put_number<','>(piece.data(), columns.size()) - piece.data());
        text_ += R"("columns":[)";
    }
    while (!columns.empty()) {
        const std::span<const int> some = columns.first(std::min(columns.size(), numbers_at_once));
        const char* const end = is_json ? put_numbers<','>(piece.data(), some, base_)
                                        : put_numbers<' '>(piece.data(), some, base_);
        columns = columns.subspan(some.size());
        text_.append(piece.data(), end - piece.data() - (columns.empty() ? 1 : 0));
        if (text_.size() >= flush_bytes) flush();
    }
    if (is_json) text_ += base_ == 0 ? "]}" : R"(],"base":1})";
    text_ += '\n';
}

void BoardWriter::flush() {
    if (!text_.empty()) sink_(text_);
    text_.clear();
}

void BoardWriter::finish() {
    flush();
    if (notation_ == Notation::svg) write_picture();
}

std::string to_string(const Board& board, Notation notation, int base) {
    std::string text;
    BoardWriter writer([&](std::string_view piece) { text += piece; }, notation, base);
    writer.write(board);
    writer.finish();
    return text;
}

}  // namespace nqueens
