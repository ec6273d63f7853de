"""Boards from files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import SupportsIndex

from . import _arguments, _core
from ._arguments import Path, Time, keywords
from ._board import Board
from ._run import News, follow


def read_boards(path: Path, *, answers: bool = False, base: SupportsIndex | None = None,
                from_: str | None = None, ignore: str | Iterable[str] | None = None,
                queen_mark: str | None = None, block_mark: str | None = None,
                time_limit: Time | None = None) -> list[Board]:
    """Every board of a file, in any notation, where "-" is standard input.

    It reads puzzles, as `nqueens count --board` does, or with `answers`, as `nqueens check` does.
    Text that is wrong or ambiguous raises ValueError, with its line and the cause. The keywords
    settle what is unclear: `base` is the number of the file's first column, `from_` its form, and
    `ignore` has regular expressions for lines to drop.
    """
    given = keywords(answers=answers, base=base, from_=from_, ignore=ignore, queen_mark=queen_mark,
                     block_mark=block_mark, time_limit=time_limit)
    name = _arguments.path("the path", path)
    boards = []

    def keep(news: News) -> None:
        for (size, queens, blocks), line, own_id in news.boards:
            # The library's squares need no check, which would take most of the time.
            board = Board.__new__(Board)
            vars(board).update(size=size, queens=tuple(queens), blocks=tuple(blocks),
                               source=f"{os.fsdecode(name)}:{line}", id=own_id)
            boards.append(board)

    follow(_core.read_boards(name, given), given, keep)
    return boards
