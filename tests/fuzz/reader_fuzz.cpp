// Any bytes give boards and clean lines of error until the reader ends, whatever its options, and a
// board that was read survives being written and read again.

#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "nqueens/notation.hpp"
#include "nqueens/solutions.hpp"

namespace {

using namespace nqueens;

// Larger boards only slow the fuzzer down.
constexpr int max_rewritten_size = 26;

void require(bool condition) {
    if (!condition) std::abort();
}

void require_clean(const Error& error) {
    const std::string_view message = error.what();
    require(error.code() == ErrorCode::bad_input && message.starts_with("input:"));
    require(printable(message) == message);
}

void rewrite(const Board& board) {
    for (const Notation notation : all_notations) {
        std::string text;
        try {
            text = to_string(board, notation);
        } catch (const Error&) {
            continue;
        }
        if (notation == Notation::svg) continue;
        // Columns with no 0 and no N are read by the base, which is 0 on both sides.
        ReadOptions options;
        // Sixteen columns that are nearly all 0 are taken for a matrix, unless the form is named.
        if (notation == Notation::columns && board.size() > 15) options.form = BoardForm::columns;
        require(parse_board(text, options) == board);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::istringstream input(std::string(data, data + size));
    ReadOptions options;
    if (size % 4 == 0) options.form = all_board_forms[size / 4 % all_board_forms.size()];
    if (size % 7 == 0) options.queen_mark = "X";
    if (size % 5 == 0) options.block_mark = "#";
    options.on_warning = require_clean;
    options.on_passed_over = [](std::uint64_t, std::string_view text) {
        require(printable(text) == text);
    };
    BoardReader reader(input, options);
    for (std::size_t calls = 0;; ++calls) {
        require(calls <= size + 2);
        std::optional<BoardRecord> record;
        try {
            record = reader.next();
        } catch (const Error& error) {
            require_clean(error);
            continue;
        }
        if (!record) return 0;
        const CheckResult result =
            std::visit([](const auto& b) { return check(b); }, record->board);
        if (result.size == 0 || result.size > max_rewritten_size) continue;
        const Columns* columns = std::get_if<Columns>(&record->board);
        rewrite(columns != nullptr ? Board::from_columns(*columns)
                                   : std::get<Board>(record->board));
    }
}
