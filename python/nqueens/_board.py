"""Boards, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import SupportsIndex, Union

from . import _core
from ._arguments import each, in_order, refuse_type, whole

Square = tuple[int, int]
Squares = Iterable[Iterable[SupportsIndex]]


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """An N by N board with any queens and blocked squares, as (row, column) pairs from 0.

    Its solutions keep the queens and avoid the blocks. It cannot be changed. `print` draws it, and
    so does a notebook. A board from `read_boards` also has its `source`, as "FILE:LINE", and a JSON
    board its `id`; boards are equal whatever those are.
    """

    __module__ = "nqueens"

    size: int
    queens: tuple[Square, ...]
    blocks: tuple[Square, ...]
    source: str | None = field(default=None, init=False, compare=False)
    id: str | int | None = field(default=None, init=False, compare=False)

    def __init__(self, size: SupportsIndex, queens: Squares | None = None,
                 blocks: Squares | None = None) -> None:
        vars(self).update(size=whole("the size", size), queens=_squares("queens", queens),
                          blocks=_squares("blocks", blocks))
        _, ordered_queens, ordered_blocks = _core.in_order(self)
        vars(self).update(queens=tuple(ordered_queens), blocks=tuple(ordered_blocks))

    @classmethod
    def from_columns(cls, columns: Iterable[SupportsIndex]) -> Board:
        """The board with a queen in each row, in these columns, such as a solution."""
        given = in_order("the columns", "whole numbers in order", columns)
        queens = list(enumerate(islice(given, _core.max_board_size + 1)))
        if len(queens) > _core.max_board_size:
            raise ValueError(f"a board cannot have more than {_core.max_board_size} rows")
        return cls(len(queens), queens)

    def __repr__(self) -> str:
        given = (f", {name}={list(squares)}"
                 for name, squares in (("queens", self.queens), ("blocks", self.blocks)) if squares)
        return f"Board({self.size}{''.join(given)})"

    def __str__(self) -> str:
        return _core.draw(self).rstrip("\n")

    def _repr_svg_(self) -> str:
        return _core.svg(self)


SizeOrBoard = Union[SupportsIndex, Board]


def board_of(board: SizeOrBoard, queens: Squares | None = None,
             blocks: Squares | None = None) -> Board:
    """A function's first argument, with any further queens and blocks."""
    if not isinstance(board, Board):
        return Board(board, queens, blocks)
    if queens is None and blocks is None:
        return board
    return Board(board.size, board.queens + _squares("queens", queens),
                 board.blocks + _squares("blocks", blocks))


def _squares(name: str, squares: Squares | None) -> tuple[Square, ...]:
    if squares is None:
        return ()
    most = 2 * _core.max_board_size**2
    pairs = islice(each(name, "(row, column) pairs", squares), most + 1)
    found = tuple(_square(f"each of the {name}", pair) for pair in pairs)
    if len(found) > most:
        raise ValueError(f"there cannot be more than {most} {name}")
    return found


def _square(name: str, pair: object) -> Square:
    numbers = tuple(islice(in_order(name, "a (row, column) pair", pair), 3))
    if len(numbers) != 2:
        refuse_type(name, "a (row, column) pair", pair)
    return whole("a row", numbers[0]), whole("a column", numbers[1])
