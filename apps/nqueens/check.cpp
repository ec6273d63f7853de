#include <map>
#include <variant>

#include "commands.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::app {
namespace {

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
    return {{"n", result.size},
            {"verdict", result.verdict},
            {"queens", result.queens},
            {"attack_count", Total{result.attack_count}},
            {"attacks", attacks},
            {"blocked_count", std::to_string(result.blocked_count)},
            {"blocked", blocked},
            {"form", record.form},
            {"base", base == 1 ? 1 : Value()},
            {"id", record.id}};
}

void print_json(const CheckResult& result, const BoardRecord& record, int base) {
    // Solutions come by the million, and building each one's record would take most of the time.
    // They differ in their line alone, so the text of the rest is kept.
    static std::string rest;
    static std::optional<std::pair<int, BoardForm>> rest_fits;
    const auto kind = std::pair(result.size, record.form);
    const bool is_plain_solution = result.verdict == Verdict::solution && record.id == BoardId();
    if (!is_plain_solution || rest_fits != kind)
        rest = to_json(verdict_record(result, record, base)).substr(1);
    rest_fits = is_plain_solution ? std::optional(kind) : std::nullopt;
    print(fmt::format("{{\"line\":{},{}\n", record.line, rest));
}

struct CheckCommand {
    std::string file = "-";
    ReadOptions reading{.purpose = Purpose::answer};
    std::string format;
    bool partial = false;

    Options options() {
        Option boards{"FILE", "FILE", "Boards in any notation (default: -, standard input)",
                      [this](const std::string& text) { file = text; }};
        boards.use = Option::Use::input_or_standard_input;
        return Options{boards,
                       flag("--partial", "Accept a peaceful board that is not full", partial),
                       format_option(format, {"plain", "json", "svg"}), color_option(),
                       time_limit_option()} +
               reading_options(reading);
    }

    [[nodiscard]] ExitCode run() const {
        const std::stop_token stop = watch_for_stop();
        InputFile input(file, input_options(reading, {file}));
        BoardReader reader(input.stream(), input.reading());
        const int base = reading.base.value_or(0);
        BoardWriter picture(print, Notation::svg, base);
        std::uint64_t boards = 0;
        std::map<Verdict, std::uint64_t> tally;
        for (; const std::optional<BoardRecord> record = reader.next(); ++boards) {
            if (stop.stop_requested()) return report_unfinished("the other boards are unchecked");
            if (log_level() == LogLevel::verbose)
                log_detail(fmt::format("{}:{}: read as {}", input.reading().name, record->line,
                                       to_string(record->form)));
            const CheckResult result =
                std::visit([](const auto& b) { return check(b); }, record->board);
            ++tally[result.verdict];
            const auto add_to = [&](auto&& writer) {
                std::visit([&](const auto& board) { writer.write(board); }, record->board);
            };
            if (format == "svg") {
                add_to(picture);
            } else if (format == "json") {
                print_json(result, *record, base);
            } else {
                // In a stream, only the boards with something wrong are worth the room.
                const bool is_shown = boards == 0 || result.verdict != Verdict::solution;
                const auto drawing =
                    is_shown ? drawing_for_output(result.size, base) : std::nullopt;
                if (drawing) add_to(BoardWriter(print, *drawing));
                print(result.verdict == Verdict::solution
                          ? "solution\n"
                          : fmt::format("{}: line {}: {}\n", to_string(result.verdict),
                                        record->line, describe_faults(result, base)));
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
