#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "notation/forms.hpp"
#include "notation/solution_text.hpp"
#include "nqueens/basics.hpp"

namespace nqueens {
namespace {

using namespace notation;

constexpr std::size_t flush_bytes = 65536;

[[noreturn]] void refuse(Notation notation, std::string_view what) {
    throw Error(ErrorCode::bad_input,
                fmt::format("the {} format cannot hold {}; use grid", to_string(notation), what));
}

template <char separator>
char* put_numbers(char* out, std::span<const int> numbers, int base) {
    for (const int number : numbers) out = put_number<separator>(out, number + base);
    return out;
}

bool lists_columns(Notation notation) {
    return notation == Notation::columns || notation == Notation::json;
}

void append_grid(std::string& out, const Board& board) {
    for (int row = 0; row < board.size(); ++row) {
        for (int column = 0; column < board.size(); ++column) {
            const bool queen = board.has_queen({row, column});
            const bool blocked = board.is_blocked({row, column});
            if (queen && blocked) {
                throw Error(ErrorCode::bad_input, "a grid cannot show a queen on a blocked square");
            }
            out += queen ? 'Q' : (blocked ? 'x' : '.');
            out += column + 1 < board.size() ? ' ' : '\n';
        }
    }
}

void append_algebraic(std::string& out, const Board& board) {
    const std::vector<Square> queens = board.queens();
    if (std::ssize(queens) != board.size()) out += fmt::format("n = {}\n", board.size());
    for (const Square& queen : queens) {
        if (&queen != queens.data()) out += ' ';
        out += static_cast<char>('a' + queen.column);
        out += std::to_string(board.size() - queen.row);
    }
    out += '\n';
}

void append_fen(std::string& out, const Board& board) {
    for (int row = 0; row < board.size(); ++row) {
        if (row > 0) out += '/';
        int gap = 0;
        for (int column = 0; column < board.size(); ++column) {
            if (!board.has_queen({row, column})) {
                ++gap;
                continue;
            }
            if (gap > 0) out += std::to_string(gap);
            out += 'Q';
            gap = 0;
        }
        if (gap > 0) out += std::to_string(gap);
    }
    // A bare 1 would be read as a queen.
    if (board.size() == 1 && board.is_empty()) out += " w - - 0 1";
    out += '\n';
}

Columns columns_of(const Board& board, Notation notation) {
    Columns columns;
    const std::vector<Square> queens = board.queens();
    for (const Square queen : queens) {
        if (queen.row == std::ssize(columns)) columns.push_back(queen.column);
    }
    if (queens.size() != columns.size() || std::ssize(columns) != board.size()) {
        refuse(notation, "a board without exactly one queen in each row");
    }
    return columns;
}

}  // namespace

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

void require_writable(Notation notation, int size) {
    int most = lists_columns(notation) ? max_columns_size : Board::max_size;
    if (notation == Notation::algebraic) most = max_algebraic_size;
    if (size <= most) return;
    throw Error(ErrorCode::bad_input,
                fmt::format("the {} format ends at {} rows, and this board has {}{}",
                            to_string(notation), most, size,
                            lists_columns(notation) ? "" : "; a list of columns can be longer"));
}

BoardWriter::BoardWriter(Sink sink, Notation notation, int base)
    : sink_(std::move(sink)), notation_(notation), base_(base) {
    require_base(base);
}

void BoardWriter::write(std::span<const int> columns) {
    require_writable(notation_, static_cast<int>(std::min<std::size_t>(columns.size(), INT32_MAX)));
    if (lists_columns(notation_)) return write_columns(columns);
    if (!has_quick_text(columns, notation_)) return write(Board::from_columns(columns));
    if (boards_++ > 0 && notation_ == Notation::grid) text_ += '\n';
    append_quickly(text_, columns, notation_);
    if (text_.size() >= flush_bytes) flush();
}

void BoardWriter::write(const Board& board) {
    require_writable(notation_, board.size());
    if (notation_ != Notation::grid && notation_ != Notation::svg && !board.blocks().empty()) {
        refuse(notation_, "blocked squares");
    }
    switch (notation_) {
        case Notation::columns:
        case Notation::json: return write_columns(columns_of(board, notation_));
        case Notation::grid:
            if (boards_ > 0) text_ += '\n';
            append_grid(text_, board);
            break;
        case Notation::algebraic:
            if (board.size() > 0 && board.is_empty()) refuse(notation_, "a board with no queen");
            append_algebraic(text_, board);
            break;
        case Notation::fen: append_fen(text_, board); break;
        case Notation::svg: add_tile(board); break;
    }
    ++boards_;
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
