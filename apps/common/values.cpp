#include "common/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <initializer_list>
#include <optional>

#include "nqueens/total.hpp"

namespace nqueens::app {
namespace {

struct Suffix {
    std::string_view text;
    double factor;
};

/// A decimal above zero times its suffix, in either letter case.
std::optional<double> parse_quantity(std::string_view text,
                                     std::initializer_list<Suffix> suffixes) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const char* const end = text.data() + digits;
    double number = 0;
    if (std::from_chars(text.data(), end, number).ptr != end || number <= 0) return std::nullopt;
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    for (const Suffix& suffix : suffixes) {
        if (std::ranges::equal(text.substr(digits), suffix.text, {}, lower)) {
            return number * suffix.factor;
        }
    }
    return std::nullopt;
}

}  // namespace

std::uint64_t parse_number(std::string_view text, std::uint64_t least, std::uint64_t most) {
    const std::optional<Total> number = parse_total(text);
    if (!number || *number < least || *number > most) {
        refuse(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
    }
    return static_cast<std::uint64_t>(*number);
}

int parse_int(std::string_view text, int least, int most) {
    return static_cast<int>(parse_number(text, least, most));
}

SizeRange parse_size_range(std::string_view text, int most) {
    const std::size_t dots = text.find("..");
    const int first = parse_int(text.substr(0, dots), 0, most);
    if (dots == std::string_view::npos) return {first, first};
    const int last = parse_int(text.substr(dots + 2), 0, most);
    if (first > last) refuse(fmt::format("'{}' runs backwards; write {}..{}", text, last, first));
    return {first, last};
}

double parse_seconds(std::string_view text) {
    constexpr double ten_years = 10 * 365 * 86400.0;
    const auto seconds = parse_quantity(
        text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
    if (!seconds || *seconds > ten_years) {
        refuse(fmt::format(
            "'{}' is not a time above zero and within ten years; write 90s, 10m or 2h", text));
    }
    return *seconds;
}

std::uint64_t parse_bytes(std::string_view text) {
    const auto bytes = parse_quantity(text, {{"", 1},
                                             {"k", 0x1p10},
                                             {"kb", 0x1p10},
                                             {"kib", 0x1p10},
                                             {"m", 0x1p20},
                                             {"mb", 0x1p20},
                                             {"mib", 0x1p20},
                                             {"g", 0x1p30},
                                             {"gb", 0x1p30},
                                             {"gib", 0x1p30},
                                             {"t", 0x1p40},
                                             {"tb", 0x1p40},
                                             {"tib", 0x1p40}});
    if (!bytes || *bytes < 1 || *bytes > 0x1p60) {
        refuse(fmt::format("'{}' is not an amount of memory; write 512M or 4G", text));
    }
    return static_cast<std::uint64_t>(*bytes);
}

}  // namespace nqueens::app
