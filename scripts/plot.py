#!/usr/bin/env python3
"""Draws what `nqueens bench --format json` printed, as SVG. Needs matplotlib.

Standard runs give scores.svg, their scores side by side, and scaling.svg, score against threads.
Runs of `bench N` give time.svg, time against N, and, if they sweep threads, speedup.svg for the
three largest N of each method. Each run is drawn apart, and labelled.

Examples:
  nqueens-plot laptop.json server.json --output plots
  nqueens bench 14..19 -t 1,2,4 --format json | nqueens-plot --output plots
"""

from __future__ import annotations

import argparse
import json
import math
import sys
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARKERS = "osD^vP*X"
DASHES = ["-", "--", ":", "-."]


@dataclass
class Timing:
    workload: str  # Empty for `bench N`.
    n: int
    method: str
    plan: str
    kernel: str
    threads: int
    value: float  # A standard run's score, or else the median of the seconds.
    error: tuple[float, float]  # How far the worst and the best run lie from the score.
    speedup: float

    def work(self) -> tuple[str, int, str, str, str, int]:
        return self.workload, self.n, self.method, self.plan, self.kernel, self.threads


@dataclass
class Run:
    file: str
    cpu: str
    version: str
    date: str
    timings: list[Timing] = field(default_factory=list)
    label: str = ""


def positive(value: Any) -> float:
    if not 0 < value < math.inf:
        raise ValueError
    return float(value)


def plain(value: Any) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(value))


def timing_in(record: dict[str, Any]) -> Timing:
    method, threads = plain(record["method"]), int(positive(record["threads"]))
    plan, kernel = plain(record.get("plan", f"{method}-1")), plain(record.get("kernel", ""))
    if "workload" not in record:
        return Timing("", int(record["n"]), method, plan, kernel, threads,
                      positive(record["median_seconds"]), (0, 0), positive(record["speedup"]))
    score = positive(record["score"])
    median, most, least = (positive(record.get(f"{key}_seconds", 1))
                           for key in ("median", "max", "min"))
    error = abs(score - score * median / most), abs(score * median / least - score)
    return Timing(plain(record["workload"]), 0, method, plan, kernel, threads, score, error, 0)


def records_in(name: str) -> Iterator[tuple[int, Any]]:
    """Each record and its line. They may also be spread over lines, or gathered in a list."""
    data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    is_wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    line = 1
    while rest := text.lstrip():
        line += text.count("\n", 0, len(text) - len(rest))
        try:
            value, end = json.JSONDecoder().raw_decode(rest)
        except (ValueError, RecursionError):
            value, end = None, len(rest)
        yield from ((line, record) for record in (value if isinstance(value, list) else [value]))
        line, text = line + rest.count("\n", 0, end), rest[end:]


def runs_in(name: str) -> list[Run]:
    """A new run begins at another date or machine, or where the same work is timed again."""
    runs: list[Run] = []
    for line, record in records_in(name):
        try:
            timing = timing_in(record)
            cpu = record.get("cpu") or record["machine"]["cpu"]
        except (ValueError, KeyError, TypeError, OverflowError):
            sys.exit(f"plot: {name}:{line}: not a record of 'nqueens bench --format json'")
        facts = plain(cpu), plain(record.get("version", "")), plain(record.get("date", ""))
        if (not runs or facts != (runs[-1].cpu, runs[-1].version, runs[-1].date)
                or timing.workload != runs[-1].timings[0].workload
                or any(timing.work() == other.work() for other in runs[-1].timings)):
            runs.append(Run("" if name == "-" else plain(name), *facts))
        runs[-1].timings.append(timing)
    if not runs:
        sys.exit(f"plot: {name}: there are no timings to draw")
    return runs


def label_runs(runs: list[Run]) -> None:
    """By all that differs between them, but by the date only where nothing else does."""
    def differs(fact: Callable[[Run], str]) -> bool:
        return len({fact(run) for run in runs}) > 1

    stems_suffice = len({Path(run.file).stem for run in runs}) == len({run.file for run in runs})
    facts: list[Callable[[Run], str]] = [
        lambda run: Path(run.file).stem if stems_suffice else run.file,
        lambda run: run.cpu,
        lambda run: run.version and f"release {run.version}"]
    for run in runs:
        run.label = ", ".join(fact(run) for fact in facts if differs(fact) and fact(run))
    last_resorts: list[Callable[[int, Run], str]] = [
        lambda _, run: run.date.replace("T", " ").replace("Z", " UTC"),
        lambda index, _: f"run {index + 1}"]
    for more in last_resorts:
        labels = [run.label for run in runs]
        for index, run in enumerate(runs):
            if labels.count(labels[index]) > 1:
                run.label = ", ".join(filter(None, [run.label, more(index, run)]))


def lines_of(timings: list[Timing], name: Callable[[Timing], str]) -> dict[str, list[Timing]]:
    lines = defaultdict(list)
    for timing in sorted(timings, key=lambda t: (t.method, t.threads, t.n)):
        lines[name(timing)].append(timing)
    return lines


def threads_text(threads: int) -> str:
    return f"{threads} thread{'' if threads == 1 else 's'}"


def counter_text(timing: Timing) -> str:
    is_first_plan = timing.plan == f"{timing.method}-1"
    return f"{timing.method if is_first_plan else timing.plan} ({timing.kernel})"


def draw_lines(axes: Any, runs: list[Run], lines: Callable[[Run], dict[str, list[Timing]]],
               point: Callable[[Timing], tuple[float, float]]) -> None:
    """A line's colour says what was timed, and its marker and dashes say in which run."""
    colours: dict[str, int] = {}
    for index, run in enumerate(runs):
        for name, line in lines(run).items():
            axes.plot(*zip(*map(point, line)), color=f"C{colours.setdefault(name, len(colours))}",
                      marker=MARKERS[index % len(MARKERS)], linestyle=DASHES[index % len(DASHES)],
                      label=f"{name}\n{textwrap.fill(run.label, 42)}".strip())


def add_legend(axes: Any) -> None:
    """Beside the picture, where it hides no line."""
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small", handlelength=3, loc="upper left", bbox_to_anchor=(1, 1))


def log_axis(axes: Any, label: str, pattern: str) -> None:
    axes.set(ylabel=label, yscale="log")
    low, high = axes.get_ylim()
    axes.yaxis.get_major_locator().set_params(subs=(1, 2, 5) if high < 10_000 * low else (1,))
    axes.yaxis.set_major_formatter(pattern)
    axes.yaxis.set_minor_formatter("")


def thread_axis(axes: Any, runs: list[Run]) -> None:
    threads = sorted({t.threads for run in runs for t in run.timings})
    axes.set_xscale("log", base=2)
    ticks = [threads[-1]]
    for count in reversed(threads):
        if count * 1.24 < ticks[-1]:
            ticks.append(count)
    axes.set(xlabel="threads", xticks=ticks, xticklabels=ticks)
    axes.set_xticks([], minor=True)


def draw_time(figure: Figure, runs: list[Run]) -> None:
    axes = figure.subplots()
    draw_lines(axes, runs, lambda run: lines_of(
        run.timings, lambda t: f"{counter_text(t)}, {threads_text(t.threads)}"),
        lambda t: (t.n, t.value))
    axes.set(xlabel="N", xticks=sorted({t.n for run in runs for t in run.timings}))
    log_axis(axes, "seconds (median)", "{x:g}")
    add_legend(axes)


def draw_speedup(figure: Figure, runs: list[Run]) -> None:
    def lines(run: Run) -> dict[str, list[Timing]]:
        shown = [t for t in run.timings
                 if len({u.n for u in run.timings if u.method == t.method and u.n > t.n}) < 3]
        every = lines_of(shown, lambda t: f"N = {t.n}, {counter_text(t)}")
        return {name: line for name, line in every.items() if len(line) > 1}

    axes = figure.subplots()
    threads = sorted({t.threads for run in runs for t in run.timings})
    axes.plot(threads, [count / threads[0] for count in threads], color="lightgrey", label="ideal")
    draw_lines(axes, runs, lines, lambda t: (t.threads, t.speedup))
    axes.set(xlabel="threads", ylabel="speed-up")
    axes.xaxis.get_major_locator().set_params(integer=True)
    add_legend(axes)


def methods_of(runs: list[Run]) -> list[str]:
    return sorted({t.method for run in runs for t in run.timings})


def draw_scores(figure: Figure, runs: list[Run]) -> None:
    """A panel for each method on one thread and on the most, and in each a bar for each run."""
    methods = methods_of(runs)
    figure.set_figheight(1.2 + len(methods) * (0.7 + 0.42 * len(runs)))
    for row, method in zip(figure.subplots(len(methods), 2, squeeze=False, sharey=True), methods):
        for axes, is_single in zip(row, (True, False)):
            for index, run in enumerate(runs):
                timings = [t for t in run.timings
                           if t.method == method and (t.threads == 1 or not is_single)]
                if not timings:
                    continue
                t = max(timings, key=lambda timing: timing.threads)
                bar = axes.barh(index, t.value, xerr=[[e] for e in t.error], color=f"C{index}")
                text = f"{t.value:,.0f}" + ("" if is_single else f"\n{threads_text(t.threads)}")
                axes.bar_label(bar, [text], padding=4, fontsize="small")
            axes.set_title(f"{method}, {'one thread' if is_single else 'all threads'}",
                           fontsize="medium")
            axes.margins(x=0.35)
            axes.set(xticks=[], yticks=range(len(runs)), ylim=(len(runs) - 0.4, -0.6),
                     yticklabels=[textwrap.fill(run.label, 36) for run in runs])
    figure.supxlabel("score: millions of solutions a second; black lines run from worst to best",
                     fontsize="medium")


def draw_scaling(figure: Figure, runs: list[Run]) -> None:
    axes = figure.subplots()
    draw_lines(axes, runs, lambda run: lines_of(run.timings, lambda t: t.method),
               lambda t: (t.threads, t.value))
    thread_axis(axes, runs)
    log_axis(axes, "score: millions of solutions a second", "{x:,.0f}")
    add_legend(axes)


def pictures_of(runs: list[Run]) -> Iterator[tuple[str, Callable[[Figure, list[Run]], None],
                                                   list[Run]]]:
    standard = [run for run in runs if run.timings[0].workload]
    workloads = sorted({t.workload for run in standard for t in run.timings})
    if len(workloads) > 1:
        sys.exit(f"plot: scores of different workloads are never compared: {', '.join(workloads)}")
    if len({run.version for run in standard}) > 1:
        print("plot: warning: the scores are of different releases, so the program differs as "
              "well as the machine", file=sys.stderr)
    boards = [run for run in runs if not run.timings[0].workload]
    for group, names, draws in ((standard, ("scores", "scaling"), (draw_scores, draw_scaling)),
                                (boards, ("time", "speedup"), (draw_time, draw_speedup))):
        label_runs(group)
        if group:
            yield names[0], draws[0], group
        if len({t.threads for run in group for t in run.timings}) > 1:
            yield names[1], draws[1], group


def save(draw: Callable[[Figure, list[Run]], None], runs: list[Run], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    if "text.parse_math" not in matplotlib.rcParams:
        raise ImportError  # An older one would read a $ in a file's name as the start of a formula.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "nqueens",
                                "text.parse_math": False})
    figure = Figure(figsize=(9, 4.4), layout="constrained")
    draw(figure, runs)
    if legend := figure.axes[0].get_legend():
        rows = sum(text.get_text().count("\n") + 1.3 for text in legend.get_texts())
        figure.set_figheight(max(4.4, 1 + 0.15 * rows))
    cpus = {run.cpu for run in runs}
    figure.suptitle(f"nqueens {runs[0].timings[0].workload}".strip()
                    + (f" on {runs[0].cpu}" if len(cpus) == 1 else ""))
    figure.savefig(path, metadata={"Date": None})
    print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", help="benchmark output (default: standard input)")
    parser.add_argument("--output", type=Path, default=Path(), help="the folder to write to")
    arguments = parser.parse_args()
    try:
        runs = [run for name in arguments.files or ["-"] for run in runs_in(name)]
        for name, draw, group in pictures_of(runs):
            arguments.output.mkdir(parents=True, exist_ok=True)
            save(draw, group, arguments.output / f"{name}.svg")
    except ImportError:
        sys.exit("plot: this needs matplotlib 3.6 or later; install Debian's python3-matplotlib, "
                 f"or run '{sys.executable} -m pip install --upgrade matplotlib'")
    except OSError as error:
        sys.exit(f"plot: {error}")


if __name__ == "__main__":
    main()
