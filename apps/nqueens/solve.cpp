#include <utility>

#include "cli/batch.hpp"
#include "commands.hpp"
#include "nqueens/solutions.hpp"
#include "terminal/board_printer.hpp"

namespace nqueens::app {
namespace {

struct SolveCommand {
    BoardOptions given;
    Batch batch;
    SolveOptions solving;
    std::optional<Notation> notation;
    bool is_csv = false;

    Options options() {
        Option format = notation_option(notation);
        format.choices.emplace_back("csv");
        format.take = [this, take = format.take](const std::string& text) {
            is_csv = text == "csv";
            take(text);
        };
        return given.options("The board's size", false, true) + batch.options() +
               Options{format, color_option(), threads_option(solving.threads),
                       time_limit_option()};
    }

    ExitCode run() {
        solving.threads = threads_or_environment(solving.threads);
        solving.stop = watch_for_stop();
        batch.open(given, Board::max_size);
        const bool as_batch = batch.is_forced || is_csv;
        if (!given.files.empty()) {
            return as_batch || batch.has_several() ? solve_files()
                                                   : solve_board(batch.only_board());
        }
        if (as_batch)
            refuse("{} is for boards from files; give --board FILE",
                   is_csv ? "--format csv" : "--batch");
        if (given.is_constrained() || given.sizes.empty())
            return solve_board(given.board(Board::max_size));
        // A bare size may be far beyond what a Board holds.
        const int size = given.size(max_columns_size);
        BoardPrinter printer(notation, size, given.reading.base);
        return conclude(solve(size, solving), printer, fmt::format("the {0} by {0} board", size));
    }

    ExitCode solve_board(const Board& board) {
        BoardPrinter printer(notation, board.size(), given.reading.base);
        printer.set_puzzle(board);
        std::optional<BoardEntry> only = BoardEntry{board};
        SolveResult result;
        const auto keep = [&result](const BoardEntry& entry, const SolveResult& found) {
            if (entry.error) throw Error(*entry.error);
            result = found;
        };
        solve_each([&only] { return std::exchange(only, std::nullopt); }, keep, solving,
                   batch.limits);
        return conclude(result, printer, fmt::format("this {0} by {0} board", board.size()));
    }

    ExitCode conclude(const SolveResult& result, BoardPrinter& printer,
                      const std::string& board) const {
        if (result.outcome == Outcome::stopped) {
            const char* const unknown = "it is not known whether there is a solution";
            return solving.stop.stop_requested() ? report_unfinished(unknown)
                                                 : batch.report_given_up(unknown);
        }
        if (result.outcome == Outcome::impossible) {
            log_info(board + " has no solution");
            return ExitCode::answer_is_no;
        }
        if (std::ssize(result.columns) > Board::max_size) return print_huge(result.columns);
        printer.print_solution(result.columns);
        printer.finish();
        return ExitCode::done;
    }

    /// Such a solution can take seconds to write, so a stop ends that too.
    [[nodiscard]] ExitCode print_huge(const Columns& columns) const {
        struct CutShort {};
        const auto print_piece = [this](std::string_view piece) {
            if (solving.stop.stop_requested()) throw CutShort{};
            print(piece);
        };
        try {
            BoardWriter writer(print_piece, notation.value_or(Notation::columns),
                               given.reading.base);
            writer.write(columns);
            writer.finish();
            return ExitCode::done;
        } catch (const CutShort&) {
            return report_unfinished("the solution is cut short");
        }
    }

    ExitCode solve_files() {
        if (notation == Notation::svg)
            refuse("--format svg draws the solution of one board, not a batch");
        bool any_has_none = false;
        const auto on_result = [&](const BoardEntry& entry, const SolveResult& result) {
            any_has_none = any_has_none || result.outcome == Outcome::impossible;
            print_entry(entry, result);
            flush_output();
        };
        const ExitCode code = batch.run(
            [&](const NextBoard& next) {
                return solve_each(next, on_result, solving, batch.limits);
            },
            [&](const BoardEntry& entry) { on_result(entry, {}); });
        return code == ExitCode::done && any_has_none ? ExitCode::answer_is_no : code;
    }

    void print_entry(BoardEntry entry, const SolveResult& result) {
        const int base = given.reading.base;
        const bool is_solved = result.outcome == Outcome::solved;
        const bool is_record = is_csv || notation == Notation::json;
        std::string text;
        try {
            if (is_solved && !is_record) text = solution_text(result.columns);
        } catch (const Error& error) {
            entry.error = error;
        }
        const bool is_done = result.outcome != Outcome::stopped;
        const std::string status = batch.note(entry, is_done);
        if (!is_record) {
            if (text.empty()) text = (status == "done" ? " none" : " " + status) + "\n";
            return print(printable(source_of(entry)) + ":" + text);
        }
        Columns columns = result.columns;
        for (int& column : columns) column += base;
        const Value solution =
            is_csv ? Value(fmt::to_string(fmt::join(columns, " "))) : Value(columns);
        const Record fields{{"n", entry.board.size()},
                            {"solvable", is_done ? is_solved : Value()},
                            {"columns", is_solved ? solution : Value()},
                            {"base", base == 1 ? base : Value()}};
        print_record(batch_record(entry, status, fields), is_csv ? "csv" : "json",
                     {"source", "status", "n", "solvable", "columns", "error"});
    }

    /// What follows the source's colon. Throws Error if the notation cannot hold the solution.
    [[nodiscard]] std::string solution_text(const Columns& columns) const {
        std::string text = notation == Notation::grid ? "\n" : " ";
        BoardWriter writer([&text](std::string_view piece) { text += piece; },
                           notation.value_or(Notation::columns), given.reading.base);
        writer.write(columns);
        writer.finish();
        return text;
    }
};

}  // namespace

Command solve_command() {
    return make_command<SolveCommand>(
        "solve", "Find one solution, quickly; exit 1 if there is none",
        {"nqueens solve 8", "nqueens solve 1000000 > solution.txt",
         "nqueens solve 40 --queen 0,0 --block 1,2 --format fen",
         "nqueens solve --board puzzles/*.txt --time-limit-each 10s"});
}

}  // namespace nqueens::app
