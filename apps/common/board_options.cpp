#include "common/board_options.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "common/input_file.hpp"
#include "common/values.hpp"
#include "nqueens/count.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::app {
namespace {

Square parse_square(std::string_view option, std::string_view text, int size, int base) try {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) refuse("write a square as ROW,COLUMN");
    if (size == 0) refuse("the board has no squares");
    return {parse_int(text.substr(0, comma), base, size - 1 + base) - base,
            parse_int(text.substr(comma + 1), base, size - 1 + base) - base};
} catch (const Error& error) {
    refuse(fmt::format("{} {}: {}", option, text, error.what()));
}

}  // namespace

Option base_option(int& base) {
    return {"--base",
            "B",
            "The number of the top row and the left column",
            [&base](const std::string& text) { base = parse_int(text, 0, 1); },
            {"0", "1"}};
}

Options BoardOptions::options(const std::string& size_help) {
    return {
        {"N", "N", size_help, [this](const std::string& text) { size_text_ = text; }},
        {"--board", "FILE", "Read the board from a file in any notation; - is standard input",
         [this](const std::string& text) { file_ = text; }},
        {"--queen",
         "R,C",
         "Place a queen; repeatable",
         [this](const std::string& text) { queens_.push_back(text); },
         {},
         true},
        {"--block",
         "R,C",
         "Forbid a square; repeatable",
         [this](const std::string& text) { blocks_.push_back(text); },
         {},
         true},
        base_option(base_),
    };
}

int BoardOptions::size(int most_if_empty) const try {
    return parse_int(size_text_.value(), 0, is_constrained() ? max_search_size : most_if_empty);
} catch (const Error& error) {
    const std::string cause = error.what();
    if (std::error_code ignored; std::filesystem::is_regular_file(*size_text_, ignored)) {
        refuse(cause + "; to read that file, put --board before it");
    }
    refuse(is_constrained() ? cause + ", the limit with queens or blocks" : cause);
}

Board BoardOptions::board(int most_if_empty) const {
    if (!size_text_ && !file_) refuse("which board? Give its size N, or --board FILE");
    if (size_text_ && file_) refuse("give either a size N or --board FILE, not both");
    Board board = file_ ? read_file(most_if_empty) : Board(size(most_if_empty));
    for (const std::string& text : queens_) {
        board.place(parse_square("--queen", text, board.size(), base_));
    }
    for (const std::string& text : blocks_) {
        board.block(parse_square("--block", text, board.size(), base_));
    }
    return board;
}

Board BoardOptions::read_file(int most_if_empty) const {
    InputFile input(*file_);
    Board board = read_board(input.stream(), {input.name(), base_});
    const bool is_empty = board.is_empty() && queens_.empty() && blocks_.empty();
    const int most = is_empty ? most_if_empty : max_search_size;
    if (board.size() > most) {
        refuse(fmt::format("{}: the board has {} rows, but the limit for {} is {}", input.name(),
                           board.size(), is_empty ? "an empty one" : "one with queens or blocks",
                           most));
    }
    return board;
}

}  // namespace nqueens::app
