#include <csignal>
#include <exception>
#include <new>

#include "cli/command.hpp"
#include "cli/interruption.hpp"
#include "nqueens/error.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

/// The library says what is wrong in its own terms. This adds the option that mends it.
std::string hint_for(Reason reason) {
    switch (reason) {
        case Reason::unclear_base: return " (--base)";
        case Reason::too_many_boards: return " (--limit)";
        case Reason::needs_ledger: return " (add --ledger FILE)";
        case Reason::cannot_record: return " (drop --ledger)";
        case Reason::other_plan: return " (drop --method and --plan)";
        case Reason::other_shard: return " (--shard)";
        case Reason::damaged_record: return " (--skip-damaged)";
        case Reason::faulty_kernel: return " (--kernel scalar)";
        case Reason::memory_limit: return " (--max-memory)";
        default: return "";
    }
}

ExitCode run_command(const Program& program, const Words& arguments) {
    try {
        const Command* command = parse_command_line(program, arguments);
        const ExitCode code = command != nullptr ? command->run() : ExitCode::done;
        flush_output();
        return code;
    } catch (const Error& error) {
        log_error(error.what() + hint_for(error.reason()));
        if (error.code() == ErrorCode::bad_input) return ExitCode::bad_usage;
        if (error.code() != ErrorCode::system) return ExitCode::disagreement;
    } catch (const std::bad_alloc&) {
        log_error("out of memory; raise the limit, or use a smaller board");
    } catch (const std::exception& error) {
        log_error(error.what());
    }
    return ExitCode::system_failure;
}

}  // namespace

int run_program(const Program& program, int argc, const char* const* argv) {
    // Whatever the parent ignored, a closed pipe ends us quietly, and a file size limit is an
    // error.
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_IGN);
    const ExitCode code = run_command(program, {argv + 1, argv + argc});
    stop_watching();
    return static_cast<int>(code);
}

}  // namespace nqueens::app
