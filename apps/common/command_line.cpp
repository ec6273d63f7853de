#include "common/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cctype>

#include "common/output.hpp"
#include "common/values.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

using Arguments = std::vector<std::string>;

std::string examples_text(const std::vector<std::string>& examples) {
    return fmt::format("Examples:\n  {}\n", fmt::join(examples, "\n  "));
}

std::string program_help(const Program& program) {
    std::string text = fmt::format("{}\n\nUsage: {} [COMMAND] [OPTIONS]\n\nCommands:\n",
                                   program.summary, program.name);
    for (const Command& command : program.commands) {
        text += fmt::format("  {:<10}{}\n", command.name, command.summary);
    }
    return text + fmt::format(
                      "\n{}\nRun '{} COMMAND --help' for a command's options, and '{} "
                      "--version' for the version.\n",
                      examples_text(program.examples), program.name, program.name);
}

/// Removes the command's name from the arguments. Only the shared flags may stand before it.
const Command& take_command(const Program& program, Arguments& arguments) {
    const auto word = std::ranges::find_if(arguments, [](const std::string& argument) {
        return argument != "-v" && argument != "-q" && argument != "--verbose" &&
               argument != "--quiet" && argument != "--progress" && argument != "--no-progress";
    });
    if (word == arguments.end() || std::isalpha(static_cast<unsigned char>((*word)[0])) == 0) {
        for (std::size_t i = 1; i < arguments.size(); ++i) {
            if (!arguments[i - 1].starts_with('-') &&
                std::ranges::count(program.commands, arguments[i], &Command::name) > 0) {
                refuse(
                    fmt::format("the command comes first: {} {} ...", program.name, arguments[i]));
            }
        }
        return program.commands.front();
    }
    const auto command = std::ranges::find(program.commands, *word, &Command::name);
    if (command == program.commands.end()) {
        Arguments names;
        for (const Command& known : program.commands) names.push_back(known.name);
        refuse(
            fmt::format("there is no command '{}'; use one of {}", *word, fmt::join(names, ", ")));
    }
    arguments.erase(word);
    return *command;
}

/// CLI11 only collects the text. Its own conversions read 010 as 8 and -1 as a huge number.
CLI::Option* declare(CLI::App& parser, const Option& option) {
    if (option.value_name.empty()) {
        return parser.add_flag(option.names, option.help)->disable_flag_override();
    }
    CLI::Option* declared = parser.add_option(option.names, CLI::callback_t(), option.full_help());
    declared->type_name(option.is_positional() ? "" : option.value_name)->take_all();
    if (option.is_positional() && option.repeatable) declared->expected(1, -1)->allow_extra_args();
    return declared;
}

void deliver(const Option& option, const CLI::Option& parsed) try {
    Arguments values = parsed.results();
    if (!option.repeatable && values.size() > 1) values.erase(values.begin(), values.end() - 1);
    for (const std::string& value : values) {
        if (!option.choices.empty() && std::ranges::count(option.choices, value) == 0) {
            refuse(fmt::format("'{}' is not one of {}", value, fmt::join(option.choices, ", ")));
        }
        option.take(option.value_name.empty() ? "" : value);
    }
} catch (const Error& error) {
    throw Error(error.code(), fmt::format("{}: {}", parsed.get_name(), error.what()));
}

}  // namespace

const Command* parse_command_line(const Program& program, Arguments arguments) {
    if (arguments.empty()) {
        refuse(fmt::format("nothing to do; try '{0} 8' or '{0} --help'", program.name));
    }
    const std::string first = arguments.front();
    if (first == "--version") {
        print(fmt::format("{} {}\n", program.name, version()));
        return nullptr;
    }
    if (first == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    if (program.commands.size() > 1 && (arguments[0] == "--help" || arguments[0] == "-h")) {
        print(program_help(program));
        return nullptr;
    }

    const Command& command = take_command(program, arguments);
    const std::string usage = program.name + " " + command.name;
    Options options = command.options;
    options += shared_options();
    CLI::App parser(command.summary, usage);
    parser.set_help_flag("-h,--help", "Print this help");
    parser.footer(examples_text(command.examples))->allow_extras();
    std::vector<const CLI::Option*> parsed;
    for (const Option& option : options) parsed.push_back(declare(parser, option));

    try {
        parser.parse(Arguments(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        print(parser.help());
        return nullptr;
    } catch (const CLI::ArgumentMismatch& error) {
        const std::string_view what = error.what();
        refuse(fmt::format("{}; see '{} --help'",
                           what.ends_with("missing")
                               ? std::string(what.substr(0, what.find(':'))) + " needs a value"
                               : error.what(),
                           usage));
    } catch (const CLI::ParseError& error) {
        refuse(fmt::format("{}; see '{} --help'", error.what(), usage));
    }
    for (const std::string& extra : parser.remaining()) {
        if (extra != "--") refuse(fmt::format("unexpected '{}'; see '{} --help'", extra, usage));
    }
    for (std::size_t i = 0; i < options.size(); ++i) deliver(options[i], *parsed[i]);
    return &command;
}

}  // namespace nqueens::app
