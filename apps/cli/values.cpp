#include "cli/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "nqueens/total.hpp"

namespace nqueens::app {
namespace {

constexpr const char* decimal_signs = "0123456789.";

/// A decimal times its unit, in either letter case. Not a number if the text is anything else.
double parse_quantity(std::string_view text, const std::map<std::string, double>& units) {
    const std::size_t digits = std::min(text.find_first_not_of(decimal_signs), text.size());
    std::string unit(text.substr(digits));
    for (char& c : unit) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    double number = 0;
    const char* const end = text.data() + digits;
    if (digits == 0 || std::from_chars(text.data(), end, number).ptr != end ||
        !units.contains(unit))
        return NAN;
    return number * units.at(unit);
}

/// "90", "1.5h" or "1h30m", with the larger units first. Not a number if the text is anything else.
double seconds_in_units(std::string_view text) {
    std::map<std::string, double> units{{"", 1},   {"ms", 1e-3}, {"s", 1},
                                        {"m", 60}, {"h", 3600},  {"d", 86400}};
    double seconds = 0;
    while (!text.empty()) {
        const std::size_t letters = std::min(text.find_first_not_of(decimal_signs), text.size());
        const std::string_view part = text.substr(0, text.find_first_of(decimal_signs, letters));
        seconds += parse_quantity(part, units);
        const double unit = parse_quantity("1" + std::string(part.substr(letters)), units);
        std::erase_if(
            units, [&](const auto& known) { return known.first.empty() || known.second >= unit; });
        text.remove_prefix(part.size());
    }
    return seconds;
}

/// Slurm's M:S, H:M:S, D-H, D-H:M or D-H:M:S. Not a number if the text is anything else.
double seconds_on_clock(std::string_view text) {
    const auto whole = [](std::string_view digits) {
        const std::optional<Total> number = parse_total(digits);
        return number ? static_cast<double>(*number) : NAN;
    };
    const std::size_t dash = text.find('-');
    const bool has_days = dash != std::string_view::npos;
    std::vector<std::string> fields = split_at(':', has_days ? text.substr(dash + 1) : text);
    if (fields.size() > 3) return NAN;
    if (has_days) fields.resize(3, "0");
    double seconds = 0;
    for (const std::string& field : fields) seconds = 60 * seconds + whole(field);
    return seconds + (has_days ? 86400 * whole(text.substr(0, dash)) : 0);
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
    return std::string(text);
}

std::vector<std::string> split_at(char separator, std::string_view text) {
    std::vector<std::string> pieces(1);
    for (const char c : text) c == separator ? pieces.emplace_back() : pieces.back() += c;
    return pieces;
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
    const bool is_slurms = text.find_first_of(":-") != std::string_view::npos;
    const double seconds = is_slurms ? seconds_on_clock(text) : seconds_in_units(text);
    if (seconds > 0 && seconds <= ten_years) return seconds;
    refuse("'{}' is not a time above zero and within ten years; write 90s, 1h30m or 1:30:00", text);
}

std::uint64_t parse_bytes(std::string_view text) {
    std::map<std::string, double> units{{"", 1}};
    double unit = 1;
    for (const std::string letter : {"k", "m", "g", "t"}) {
        units[letter] = units[letter + "b"] = units[letter + "ib"] = unit *= 1024;
    }
    const double bytes = parse_quantity(text, units);
    if (bytes >= 1 && bytes <= 0x1p60) return static_cast<std::uint64_t>(bytes);
    refuse("'{}' is not an amount of memory; write 512M or 4G", text);
}

}  // namespace nqueens::app
