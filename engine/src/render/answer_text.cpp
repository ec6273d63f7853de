// The answers of check and of a count by square, as text for people.

#include <fmt/ranges.h>

#include <algorithm>

#include "nqueens/by_square.hpp"
#include "nqueens/solutions.hpp"
#include "render/words.hpp"

namespace nqueens {

std::string describe_faults(const CheckResult& result, int base) {
    if (result.verdict == Verdict::incomplete) {
        return fmt::format("{} of {} queens, none attacked", result.queens, result.size);
    }
    std::vector<std::string> parts;
    parts.reserve(result.attacks.size() + result.blocked.size() + 2);
    for (const auto& [first, second, shared] : result.attacks) {
        parts.push_back(fmt::format("{} and {} share {}", name_of(first, base),
                                    name_of(second, base), name_of(shared, first, base)));
    }
    if (const std::uint64_t more = result.attack_count - result.attacks.size(); more > 0) {
        parts.push_back("and " + how_many(more, "more pair"));
    }
    for (const Square queen : result.blocked) parts.push_back(name_of(queen, base) + " is blocked");
    if (const std::uint64_t more = result.blocked_count - result.blocked.size(); more > 0) {
        parts.push_back("and " + how_many(more, "more blocked queen"));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

std::string draw_table(const BySquareResult& result, std::optional<int> base) {
    const std::vector<std::vector<Total>>& counts = result.by_square;
    if (counts.empty()) return "";
    const std::size_t label = base ? std::to_string(counts.size() + *base - 1).size() : 0;
    std::size_t width = label;
    for (const std::vector<Total>& row : counts) {
        for (const Total through : row) width = std::max(width, to_string(through).size());
    }
    std::string heading(label + 1, ' ');
    std::string rows;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (base) heading += fmt::format(" {:{}}", i + *base, width);
        if (base) rows += fmt::format("{:{}}: ", i + *base, label);
        rows += fmt::format("{:{}}\n", fmt::join(counts[i], " "), width);
    }
    return base ? heading + '\n' + rows : rows;
}

}  // namespace nqueens
