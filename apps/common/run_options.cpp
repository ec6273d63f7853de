#include "common/run_options.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include "common/values.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {

Option threads_option(std::optional<int>& threads) {
    return {"-t,--threads", "T", "Threads to use (default: NQUEENS_THREADS, or the usable cores)",
            [&threads](const std::string& text) { threads = parse_int(text, 1, max_threads); }};
}

std::optional<int> threads_or_environment(std::optional<int> given) try {
    const char* text = std::getenv("NQUEENS_THREADS");
    if (given || text == nullptr || *text == '\0') return given;
    return parse_int(text, 1, max_threads);
} catch (const Error& error) {
    refuse(std::string("NQUEENS_THREADS: ") + error.what());
}

Option time_limit_option(std::optional<double>& seconds) {
    return {"--time-limit", "TIME", "Stop, unfinished, after this long: 90s, 10m, 2h",
            [&seconds](const std::string& text) { seconds = parse_seconds(text); }};
}

Option format_option(std::string& format, std::vector<std::string> formats) {
    format = formats.front();
    return {"--format", "F", "Output format", [&format](const std::string& text) { format = text; },
            std::move(formats)};
}

Option kernel_option(std::string& kernel) {
    return {"--kernel", "NAME", "Force an instruction set; 'info --kernels' lists them",
            [&kernel](const std::string& text) {
                if (text.empty()) refuse("the name is empty; 'info --kernels' lists the kernels");
                kernel = text;
            }};
}

Options method_options(CountOptions& options) {
    static constexpr std::array methods{Method::automatic, Method::backtrack, Method::split,
                                        Method::sparse};
    Option method{"--method", "M", "How to count", [&options](const std::string& text) {
                      for (const Method known : methods) {
                          if (to_string(known) == text) options.method = known;
                      }
                  }};
    for (const Method known : methods) method.choices.emplace_back(to_string(known));
    return {method, kernel_option(options.kernel)};
}

}  // namespace nqueens::app
