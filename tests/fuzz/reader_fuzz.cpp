// Any bytes give boards or one clean line of error, and a board that was read survives being
// written and read again.

#include <algorithm>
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
        require(parse_board(text) == board);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::istringstream input(std::string(data, data + size));
    BoardReader reader(input);
    for (;;) {
        std::optional<BoardRecord> record;
        try {
            record = reader.next();
        } catch (const Error& error) {
            const std::string_view message = error.what();
            require(error.code() == ErrorCode::bad_input && message.starts_with("input:"));
            require(std::ranges::all_of(message, [](char c) { return c >= ' ' && c <= '~'; }));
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
