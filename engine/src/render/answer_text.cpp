// The answers of check, of a count by square and of trace, as text for people.

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "notation/forms.hpp"
#include "nqueens/by_square.hpp"
#include "nqueens/solutions.hpp"
#include "nqueens/trace_sheet.hpp"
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

Ending write_trace(const Board& board, const BoardWriter::Sink& sink,
                   const TraceTextOptions& options) {
    const int base = options.base;
    notation::require_base(base);
    std::map<StepKind, std::uint64_t> steps;
    const auto effort = [&] {
        return fmt::format(
            "after {}, {} and {} back", how_many(steps[StepKind::place], "placement"),
            how_many(steps[StepKind::attacked] + steps[StepKind::blocked], "refusal"),
            how_many(steps[StepKind::back], "step"));
    };
    const char* gap = "";  // A blank line parts each board from what follows.
    const auto say = [&](const std::string& line) { sink(std::exchange(gap, "") + line + '\n'); };
    const auto show = [&](const std::string& line, Board position) {
        say(line);
        gap = "\n";
        if (options.drawing)
            return sink(draw(position, {options.drawing->colour, base, board.queens()}));
        // A grid has no sign for a given queen on a block.
        for (const Square queen : position.queens()) position.unblock(queen);
        sink(to_string(position, Notation::grid));
    };
    const auto tell = [&](const Step& step, const Board& position) {
        const std::uint64_t number = ++steps[step.kind];
        const std::string square = name_of(step.square, base);
        switch (step.kind) {
            case StepKind::place: show("place " + square, position); break;
            case StepKind::keep: say("keep " + square + ": given"); break;
            case StepKind::blocked: say("refuse " + square + ": blocked"); break;
            case StepKind::attacked:
                say(fmt::format(
                    "refuse {}: attacked by {} along {}", square, name_of(*step.attacker, base),
                    name_of(*line_between(step.square, *step.attacker), step.square, base)));
                break;
            case StepKind::back:
                show("back from " + square + ": nothing is left to try below it", position);
                break;
            case StepKind::solution:
                show(fmt::format("solution {}, {}", number, effort()), position);
        }
        return steps[StepKind::solution] < options.solutions;
    };
    const Ending ending = trace(board, tell, options.stop);
    if (ending == Ending::exhausted) {
        say(fmt::format("every square has been tried: {}, {}",
                        how_many(steps[StepKind::solution], "solution"), effort()));
    }
    return ending;
}

}  // namespace nqueens
