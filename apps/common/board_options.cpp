#include "common/board_options.hpp"

#include <fmt/core.h>

#include "common/values.hpp"
#include "nqueens/count.hpp"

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

Options BoardOptions::options(const std::string& size_help) {
    return {
        {"N", "N", size_help, [this](const std::string& text) { size_text_ = text; }},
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
        {"--base",
         "B",
         "The number of the top row and the left column",
         [this](const std::string& text) { base_ = parse_int(text, 0, 1); },
         {"0", "1"}},
    };
}

Board BoardOptions::board(int most_if_empty) const {
    if (!size_text_) refuse("which board? Give its size N");
    Board board(parse_int(*size_text_, 0, is_constrained() ? max_search_size : most_if_empty));
    for (const std::string& text : queens_) {
        board.place(parse_square("--queen", text, board.size(), base_));
    }
    for (const std::string& text : blocks_) {
        board.block(parse_square("--block", text, board.size(), base_));
    }
    return board;
}

}  // namespace nqueens::app
