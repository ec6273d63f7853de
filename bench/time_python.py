#!/usr/bin/env python3
"""Times the Python package beside the command, in turns. A ratio is the median over the pairs."""

import argparse
import statistics
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial

import nqueens


def compare(name: str, call: Callable[[], object], command: list[str], pairs: int) -> None:
    def seconds_of(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    run = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
    times = [(seconds_of(call), seconds_of(run)) for _ in range(pairs)]
    medians = (f"{1000 * statistics.median(side):10.2f}" for side in zip(*times))
    print(f"{name:36}", *medians, f"{statistics.median(a / b for a, b in times):10.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the nqueens command")
    parser.add_argument("--pairs", type=int, default=9)
    options = parser.parse_args()
    each = timeit.repeat(lambda: nqueens.count(8), number=1, repeat=5000)
    print(f"count(8) takes {1e6 * statistics.median(each):.0f} microseconds\n")

    print(f"{'milliseconds':36}", *(f"{name:>10}" for name in ("package", "command", "ratio")))
    for size in (8, 12, 16, 17, 18, 19, 20):
        compare(f"count({size})", partial(nqueens.count, size), [options.program, str(size)],
                options.pairs)
    compare("solutions(15)", partial(nqueens.solutions, 15), [options.program, "list", "15"],
            options.pairs)
    with tempfile.NamedTemporaryFile("w") as file:
        for i in range(10000):
            print(f'{{"n":8,"blocks":[[0,{i % 8}],[{i // 8 % 8},3]]}}', file=file, flush=True)
        compare("count_each of 10,000 boards, as read",
                lambda: list(nqueens.count_each(nqueens.read_boards(file.name))),
                [options.program, "count", "--board", file.name], options.pairs)


if __name__ == "__main__":
    main()
