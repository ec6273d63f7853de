#pragma once

// The library's values as Python's plain ones, so that the module has no class but Job.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <tuple>
#include <utility>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/total.hpp"

namespace pybind11::detail {

/// An int.
template <>
struct type_caster<nqueens::Total> {
    PYBIND11_TYPE_CASTER(nqueens::Total, const_name("int"));

    bool load(handle source, bool /*convert*/) {
        const auto total = nqueens::parse_total(str(source).cast<std::string>());
        value = total.value_or(0);
        return total.has_value();
    }
    static handle cast(nqueens::Total total, return_value_policy /*policy*/, handle /*parent*/) {
        return PyLong_FromString(nqueens::to_string(total).c_str(), nullptr, 10);
    }
};

/// (row, column)
template <>
struct type_caster<nqueens::Square> {
    PYBIND11_TYPE_CASTER(nqueens::Square, const_name("tuple[int, int]"));

    bool load(handle source, bool /*convert*/) {
        std::tie(value.row, value.column) = source.cast<std::pair<int, int>>();
        return true;
    }
    static handle cast(nqueens::Square square, return_value_policy /*policy*/, handle /*parent*/) {
        return pybind11::make_tuple(square.row, square.column).release();
    }
};

/// From anything that has a size, queens and blocks, and to a tuple of those.
template <>
struct type_caster<nqueens::Board> {
    PYBIND11_TYPE_CASTER(nqueens::Board, const_name("Board"));

    bool load(handle source, bool /*convert*/) {
        value = nqueens::Board(source.attr("size").cast<int>());
        for (const handle queen : source.attr("queens")) value.place(queen.cast<nqueens::Square>());
        for (const handle block : source.attr("blocks")) value.block(block.cast<nqueens::Square>());
        return true;
    }
    static handle cast(const nqueens::Board& board, return_value_policy /*policy*/,
                       handle /*parent*/) {
        return pybind11::make_tuple(board.size(), board.queens(), board.blocks()).release();
    }

    type_caster() : value(0) {}
};

}  // namespace pybind11::detail
