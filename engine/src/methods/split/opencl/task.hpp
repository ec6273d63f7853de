#pragma once

#include "methods/split/opencl/device.hpp"
#include "methods/split/rings/ring_sum.hpp"

namespace nqueens::split::opencl {

/// A colour's matrix on a device. It has a cell for every list of the table with every list of the
/// probes, so that packed lists hold no places, and parts can share them.
struct Matrix : RingMatrix {
    Matrix(const RingPart& part, Colour colour, const DeviceTuning& tuning)
        : RingMatrix(with_short_strips(part, tuning.trim_steps), colour),
          by_hits(layout.table.queens > 8 ||
                  layout.queens() > tuning.hit_share * part.split.board_size) {}

    [[nodiscard]] cl_uint column_place(SetPair pair) const noexcept {
        return pair.table * columns.probes.sets.size() + pair.probes;
    }
    [[nodiscard]] cl_uint row_place(std::size_t table, std::size_t probes) const noexcept {
        return (probes * rows.table.sets.size() + table) * columns.table.sets.size() *
               columns.probes.sets.size();
    }

    /// All that one side of a meeting depends on.
    [[nodiscard]] TableCache::Name name_of(Meeting meeting, Role role) const {
        const SubBoard& board = layout.source(role).board;
        const Scope scope = scope_of(meeting, role);
        TableCache::Name name(scope.rows.begin(), scope.rows.end());
        name.insert(name.end(), {-1, board.board_size(), layout.queens(), role == Role::table,
                                 by_hits, board.row_parity() == odd, board.column_parity() == odd});
        name.insert(name.end(), scope.columns.begin(), scope.columns.end());
        return name;
    }

    /// A device joins all the probes of a strip, so that ends at the first step that holds the box.
    static RingPart with_short_strips(RingPart part, int steps) {
        for (const Parity parity : {even, odd}) {
            auto& [first, end] = part.strips[parity];
            const int step = (end - first + steps - 1) / steps;
            end -= (end - part.box.columns[parity].end) / step * step;
        }
        return part;
    }

    bool by_hits;
};

/// What a device does for a part: it joins the meetings, and sums the products of the matrices.
struct Task {
    Task(const RingPart& of, const DeviceTuning& tuning)
        : part(of), matrices{Matrix(of, dark, tuning), Matrix(of, light, tuning)} {
        for (const Colour colour : {dark, light}) {
            if (colour == light && second == dark) break;
            for (const Meeting each : matrices[colour].meetings())
                meetings.emplace_back(colour, each);
        }
    }

    [[nodiscard]] auto sides() const {
        std::vector<std::tuple<const Matrix&, Meeting, Role>> all;
        for (const Role role : {Role::table, Role::probes}) {
            for (const auto& [colour, each] : meetings)
                all.emplace_back(matrices[colour], each, role);
        }
        return all;
    }

    /// Fills in what `sum_products` reads.
    void look_up(TableCache& choices) {
        const Matrix &darks = matrices[dark], &lights = matrices[light];
        const Choices of_rows(part.split, row_blocks(part.box), darks.rows, lights.rows);
        for (const auto& [pairs, images] : of_rows.of_ranks.front().choices) {
            lookups.push_back({darks.row_place(pairs[dark].table, pairs[dark].probes),
                               lights.row_place(pairs[light].table, pairs[light].probes),
                               1U * images});
        }
        rows = lookups.size();
        const auto of_columns = column_choices(part, choices);
        for (const auto& [ranks, some] : of_columns->of_ranks) {
            const cl_uint weight = part.split.weight(part.box.rows, ranks);
            if (weight == 0) continue;
            for (const auto& [pairs, images] : some) {
                lookups.push_back({darks.column_place(pairs[dark]),
                                   lights.column_place(pairs[light]), weight * images});
            }
        }
    }

    RingPart part;
    By<Colour, Matrix> matrices;
    Colour second = is_own_mirror_image(part.split, part.box) ? dark : light;  ///< The sum's.
    std::vector<std::pair<Colour, Meeting>> meetings;
    std::vector<std::array<cl_uint, 3>> lookups;  ///< The choices of rows, then those of columns.
    cl_uint rows = 0;
};

}  // namespace nqueens::split::opencl
