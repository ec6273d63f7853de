#!/usr/bin/env python3
"""Times another counter's command in alternation with ours, and prints the median ratio.

Example: scripts/compare.py './their-counter 17' 'nqueens 17 -t 1'
"""

import argparse
import re
import shlex
import statistics
import subprocess
import sys
import time


def timed(command: str) -> tuple[float, str]:
    """The whole process's wall time, and all that it wrote. It runs without a shell."""
    start = time.perf_counter()
    try:
        run = subprocess.run(shlex.split(command), check=False, stdin=subprocess.DEVNULL,
                             capture_output=True, text=True, errors="replace")
    except (OSError, ValueError, IndexError) as error:
        sys.exit(f"compare: cannot run '{command}': {error}")
    seconds = time.perf_counter() - start
    if run.returncode != 0:
        sys.exit(f"compare: '{command}' failed with exit code {run.returncode}")
    return seconds, run.stdout + run.stderr


def require_same_count(ours: str, theirs: str) -> None:
    count = re.match(r"\d+$", ours, re.MULTILINE)
    if not count:
        sys.exit("compare: our command must print one count; or pass --any-output")
    without_separators = re.sub(r"(?<=\d)[,'_](?=\d{3}\b)", "", theirs)
    if count[0] not in re.findall(r"\d+", f"{theirs} {without_separators}"):
        sys.exit(f"compare: the other command did not print our count, {count[0]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("theirs", help="the other counter's command")
    parser.add_argument("ours", help="the nqueens command that does the same")
    parser.add_argument("--pairs", type=int, default=5, help="runs of each (default: 5)")
    parser.add_argument("--any-output", action="store_true",
                        help="do not require both to print the same count")
    arguments = parser.parse_args()
    if arguments.pairs < 1:
        parser.error("--pairs must be at least 1")

    pairs = []
    for _ in range(arguments.pairs):
        their_seconds, their_output = timed(arguments.theirs)
        our_seconds, our_output = timed(arguments.ours)
        if not arguments.any_output:
            require_same_count(our_output, their_output)
        pairs.append((their_seconds, our_seconds))

    ratios = [theirs / ours for theirs, ours in pairs]
    theirs, ours = (statistics.median(times) for times in zip(*pairs))
    print(f"theirs {theirs:.3f} s, ours {ours:.3f} s: ratio {statistics.median(ratios):.2f} "
          f"({min(ratios):.2f} to {max(ratios):.2f} over {len(pairs)} pairs)")


if __name__ == "__main__":
    main()
