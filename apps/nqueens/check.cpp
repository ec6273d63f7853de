#include <map>
#include <variant>

#include "commands.hpp"
#include "nqueens/solutions.hpp"
#include "terminal/input_file.hpp"

namespace nqueens::app {
namespace {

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

Record verdict_record(const CheckResult& result, const BoardRecord& record, int base) {
    std::vector<Value> attacks;
    attacks.reserve(result.attacks.size());
    for (const auto& [first, second, shared] : result.attacks) {
        attacks.emplace_back(Record{{"first", from_base(first, base)},
                                    {"second", from_base(second, base)},
                                    {"along", shared}});
    }
    std::vector<Square> blocked = result.blocked;
    for (Square& queen : blocked) queen = from_base(queen, base);
    return {{"line", record.line},
            {"n", result.size},
            {"verdict", result.verdict},
            {"queens", result.queens},
            {"attack_count", Total{result.attack_count}},
            {"attacks", attacks},
            {"blocked_count", std::to_string(result.blocked_count)},
            {"blocked", blocked},
            {"form", record.form},
            {"base", base == 1 ? 1 : Value()}};
}

void print_json(const CheckResult& result, const BoardRecord& record, int base) {
    if (result.verdict != Verdict::solution)
        return print_record(verdict_record(result, record, base));
    // Solutions come by the million, and building each one's record would take most of the time.
    print(fmt::format(
        R"({{"line":{0},"n":{1},"verdict":"solution","queens":{1},"attack_count":"0",)"
        R"("attacks":[],"blocked_count":"0","blocked":[],"form":"{2}"{3}}})"
        "\n",
        record.line, result.size, to_string(record.form), base == 1 ? R"(,"base":1)" : ""));
}

Board as_board(const BoardRecord& record) {
    const Columns* columns = std::get_if<Columns>(&record.board);
    return columns != nullptr ? Board::from_columns(*columns) : std::get<Board>(record.board);
}

void add_to_picture(BoardWriter& picture, const BoardRecord& record) try {
    std::visit([&](const auto& board) { picture.write(board); }, record.board);
} catch (const Error& error) {
    if (error.reason() != Reason::too_many_boards) throw;
    // The usual advice is --limit, but check must see every board.
    refuse("{}; draw fewer at a time", error.what());
}

struct CheckCommand {
    std::string file = "-";
    ReadOptions reading;
    std::string format;
    bool partial = false;

    Options options() {
        return Options{{"FILE", "FILE", "Boards in any notation (default: -, standard input)",
                        [this](const std::string& text) { file = text; }},
                       flag("--partial", "Accept a peaceful board that is not full", partial),
                       format_option(format, {"plain", "json", "svg"}),
                       color_option(),
                       time_limit_option()} +
               reading_options(reading);
    }

    [[nodiscard]] ExitCode run() const {
        const std::stop_token stop = watch_for_stop();
        InputFile input(file, reading);
        BoardReader reader(input.stream(), input.reading());
        BoardWriter picture(print, Notation::svg, reading.base);
        const bool draws = output_takes_drawings();
        const bool is_verbose = log_level() == LogLevel::verbose;
        std::uint64_t boards = 0;
        std::map<Verdict, std::uint64_t> tally;
        for (; const std::optional<BoardRecord> record = reader.next(); ++boards) {
            if (stop.stop_requested()) return report_unfinished("the other boards are unchecked");
            if (is_verbose)
                log_detail(fmt::format("{}:{}: read as {}", input.reading().name, record->line,
                                       to_string(record->form)));
            const CheckResult result =
                std::visit([](const auto& b) { return check(b); }, record->board);
            ++tally[result.verdict];
            if (format == "svg") {
                add_to_picture(picture, *record);
            } else if (format == "json") {
                print_json(result, *record, reading.base);
            } else {
                // In a stream, only the boards with something wrong are worth the room.
                if (draws && (boards == 0 || result.verdict != Verdict::solution)) {
                    const auto drawing = drawing_for_output(result.size, reading.base);
                    if (drawing) print(draw(as_board(*record), *drawing));
                }
                print(plain_verdict(result, record->line, reading.base));
            }
        }
        if (format == "svg") picture.finish();
        flush_output();
        (boards > 1 ? log_summary : log_detail)(
            fmt::format("{}: {}, {} incomplete, {} in conflict", counted(boards, "board"),
                        counted(tally[Verdict::solution], "solution"), tally[Verdict::incomplete],
                        tally[Verdict::conflict]));
        const bool passed =
            tally[Verdict::conflict] == 0 && (partial || tally[Verdict::incomplete] == 0);
        return passed ? ExitCode::done : ExitCode::answer_is_no;
    }
};

}  // namespace

Command check_command() {
    return make_command<CheckCommand>(
        "check", "Say whether each board is a solution; exit 1 if one is not",
        {"echo 1 3 0 2 | nqueens check", "nqueens check --partial board.txt",
         "nqueens check board.txt --format svg > conflicts.svg"});
}

}  // namespace nqueens::app
