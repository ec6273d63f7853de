#include "nqueens/values.hpp"

#include <cstdlib>
#include <regex>

#include "base/refuse.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/total.hpp"

namespace nqueens {
namespace {

/// If `text` fits the pattern, where # is a decimal, the sum of its groups times their `units`.
/// Otherwise 0.
double quantity(std::string_view text, const std::string& pattern,
                const std::vector<double>& units) {
    const char* const decimal = R"((\d{1,19}\.?\d{0,19}|\.\d{1,19}))";
    const std::regex form(std::regex_replace(pattern, std::regex("#"), decimal), std::regex::icase);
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

std::optional<int> threads_or_environment(std::optional<int> given) try {
    const char* const text = std::getenv("NQUEENS_THREADS");
    if (given || text == nullptr || *text == '\0') return given;
    return parse_number(text, 1, max_threads);
} catch (const Error& error) {
    refuse("NQUEENS_THREADS: {}", error.what());
}

}  // namespace nqueens
