#pragma once

#include <cerrno>
#include <string>
#include <system_error>

#include "nqueens/error.hpp"

namespace nqueens::app {

/// Throws what errno says, as in "cannot read a.txt: ...". A wrong name is the user's mistake.
[[noreturn]] inline void fail_to(const std::string& verb, const std::string& name) {
    const int cause = errno;
    const bool is_wrong_name =
        cause == ENOENT || cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG;
    throw Error(is_wrong_name ? ErrorCode::bad_input : ErrorCode::system,
                "cannot " + verb + " " + name + ": " + std::generic_category().message(cause));
}

}  // namespace nqueens::app
