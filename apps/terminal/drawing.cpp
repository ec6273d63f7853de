#include "terminal/drawing.hpp"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

Colouring chosen_colouring = Colouring::automatic;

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

void set_colouring(Colouring colouring) { chosen_colouring = colouring; }

bool output_takes_drawings() {
    return chosen_colouring == Colouring::always || output_is_terminal();
}

std::optional<DrawOptions> drawing_for_output(int size, int base) {
    if (size > Board::max_size) return {};
    if (chosen_colouring == Colouring::always) return DrawOptions{true, base};
    if (drawing_width(size, base) > terminal_width(STDOUT_FILENO)) return {};
    return DrawOptions{chosen_colouring == Colouring::automatic &&
                           environment("NO_COLOR").empty() && !terminal_is_dumb() && speaks_utf8(),
                       base};
}

}  // namespace nqueens::app
