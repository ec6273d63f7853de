#include "ledger/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace nqueens::ledger {
namespace {

constexpr std::string_view before_value = R"(,"value":")";
/// The time is whole microseconds, as tools that rewrite JSON respell fractions.
constexpr std::string_view before_time = R"(","cpu_us":)";
constexpr double microseconds_a_second = 1e6;

/// Takes `label` and the digits after it off the front of `text`.
std::optional<Total> take_number(std::string_view& text, std::string_view label) {
    if (!text.starts_with(label)) return std::nullopt;
    text.remove_prefix(label.size());
    const std::string_view digits(
        text.begin(), std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }));
    text.remove_prefix(digits.size());
    return parse_total(digits);
}

}  // namespace

std::string checksum(std::string_view first, std::string_view second) {
    constexpr std::uint64_t prime = 0x100000001B3;
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const std::string_view text : {first, second}) {
        for (const unsigned char byte : text) hash = (hash ^ byte) * prime;
    }
    return fmt::format("{:016x}", hash);
}

std::string sealed(std::string_view fingerprint, std::string_view body) {
    return fmt::format(R"({},"check":"{}"}})", body, checksum(fingerprint, body));
}

std::string record_line(std::string_view fingerprint, const UnitResult& result) {
    return sealed(
        fingerprint,
        fmt::format("{}{}{}{}{}{}", before_unit, result.unit, before_value, result.value,
                    before_time,
                    std::llround(std::min(result.cpu_seconds * microseconds_a_second, 1e18))));
}

std::optional<UnitResult> parse_record(std::string_view fingerprint, std::string_view line) {
    std::string_view rest = line;
    const std::optional<Total> unit = take_number(rest, before_unit);
    const std::optional<Total> value = take_number(rest, before_value);
    const std::optional<Total> time = take_number(rest, before_time);
    if (!unit || !value || !time || *unit > std::numeric_limits<Unit>::max()) return std::nullopt;
    if (line != sealed(fingerprint, line.substr(0, line.size() - rest.size()))) return std::nullopt;
    return UnitResult{static_cast<Unit>(*unit), *value,
                      static_cast<double>(*time) / microseconds_a_second};
}

bool is_cut_record(std::string_view line, std::string_view opening) noexcept {
    constexpr std::string_view whole_end = R"(,"check":"0123456789abcdef"})";
    const std::size_t end = line.find(whole_end.substr(0, whole_end.find(':')));
    return opening.starts_with(line.substr(0, opening.size())) && !line.ends_with('}') &&
           (end == std::string_view::npos || line.size() - end < whole_end.size());
}

}  // namespace nqueens::ledger
