// Run by the build: prints the manual page.

#include "nqueens/commands.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

constexpr const char* closing_sections = R"(.SH EXIT STATUS
.IP 0
Done. A count of zero and a finished shard are done too.
.IP 1
The answer is no: a board is no solution, or has none, or a benchmark is too slow.
.IP 2
Bad usage or input.
.IP 3
Unfinished: the time limit, a search that gave up, or units missing in a merge.
.IP 4
Results disagree, or a ledger or results file is damaged.
.IP 5
The system failed: disk, memory or permissions.
.PP
With several boards it is 2 if any was an error, else 3 if any was stopped, else 1 if solve found
any to have no solution.
SIGINT, SIGTERM, SIGUSR1, SIGUSR2 and SIGXCPU stop a run within a second, save its ledger, and end
the process by the same signal.
.SH ENVIRONMENT
.IP \fBNQUEENS_THREADS\fR
The default number of threads.
.IP "\fBSLURM_*\fR, \fBNSLOTS\fR, \fBPBS_NUM_PPN\fR, \fBNCPUS\fR, \fBLSB_DJOB_NUMPROC\fR"
The cores that a scheduler gave the task, and Slurm's memory, limit those used, as a cgroup's limits do.
.IP \fBNO_COLOR\fR
Draw boards as plain text, unless \-\-color says always.
)";

/// A line of text that roff will take literally.
std::string literal(const std::string& text) {
    return "\\&" + replaced(replaced(replaced(text, '\\', "\\e"), '-', "\\-"), '\'', "\\(aq");
}

std::string option_list(const Options& options) {
    std::string text;
    for (const Option& option : options) {
        const bool has_value = !option.is_positional() && !option.value_name.empty();
        text +=
            fmt::format(".TP\n\\fB{}\\fI{}\\fR\n{}\n", literal(replaced(option.names, ',', ", ")),
                        has_value ? " " + option.value_name : "", literal(option.full_help()));
    }
    return text;
}

std::string example_list(const Words& examples) {
    std::string text = ".EX\n";
    for (const std::string& example : examples) text += literal(example) + "\n";
    return text + ".EE\n";
}

std::string man_page(const Program& program) {
    std::string text = fmt::format(R"(.TH NQUEENS 1 "" "{0} {1}" "User Commands"
.SH NAME
{0} \- count, list and check N-Queens solutions
.SH SYNOPSIS
.B {0}
.RI [ COMMAND "] [" OPTIONS ]
.SH DESCRIPTION
{2}
With no command, {0} runs
.BR {3} .
Results go to standard output, and all else to standard error.
.SH COMMANDS
)",
                                   program.name, version(), literal(program.summary),
                                   program.commands.front().name);
    for (const Command& command : program.commands) {
        text += fmt::format(".SS {}\n{}.\n{}.PP\n{}", command.name, literal(command.summary),
                            option_list(command.options), example_list(command.examples));
    }
    return text + ".SH OPTIONS OF EVERY COMMAND\n" + option_list(shared_options()) +
           closing_sections + ".SH EXAMPLES\n" + example_list(program.examples);
}

}  // namespace
}  // namespace nqueens::app

int main() {
    using namespace nqueens::app;
    print(man_page(nqueens_program()));
    flush_output();
}
