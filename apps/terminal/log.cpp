#include "terminal/log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <memory>
#include <mutex>
#include <system_error>
#include <utility>

#include "nqueens/notation.hpp"
#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

constexpr const char* timed_pattern = "%Y-%m-%dT%H:%M:%S.%eZ %v";
constexpr std::string_view erase_line = "\r\x1b[K";

std::atomic<bool> is_hurried = false;

/// Whether a line can be written without blocking, or dying of a closed pipe. If `patient`, it
/// waits for that.
bool can_write(int descriptor, bool patient) {
    pollfd output{descriptor, POLLOUT, 0};
    while (poll(&output, 1, patient ? 50 : 0) <= 0) {
        if (!patient || is_hurried) return false;
    }
    return output.revents == POLLOUT;
}

/// spdlog's own sinks block for as long as their reader does, and this one must not.
class DescriptorSink : public spdlog::sinks::base_sink<std::mutex> {
  public:
    explicit DescriptorSink(int descriptor) : descriptor_(descriptor) { use_pattern("%v"); }

    void use_pattern(const char* pattern) {
        set_formatter(
            std::make_unique<spdlog::pattern_formatter>(pattern, spdlog::pattern_time_type::utc));
    }

    void show_status(std::string_view line) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock || (line.empty() && !has_status_)) return;
        if (put(std::string(erase_line).append(line), line.empty())) has_status_ = !line.empty();
    }

    /// The errno of the first write that failed, given only once.
    int take_failure() { return failure_ > 0 ? std::max(failure_.exchange(-1), 0) : 0; }

  private:
    void sink_it_(const spdlog::details::log_msg& message) override {
        spdlog::memory_buf_t line;
        if (std::exchange(has_status_, false)) line.append(erase_line.begin(), erase_line.end());
        formatter_->format(message, line);
        put({line.data(), line.size()}, message.level > spdlog::level::trace);
    }

    void flush_() override {}

    bool put(std::string_view text, bool patient) {
        // A pipe that is ready takes PIPE_BUF bytes at once. A line that was begun is finished.
        for (; !text.empty() && can_write(descriptor_, patient); patient = true) {
            const ssize_t written =
                write(descriptor_, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
            if (written >= 0) {
                text.remove_prefix(written);
            } else if (errno != EINTR && errno != EAGAIN) {
                if (failure_ == 0) failure_ = errno;
                break;
            }
        }
        return text.empty();
    }

    int descriptor_;
    bool has_status_ = false;
    std::atomic<int> failure_ = 0;
};

struct Logs {
    std::atomic<LogLevel> level = LogLevel::normal;
    DescriptorSink errors{STDERR_FILENO};
    bool errors_are_timed = false;
    std::unique_ptr<DescriptorSink> file;
    std::string file_name;
};

/// Never destroyed, as the thread that watches for a stop may log while the process exits.
Logs& logs() {
    static Logs& instance = *new Logs;
    return instance;
}

void say(spdlog::level::level_enum level, bool is_shown, std::string_view prefix,
         std::string_view message) {
    if (!is_shown && !logs().file) return;
    const std::string line = std::string(prefix) + printable(message);
    if (logs().file) logs().file->log({"", level, line});
    if (is_shown) logs().errors.log({"", level, line});
    if (const int cause = logs().file ? logs().file->take_failure() : 0; cause != 0) {
        log_warning(fmt::format("cannot write to {}: {}; the run goes on", logs().file_name,
                                std::generic_category().message(cause)));
    }
}

}  // namespace

void set_log_level(LogLevel level) { logs().level = level; }

LogLevel log_level() { return logs().level; }

void log_error(std::string_view message) { say(spdlog::level::err, true, "nqueens: ", message); }

void log_warning(std::string_view message) {
    say(spdlog::level::warn, log_level() != LogLevel::quiet, "nqueens: warning: ", message);
}

void log_info(std::string_view message) {
    say(spdlog::level::info, log_level() != LogLevel::quiet, "", message);
}

void log_detail(std::string_view message) {
    const LogLevel least = logs().errors_are_timed ? LogLevel::normal : LogLevel::verbose;
    say(spdlog::level::debug, log_level() >= least, "", message);
}

void log_summary(std::string_view message) {
    (output_is_terminal() ? log_info : log_detail)(message);
}

void time_standard_error() {
    logs().errors.use_pattern(timed_pattern);
    logs().errors_are_timed = true;
}

void open_log_file(const std::string& path) {
    // Without O_NONBLOCK, a named pipe that nobody reads would be waited for.
    const int descriptor =
        open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666);
    if (const int cause = errno; descriptor < 0) {
        const bool is_wrong_name =
            cause == ENOENT || cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG;
        throw Error(is_wrong_name ? ErrorCode::bad_input : ErrorCode::system,
                    "cannot write to " + path + ": " + std::generic_category().message(cause));
    }
    logs().file = std::make_unique<DescriptorSink>(descriptor);
    logs().file->use_pattern(timed_pattern);
    logs().file_name = path;
}

bool has_timed_log() { return logs().errors_are_timed || logs().file; }

void log_timed(std::string_view message) {
    say(spdlog::level::trace, logs().errors_are_timed, "", message);
}

void hurry_logs() { is_hurried = true; }

void show_status(std::string_view line) { logs().errors.show_status(line); }

}  // namespace nqueens::app
