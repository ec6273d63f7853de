#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cctype>
#include <exception>
#include <memory>

#include "cli/options.hpp"
#include "nqueens/machine.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/progress_bar.hpp"

namespace nqueens::app {
namespace {

std::string examples_text(const Words& examples) {
    return fmt::format("Examples:\n  {}\n", fmt::join(examples, "\n  "));
}

std::string program_help(const Program& program) {
    std::string commands;
    for (const Command& command : program.commands) {
        commands += fmt::format("  {:<10}{}\n", command.name, command.summary);
    }
    return fmt::format(
        "{1}\n\nUsage: {0} [COMMAND] [OPTIONS]\n\nCommands:\n{2}\n{3}\nRun '{0} COMMAND --help' "
        "for a command's options, and '{0} --version' for the version.\n",
        program.name, program.summary, commands, examples_text(program.examples));
}

/// Removes the command's name from the arguments. If anything but shared flags stands before it,
/// `problem` says so.
const Command& take_command(const Program& program, Words& arguments, std::string& problem) {
    const Words shared{"-v", "-q", "--verbose", "--quiet", "--progress", "--no-progress"};
    const auto first = std::ranges::find_if(
        arguments, [&](const std::string& next) { return std::ranges::count(shared, next) == 0; });
    for (auto word = first; word != arguments.end(); ++word) {
        const auto command = std::ranges::find(program.commands, *word, &Command::name);
        const bool may_be_value = word != first && word[-1].starts_with('-');
        if (command != program.commands.end() && !may_be_value) {
            if (word != first) problem = "the command comes first";
            arguments.erase(word);
            return *command;
        }
        if (word == first && std::isalpha(static_cast<unsigned char>((*word)[0])) != 0) {
            Words names;
            for (const Command& known : program.commands) names.push_back(known.name);
            refuse("there is no command '{}'; use one of {}", *word, fmt::join(names, ", "));
        }
    }
    return program.commands.front();
}

/// CLI11 would follow each option's value with its validators and all the options that it excludes.
struct PlainHelp : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
        return " " + split_at(':', option->get_type_name()).front();
    }
};

/// CLI11 would read a file named [a] as a list, so such words go through it with a null at the end.
Words shielded(Words words) {
    for (std::string& word : words) word.append(word.ends_with(']') ? 1 : 0, '\0');
    return words;
}

Words unshielded(Words words) {
    for (std::string& word : words) std::erase(word, '\0');
    return words;
}

/// Values reach `take` as text, because CLI11's own conversions read 010 as 8 and -1 as 2^64 - 1.
CLI::Option* declare(CLI::App& parser, const Option& option, const Words& typed) {
    if (option.value_name.empty()) {
        return parser.add_flag(option.names, option.help)
            ->disable_flag_override()
            ->each(option.take);
    }
    const auto take_each = [&option, &typed](const Words& values) {
        try {
            std::ranges::for_each(unshielded(values), option.take);
        } catch (const Error& error) {
            // A mistyped -thread is taken for -t with the value hread.
            const std::string joined = option.names.substr(0, 2) + values.back();
            const std::string name = std::ranges::count(typed, joined) > 0
                                         ? joined
                                         : option.names.substr(option.names.find(',') + 1);
            throw Error(error.code(), name + ": " + error.what());
        }
        return true;
    };
    CLI::Option* declared = parser.add_option(option.names, take_each, option.full_help());
    declared->type_name(option.is_positional() ? "" : option.value_name);
    if (!option.choices.empty()) {
        // An earlier value that a later one overrides is not judged.
        declared->check(CLI::IsMember(option.choices).application_index(0));
    }
    if (option.is_positional() && option.repeatable) declared->expected(1, -1)->allow_extra_args();
    if (option.is_greedy) declared->expected(1, 1 << 24);
    return option.repeatable ? declared->take_all() : declared->take_last();
}

/// The first word that looks like an option and is none, as it was typed: -verbose is taken for -v,
/// and leaves -erbose over.
std::optional<std::string> unknown_option(const CLI::App& parser, const Words& typed) {
    for (const std::string& rest : unshielded(parser.remaining())) {
        if (!rest.starts_with('-') || rest == "-" || rest == "--") continue;
        if (std::ranges::count(typed, rest) > 0) return rest;
        for (const std::string& word : typed) {
            if (word.starts_with('-') && word.ends_with(rest.substr(1))) return word;
        }
    }
    return std::nullopt;
}

/// Opens the logs, unless the options' files are wrong.
void start_logs(const Words& typed, const Options& options,
                const std::vector<CLI::Option*>& parsed) {
    std::vector<Words> values(parsed.size());
    std::ranges::transform(parsed, values.begin(),
                           [](auto* option) { return unshielded(option->results()); });
    require_files_apart(options, values);
    arguments_as_typed = fmt::to_string(fmt::join(typed, " "));
    ProgressBar::time_if_forced();
    if (!log_path.empty()) open_log_file(log_path);
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (values[i].size() < 2 || options[i].repeatable || options[i].value_name.empty())
            continue;
        const std::string twice =
            fmt::format("{} is given {} times", parsed[i]->get_name(), values[i].size());
        if (options[i].takes_file() && options[i].use == Option::Use::input)
            refuse("{}, but this command reads one such file", twice);
        log_warning(
            fmt::format("{}; only the last counts, which is '{}'", twice, values[i].back()));
    }
}

const Command* parse_arguments(const Program& program, Words arguments) {
    const Words typed = Words{program.name} + arguments;
    if (arguments.empty()) refuse("nothing to do; try '{0} 8' or '{0} --help'", program.name);
    if (arguments[0] == "--version") {
        if (arguments.size() > 1) refuse("--version stands alone, without '{}'", arguments[1]);
        print(fmt::format("{} {}\n", program.name, version()));
        return nullptr;
    }
    if (arguments[0] == "help")
        arguments = Words(arguments.begin() + 1, arguments.end()) + Words{"-h"};
    if (program.commands.size() > 1 && (arguments[0] == "--help" || arguments[0] == "-h")) {
        print(program_help(program));
        return nullptr;
    }

    std::string problem;
    const Command& command = take_command(program, arguments, problem);
    const Options options = command.options + shared_options();
    CLI::App parser(command.summary, program.name + " " + command.name);
    const CLI::Option* help = parser.set_help_flag("-h,--help", "Print this help");
    parser.footer(examples_text(command.examples))->formatter(std::make_shared<PlainHelp>());
    std::vector<CLI::Option*> declared(options.size());
    for (std::size_t i = 0; i < options.size(); ++i)
        declared[i] = declare(parser, options[i], typed);
    for (std::size_t i = 0; i < options.size(); ++i) {
        for (const std::string& other : options[i].excludes) declared[i]->excludes(other);
    }
    std::exception_ptr bad_value;
    try {
        parser.parse(shielded(Words(arguments.rbegin(), arguments.rend())));
    } catch (const CLI::ParseError& error) {
        if (problem.empty()) problem = error.what();
    } catch (const Error&) {
        bad_value = std::current_exception();
    }
    // An unknown option comes first, as its value is taken for N and causes other problems.
    if (const std::optional<std::string> unknown = unknown_option(parser, typed)) {
        problem = fmt::format("there is no option '{}'", *unknown);
    } else if (!help->empty()) {
        print(parser.help());
        return nullptr;
    }
    if (!problem.empty()) refuse("{}; see '{} --help'", problem, parser.get_name());
    if (bad_value) std::rethrow_exception(bad_value);
    start_logs(typed, options, declared);
    return &command;
}

}  // namespace

const Command* parse_command_line(const Program& program, const Words& arguments) try {
    return parse_arguments(program, arguments);
} catch (const Error&) {
    // In a line that is not understood, any word may have been meant as an input.
    Words files{"-"};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].starts_with("--log-file") || (i > 0 && arguments[i - 1] == "--log-file"))
            continue;
        files.push_back(arguments[i]);
        files.push_back(arguments[i].substr(arguments[i].find('=') + 1));
    }
    divert_errors_from(files);
    throw;
}

}  // namespace nqueens::app
