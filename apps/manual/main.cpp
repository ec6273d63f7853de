// Run by the build: writes the manual page and the shell completions into a folder.

#include <filesystem>
#include <fstream>

#include "manual.hpp"
#include "nqueens/commands.hpp"

int main(int argc, char** argv) {
    using namespace nqueens::app;
    if (argc != 2) return 2;
    const auto write = [&](const char* name, const std::string& text) {
        return static_cast<bool>(std::ofstream(std::filesystem::path(argv[1]) / name)
                                 << text << std::flush);
    };
    const Program program = nqueens_program();
    const bool written = write("nqueens.1", man_page(program)) &&
                         write("nqueens.bash", bash_completion(program)) &&
                         write("_nqueens", zsh_completion(program));
    return written ? 0 : 1;
}
