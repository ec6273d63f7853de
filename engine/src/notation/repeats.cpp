#include "notation/repeats.hpp"

#include <utility>

#include "notation/glyphs.hpp"

namespace nqueens::notation {
namespace {

bool take_prefix(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
}

/// Numbers that can only be columns, and show their base. They are parted alike, as pairs are not,
/// and are neither a grid's labels nor a row of a matrix.
std::optional<Columns> take_columns(std::string_view& text, int size) {
    Columns columns(size);
    const char *at = text.data(), *const end = at + text.size();
    std::uint64_t seen = 0;
    std::pair<char, bool> parting{};
    for (int& column : columns) {
        if (seen != 0) {
            if (end - at < 2 || !Set(" \t,;")(*at)) return {};
            const std::pair own{*at, *at != ' ' && at[1] == ' '};
            if (std::exchange(parting, own) != own && &column != &columns[1]) return {};
            ++at;
        }
        while (at != end && *at == ' ') ++at;
        if (at == end || !is_digit(*at)) return {};
        column = *at++ - '0';
        if (at != end && is_digit(*at)) column = 10 * column + *at++ - '0';
        seen |= std::uint64_t{1} << std::min(column, 63);
    }
    const int base = seen % 2 == 0 ? 1 : 0;
    const bool has_two_past_one = (seen >> 2 & ((seen >> 2) - 1)) != 0;
    if (seen >> size != std::uint64_t(base) || !has_two_past_one || ranges::is_sorted(columns))
        return {};
    for (int& column : columns) column -= base;
    text = {at, end};
    return columns;
}

}  // namespace

void Repeats::learn(std::string_view line, int size, bool is_json) {
    constexpr const char* digits = "0123456789";
    forget();
    const std::size_t first = std::min(line.find_first_of(digits), line.size());
    const std::size_t past = line.find_first_not_of(digits, first);
    for (const std::size_t start : {first, line.find_first_of(digits, past)}) {
        std::string_view rest = line.substr(std::min(start, line.size()));
        if (size < 4 || size > 60 || !take_columns(rest, size)) continue;
        if (!is_json && has_any(rest, "0123456789")) return;
        const bool has_serial = start > first && !is_json;
        // In 1.0 and 1e+00 the digits are all one number's.
        if (has_serial && !Set(" \t:=()[{")(line[start - 1])) return;
        start_ = line.substr(0, has_serial ? first : start);
        label_ = has_serial ? line.substr(past, start - past) : "";
        std::tie(end_, size_) = std::pair(rest, size);
    }
}

std::optional<Columns> Repeats::take(std::string_view& text) const {
    std::string_view rest = text;
    if (size_ == 0 || !take_prefix(rest, start_)) return {};
    if (!label_.empty()) {
        const std::size_t serial = ranges::find_if_not(rest, is_digit) - rest.begin();
        rest.remove_prefix(serial);
        if (serial == 0 || !take_prefix(rest, label_)) return {};
    }
    std::optional<Columns> columns = take_columns(rest, size_);
    if (!columns || !take_prefix(rest, end_)) return {};
    if (!take_prefix(rest, "\n") && !take_prefix(rest, "\r\n")) return {};
    text = rest;
    return columns;
}

}  // namespace nqueens::notation
