#include "terminal/output.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <system_error>

namespace nqueens::app {
namespace {

[[noreturn]] void fail_to_write() {
    throw Error(ErrorCode::system,
                "cannot write to standard output: " + std::generic_category().message(errno));
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// Goes by the locale's name, as a locale that the terminal uses is often not installed here.
bool speaks_utf8() {
    for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        std::string locale = environment(variable);
        std::erase(locale, '-');
        if (!locale.empty()) return strcasestr(locale.c_str(), "utf8") != nullptr;
    }
    return false;
}

}  // namespace

void print(std::string_view text) {
    if (!text.empty() && std::fwrite(text.data(), text.size(), 1, stdout) != 1) fail_to_write();
}

void flush_output() {
    if (std::fflush(stdout) != 0) fail_to_write();
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool output_is_pipe() {
    struct stat status {};
    return fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode);
}

std::optional<DrawOptions> drawing_for_output(int size, int base) {
    if (size > Board::max_size || drawing_width(size, base) > terminal_width(STDOUT_FILENO))
        return {};
    return DrawOptions{environment("NO_COLOR").empty() && !terminal_is_dumb() && speaks_utf8(),
                       base};
}

int terminal_width(int descriptor) {
    constexpr int usual_width = 80;
    winsize window{};
    if (ioctl(descriptor, TIOCGWINSZ, &window) != 0) return 0;
    return window.ws_col > 0 ? window.ws_col : usual_width;
}

bool terminal_is_dumb() { return environment("TERM") == "dumb"; }

}  // namespace nqueens::app
