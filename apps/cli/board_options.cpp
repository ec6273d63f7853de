#include "cli/board_options.hpp"

#include <filesystem>

#include "cli/options.hpp"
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

Options BoardOptions::options(const std::string& size_help, bool many_sizes, bool many_files) {
    Option by_size{"N", "N", size_help, [this](const std::string& text) { sizes.push_back(text); }};
    Option by_file{"--board", "FILE",
                   many_files
                       ? "Read every board of these files, in any notation; - is standard input"
                       : "Read the board from a file in any notation; - is standard input",
                   [this](const std::string& text) { files.push_back(parse_name(text)); }};
    by_size.repeatable = many_sizes;
    by_size.excludes = {"--board"};
    by_file.repeatable = by_file.is_greedy = many_files;
    return Options{by_size, by_file, squares_option("--queen", "Place a queen; repeatable", queens),
                   squares_option("--block", "Forbid a square; repeatable", blocks)} +
           reading_options(reading);
}

int BoardOptions::size(int most_if_empty) const try {
    return parse_int(sizes.at(0), 0, is_constrained() ? max_search_size : most_if_empty);
} catch (const Error& error) {
    if (std::error_code ignored; std::filesystem::is_regular_file(sizes.at(0), ignored)) {
        refuse("{}; to read that file, put --board before it", error.what());
    }
    refuse("{}{}", error.what(), is_constrained() ? ", the limit with queens or blocks" : "");
}

Board BoardOptions::board(int most_if_empty) const {
    if (sizes.empty() && files.empty()) refuse("which board? Give its size N, or --board FILE");
    std::optional<InputFile> input;
    if (!files.empty()) input.emplace(files.front(), reading);
    Board made = input ? read_board(input->stream(), input->reading()) : Board(size(most_if_empty));
    complete(made, input ? input->reading().name : "N", most_if_empty);
    return made;
}

void BoardOptions::check_squares() const {
    for (const std::string& text : queens)
        parse_square("--queen", text, max_search_size, reading.base);
    for (const std::string& text : blocks)
        parse_square("--block", text, max_search_size, reading.base);
}

void BoardOptions::complete(Board& made, const std::string& source, int most_if_empty) const {
    for (const std::string& text : queens) {
        made.place(parse_square("--queen", text, made.size(), reading.base));
    }
    for (const std::string& text : blocks) {
        made.block(parse_square("--block", text, made.size(), reading.base));
    }
    const int most = made.is_empty() ? most_if_empty : max_search_size;
    if (made.size() <= most) return;
    refuse("{}: the board has {} rows, but the limit for {} is {}", source, made.size(),
           made.is_empty() ? "an empty one" : "one with queens or blocks", most);
}

}  // namespace nqueens::app
