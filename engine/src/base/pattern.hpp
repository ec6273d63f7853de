#pragma once

#include <regex>
#include <stdexcept>
#include <string>
#include <tuple>

namespace nqueens {

/// A user's regular expression, in ECMAScript's syntax. Throws std::runtime_error for a bad one,
/// and for one that could overflow the stack, as libstdc++ recurses for each bracket and state.
inline std::regex users_pattern(const std::string& text) {
    if (text.size() > 1000) throw std::runtime_error("it is longer than 1000 bytes");
    // The usual search backtracks, which can take for ever. This one has no back-references.
    std::regex pattern(text, std::regex::ECMAScript | std::regex_constants::__polynomial);
    try {
        std::ignore = std::regex("(?:" + text + "){20}");  // At most 100,000 states are allowed.
    } catch (const std::regex_error&) {
        throw std::runtime_error("it repeats too much");
    }
    return pattern;
}

}  // namespace nqueens
