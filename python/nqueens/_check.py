"""Whether a board is a solution, and why not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._arguments import in_order, whole
from ._board import Board, Square

_NAMED_FAULTS = 1000
_PIECE = 2**20


class Attack(NamedTuple):
    """Two queens `along` a "row", "column", "rising diagonal" or "falling diagonal"."""

    first: Square
    second: Square
    along: str


@dataclass(frozen=True)
class Check:
    """True for a solution. The `verdict` is "solution", "incomplete" or "conflict".

    `attacks` has the pairs of queens that share a line, and `blocked` the queens on blocked
    squares, each up to the first 1,000. The two counts are of them all.
    """

    __module__ = "nqueens"

    verdict: str
    reason: str
    attacks: list[Attack]
    attack_count: int
    blocked: list[Square]
    blocked_count: int

    def __bool__(self) -> bool:
        return self.verdict == "solution"

    def __str__(self) -> str:
        return self.verdict if self else f"{self.verdict}: {self.reason}"


def check(board: Board | Iterable[SupportsIndex]) -> Check:
    """Judges a Board, or the column of each row's queen, from 0, for up to 100,000,000 rows.

    >>> bool(check([1, 3, 0, 2]))
    True
    >>> check([0, 0]).attacks
    [Attack(first=(0, 0), second=(1, 0), along='column')]
    """
    judged = (_core.check(board, _NAMED_FAULTS) if isinstance(board, Board) else
              _core.check_columns(list(_pieces_of(board)),  _NAMED_FAULTS))
    verdict, reason, attacks, attack_count, blocked, blocked_count = judged
    return Check(verdict, reason, [Attack(*attack) for attack in attacks], attack_count, blocked,
                 blocked_count)


def _pieces_of(given: Any) -> Iterator[bytes]:
    import numpy as np

    most = _core.max_columns_size
    columns = in_order("the board", "a Board, or columns in order", given)
    if isinstance(given, Sized) and len(given) > most:
        raise ValueError(f"cannot check {len(given)} rows; the limit is {most}")
    is_array = type(given) is np.ndarray and given.ndim == 1 and given.dtype.kind in "iu"
    # One column past the limit is enough for the library to refuse an endless iterator.
    for start in range(0, most + 1, _PIECE):
        if is_array:
            piece = given[start:start + _PIECE]
            for extreme in (piece.min(initial=0), piece.max(initial=0)):
                whole("a column", extreme)
        else:
            piece = np.array([whole("a column", column) for column in islice(columns, _PIECE)])
        yield piece.astype(np.intc).tobytes()
        if len(piece) < _PIECE:
            return
