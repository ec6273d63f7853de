#include "common/output.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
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

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

}  // namespace nqueens::app
