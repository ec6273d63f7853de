#include <fmt/ranges.h>

#include <cstdlib>
#include <numeric>
#include <optional>
#include <regex>

#include "cli/options.hpp"

namespace nqueens::app {
namespace {

/// If `text` fits the pattern, where # is a decimal, the sum of its groups times their `units`.
/// Otherwise 0.
double quantity(std::string_view text, const std::string& pattern,
                const std::vector<double>& units) {
    const char* const decimal = R"((\d{1,19}\.?\d{0,19}|\.\d{1,19}))";
    const std::regex form(replaced(pattern, '#', decimal), std::regex::icase);
    std::match_results<std::string_view::iterator> groups;
    if (!std::regex_match(text.begin(), text.end(), groups, form)) return 0;
    double sum = 0;
    for (std::size_t i = 0; i < units.size(); ++i)
        sum += std::atof(groups.str(i + 1).c_str()) * units[i];
    return sum;
}

}  // namespace

std::uint64_t parse_number(std::string_view text, std::uint64_t least, std::uint64_t most) {
    const std::optional<Total> number = parse_total(text);
    if (!number || *number < least || *number > most) {
        refuse("'{}' is not a whole number from {} to {}", text, least, most);
    }
    return static_cast<std::uint64_t>(*number);
}

int parse_int(std::string_view text, int least, int most) {
    return static_cast<int>(parse_number(text, least, most));
}

std::string parse_name(std::string_view text) {
    if (text.empty()) refuse("the name is empty");
    if (text.starts_with("--")) refuse("'{}' is an option, where a name must stand", text);
    return std::string(text);
}

std::vector<std::string> split_at(char separator, std::string_view text) {
    std::vector<std::string> pieces(1);
    for (const char c : text) c == separator ? pieces.emplace_back() : pieces.back() += c;
    return pieces;
}

std::string replaced(const std::string& text, char from, const char* to) {
    return fmt::to_string(fmt::join(split_at(from, text), to));
}

std::vector<int> parse_sizes(std::string_view text, int most) {
    const std::size_t dots = text.find("..");
    const int first = parse_int(text.substr(0, dots), 0, most);
    const int last = dots == text.npos ? first : parse_int(text.substr(dots + 2), 0, most);
    if (first > last) refuse("'{}' runs backwards; write {}..{}", text, last, first);
    std::vector<int> sizes(last - first + 1);
    std::iota(sizes.begin(), sizes.end(), first);
    return sizes;
}

double parse_seconds(std::string_view text) {
    constexpr double ten_years = 10 * 365 * 86400.0;
    const double seconds =
        quantity(text, "(?:#d)?(?:#h)?(?:#m)?(?:#s)?(?:#ms)?|#", {86400, 3600, 60, 1, 1e-3, 1}) +
        quantity(text, R"((?:(\d{1,9}):)?(\d{1,9}):(\d{1,9}))", {3600, 60, 1}) +
        quantity(text, R"((\d{1,9})-(\d{1,9})(?::(\d{1,9}))?(?::(\d{1,9}))?)",
                 {86400, 3600, 60, 1});
    if (seconds > 0 && seconds <= ten_years) return seconds;
    refuse("'{}' is not a time above zero and within ten years; write 90s, 1h30m or 1:30:00", text);
}

double parse_ratio(std::string_view text) {
    if (const double ratio = quantity(text, "#", {1}); ratio > 0) return ratio;
    refuse("'{}' is not a ratio above 0, such as 0.9", text);
}

std::uint64_t parse_bytes(std::string_view text) {
    const double bytes =
        quantity(text, "#|(?:#k|#m|#g|#t)(?:i?b)?", {1, 0x1p10, 0x1p20, 0x1p30, 0x1p40});
    if (bytes >= 1 && bytes <= 0x1p60) return static_cast<std::uint64_t>(bytes);
    refuse("'{}' is not an amount of memory; write 512M or 4G", text);
}

}  // namespace nqueens::app
