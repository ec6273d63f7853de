// The textbook search in words, with a board after each move.

#include <map>
#include <utility>

#include "notation/forms.hpp"
#include "nqueens/solutions.hpp"
#include "nqueens/trace_sheet.hpp"
#include "render/words.hpp"

namespace nqueens {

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
