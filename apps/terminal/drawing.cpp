#include "terminal/drawing.hpp"

#include <unistd.h>

#include <cstring>

#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

std::string colouring = "auto";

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

void set_colouring(const std::string& when) { colouring = when; }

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
