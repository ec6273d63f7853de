#include "questions/draws.hpp"

#include <algorithm>
#include <utility>

#include "nqueens/error.hpp"

namespace nqueens {

Total random_below(Total bound, std::mt19937_64& random) {
    Total bits = 0;
    while (bits < bound - 1) bits = 2 * bits + 1;
    for (;;) {
        const Total high = random();
        const Total number = (high << 64 | random()) & bits;
        if (number < bound) return number;
    }
}

Draws::Draws(const Picker& picker, int rows, std::span<const Total> first_tickets,
             std::size_t draws, std::mt19937_64& random)
    : picker_(picker), rows_(rows), draws_(draws) {
    const std::vector<Symmetry> symmetries = picker.folded_by();
    std::vector<std::pair<Total, std::size_t>> tickets(draws);
    for (std::size_t i = 0; i < draws; ++i) {
        tickets[i] = {random_below(first_tickets.back(), random), i};
        draws_[i].symmetry = symmetries[random_below(symmetries.size(), random)];
    }
    std::ranges::sort(tickets);
    Unit unit = 0;
    for (const auto& [ticket, draw] : tickets) {
        while (ticket >= first_tickets[unit + 1]) ++unit;
        Group& group = groups_[unit];
        draws_[draw].group = &group;
        draws_[draw].place = group.tickets.size();
        group.tickets.push_back(ticket - first_tickets[unit]);
    }
}

std::vector<Unit> Draws::units_drawn() const {
    std::vector<Unit> drawn;
    for (auto unit = picker_.next_unit(std::nullopt); unit; unit = picker_.next_unit(unit)) {
        if (groups_.contains(*unit)) drawn.push_back(*unit);
    }
    return drawn;
}

Total Draws::value(Unit unit, std::uint64_t /*part*/, const std::stop_token& stop) const {
    const Group& group = groups_.at(unit);
    group.solutions = picker_.pick(unit, group.tickets, stop);
    if (group.solutions.size() == group.tickets.size() * rows_) return group.tickets.size();
    throw Error(ErrorCode::mismatch,
                "a unit held other solutions when it was computed again; run the self-test, or "
                "use the scalar kernel",
                Reason::faulty_kernel);
}

Columns Draws::solution(std::size_t draw) const {
    const auto [group, place, symmetry] = draws_[draw];
    Columns columns(rows_);
    for (int row = 0; row < rows_; ++row) {
        const Square queen = image({row, group->solutions[place * rows_ + row]}, symmetry, rows_);
        columns[queen.row] = queen.column;
    }
    return columns;
}

}  // namespace nqueens
