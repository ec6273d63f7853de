#include "cli/batch.hpp"
#include "commands.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::app {
namespace {

constexpr auto gave_up = "the search gave up; it is not known whether there is a solution";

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
        batch.is_forced = batch.is_forced || is_csv;
        if (batch.is_forced && given.files.empty()) {
            refuse("{} is for boards from files; give --board FILE",
                   is_csv ? "--format csv" : "--batch");
        }
        if (!given.is_constrained()) {
            // A bare size may be far beyond what a Board holds.
            const int size = given.size(max_columns_size);
            const bool is_kept = !batch.limits.results.empty();
            if (!is_kept || size > Board::max_size) {
                if (is_kept) log_warning("--results keeps no empty board above 1000 rows");
                BoardWriter printer = solution_printer(notation, size, given.base());
                return conclude(solve(size, solving), printer, size);
            }
        }
        batch.boards = given.boards(Board::max_size);
        if (batch.is_of(given.files) || (notation == Notation::json && batch.has_id))
            return solve_batch();
        std::optional<BoardEntry> only = batch.boards();
        BoardWriter printer =
            solution_printer(notation, board_of(only.value()).size(), given.base());
        printer.set_puzzle(only->board);
        ExitCode code = ExitCode::unfinished;
        const auto on_result = [&](const BoardEntry& entry, const SolveResult& result) {
            code = conclude(result, printer, board_of(entry).size());
        };
        solve_each([&] { return std::exchange(only, {}); }, on_result, solving, batch.limits);
        return code;
    }

    ExitCode conclude(const SolveResult& result, BoardWriter& printer, int size) const {
        if (result.outcome == Outcome::stopped)
            return batch.report_stop("it is not known whether there is a solution");
        if (result.outcome == Outcome::gave_up) {
            log_error(gave_up);
            return ExitCode::unfinished;
        }
        if (result.outcome == Outcome::impossible) {
            log_info(fmt::format("this {0} by {0} board has no solution", size));
            return ExitCode::answer_is_no;
        }
        printer.write(result.columns);
        printer.finish();
        return ExitCode::done;
    }

    ExitCode solve_batch() {
        if (notation == Notation::svg)
            refuse("--format svg draws the solution of one board, not a batch");
        bool any_has_none = false;
        const auto on_result = [&](const BoardEntry& entry, const SolveResult& result) {
            any_has_none = any_has_none || result.outcome == Outcome::impossible;
            print_entry(entry, result);
            flush_output();
        };
        const ExitCode code =
            batch.run([&] { return solve_each(batch.boards, on_result, solving, batch.limits); },
                      [&](const BoardEntry& entry) { on_result(entry, {}); });
        return code == ExitCode::done && any_has_none ? ExitCode::answer_is_no : code;
    }

    void print_entry(BoardEntry entry, const SolveResult& result) {
        const int base = given.base();
        const bool is_solved = result.outcome == Outcome::solved;
        const bool is_record = is_csv || notation == Notation::json;
        std::string text;
        try {
            if (is_solved && !is_record) {
                text = (notation == Notation::grid ? "\n" : " ") +
                       to_string(Board::from_columns(result.columns),
                                 notation.value_or(Notation::columns), base);
            }
        } catch (const Error& error) {
            entry.error = error;
        }
        const bool is_done = is_solved || result.outcome == Outcome::impossible;
        const std::string status = batch.note(entry, is_done);
        if (result.outcome == Outcome::gave_up) log_error(entry.source() + ": " + gave_up);
        if (!is_record) {
            if (text.empty()) text = (status == "done" ? " none" : " " + status) + "\n";
            return print(printable(entry.source()) + ":" + text);
        }
        Columns columns = result.columns;
        for (int& column : columns) column += base;
        const Value solution =
            is_csv ? Value(fmt::to_string(fmt::join(columns, " "))) : Value(columns);
        const Record fields{{"n", entry.board.size()},
                            {"solvable", is_done ? is_solved : Value()},
                            {"columns", is_solved ? solution : Value()},
                            {"gave_up", result.outcome == Outcome::gave_up ? true : Value()},
                            {"base", base == 1 ? base : Value()}};
        print_record(batch_record(entry, status, fields), is_csv ? "csv" : "json",
                     {"source", "status", "n", "solvable", "columns", "error", "id"});
    }
};

}  // namespace

Command solve_command() {
    return make_command<SolveCommand>(
        "solve", "Find one solution, quickly; exit 1 if there is none",
        {"nqueens solve 8", "nqueens solve 1000000 > solution.txt",
         "nqueens solve 200 --queen 0,0 --block 1,2 --format fen",
         "nqueens solve --board puzzles/*.txt --time-limit-each 10s"});
}

}  // namespace nqueens::app
