#include <csignal>
#include <exception>
#include <new>

#include "common/command_line.hpp"
#include "common/interruption.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "common/progress_bar.hpp"
#include "nqueens/error.hpp"

namespace nqueens::app {
namespace {

ExitCode exit_code_for(ErrorCode code) {
    switch (code) {
        case ErrorCode::bad_input: return ExitCode::bad_usage;
        case ErrorCode::mismatch:
        case ErrorCode::damaged: return ExitCode::disagreement;
        case ErrorCode::system: break;
    }
    return ExitCode::system_failure;
}

ExitCode run_command(const Program& program, std::vector<std::string> arguments) {
    try {
        const Command* command = parse_command_line(program, std::move(arguments));
        const ExitCode code = command != nullptr ? command->run() : ExitCode::done;
        flush_output();
        return code;
    } catch (const Error& error) {
        log_error(error.what());
        return exit_code_for(error.code());
    } catch (const std::bad_alloc&) {
        log_error("out of memory; raise the limit, or use a smaller board");
    } catch (const std::exception& error) {
        log_error(error.what());
    }
    return ExitCode::system_failure;
}

}  // namespace

Options shared_options() {
    return {
        {"--progress", "", "Show a progress bar even if standard error is not a terminal",
         [](const std::string&) { ProgressBar::force(true); }},
        {"--no-progress", "", "Never show a progress bar",
         [](const std::string&) { ProgressBar::force(false); }},
        {"-v,--verbose", "", "Say more on standard error",
         [](const std::string&) { set_log_level(LogLevel::verbose); }},
        {"-q,--quiet", "", "Say nothing on standard error but errors",
         [](const std::string&) { set_log_level(LogLevel::quiet); }},
    };
}

int run_program(const Program& program, int argc, const char* const* argv) {
    // Whatever the parent ignored, a closed pipe ends us quietly. A file size limit is a failed
    // write.
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_IGN);
    const ExitCode code = run_command(program, {argv + 1, argv + argc});
    Interruption::end_process_if_signalled();
    return static_cast<int>(code);
}

}  // namespace nqueens::app
