// A unit's tickets go to its orbits in turn, and within an orbit to the solutions in lexicographic
// order, as many each as the orbit has members. To find whose a ticket is, count each branch of the
// search, and enter only those that hold a wanted ticket.

#include <bit>

#include "methods/backtrack/backtrack_executor.hpp"

namespace nqueens::backtrack {
namespace {

struct TicketWalk {
    Search search;
    const std::stop_token& stop;
    std::span<const Total> wanted;
    Total next_ticket = 0;
    std::vector<std::uint8_t> picked{};

    /// Passes the tickets of `position`, whose solutions have `each`.
    void pass(const Position& position, unsigned each) {
        const Total end = next_ticket + each * search(open_rows(position), stop);
        const auto wants_more = [&] { return !wanted.empty() && wanted.front() < end; };
        if (position.unfilled() == 0) {
            for (; wants_more(); wanted = wanted.subspan(1)) write(position);
        } else {
            const int row = std::countr_zero(position.unfilled());
            for (Mask rest = position.open_in(row); rest != 0 && wants_more(); rest &= rest - 1) {
                Position branch = position;
                branch.place({row, std::countr_zero(rest)});
                pass(branch, each);
            }
        }
        next_ticket = end;
    }

    void write(const Position& solution) {
        for (int row = 0; row < solution.size(); ++row) {
            picked.push_back(std::countr_zero(solution.open_in(row)));
        }
    }
};

}  // namespace

std::vector<std::uint8_t> BacktrackExecutor::pick(Unit unit, std::span<const Total> tickets,
                                                  const std::stop_token& stop) const {
    const Slice slice = numbering.slice_of(unit);
    TicketWalk walk{search_, stop, tickets};
    for (std::size_t i = 0; i < slice.orbits() && !walk.wanted.empty(); ++i) {
        if (const auto start = numbering.start(slice, i)) walk.pass(*start, slice.orbit(i).size);
    }
    return std::move(walk.picked);
}

}  // namespace nqueens::backtrack
