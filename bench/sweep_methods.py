#!/usr/bin/env python3
"""Checks that `--method auto` is within a factor of two of the best method, on seeded boards.

Each trial draws a kind of board: its symmetry, how many squares are blocked and where, and how many
queens are given. It grows that board until `auto` needs a tenth of a second, and then gives each
other method as long. Times are processor time on one thread, so a busy machine does little harm.
Prints a row a board, and exits 1 if `auto` was more than twice too slow on any.
"""

import argparse
import json
import random
import resource
import signal
import subprocess
import sys
from typing import Callable, Optional

Square = tuple[int, int]
Move = Callable[[int, int, int], Square]

METHODS = ("backtrack", "split", "sparse")
LEAST_SECONDS = 0.1
# The moves that generate each group of symmetries. The third argument is the last row's number.
GROUPS: dict[str, list[Move]] = {
    "none": [],
    "mirror": [lambda r, c, last: (r, last - c)],
    "diagonal": [lambda r, c, last: (c, r)],
    "half": [lambda r, c, last: (last - r, last - c)],
    "quarter": [lambda r, c, last: (c, last - r)],
    "all": [lambda r, c, last: (c, last - r), lambda r, c, last: (c, r)],
}


def orbit(square: Square, group: str, size: int) -> set[Square]:
    squares = {square}
    for _ in range(4):
        squares |= {move(r, c, size - 1) for r, c in squares for move in GROUPS[group]}
    return squares


def are_peaceful(queens: set[Square]) -> bool:
    lines = zip(*((r, c, r + c, r - c) for r, c in queens))
    return all(len(set(numbers)) == len(queens) for numbers in lines)


def draw_board(draw: random.Random, size: int, group: str, density: float, slope: float,
               given: float) -> str:
    """A grid. With a `slope`, blocks grow denser towards the bottom, or towards the top."""
    squares = [(r, c) for r in range(size) for c in range(size)]
    queens: set[Square] = set()
    for square in draw.sample(squares, len(squares)):
        more = queens | orbit(square, group, size)
        if len(more) <= given * size and are_peaceful(more):
            queens = more
    blocks: set[Square] = set()
    for r, c in squares:
        images = orbit((r, c), group, size)
        chance = density + slope * min(density, 0.9 - density) * (2 * r / size - 1)
        if (r, c) == min(images) and draw.random() < chance:
            blocks |= images
    marks = ["Q" if square in queens else "x" if square in blocks else "." for square in squares]
    return "".join(" ".join(marks[r * size:(r + 1) * size]) + "\n" for r in range(size))


def cpu_seconds_so_far() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def count(program: str, board: str, method: str,
          limit: float) -> tuple[float, Optional[dict[str, str]]]:
    """The processor time of a count, and its record unless the time ran out."""
    start = cpu_seconds_so_far()
    done = subprocess.run(
        [program, "count", "--board", "-", "--method", method, "-t", "1", "--format", "json"],
        input=board, text=True, capture_output=True,
        preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, limit))
    if done.returncode not in (0, -signal.SIGPROF):
        sys.exit(f"{done.stderr}{board}")
    return cpu_seconds_so_far() - start, json.loads(done.stdout) if done.returncode == 0 else None


def trial(program: str, seed: int, patience: float) -> Optional[float]:
    """How many times slower than the best `auto` is, if this kind of board gets slow enough."""
    draw = random.Random(seed)
    group = draw.choice(["none", "none", *GROUPS])
    density = draw.choice([0, 0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7])
    slope = draw.choice([0, 0, 1, -1]) if group in ("none", "mirror") else 0
    given = draw.choice([0, 0, 0.1, 0.2, 0.3] if density > 0 else [0.1, 0.2, 0.3, 0.4])
    for size in range(13, 33):
        board = draw_board(draw, size, group, density, slope, given)
        seconds, auto = count(program, board, "auto", 10 * LEAST_SECONDS)
        if LEAST_SECONDS <= seconds < 2 * LEAST_SECONDS:
            # A hiccup of the machine can make any count look this long.
            seconds = min(seconds, count(program, board, "auto", seconds)[0])
        if seconds < LEAST_SECONDS:
            continue
        cells = []
        best = seconds
        for method in METHODS:
            chosen = auto is not None and auto["method"] == method
            time, found = (seconds, auto) if chosen else count(program, board, method,
                                                               patience * best)
            if found and auto and found["count"] != auto["count"]:
                sys.exit(f"the methods disagree on\n{board}")
            cells.append(f"{'' if found else '>'}{time:.3f}{'*' if chosen else ''}")
            best = min(best, time) if found else best
        if auto is None and best == seconds:
            return None
        print(seed, size, group, density, slope, given, *cells, f"{seconds / best:.2f}", sep="\t",
              flush=True)
        return seconds / best
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the nqueens to try")
    parser.add_argument("--seed", type=int, default=0, help="that of the first trial")
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--patience", type=float, default=1,
                        help="how many times the best time so far a method may take")
    options = parser.parse_args()
    print("seed", "n", "group", "density", "slope", "given", *METHODS, "auto/best", sep="\t")
    trials = (trial(options.program, options.seed + i, options.patience)
              for i in range(options.trials))
    ratios = [ratio for ratio in trials if ratio is not None]
    print(f"{len(ratios)} boards; auto (*) took at most {max(ratios, default=1):.2f} of the best")
    return 1 if max(ratios, default=1) > 2 else 0


if __name__ == "__main__":
    sys.exit(main())
