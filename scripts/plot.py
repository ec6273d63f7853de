#!/usr/bin/env python3
"""Draws the output of `nqueens bench --format json` as SVG. Needs matplotlib.

Writes time.svg (time against N) and, if the runs sweep threads, speedup.svg, which shows the three
largest N of each method.
Example: nqueens bench 14..19 -t 1,2,4 --format json | scripts/plot.py --output plots
"""

import argparse
import fileinput
import json
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError:
    sys.exit("plot: matplotlib is missing; on Debian, install python3-matplotlib")


@dataclass
class Timing:
    n: int
    method: str
    kernel: str
    threads: int
    median_seconds: float
    speedup: float
    cpu: str


def read_timings(paths: list[str]) -> list[Timing]:
    timings = []
    try:
        for line in fileinput.input(paths, encoding="utf-8-sig"):
            if line.strip():
                record = json.loads(line)
                timings.append(Timing(*(record[field.name] for field in fields(Timing))))
    except OSError as error:
        sys.exit(f"plot: {error}")
    except (ValueError, KeyError, TypeError):
        sys.exit(f"plot: {fileinput.filename()}:{fileinput.filelineno()}: "
                 "not a line of 'nqueens bench --format json'")
    if not timings:
        sys.exit("plot: there are no timings to draw")
    return timings


def series(timings: list[Timing], label: Callable[[Timing], str]) -> dict[str, list[Timing]]:
    """Groups timings into labelled lines. The processor is named only if there are several."""
    one_cpu = len({timing.cpu for timing in timings}) == 1
    lines = defaultdict(list)
    for timing in sorted(timings, key=lambda t: (t.method, t.threads, t.n)):
        lines[label(timing) + ("" if one_cpu else f", {timing.cpu}")].append(timing)
    return lines


def draw_time(axes: Axes, timings: list[Timing]) -> None:
    def label(t: Timing) -> str:
        return f"{t.method} ({t.kernel}), {t.threads} thread{'' if t.threads == 1 else 's'}"

    for name, line in series(timings, label).items():
        axes.plot([t.n for t in line], [t.median_seconds for t in line], "o-", label=name)
    axes.set(xlabel="N", ylabel="seconds (median)", yscale="log",
             xticks=sorted({t.n for t in timings}))
    axes.yaxis.set_major_formatter("{x:g}")


def draw_speedup(axes: Axes, timings: list[Timing]) -> None:
    threads = sorted({t.threads for t in timings})
    axes.plot(threads, [count / threads[0] for count in threads], "--", color="grey", label="ideal")
    shown = [t for t in timings
             if len({u.n for u in timings if u.method == t.method and u.n > t.n}) < 3]
    for name, line in series(shown, lambda t: f"N = {t.n}, {t.method} ({t.kernel})").items():
        if len(line) > 1:
            axes.plot([t.threads for t in line], [t.speedup for t in line], "o-", label=name)
    axes.set(xlabel="threads", ylabel="speed-up", xticks=threads)


def save(draw: Callable[[Axes, list[Timing]], None], timings: list[Timing], path: Path) -> None:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    draw(axes, timings)
    axes.set_title("nqueens on " + ", ".join(sorted({t.cpu for t in timings})))
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")
    figure.savefig(path, metadata={"Date": None})
    print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", help="benchmark output (default: standard input)")
    parser.add_argument("--output", type=Path, default=Path(), help="the folder to write to")
    arguments = parser.parse_args()

    timings = read_timings(arguments.files)
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "nqueens"})
    arguments.output.mkdir(parents=True, exist_ok=True)
    save(draw_time, timings, arguments.output / "time.svg")
    if len({t.threads for t in timings}) > 1:
        save(draw_speedup, timings, arguments.output / "speedup.svg")


if __name__ == "__main__":
    main()
