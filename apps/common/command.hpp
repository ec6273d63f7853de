#pragma once

// Commands describe themselves as data. The parser, the help, the manual page and the shell
// completions are all made from it, and only the parser has to compile CLI11.

#include <functional>
#include <string>
#include <vector>

namespace nqueens::app {

enum class ExitCode {
    done = 0,
    answer_is_no = 1,
    bad_usage = 2,
    unfinished = 3,
    disagreement = 4,
    system_failure = 5,
};

struct Option {
    /// "-t,--threads", or a bare word such as "N" for a positional argument.
    std::string names;
    /// What the help calls the value. Empty for a flag; "FILE" and "PATH" complete to file names.
    std::string value_name;
    std::string help;
    /// Receives the text as typed, empty for a flag. Options are taken in the order of their table,
    /// and an Error thrown here is reported under the option's name.
    std::function<void(const std::string&)> take;
    /// The only values that are accepted, if there is such a list.
    std::vector<std::string> choices{};
    /// Whether `take` gets every occurrence. Otherwise the last one wins.
    bool repeatable = false;

    [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
    /// `help`, followed by the choices.
    [[nodiscard]] std::string full_help() const {
        std::string text = help;
        for (const std::string& choice : choices) text += (text == help ? ": " : ", ") + choice;
        return text;
    }
};

using Options = std::vector<Option>;

inline Options& operator+=(Options& options, const Options& more) {
    options.insert(options.end(), more.begin(), more.end());
    return options;
}

/// A flag that sets `target`.
[[nodiscard]] inline Option flag(std::string names, std::string help, bool& target) {
    return {std::move(names), "", std::move(help),
            [&target](const std::string&) { target = true; }};
}

struct Command {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    Options options;
    /// Owns the state that the options write to.
    std::function<ExitCode()> run;
};

struct Program {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    /// The first runs when the arguments name none.
    std::vector<Command> commands;
};

/// The options that every command takes besides its own: the log level and the progress bar.
[[nodiscard]] Options shared_options();

/// Parses the arguments and runs the command. Any failure becomes one line and an exit code, and a
/// run that a signal stopped ends the process by that signal.
[[nodiscard]] int run_program(const Program& program, int argc, const char* const* argv);

}  // namespace nqueens::app
