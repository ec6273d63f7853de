#pragma once

#include <algorithm>
#include <tuple>
#include <type_traits>
#include <vector>

#include "base/clock.hpp"
#include "methods/split/join/filter_stack.hpp"
#include "methods/split/join/table_cache.hpp"

namespace nqueens::split {

/// Memory that a thread keeps from part to part, as fresh pages cost more than a short part.
struct Workspace {
    template <class Cell>
    using Matrices = By<Colour, std::vector<Cell>>;

    std::tuple<Matrices<NarrowCell>, Matrices<WideCell>> cells;
    FilterStack filters;
    std::vector<NarrowCell> spare;
};

/// What one thread joins with, for one part of a unit of either plan. Whatever builds or joins
/// throws Stopped soon after `stop` is requested.
struct Joiner {
    const JoinKernel& kernel;
    TableCache& cache;
    std::uint64_t narrow_cell_limit;
    const std::stop_token& stop;
    Workspace workspace{};
    By<Role, double> building_seconds{};  ///< The processor time that `get` has spent.

    /// A table or probes of either join, built unless the cache has them.
    template <class Table>
    std::shared_ptr<const Table> get(const ColourLayout& colour, const Scope& scope) {
        constexpr bool is_keyed = std::is_constructible_v<Table, Lists, int>;
        const Source& source = colour.source(Table::role);
        // Colours and splits that agree in all this share their tables. The edges follow from it.
        TableCache::Name name{first_line(source.board.row_parity()),
                              first_line(source.board.column_parity()), colour.queens(),
                              is_keyed ? colour.key_size : 0, static_cast<int>(scope.rows.size())};
        name.reserve(name.size() + scope.rows.size() + scope.columns.size());
        name.insert(name.end(), scope.rows.begin(), scope.rows.end());
        name.insert(name.end(), scope.columns.begin(), scope.columns.end());
        return cache.get<Table>(std::move(name), [&] {
            const CpuTimer timer(building_seconds[Table::role]);
            const Lists lists = lists_of(colour, Table::role, scope, stop);
            if constexpr (is_keyed) {
                return Table(lists, colour.key_size);
            } else if constexpr (Table::role == Role::table) {
                return Table(lists, kernel);
            } else {
                return Table(lists);
            }
        });
    }

    /// Puts in the cache whichever kind the colour's join takes.
    void load(const ColourLayout& c, Role role, const Scope& scope) {
        if (role == Role::table) {
            c.by_lanes ? void(get<LaneTable>(c, scope)) : void(get<KeyedTable>(c, scope));
        } else {
            c.by_lanes ? void(get<LaneProbes>(c, scope)) : void(get<KeyedProbes>(c, scope));
        }
    }

    /// One colour's cells in the workspace, all zero.
    template <class Cell>
    [[nodiscard]] Cell* zeroed_cells(Colour colour, std::size_t count) {
        Cell* const cells =
            room_for(count, std::get<Workspace::Matrices<Cell>>(workspace.cells)[colour]);
        std::fill_n(cells, count, 0);
        return cells;
    }

    /// Adds the peaceful pairs to their cells by the keyed join, and says whether there were any.
    /// Throws CellOverflow.
    template <class Cell>
    bool join_by_key(const ColourLayout& colour, const Scope& table, const Scope& probes,
                     const CellMap<Cell>& map) {
        const auto keyed = get<KeyedTable>(colour, table);
        if (keyed->chunks.empty()) return false;
        const std::uint64_t reached =
            get<KeyedProbes>(colour, probes)->join(*keyed, kernel, map, workspace.filters, stop);
        if (reached > limit<Cell>()) throw CellOverflow{};
        return reached != 0;
    }

    /// A cell that holds this much may have overflowed.
    template <class Cell>
    [[nodiscard]] std::uint64_t limit() const noexcept {
        return std::is_same_v<Cell, NarrowCell> ? narrow_cell_limit : UINT64_MAX;
    }
};

}  // namespace nqueens::split
