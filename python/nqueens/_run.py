"""The caller's side of a job: it waits in short steps, between which Python hears of Ctrl-C."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

from . import _core

STEP_SECONDS = 0.05


class Progress(NamedTuple):
    """How far the work has come. `seconds_left` is an estimate, once there is anything to go by."""

    fraction: float
    elapsed_seconds: float
    seconds_left: float | None


class News(NamedTuple):
    counts: list[int | None]
    solutions: int
    columns: bytes
    boards: list[tuple[_core._Squares, int, str | int | None]]


class Run:
    """A job, which ends with the `with` block that holds this, and then raises its own error."""

    def __init__(self, job: _core.Job, given: dict[str, Any]) -> None:
        self.has_ended = False
        self._job = job
        self._given = given
        self._is_late = False

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._job.close()
        except ValueError:
            # Input that the caller never came to does not matter. A ledger that failed does.
            if self.has_ended:
                raise

    def take(self, seconds: float = STEP_SECONDS) -> News:
        """The news, after at most so long. All of it is given before the time limit is raised."""
        if self._is_late:
            kept = self._given.get("ledger") or self._given.get("results")
            raise TimeoutError(
                f"stopped at the time limit of {self._given['time_limit']:g} s"
                + (f"; the same call resumes from {os.fsdecode(kept)!r}" if kept else ""))
        progress, messages, counts, solutions, columns, boards, has_ended, self._is_late = (
            self._job.take(seconds))
        for message in messages:
            warnings.warn(message, RuntimeWarning)
        if progress:
            self._given["progress"](Progress(*progress))
        self.has_ended = has_ended and not self._is_late
        return News(counts, solutions, columns, boards)


def follow(job: _core.Job, given: dict[str, Any], on_news: Callable[[News], object]) -> None:
    """Runs a job to its end."""
    with Run(job, given) as run:
        while not run.has_ended:
            on_news(run.take())
