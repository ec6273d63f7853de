#include "common/terminal.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cctype>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "common/output.hpp"

namespace nqueens::app {
namespace {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// Goes by the locale's name, as a locale that the terminal uses is often not installed here.
bool speaks_utf8() {
    for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        std::string locale = environment(variable);
        if (locale.empty()) continue;
        std::erase(locale, '-');
        for (char& c : locale) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
        return locale.find("utf8") != std::string::npos;
    }
    return false;
}

}  // namespace

DrawOptions drawing_for_output(int base) {
    return {output_is_terminal() && environment("NO_COLOR").empty() &&
                environment("TERM") != "dumb" && speaks_utf8(),
            base};
}

bool fits_terminal(int size, int base) {
    constexpr int usual_width = 80;
    winsize window{};
    if (size > Board::max_size || ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0) return false;
    return drawing_width(size, base) <= (window.ws_col > 0 ? window.ws_col : usual_width);
}

bool output_is_pipe() {
    struct stat status {};
    return fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode);
}

std::jthread watch_for_closed_pipe() {
    if (!output_is_pipe()) return {};
    return std::jthread([](const std::stop_token& dismissed) {
        std::mutex mutex;
        std::condition_variable_any sleeper;
        std::unique_lock lock(mutex);
        const auto is_dismissed = [&] { return dismissed.stop_requested(); };
        while (!sleeper.wait_for(lock, dismissed, std::chrono::milliseconds(20), is_dismissed)) {
            pollfd output{STDOUT_FILENO, 0, 0};
            if (poll(&output, 1, 0) > 0) std::raise(SIGPIPE);
        }
    });
}

}  // namespace nqueens::app
