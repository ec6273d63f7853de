// One part of a unit of split-2, from matrices to a number. A cell of the board is a row set with a
// column set. Each of the two has a dark shape and a light one, so the cell's solutions are one
// entry of the dark matrix times one of the light. Many cells share each entry, which is the gain.

#include "methods/split/rings/ring_sum.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <type_traits>

namespace nqueens::split {
namespace {

/// Each choice of dark lines along one axis, as the pair that each colour joins in its place.
struct Choices {
    struct Choice {
        By<Colour, SetPair> pairs;
        int images;
    };
    struct OfRanks {
        By<Parity, int> ranks;
        std::vector<Choice> choices;
    };

    Choices(const RingContext& context, By<Parity, Block> blocks, const Axis& darks,
            const Axis& lights) {
        const int n = context.board_size();
        for (int e = blocks[even].first; e < blocks[even].end; ++e) {
            for (int o = blocks[odd].first; o < blocks[odd].end; ++o) {
                std::vector<Choice>& choices = of_ranks.emplace_back(OfRanks{{e, o}, {}}).choices;
                for (const Lines evens : context.split.bracelets[even][e]) {
                    for (const Lines odds : context.split.bracelets[odd][o]) {
                        const By<Parity, Lines> lines{evens, odds};
                        // With an odd N a mirror keeps the colours, so it stands for its image too.
                        const By<Parity, Lines> image =
                            n % 2 == 0 ? lines
                                       : By<Parity, Lines>{reversed(evens, n / 2 + 1),
                                                           reversed(odds, n / 2)};
                        if (image < lines) continue;
                        choices.push_back({{darks.pair_for(lines), lights.pair_for(lines)},
                                           image == lines ? 1 : 2});
                    }
                }
            }
        }
    }

    [[nodiscard]] std::size_t bytes() const noexcept {
        std::size_t sum = bytes_of(of_ranks);
        for (const OfRanks& some : of_ranks) sum += bytes_of(some.choices);
        return sum;
    }

    std::vector<OfRanks> of_ranks;
};

std::shared_ptr<const Choices> column_choices(const RingContext& context,
                                              By<Parity, Block> strips) {
    return context.cache.get<Choices>(
        {context.split.even_even_queens, strips[even].first, strips[even].end, strips[odd].first,
         strips[odd].end},
        [&] {
            const auto axis = [&](Colour colour) {
                return Axis(context.board_size(), context.split, colour,
                            context.layout.colours[colour].table_column_parity, strips, strips, 1);
            };
            return Choices(context, strips, axis(dark), axis(light));
        });
}

Lookups lookups_of(const RingContext& context, const RingPart& part, const RingTables& darks,
                   const RingTables& lights) {
    Lookups lookups{{}, {}, {darks.columns.places, lights.columns.places}};
    const By<Parity, int> rows = part.box.rows;
    const Choices of_rows(context,
                          {Block{rows[even], rows[even] + 1}, Block{rows[odd], rows[odd] + 1}},
                          darks.rows, lights.rows);
    for (const auto& [pairs, images] : of_rows.of_ranks.front().choices) {
        lookups.rows.push_back(
            {{darks.rows.place_of(pairs[dark]), lights.rows.place_of(pairs[light])}, images});
    }
    // Rows that read the same cells then do so together.
    std::ranges::sort(lookups.rows, {}, &Lookups::Row::places);

    const auto of_columns = column_choices(context, part.strips);
    for (const auto& [ranks, choices] : of_columns->of_ranks) {
        const int weight = context.split.weight(rows, ranks);
        if (weight == 0) continue;
        for (const auto& [pairs, images] : choices) {
            lookups.columns[std::countr_zero(static_cast<unsigned>(weight * images))].push_back(
                {darks.columns.place_of(pairs[dark]), lights.columns.place_of(pairs[light])});
        }
    }
    return lookups;
}

/// Gives nothing if a cell reaches `limit`.
template <class Cell>
std::optional<Total> exact_sum(By<Colour, const Cell*> matrices, const Lookups& lookups,
                               std::uint64_t limit) {
    Total sum = 0;
    for (const auto& [places, weight] : lookups.rows) {
        const Cell* const darks = matrices[dark] + places[dark] * lookups.strides[dark];
        const Cell* const lights = matrices[light] + places[light] * lookups.strides[light];
        for (std::size_t doublings = 0; doublings < lookups.columns.size(); ++doublings) {
            Total products = 0;
            for (const By<Colour, std::uint32_t> column : lookups.columns[doublings]) {
                const std::uint64_t one = darks[column[dark]], another = lights[column[light]];
                if (std::max(one, another) >= limit) return std::nullopt;
                products += Total{one} * another;
            }
            sum += products * weight << doublings;
        }
    }
    return sum;
}

/// Gives nothing if a cell does not fit.
template <class Cell>
std::optional<Total> sum_of_matrices(const RingContext& context, const RingPart& part,
                                     Workspace& workspace, const std::stop_token& stop) {
    const By<Colour, RingTables> tables{RingTables(context, dark, part.box, part.strips),
                                        RingTables(context, light, part.box, part.strips)};
    By<Colour, const Cell*> matrices;
    for (const Colour colour : {context.layout.heavy, other(context.layout.heavy)}) {
        if (colour == light && is_own_mirror_image(context.split, part.box)) {
            matrices[light] = matrices[dark];
            break;
        }
        Cell* const matrix = empty_matrix<Cell>(tables[colour], colour, workspace);
        bool is_all_zero = true;
        for (const Meeting meeting : tables[colour].meetings()) {
            const Joined joined =
                join_meeting(context, tables[colour], meeting, matrix, workspace, stop);
            if (joined == Joined::overflowed) return std::nullopt;
            is_all_zero = is_all_zero && joined == Joined::all_zero;
        }
        if (is_all_zero) return 0;
        matrices[colour] = matrix;
    }
    const Lookups lookups = lookups_of(context, part, tables[dark], tables[light]);
    if constexpr (std::is_same_v<Cell, NarrowCell>) {
        const auto sum = context.kernel.small_sum(matrices, lookups, workspace.spare);
        if (sum && context.narrow_cell_limit == UINT16_MAX) return sum;
        return exact_sum(matrices, lookups, context.narrow_cell_limit);
    }
    return exact_sum(matrices, lookups, UINT64_MAX);
}

}  // namespace

bool is_own_mirror_image(const RingSplit& split, const RingBox& box) noexcept {
    return split.folding == Folding::balanced && box.columns[even] == box.columns[odd];
}

RingBox trimmed(const RingSplit& split, RingBox box) {
    for (Block& odds = box.columns[odd]; !odds.is_empty(); --odds.end) {
        for (int e = box.columns[even].first; e < box.columns[even].end; ++e) {
            // A box that is its own mirror image needs those bracelets for the other colour.
            if (is_own_mirror_image(split, box) || split.weight(box.rows, {e, odds.end - 1}) > 0)
                return box;
        }
    }
    return box;
}

void load_lookups(const RingContext& context, By<Parity, Block> strips) {
    column_choices(context, strips);
}

Total ring_sum(const RingContext& context, const RingPart& part, Workspace& workspace,
               const std::stop_token& stop) {
    if (const auto sum = sum_of_matrices<NarrowCell>(context, part, workspace, stop)) return *sum;
    return sum_of_matrices<WideCell>(context, part, workspace, stop).value();
}

}  // namespace nqueens::split
