#include "cli/reading_options.hpp"

#include "cli/options.hpp"
#include "cli/values.hpp"

namespace nqueens::app {

Options reading_options(ReadOptions& reading) {
    const auto take = [&reading](const std::string& text) { reading.base = parse_int(text, 0, 1); };
    const auto mark = [](const char* name, const char* help, std::string& target) {
        const auto take_mark = [&target, name](const std::string& text) {
            if (text.empty()) refuse("{} needs a character", name);
            target = text;
        };
        return Option{name, "C", help, take_mark, "Q X O"};
    };
    const auto ignore = [&reading](const std::string& text) { reading.ignore.push_back(text); };
    return {{"--base", "B", "The number of the top row and the left column", take, "", {"0", "1"}},
            choice_option("--from", "FORM", "Read only this form of board", reading.form,
                          all_board_forms),
            Option{"--ignore", "REGEX", "Drop the lines that match; repeatable", ignore, "^#"}
                .repeated(),
            mark("--queen-mark", "What stands for a queen in a grid", reading.queen_mark),
            mark("--block-mark", "What stands for a blocked square in a grid", reading.block_mark)};
}

}  // namespace nqueens::app
