#include "terminal/output.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>

#include "nqueens/error.hpp"

namespace nqueens::app {
namespace {

[[noreturn]] void fail_to_write() {
    throw Error(ErrorCode::system,
                "cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

void print(std::string_view text) {
    if (!text.empty() && std::fwrite(text.data(), text.size(), 1, stdout) != 1) fail_to_write();
}

void flush_output() {
    if (std::fflush(stdout) != 0) fail_to_write();
}

bool output_is_terminal() {
    static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
    return is_terminal;
}

bool output_is_pipe() {
    struct stat status {};
    return fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode);
}

int terminal_width(int descriptor) {
    constexpr int usual_width = 80;
    winsize window{};
    if (ioctl(descriptor, TIOCGWINSZ, &window) != 0) return 0;
    return window.ws_col > 0 ? window.ws_col : usual_width;
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace nqueens::app
