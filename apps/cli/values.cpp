#include <fmt/ranges.h>

#include <numeric>

#include "cli/options.hpp"

namespace nqueens::app {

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

}  // namespace nqueens::app
