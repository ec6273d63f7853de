#include "cli/options.hpp"

#include <array>

#include "nqueens/machine.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/progress_bar.hpp"

namespace nqueens::app {

Option flag(std::string names, std::string help, bool& target) {
    return {std::move(names), "", std::move(help),
            [&target](const std::string&) { target = true; }};
}

Option output_option(std::string name, std::string help, Option::Use use,
                     std::filesystem::path& target) {
    const auto take = [&target](const std::string& text) {
        if (text == "-") refuse("this is a file, and no stream; give its name");
        target = parse_name(text);
    };
    return {.names = std::move(name),
            .value_name = "FILE",
            .help = std::move(help),
            .take = take,
            .use = use};
}

Options shared_options() {
    return {
        {"--progress", "", "Show progress even if standard error is not a terminal",
         [](const std::string&) { ProgressBar::forced = true; }},
        {"--no-progress", "", "Never show progress",
         [](const std::string&) { ProgressBar::forced = false; }},
        {"-v,--verbose", "", "Say more on standard error",
         [](const std::string&) { set_log_level(LogLevel::verbose); }},
        {"-q,--quiet", "", "Say nothing on standard error but errors",
         [](const std::string&) { set_log_level(LogLevel::quiet); }},
        output_option("--log-file", "Append the log to this file too, with times", Option::Use::log,
                      log_path),
    };
}

Option format_option(std::string& format, Words formats) {
    format = formats.front();
    const auto take = [&format](const std::string& text) { format = text; };
    return {"--format", "F", "Output format", take, "", std::move(formats)};
}

Option color_option() {
    const char* const help = "Draw boards in colour; 'always' draws them in a pipe too";
    const auto take = [](const std::string& text) { colouring = text; };
    return {"--color", "WHEN", help, take, "", {"auto", "always", "never"}};
}

Option notation_option(std::optional<Notation>& notation) {
    return choice_option("--format", "F",
                         "Output format (default: drawn on a terminal, else columns)", notation,
                         all_notations);
}

Option threads_option(std::optional<int>& threads) {
    return {"-t,--threads", "T", "Threads to use (default: NQUEENS_THREADS, or the usable cores)",
            [&threads](const std::string& text) { threads = parse_int(text, 1, max_threads); },
            "1 2 4 8"};
}

Options method_options(CountOptions& options) {
    constexpr std::array methods{Method::automatic, Method::backtrack, Method::split,
                                 Method::sparse};
    const auto take_plan = [&options](const std::string& text) { options.plan = text; };
    return {choice_option("--method", "M", "How to count", options.method, methods),
            {"--plan", "NAME", "How to cut the count into units", take_plan, "", available_plans()},
            kernel_option(options.kernel),
            device_option(options.device)};
}

Option device_option(std::string& device) {
    return {"--device", "D", "Work on cpu (the default), every gpu, or a number from 'info'",
            [&device](const std::string& text) { device = parse_name(text); }, "cpu gpu"};
}

Option kernel_option(std::string& kernel) {
    return {"--kernel", "NAME", "Force an instruction set; 'info --kernels' lists them",
            [&kernel](const std::string& text) { kernel = parse_name(text); },
            "$(nqueens info --kernels)"};
}

Option symmetric_option(Symmetry& turn) {
    const auto take = [&turn](const std::string& text) {
        turn = text == "half" ? Symmetry::half_turn : Symmetry::quarter_turn;
    };
    return {
        "--symmetric", "TURN", "Only the solutions that this turn of the board leaves unchanged",
        take,          "",     {"half", "quarter"}};
}

Option max_memory_option(std::optional<std::uint64_t>& bytes) {
    return {"--max-memory", "SIZE",
            "Work within this, such as 512M or 4G (default: half of the usable)",
            [&bytes](const std::string& text) { bytes = parse_bytes(text); }, "512M 4G 16G"};
}

}  // namespace nqueens::app
