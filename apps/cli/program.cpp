#include <algorithm>
#include <csignal>
#include <exception>
#include <new>

#include "cli/command.hpp"
#include "cli/interruption.hpp"
#include "nqueens/machine.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

/// This runs before main, as MPI opens files before any command starts.
[[gnu::constructor]] void hold_standard_descriptors() { reserve_standard_descriptors(); }

const Command* running = nullptr;

ExitCode fail(const std::string& message, ExitCode code) {
    log_start();
    if (!output_was_closed()) log_error(message);
    return code;
}

ExitCode run_command(const Program& program, const Words& arguments) try {
    const Command* const command = running = parse_command_line(program, arguments);
    if (has_time_limit() || has_timed_log()) watch_for_stop();
    // Only a count has a plan to wait for.
    if (command != nullptr && command->name != "count") log_start();
    const ExitCode code = command != nullptr ? command->run() : ExitCode::done;
    flush_output();
    return code;
} catch (const Interrupted&) {
    return report_unfinished("the input has not ended");
} catch (const Error& error) {
    return fail(describe_error(error), error.code() == ErrorCode::bad_input ? ExitCode::bad_usage
                                       : error.code() == ErrorCode::system
                                           ? ExitCode::system_failure
                                           : ExitCode::disagreement);
} catch (const std::bad_alloc&) {
    return fail("out of memory; raise the limit (ulimit -v, ulimit -d), or use a smaller board",
                ExitCode::system_failure);
} catch (const std::exception& error) {
    return fail(error.what(), ExitCode::system_failure);
}

/// The library says what is wrong in its own terms. This names the option that mends it.
std::string hint_for(Reason reason) {
    switch (reason) {
        case Reason::unclear_form: return " (--from names the form)";
        case Reason::unclear_marks: return " (--queen-mark and --block-mark name the marks)";
        case Reason::unclear_text: return " (--ignore drops a line)";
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

}  // namespace

std::string describe_error(const Error& error) {
    const std::string hint = hint_for(error.reason());
    const auto is_named = [&hint](const Option& option) {
        return !option.is_positional() && hint.find(option.names) != std::string::npos;
    };
    return error.what() +
           (running != nullptr && std::ranges::any_of(running->options, is_named) ? hint : "");
}

int run_program(const Program& program, int argc, const char* const* argv) {
    // Whatever the parent ignored, a closed pipe ends us quietly, and a file size limit is an
    // error.
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_IGN);
    const ExitCode code = run_command(program, {argv + 1, argv + argc});
    stop_watching(code);
    return static_cast<int>(code);
}

}  // namespace nqueens::app
