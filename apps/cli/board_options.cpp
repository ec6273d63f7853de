#include "cli/board_options.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "cli/interruption.hpp"
#include "cli/options.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"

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
    by_file.repeatable = many_files;
    by_file.is_greedy = true;
    return Options{by_size, by_file, squares_option("--queen", "Place a queen; repeatable", queens),
                   squares_option("--block", "Forbid a square; repeatable", blocks)} +
           reading_options(reading);
}

bool BoardOptions::has_size_list() const {
    const std::string all = fmt::to_string(fmt::join(sizes, ","));
    return all.find("..") != all.npos || all.find(',') != all.npos;
}

int BoardOptions::size(int most_if_empty) const {
    if (sizes.empty()) refuse("which board? Give its size N, or --board FILE");
    try {
        const int with_givens = std::clamp(most_if_empty, max_search_size, Board::max_size);
        return parse_int(sizes[0], 0, is_constrained() ? with_givens : most_if_empty);
    } catch (const Error& error) {
        if (std::error_code ignored; std::filesystem::is_regular_file(sizes[0], ignored)) {
            refuse("{}; to read that file, put --board before it", error.what());
        }
        refuse("{}{}", error.what(), is_constrained() ? ", the limit with queens or blocks" : "");
    }
}

Board BoardOptions::board(int most_if_empty) const {
    std::optional<InputFile> input;
    if (!files.empty()) input.emplace(files.front(), input_options(reading, files));
    Board made = input ? read_board(input->stream(), input->reading()) : Board(size(most_if_empty));
    complete(made);
    return made;
}

NextBoard BoardOptions::boards(int most_if_empty) const {
    if (files.empty()) {
        std::vector<Board> all;
        if (!has_size_list()) {
            all.push_back(board(most_if_empty));
        } else if (is_constrained()) {
            refuse(
                "a range or a list of sizes counts empty boards; give one N with --queen or "
                "--block");
        } else {
            for (const std::string& item : split_at(',', fmt::to_string(fmt::join(sizes, ",")))) {
                for (const int n : parse_sizes(item, most_if_empty)) all.emplace_back(n);
            }
        }
        return [all, taken = std::size_t{0}]() mutable {
            return taken < all.size() ? std::optional(BoardEntry{all[taken++]}) : std::nullopt;
        };
    }
    // A square that no board could take is refused once, not for every board.
    Board largest(std::max(most_if_empty, max_search_size));
    complete(largest);
    return [this, next = read_files(files, input_options(reading, files))] {
        std::optional<BoardEntry> entry = next();
        if (!entry || entry->error) return entry;
        if (log_level() == LogLevel::verbose)
            log_detail(fmt::format("{}: read as {}", entry->source(), to_string(*entry->form)));
        try {
            complete(entry->board);
        } catch (const Error& error) {
            entry->error = error;
        }
        return entry;
    };
}

void BoardOptions::complete(Board& made) const {
    for (const std::string& text : queens) {
        made.place(parse_square("--queen", text, made.size(), base()));
    }
    for (const std::string& text : blocks) {
        made.block(parse_square("--block", text, made.size(), base()));
    }
}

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

InputOptions input_options(const ReadOptions& reading, const Words& files) {
    if (std::ranges::count(files, "-") > 0 && isatty(STDIN_FILENO) != 0)
        log_info("Type a board, such as 1 3 0 2, and end with Ctrl-D.");
    const auto on_wait = [stop = watch_for_stop()] {
        flush_output();  // so that each board of a slow pipe is answered
        if (stop.stop_requested()) throw Interrupted{};
    };
    return {reading, on_wait, log_level() == LogLevel::verbose ? log_detail : nullptr};
}

}  // namespace nqueens::app
