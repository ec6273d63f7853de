// Run by the build: prints the completions for bash, or given an argument for zsh.

#include "nqueens/commands.hpp"

namespace nqueens::app {
namespace {

Options all_options(const Command& command) {
    return command.options + shared_options() + Options{{"-h,--help", "", "Print the help", {}}};
}

/// The words that a value may be, as shell text.
std::string words_of(const Option& option) {
    return fmt::format("{}{}", option.offers, fmt::join(option.choices, " "));
}

std::string bash_case(const Command& command) {
    std::string names;
    std::string values;
    bool files = false;
    for (const Option& option : all_options(command)) {
        files = files || ((option.is_positional() || option.is_greedy) && option.takes_file());
        if (option.is_positional()) continue;
        names += replaced(option.names, ',', " ") + " ";
        if (option.value_name.empty()) continue;
        values += fmt::format(
            "        {}) {} ;;\n", replaced(option.names, ',', "|"),
            option.takes_file() ? "files=1" : fmt::format("words=\"{}\"", words_of(option)));
    }
    return fmt::format("    {}) case $option in\n{}        *) words=\"{}\" files={} ;; esac ;;\n",
                       command.name, values, names, files ? "1" : "''");
}

std::string zsh_quoted(const std::string& text) {
    return "'" + replaced(text, '\'', "'\\''") + "'";
}

std::string zsh_case(const Command& command) {
    std::string specs;
    for (const Option& option : all_options(command)) {
        const std::string action =
            option.takes_file() ? "_files" : "{compadd -- " + words_of(option) + "}";
        const std::string value =
            option.value_name.empty() ? "" : ":" + option.value_name + ":" + action;
        const std::string help = replaced(replaced(option.help, '[', "\\["), ']', "\\]");
        for (const std::string& name : split_at(',', option.names)) {
            const std::string head =
                option.is_positional() ? "" : fmt::format("{}[{}]", name, help);
            specs += " \\\n        " +
                     zsh_quoted(fmt::format("{}{}{}", option.repeatable ? "*" : "", head, value));
        }
    }
    return fmt::format("{})\n    _arguments{} ;;\n", command.name, specs);
}

std::string bash_completion(const Program& program) {
    std::string names;
    std::string cases;
    for (const Command& command : program.commands) {
        names += command.name + " ";
        cases += bash_case(command);
    }
    return fmt::format(R"(# shellcheck shell=bash
_{0}() {{
    local command='' option=$3 typed=${{2#=}} word words='' files=''
    # Bash cuts --format=json into three words.
    [[ $option == = ]] && option=${{COMP_WORDS[COMP_CWORD - 2]}}
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case $word in
        -[qv] | --quiet | --verbose | --progress | --no-progress) ;;
        [a-z]*) command=${{command:-$word}} ;;
        *) command=${{command:-{1}}} ;;
        esac
    done
    [[ $typed == -* && $typed != --v* ]] && command=${{command:-{1}}}
    case $command in
    '') words="{2}--help --version" ;;
{3}    esac
    if [[ $files && $typed != -* ]]; then
        compopt -o default 2>/dev/null
        COMPREPLY=()
    else
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
    fi
}}
complete -F _{0} {0}
)",
                       program.name, program.commands.front().name, names, cases);
}

std::string zsh_completion(const Program& program) {
    std::string names;
    std::string cases;
    for (const Command& command : program.commands) {
        names += "\n        " + zsh_quoted(command.name + ":" + command.summary);
        cases += zsh_case(command);
    }
    return fmt::format(R"(#compdef {}
local command={}
if (( CURRENT == 2 )); then
    local -a names=({})
    _describe command names
    return
elif [[ $words[2] == [a-z]* ]]; then
    command=$words[2]
    shift words
    (( CURRENT-- ))
fi
case $command in
{}esac
)",
                       program.name, program.commands.front().name, names, cases);
}

}  // namespace
}  // namespace nqueens::app

int main(int argc, char** /*argv*/) {
    using namespace nqueens::app;
    print((argc > 1 ? zsh_completion : bash_completion)(nqueens_program()));
    flush_output();
}
