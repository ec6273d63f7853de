// Any bytes give boards and clean lines of error until the reader ends, whatever its options, and a
// board survives being written and read again.

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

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
        // Columns that are few, or all 0 and 1, need their form named.
        ReadOptions options{.base = 0};
        if (notation == Notation::columns) options.form = BoardForm::columns;
        require(parse_board(text, options) == board);
    }
}

using Reading = std::vector<std::variant<Board, Columns, std::string>>;

Reading read_all(const std::string& text, const ReadOptions& options) {
    std::istringstream input(text);
    BoardReader reader(input, options);
    for (Reading reading;;) {
        require(reading.size() <= 2 * text.size() + 2);
        try {
            const std::optional<BoardRecord> record = reader.next();
            if (!record) return reading;
            std::visit([&](const auto& board) { reading.emplace_back(board); }, record->board);
        } catch (const Error& error) {
            require_clean(error);
            reading.emplace_back(error.what());
        }
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(data, data + size);
    ReadOptions options;
    if (size % 4 == 0) options.form = all_board_forms[size / 4 % all_board_forms.size()];
    if (size % 7 == 0) options.queen_mark = "X";
    if (size % 5 == 0) options.block_mark = "#";
    options.purpose = size % 3 == 0 ? Purpose::puzzle : Purpose::answer;
    if (size % 11 == 0) options.ignore = {"^-"};
    options.on_passed_over = [](std::uint64_t, std::string_view passed) {
        require(printable(passed) == passed);
    };
    const Reading reading = read_all(text, options);
    for (const auto& found : reading) {
        const Board* board = std::get_if<Board>(&found);
        const Columns* columns = std::get_if<Columns>(&found);
        if (board == nullptr && columns == nullptr) continue;
        const int rows = (board != nullptr ? check(*board) : check(*columns)).size;
        if (rows == 0 || rows > max_rewritten_size) continue;
        rewrite(board != nullptr ? *board : Board::from_columns(*columns));
    }
    return 0;
}
