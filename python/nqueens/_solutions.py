"""The solutions themselves. NumPy is imported only when needed, as that outlasts most counts."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from ._arguments import Memory, Time, keywords, whole
from ._board import Board, SizeOrBoard, Squares, board_of
from ._run import News, Progress, Run

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def solve(board: SizeOrBoard, *, queens: Squares | None = None, blocks: Squares | None = None,
          threads: SupportsIndex | None = None, time_limit: Time | None = None) -> list[int] | None:
    """One solution, as the column of each row's queen, or None if it is proved that there is none.

    It is always the same for the same board. An empty board may have 100,000,000 rows, and any
    other 1,000. Above 64 rows the search may give up, which raises TimeoutError.

    >>> solve(4), solve(3)
    ([1, 3, 0, 2], None)
    """
    given = keywords(threads=threads, time_limit=time_limit)
    if isinstance(board, Board) or queens is not None or blocks is not None:
        job = _core.solve(board_of(board, queens, blocks), given)
    else:
        job = _core.solve_empty(whole("the size", board), given)
    columns: list[int] = []
    is_solved = False
    with Run(job, given) as run:
        while not run.has_ended:
            news = run.take()
            columns += memoryview(news.columns).cast("i").tolist()
            is_solved = is_solved or news.solutions > 0
    return columns if is_solved else None


def solutions(board: SizeOrBoard, *, queens: Squares | None = None, blocks: Squares | None = None,
              unique: bool = False, symmetric: str | None = None, skip: SupportsIndex = 0,
              limit: SupportsIndex | None = None, kernel: str | None = None,
              threads: SupportsIndex | None = None, max_memory: Memory | None = None,
              time_limit: Time | None = None,
              progress: Callable[[Progress], object] | None = None) -> NDArray[np.int8]:
    """Every solution in lexicographic order, as an array of int8 with a solution a row.

    It starts after `skip` solutions and ends after `limit`. A result that would pass `max_memory`,
    by default half of what is usable, is refused before it is listed: use `iter_solutions`. The
    other keywords are those of `count`.

    >>> solutions(4).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    """
    given = keywords(unique=unique, symmetric=symmetric, skip=skip, limit=limit, kernel=kernel,
                     threads=threads, max_memory=max_memory, time_limit=time_limit,
                     progress=progress)
    return _gathered(_core.solutions, board_of(board, queens, blocks), given)


def iter_solutions(board: SizeOrBoard, *, queens: Squares | None = None,
                   blocks: Squares | None = None, unique: bool = False,
                   symmetric: str | None = None, skip: SupportsIndex = 0,
                   limit: SupportsIndex | None = None, kernel: str | None = None,
                   threads: SupportsIndex | None = None, time_limit: Time | None = None,
                   progress: Callable[[Progress], object] | None = None,
                   ) -> Generator[NDArray[np.int8], None, None]:
    """The rows of `solutions`, as a series of arrays, in constant memory.

    An array has at least one solution, and how many varies from run to run. The search waits while
    its arrays are not taken, and ends when the iterator is closed or dropped.

    >>> sum(len(some) for some in iter_solutions(8, skip=2))
    90
    """
    given = keywords(unique=unique, symmetric=symmetric, skip=skip, limit=limit, kernel=kernel,
                     threads=threads, time_limit=time_limit, progress=progress)
    puzzle = board_of(board, queens, blocks)
    return _arrays(_core.iter_solutions(puzzle, given), puzzle, given)


def sample(board: SizeOrBoard, limit: SupportsIndex = 1, *, seed: SupportsIndex | None = None,
           queens: Squares | None = None, blocks: Squares | None = None, kernel: str | None = None,
           threads: SupportsIndex | None = None, max_memory: Memory | None = None,
           time_limit: Time | None = None,
           progress: Callable[[Progress], object] | None = None) -> NDArray[np.int8]:
    """`limit` random solutions, each as likely as any other, in an array like that of `solutions`.

    One may repeat, and a board with no solution gives no rows. The same `seed` gives the same
    array within a release. It takes about two counts of the board.

    >>> sample(8, 3, seed=1).shape
    (3, 8)
    """
    given = keywords(limit=whole("limit", limit, 0, 2**64 - 1),
                     seed=int.from_bytes(os.urandom(8), "big") if seed is None else seed,
                     kernel=kernel, threads=threads, max_memory=max_memory, time_limit=time_limit,
                     progress=progress)
    return _gathered(_core.sample, board_of(board, queens, blocks), given)


def _array_of(news: News, board: Board) -> NDArray[np.int8]:
    import numpy as np

    return np.frombuffer(news.columns, np.intc).astype(np.int8).reshape(news.solutions, board.size)


def _arrays(job: _core.Job, board: Board,
            given: dict[str, Any]) -> Generator[NDArray[np.int8], None, None]:
    with Run(job, given) as run:
        while not run.has_ended:
            news = run.take()
            if news.solutions:
                yield _array_of(news, board)


def _gathered(start: Callable[[Board, dict[str, Any]], _core.Job], board: Board,
              given: dict[str, Any]) -> NDArray[np.int8]:
    import numpy as np

    # This grows in place, where joining the arrays would need the memory twice.
    columns = bytearray()
    rows = 0
    with Run(start(board, given), given) as run:
        while not run.has_ended:
            news = run.take()
            columns += _array_of(news, board).tobytes()
            rows += news.solutions
    return np.frombuffer(columns, np.int8).reshape(rows, board.size)
