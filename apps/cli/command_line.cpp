#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cctype>
#include <memory>

#include "cli/options.hpp"
#include "cli/run_log.hpp"
#include "nqueens/machine.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"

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

/// Removes the command's name from the arguments. Only the shared flags may stand before it.
const Command& take_command(const Program& program, Words& arguments) {
    const Words shared{"-v", "-q", "--verbose", "--quiet", "--progress", "--no-progress"};
    const auto word = std::ranges::find_if(
        arguments, [&](const std::string& next) { return std::ranges::count(shared, next) == 0; });
    Words names;
    for (const Command& command : program.commands) {
        if (word != arguments.end() && *word == command.name) {
            arguments.erase(word);
            return command;
        }
        names.push_back(command.name);
    }
    if (word != arguments.end() && std::isalpha(static_cast<unsigned char>((*word)[0])) != 0) {
        refuse("there is no command '{}'; use one of {}", *word, fmt::join(names, ", "));
    }
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        if (!arguments[i - 1].starts_with('-') && std::ranges::count(names, arguments[i]) > 0) {
            refuse("the command comes first: {} {} ...", program.name, arguments[i]);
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

/// Values reach `take` as text, because CLI11's own conversions read 010 as 8 and -1 as 2^64 - 1.
CLI::Option* declare(CLI::App& parser, const Option& option) {
    if (option.value_name.empty()) {
        return parser.add_flag(option.names, option.help)
            ->disable_flag_override()
            ->each(option.take);
    }
    const auto take_each = [&option](const Words& values) {
        try {
            std::ranges::for_each(values, option.take);
        } catch (const Error& error) {
            const std::string name = option.names.substr(option.names.find(',') + 1);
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
    // Not allow_extra_args, which would read a file named [a] as a list.
    if (option.is_greedy) declared->expected(1, 1 << 24);
    return option.repeatable ? declared->take_all() : declared->take_last();
}

void start_logs(const Words& typed, const Options& options,
                const std::vector<CLI::Option*>& parsed) {
    Words files;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (options[i].takes_file() && options[i].names != "--log-file")
            files = std::move(files) + parsed[i]->results();
    }
    open_logs(typed, files);
    for (std::size_t i = 0; i < options.size(); ++i) {
        const Words& values = parsed[i]->results();
        if (values.size() < 2 || options[i].repeatable || options[i].value_name.empty()) continue;
        log_warning(fmt::format("{} is given {} times; only the last counts, which is '{}'",
                                parsed[i]->get_name(), values.size(), values.back()));
    }
}

}  // namespace

const Command* parse_command_line(const Program& program, Words arguments) {
    const Words typed = Words{program.name} + arguments;
    if (arguments.empty()) refuse("nothing to do; try '{0} 8' or '{0} --help'", program.name);
    if (arguments[0] == "--version") {
        print(fmt::format("{} {}\n", program.name, version()));
        return nullptr;
    }
    if (arguments[0] == "help")
        arguments = Words(arguments.begin() + 1, arguments.end()) + Words{"-h"};
    if (program.commands.size() > 1 && (arguments[0] == "--help" || arguments[0] == "-h")) {
        print(program_help(program));
        return nullptr;
    }

    const Command& command = take_command(program, arguments);
    const Options options = command.options + shared_options();
    CLI::App parser(command.summary, program.name + " " + command.name);
    const CLI::Option* help = parser.set_help_flag("-h,--help", "Print this help");
    parser.footer(examples_text(command.examples))->formatter(std::make_shared<PlainHelp>());
    std::vector<CLI::Option*> declared(options.size());
    for (std::size_t i = 0; i < options.size(); ++i) declared[i] = declare(parser, options[i]);
    for (std::size_t i = 0; i < options.size(); ++i) {
        for (const std::string& other : options[i].excludes) declared[i]->excludes(other);
    }
    try {
        parser.parse(Words(arguments.rbegin(), arguments.rend()));
        start_logs(typed, options, declared);
        return &command;
    } catch (const CLI::ParseError& error) {
        if (help->empty()) refuse("{}; see '{} --help'", error.what(), parser.get_name());
    } catch (const Error&) {
        if (help->empty()) throw;
    }
    print(parser.help());
    return nullptr;
}

}  // namespace nqueens::app
