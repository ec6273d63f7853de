#include "terminal/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <atomic>
#include <memory>
#include <string>

#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

std::atomic<LogLevel> chosen_level = LogLevel::normal;

/// Messages quote arguments and file names, which must not break the line or steer the terminal.
void say(LogLevel from, std::string_view prefix, std::string_view message) {
    if (chosen_level < from) return;
    static spdlog::logger logger("nqueens", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    std::string text(prefix);
    for (const unsigned char c : message) {
        text += c < ' ' || c == 0x7F ? fmt::format("\\x{:02x}", c) : std::string(1, c);
    }
    logger.set_pattern("%v");
    logger.info("{}", text);
}

}  // namespace

void set_log_level(LogLevel level) { chosen_level = level; }
LogLevel log_level() { return chosen_level; }

void log_error(std::string_view message) { say(LogLevel::quiet, "nqueens: ", message); }
void log_warning(std::string_view message) { say(LogLevel::normal, "nqueens: warning: ", message); }
void log_info(std::string_view message) { say(LogLevel::normal, "", message); }
void log_detail(std::string_view message) { say(LogLevel::verbose, "", message); }

void log_summary(std::string_view message) {
    (output_is_terminal() ? log_info : log_detail)(message);
}

}  // namespace nqueens::app
