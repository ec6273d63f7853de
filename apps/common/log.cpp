#include "common/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>
#include <string>

namespace nqueens::app {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("nqueens", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%v");
        return made;
    }();
    return instance;
}

/// Messages quote arguments and file names, which must not break the line or steer the terminal.
std::string printable(std::string_view message) {
    std::string text;
    for (const unsigned char c : message) {
        text += c < ' ' || c == 0x7F ? fmt::format("\\x{:02x}", c) : std::string(1, c);
    }
    return text;
}

}  // namespace

void set_log_level(LogLevel level) {
    logger().set_level(level == LogLevel::quiet    ? spdlog::level::err
                       : level == LogLevel::normal ? spdlog::level::info
                                                   : spdlog::level::debug);
}

LogLevel log_level() {
    if (logger().should_log(spdlog::level::debug)) return LogLevel::verbose;
    return logger().should_log(spdlog::level::info) ? LogLevel::normal : LogLevel::quiet;
}

void log_error(std::string_view message) { logger().error("nqueens: {}", printable(message)); }

void log_warning(std::string_view message) {
    logger().warn("nqueens: warning: {}", printable(message));
}

void log_info(std::string_view message) { logger().info("{}", printable(message)); }

void log_detail(std::string_view message) { logger().debug("{}", printable(message)); }

}  // namespace nqueens::app
