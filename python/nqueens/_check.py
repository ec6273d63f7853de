"""Whether a board is a solution, and why not."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sized
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from . import _core
from ._arguments import in_order, whole
from ._board import Board, Square

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NAMED_FAULTS = 1000
# A check cannot be stopped, and above this size it may take a tenth of a second.
_MOST_TO_WAIT_FOR = 10**6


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
    judged = _core.check(board, _NAMED_FAULTS) if isinstance(board, Board) else _judge(board)
    verdict, reason, attacks, attack_count, blocked, blocked_count = judged
    return Check(verdict, reason, [Attack(*attack) for attack in attacks], attack_count, blocked,
                 blocked_count)


def _judge(given: Iterable[SupportsIndex]) -> _core._Judged:
    columns = _copy_of(given)
    if len(columns) <= _MOST_TO_WAIT_FOR:
        return _core.check_columns(columns, _NAMED_FAULTS)
    from concurrent.futures import ThreadPoolExecutor

    # After Ctrl-C, this thread is left to end by itself.
    aside = ThreadPoolExecutor(1)
    judged = aside.submit(_core.check_columns, columns, _NAMED_FAULTS)
    aside.shutdown(wait=False)
    return judged.result()


def _copy_of(given: Any) -> array[int] | NDArray[np.intc]:
    """Always a copy, as another thread could change the caller's own during the check."""
    import numpy as np

    most = _core.max_columns_size
    columns = in_order("the board", "a Board, or columns in order", given)
    if isinstance(given, Sized) and len(given) > most:
        raise ValueError(f"cannot check {len(given)} rows; the limit is {most}")
    if type(given) is np.ndarray and given.ndim == 1 and given.dtype.kind in "iu":
        for extreme in (given.min(initial=0), given.max(initial=0)):
            whole("a column", extreme)
        return given.astype(np.intc)
    return array("i", (whole("a column", column) for column in islice(columns, most + 1)))
