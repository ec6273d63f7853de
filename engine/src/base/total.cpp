#include "nqueens/total.hpp"

#include <fmt/format.h>

namespace nqueens {

std::string to_string(Total total) { return fmt::format("{}", total); }

std::optional<Total> parse_total(std::string_view text) noexcept {
    if (text.empty()) return std::nullopt;
    Total total = 0;
    for (const char digit : text) {
        if (digit < '0' || digit > '9') return std::nullopt;
        if (total > (~Total{0} - (digit - '0')) / 10) return std::nullopt;
        total = total * 10 + (digit - '0');
    }
    return total;
}

}  // namespace nqueens
