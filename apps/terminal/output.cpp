#include "terminal/output.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

namespace nqueens::app {
namespace {

[[noreturn]] void fail_to_write() {
    throw Error(ErrorCode::system,
                "cannot write to standard output: " + std::generic_category().message(errno));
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

std::optional<DrawOptions> drawing_for_output(int size, int base) {
    if (size > Board::max_size) return {};
    if (colouring == "always") return DrawOptions{true, base};
    if (!output_is_terminal() || drawing_width(size, base) > terminal_width(STDOUT_FILENO))
        return {};
    return DrawOptions{colouring == "auto" && environment("NO_COLOR").empty() &&
                           environment("TERM") != "dumb" && speaks_utf8(),
                       base};
}

BoardWriter solution_printer(std::optional<Notation> notation, int size, int base) {
    const auto sink = [](std::string_view text) {
        print(text);
        flush_output();
    };
    const std::optional<DrawOptions> drawing = drawing_for_output(size, base);
    if (drawing && !notation) return {sink, *drawing};
    require_writable(notation.value_or(Notation::columns), size);
    return {sink, notation.value_or(Notation::columns), base};
}

}  // namespace nqueens::app
