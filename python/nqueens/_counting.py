"""How many solutions there are."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from ._arguments import Memory, Path, Time, each, keywords
from ._board import SizeOrBoard, Squares, board_of
from ._run import STEP_SECONDS, Progress, Run, follow

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Enough to keep hundreds of threads busy with small boards.
_BOARDS_AHEAD = 1024


def count(board: SizeOrBoard, *, queens: Squares | None = None, blocks: Squares | None = None,
          unique: bool = False, symmetric: str | None = None, verify: bool = False,
          method: str = "auto", plan: str | None = None, kernel: str | None = None,
          device: str | SupportsIndex = "cpu", threads: SupportsIndex | None = None,
          max_memory: Memory | None = None, ledger: Path | None = None, skip_damaged: bool = False,
          time_limit: Time | None = None,
          progress: Callable[[Progress], object] | None = None) -> int:
    """The exact number of solutions of a size or a Board, with any further queens and blocks.

    `unique` counts up to rotation and reflection, and `symmetric`, "half" or "quarter", only what
    that turn leaves unchanged. `verify` counts again by another method. A `ledger` is a file that
    records finished work, so that the same call resumes after Ctrl-C, a TimeoutError or a crash.
    `progress` is given a Progress up to ten times a second, on the calling thread. The other
    keywords are the options of `nqueens count`.

    >>> count(8), count(8, unique=True), count(8, queens=[(0, 0)])
    (92, 12, 4)
    """
    given = keywords(unique=unique, symmetric=symmetric, verify=verify, method=method, plan=plan,
                     kernel=kernel, device=device, threads=threads, max_memory=max_memory,
                     ledger=ledger, skip_damaged=skip_damaged, time_limit=time_limit,
                     progress=progress)
    (total,) = _counts_of(_core.count(board_of(board, queens, blocks), given), given)
    return total


def count_each(boards: Iterable[SizeOrBoard], *, unique: bool = False,
               symmetric: str | None = None, verify: bool = False, method: str = "auto",
               plan: str | None = None, kernel: str | None = None,
               device: str | SupportsIndex = "cpu", threads: SupportsIndex | None = None,
               max_memory: Memory | None = None, results: Path | None = None,
               time_limit: Time | None = None, time_limit_each: Time | None = None,
               progress: Callable[[Progress], object] | None = None,
               ) -> Generator[int | Any, None, None]:
    """The count of each size or Board, in order. Small boards are counted side by side.

    It reads up to 1,024 boards ahead, so `boards` must not wait for the counts. A board that cannot
    be counted raises its error in its turn, and one that outlasts `time_limit_each` gives None.
    `results` is a file that keeps each finished count, so that the same call does only the others.
    `progress` hears of each board that needs all the threads. The rest is as for `count`.

    >>> list(count_each(range(4, 9)))
    [2, 10, 4, 40, 92]
    """
    given = keywords(unique=unique, symmetric=symmetric, verify=verify, method=method, plan=plan,
                     kernel=kernel, device=device, threads=threads, max_memory=max_memory,
                     results=results, time_limit=time_limit, time_limit_each=time_limit_each,
                     progress=progress)
    source = each("boards", "many sizes or Boards", boards)
    return _count_each(source, _core.count_each(given), given)


def _count_each(boards: Iterator[SizeOrBoard], job: _core.Job,
                given: dict[str, Any]) -> Generator[int | None, None, None]:
    fed = answered = 0
    ending: Exception | None = None
    with Run(job, given) as run:
        while not run.has_ended:
            patience = STEP_SECONDS
            if ending is None and fed - answered < _BOARDS_AHEAD:
                start = time.monotonic()
                try:
                    board = board_of(next(boards))
                    job.feed(board, os.fsencode(board.source or f"boards[{fed}]"))
                    fed += 1
                except Exception as error:  # The counts before it come first.
                    ending = error
                    job.feed_no_more()
                # A source that was slow may be so again, and should not hold this count back.
                patience = STEP_SECONDS if time.monotonic() - start > STEP_SECONDS else 0
            counts = run.take(patience).counts
            answered += len(counts)
            yield from counts
    if ending is not None and not isinstance(ending, StopIteration):
        raise ending


def by_square(board: SizeOrBoard, *, queens: Squares | None = None, blocks: Squares | None = None,
              verify: bool = False, method: str = "auto", plan: str | None = None,
              kernel: str | None = None, threads: SupportsIndex | None = None,
              max_memory: Memory | None = None, time_limit: Time | None = None,
              progress: Callable[[Progress], object] | None = None) -> NDArray[Any]:
    """How many solutions have a queen on each square, as an array by row and column.

    It holds int64, or Python's ints if a row adds up to more. The keywords are those of `count`.

    >>> by_square(5)[0].tolist()
    [2, 2, 2, 2, 2]
    """
    import numpy as np

    given = keywords(verify=verify, method=method, plan=plan, kernel=kernel, threads=threads,
                     max_memory=max_memory, time_limit=time_limit, progress=progress)
    puzzle = board_of(board, queens, blocks)
    total, *squares = _counts_of(_core.by_square(puzzle, given), given)
    table = np.array(squares, dtype=np.int64 if total < 2**63 else object)
    return table.reshape(puzzle.size, puzzle.size)


def _counts_of(job: _core.Job, given: dict[str, Any]) -> list[int]:
    counts: list[Any] = []
    follow(job, given, lambda news: counts.extend(news.counts))
    return counts
