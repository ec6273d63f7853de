#include "cli/board_options.hpp"

#include <filesystem>

#include "cli/values.hpp"
#include "nqueens/count.hpp"
#include "terminal/input_file.hpp"

namespace nqueens::app {
namespace {

Square parse_square(std::string_view option, std::string_view text, int size, int base) try {
    const Words parts = split_at(',', text);
    if (parts.size() != 2) refuse("write a square as ROW,COLUMN");
    if (size == 0) refuse("the board has no squares");
    const int last = size - 1 + base;
    return {parse_int(parts[0], base, last) - base, parse_int(parts[1], base, last) - base};
} catch (const Error& error) {
    refuse("{} {}: {}", option, text, error.what());
}

Option squares_option(const char* name, const char* help, Words& squares) {
    const auto take = [&squares](const std::string& text) { squares.push_back(text); };
    return Option{name, "R,C", help, take, "0,0"}.repeated();
}

}  // namespace

Options reading_options(ReadOptions& reading) {
    const auto take = [&reading](const std::string& text) { reading.base = parse_int(text, 0, 1); };
    return {{"--base", "B", "The number of the top row and the left column", take, "", {"0", "1"}}};
}

Options BoardOptions::options(const std::string& size_help) {
    const auto take_size = [this](const std::string& text) { size_text = text; };
    const auto take_file = [this](const std::string& text) { file = text; };
    const Options own{
        Option{"N", "N", size_help, take_size}.not_with({"--board"}),
        {"--board", "FILE", "Read the board from a file in any notation; - is standard input",
         take_file},
        squares_option("--queen", "Place a queen; repeatable", queens),
        squares_option("--block", "Forbid a square; repeatable", blocks)};
    return own + reading_options(reading);
}

int BoardOptions::size(int most_if_empty) const try {
    return parse_int(size_text.value(), 0, is_constrained() ? max_search_size : most_if_empty);
} catch (const Error& error) {
    if (std::error_code ignored; std::filesystem::is_regular_file(*size_text, ignored)) {
        refuse("{}; to read that file, put --board before it", error.what());
    }
    refuse("{}{}", error.what(), is_constrained() ? ", the limit with queens or blocks" : "");
}

Board BoardOptions::board(int most_if_empty) const {
    if (!size_text && !file) refuse("which board? Give its size N, or --board FILE");
    std::optional<InputFile> input;
    if (file) input.emplace(*file, reading);
    Board made = input ? read_board(input->stream(), input->reading()) : Board(size(most_if_empty));
    for (const std::string& text : queens) {
        made.place(parse_square("--queen", text, made.size(), reading.base));
    }
    for (const std::string& text : blocks) {
        made.block(parse_square("--block", text, made.size(), reading.base));
    }
    const int most = made.is_empty() ? most_if_empty : max_search_size;
    if (!input || made.size() <= most) return made;
    refuse("{}: the board has {} rows, but the limit for {} is {}", input->reading().name,
           made.size(), made.is_empty() ? "an empty one" : "one with queens or blocks", most);
}

}  // namespace nqueens::app
