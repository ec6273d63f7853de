#pragma once

// Commands describe themselves as data. The parser, the help, the manual page and the shell
// completions are all made from it, and only the parser has to compile CLI11.

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "nqueens/error.hpp"

namespace nqueens::app {

enum class ExitCode {
    done = 0,
    answer_is_no = 1,
    bad_usage = 2,
    unfinished = 3,
    disagreement = 4,
    system_failure = 5,
};

using Words = std::vector<std::string>;

struct Option {
    /// "-t,--threads", or a bare word such as "N" for a positional argument.
    std::string names;
    /// What the help calls the value. Empty for a flag; "FILE" and "PATH" complete to file names.
    std::string value_name;
    std::string help;
    /// Receives the text as typed. Options are taken in the order of their table, and an Error
    /// thrown here is reported under the option's name.
    std::function<void(const std::string&)> take;
    /// What a shell offers as the value, if there is no list of `choices`.
    std::string offers{};
    /// The only values that are accepted, if there is such a list.
    Words choices{};
    /// Whether `take` gets every occurrence. Otherwise the last one wins, but a second input file
    /// is refused.
    bool repeatable = false;
    /// The options that cannot go with this one, by their long names.
    Words excludes{};
    /// Whether one occurrence takes all the words that follow it, as a glob gives them.
    bool is_greedy = false;
    /// What is done with the file, if the option takes one.
    enum class Use { input, input_or_standard_input, record, log } use = Use::input;

    [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
    /// `help`, followed by the choices.
    [[nodiscard]] std::string full_help() const {
        std::string text = help;
        for (const std::string& choice : choices) text += (text == help ? ": " : ", ") + choice;
        return text;
    }
    [[nodiscard]] bool takes_file() const { return value_name == "FILE" || value_name == "PATH"; }
    [[nodiscard]] Option repeated() && {
        repeatable = true;
        return std::move(*this);
    }
    [[nodiscard]] Option not_with(Words others) && {
        excludes = std::move(others);
        return std::move(*this);
    }
};

using Options = std::vector<Option>;

/// Joins two tables of options, or two records.
template <typename T>
[[nodiscard]] std::vector<T> operator+(std::vector<T> first, const std::vector<T>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

struct Command {
    std::string name;
    std::string summary;
    Words examples;
    Options options;
    /// Owns the state that the options write to.
    std::function<ExitCode()> run;
};

/// A command from a struct whose `options()` write to its members, and whose `run()` reads them.
template <typename State>
[[nodiscard]] Command make_command(std::string name, std::string summary, Words examples,
                                   std::shared_ptr<State> state = std::make_shared<State>()) {
    return {std::move(name), std::move(summary), std::move(examples), state->options(),
            [state] { return state->run(); }};
}

struct Program {
    std::string name;
    std::string summary;
    Words examples;
    /// The first runs when the arguments name none.
    std::vector<Command> commands;
};

/// The message, and the option that mends it if the running command has that.
[[nodiscard]] std::string describe_error(const Error& error);

/// Hands the arguments to the options of the command that they name, and gives that command.
/// Opens the logs. Gives null after printing the help or the version. Throws Error for bad usage.
[[nodiscard]] const Command* parse_command_line(const Program& program, const Words& arguments);

/// Throws Error if a log, standard output or standard error leads into an input or any ledger, or
/// if a record is an input too. `values` has what each of the options was given.
void require_files_apart(const Options& options, const std::vector<Words>& values);
/// If standard error leads into one of `files` or into a ledger, sends it to the terminal on
/// standard output, or else nowhere. Otherwise even a refusal would do the damage.
void divert_errors_from(const Words& files);

/// Parses the arguments and runs the command. Any failure becomes one line and an exit code, and a
/// run that a signal stopped ends the process by that signal.
[[nodiscard]] int run_program(const Program& program, int argc, const char* const* argv);

}  // namespace nqueens::app
