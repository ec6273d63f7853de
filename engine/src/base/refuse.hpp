#pragma once

#include <fmt/format.h>

#include <utility>

#include "nqueens/error.hpp"

namespace nqueens {

template <class... Args>
[[noreturn]] void throw_error(ErrorCode code, fmt::format_string<Args...> text, Args&&... args) {
    throw Error(code, fmt::format(text, std::forward<Args>(args)...));
}

/// Throws the Error for input that cannot be used as given.
template <class... Args>
[[noreturn]] void refuse(Reason reason, fmt::format_string<Args...> text, Args&&... args) {
    throw Error(ErrorCode::bad_input, fmt::format(text, std::forward<Args>(args)...), reason);
}

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> text, Args&&... args) {
    refuse(Reason::other, text, std::forward<Args>(args)...);
}

}  // namespace nqueens
