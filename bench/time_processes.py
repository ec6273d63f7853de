#!/usr/bin/env python3
"""Times whole processes on one thread, in turns, so that start-up counts too.

Empty boards are timed beside another build, such as the last release. Batches of small boards are
timed by `auto` beside each method. A ratio is the median over the rounds.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time

from sweep_methods import METHODS, cpu_seconds_so_far, draw_board

# A size, and how many times the rounds it gets.
SIZES = ((12, 20), (16, 10), (17, 5), (18, 3), (19, 1))
# Boards, their size, the share of blocked squares, and the share of rows with a given queen.
BATCHES = ((2000, 6, 0.1, 0), (2000, 8, 0.05, 0), (2000, 8, 0.15, 0), (2000, 8, 0.4, 0),
           (2000, 8, 0, 0.25), (500, 10, 0.15, 0), (100, 12, 0.15, 0), (500, 12, 0.5, 0),
           (1000, 12, 0, 0.25))


def in_turns(commands: list[list[str]], rounds: int, by_cpu: bool) -> list[list[float]]:
    """Each command's seconds in each round. They must all print the same."""
    clock = cpu_seconds_so_far if by_cpu else time.perf_counter
    seconds: list[list[float]] = [[] for _ in commands]
    outputs = set()
    for _ in range(rounds):
        for command, times in zip(commands, seconds):
            start = clock()
            outputs.add(subprocess.run([*command, "-t", "1"], capture_output=True,
                                       check=True).stdout)
            times.append(clock() - start)
    if len(outputs) > 1:
        sys.exit(f"these disagree: {commands}")
    return seconds


def report(name: str, seconds: list[list[float]], other: list[float]) -> None:
    """Prints the median times, and the ratio of the first command's to the `other` times."""
    ratio = statistics.median(a / b for a, b in zip(seconds[0], other))
    medians = (f"{1000 * statistics.median(times):10.1f}" for times in seconds)
    print(f"{name:40}", *medians, f"{ratio:10.2f}", flush=True)


def heading(*names: str) -> None:
    print(f"{'milliseconds':40}", *(f"{name:>10}" for name in names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the nqueens to time")
    parser.add_argument("--against", metavar="PROGRAM",
                        help="time the empty boards beside this build, in place of the batches")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="use processor time, on a busy machine")
    options = parser.parse_args()
    if options.against:
        heading("other", "this", "other/this")
        for size, more in SIZES:
            commands = [[program, str(size)] for program in (options.against, options.program)]
            seconds = in_turns(commands, more * options.rounds, options.cpu)
            report(f"N = {size}", seconds, seconds[1])
        return
    heading("auto", *METHODS, "auto/best")
    for boards, size, density, given in BATCHES:
        draw = random.Random(1)
        with tempfile.NamedTemporaryFile("w") as file:
            for _ in range(boards):
                print(draw_board(draw, size, "none", density, 0, given), file=file, flush=True)
            commands = [[options.program, "count", "--board", file.name, "--method", method]
                        for method in ("auto", *METHODS)]
            seconds = in_turns(commands, options.rounds, options.cpu)
        report(f"{boards} of N = {size}, {density:.0%} blocked, {int(given * size)} given", seconds,
               min(seconds[1:], key=statistics.median))


if __name__ == "__main__":
    main()
