#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <memory>

#include "commands.hpp"
#include "common/board_options.hpp"
#include "common/board_printer.hpp"
#include "common/input_file.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "common/quantities.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::app {
namespace {

struct Arguments {
    std::string file = "-";
    std::string format;
    bool partial = false;
    int base = 0;
};

std::string plain_verdict(const CheckResult& result, std::uint64_t line, int base) {
    if (result.verdict == Verdict::solution) return "solution\n";
    std::vector<std::string> parts;
    if (result.verdict == Verdict::incomplete) {
        parts.push_back(fmt::format("{} of {} queens, none attacked", result.queens, result.size));
    }
    for (const auto& [first, second, shared] : result.attacks) {
        parts.push_back(fmt::format("{} and {} share {}", describe_square(first, base),
                                    describe_square(second, base),
                                    describe_line(shared, first, base)));
    }
    if (const std::uint64_t more = result.attack_count - result.attacks.size(); more > 0) {
        parts.push_back("and " + counted(more, "more pair"));
    }
    for (const Square queen : result.blocked) {
        parts.push_back(describe_square(queen, base) + " is blocked");
    }
    if (const std::uint64_t more = result.blocked_count - result.blocked.size(); more > 0) {
        parts.push_back("and " + counted(more, "more blocked queen"));
    }
    return fmt::format("{}: line {}: {}\n", to_string(result.verdict), line,
                       fmt::join(parts, "; "));
}

std::string json_verdict(const CheckResult& result, std::uint64_t line, int base) {
    std::vector<std::string> attacks;
    attacks.reserve(result.attacks.size());
    for (const auto& [first, second, shared] : result.attacks) {
        attacks.push_back(fmt::format(R"({{"first":{},"second":{},"along":"{}"}})",
                                      square_json(first, base), square_json(second, base),
                                      to_string(shared)));
    }
    std::vector<std::string> blocked;
    blocked.reserve(result.blocked.size());
    for (const Square queen : result.blocked) blocked.push_back(square_json(queen, base));
    return fmt::format(R"({{"line":{},"n":{},"verdict":"{}","queens":{},"attack_count":"{}",)"
                       R"("attacks":[{}],"blocked_count":"{}","blocked":[{}]}})"
                       "\n",
                       line, result.size, to_string(result.verdict), result.queens,
                       result.attack_count, fmt::join(attacks, ","), result.blocked_count,
                       fmt::join(blocked, ","));
}

Board as_board(const BoardRecord& record) {
    const Columns* columns = std::get_if<Columns>(&record.board);
    return columns != nullptr ? Board::from_columns(*columns) : std::get<Board>(record.board);
}

ExitCode run(const Arguments& arguments) {
    InputFile input(arguments.file);
    BoardReader reader(input.stream(), {input.name(), arguments.base});
    BoardWriter picture(print, Notation::svg, arguments.base);
    const bool on_terminal = output_is_terminal();

    std::uint64_t boards = 0;
    std::array<std::uint64_t, 3> tally{};
    const auto boards_with = [&](Verdict verdict) -> auto& {
        return tally[static_cast<int>(verdict)];
    };
    while (const std::optional<BoardRecord> record = reader.next()) {
        const CheckResult result =
            std::visit([](const auto& b) { return check(b); }, record->board);
        if (arguments.format == "svg") {
            std::visit([&](const auto& board) { picture.write(board); }, record->board);
        } else if (arguments.format == "json") {
            print(json_verdict(result, record->line, arguments.base));
        } else {
            // In a stream, only the boards with something wrong are worth the room.
            if (on_terminal && (boards == 0 || result.verdict != Verdict::solution) &&
                fits_terminal(result.size, arguments.base)) {
                print(draw(as_board(*record), drawing_for_output(arguments.base)));
            }
            print(plain_verdict(result, record->line, arguments.base));
        }
        ++boards;
        ++boards_with(result.verdict);
    }
    if (arguments.format == "svg") picture.finish();
    flush_output();
    (on_terminal && boards > 1 ? log_info : log_detail)(
        fmt::format("{}: {}, {} incomplete, {} in conflict", counted(boards, "board"),
                    counted(boards_with(Verdict::solution), "solution"),
                    boards_with(Verdict::incomplete), boards_with(Verdict::conflict)));

    const bool passed = boards_with(Verdict::conflict) == 0 &&
                        (arguments.partial || boards_with(Verdict::incomplete) == 0);
    return passed ? ExitCode::done : ExitCode::answer_is_no;
}

}  // namespace

Command check_command() {
    const auto arguments = std::make_shared<Arguments>();
    return {"check",
            "Say whether each board is a solution; exit 1 if one is not",
            {
                "echo 1 3 0 2 | nqueens check",
                "nqueens check --partial board.txt",
                "nqueens check board.txt --format svg > conflicts.svg",
            },
            {
                {"FILE", "FILE", "Boards in any notation (default: -, standard input)",
                 [arguments](const std::string& text) { arguments->file = text; }},
                flag("--partial", "Accept a peaceful board that is not full", arguments->partial),
                base_option(arguments->base),
                format_option(arguments->format, {"plain", "json", "svg"}),
            },
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
