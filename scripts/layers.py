#!/usr/bin/env python3
"""Checks that each folder includes only itself and the folders before it, and that a frozen file
includes nothing that may change (docs/architecture.md)."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENGINE = ["base", "machine", "simd", "board", "notation", "plan", "methods", "run", "ledger",
          "count", "verify", "listing", "questions", "render", "batch", "benchmark"]
APPS = ["terminal", "cli", "nqueens", "nqueens-mpi", "manual"]
# A public header belongs to the first folder that implements it, and can be seen from there on.
PUBLIC = {"basics": "base", "error": "base", "total": "base", "machine": "base", "board": "board",
          "values": "machine", "notation": "notation", "count": "count", "cluster": "count",
          "merge": "verify", "selftest": "verify", "solutions": "listing", "by_square": "questions",
          "sample": "questions", "trace_sheet": "render", "batch": "batch", "input_file": "batch",
          "benchmark": "benchmark"}
LAYERS = ENGINE + APPS
# All that a file in frozen/ may include from elsewhere: the type of a total, the largest sizes, the
# way to be stopped, and the open squares, which are as fixed as the plans that are defined on them.
FIXED = {"nqueens/total.hpp", "nqueens/basics.hpp", "base/stop.hpp", "board/open_squares.hpp"}


def layer_of(file: Path) -> str:
    match file.relative_to(ROOT).parts:
        case ("engine", "include", *_):
            return PUBLIC.get(file.stem, file.name)
        case ("engine", "src", folder, *_) | ("apps", folder, *_):
            return str(folder)
    return file.name


def fault_in(file: Path, name: str) -> str | None:
    folders = [file.parent, ROOT / "engine/include", ROOT / "engine/src", ROOT / "apps"]
    included = next(((f / name).resolve() for f in folders if (f / name).is_file()), None)
    if included is None:
        return None
    own, other = layer_of(file), layer_of(included)
    for layer in (own, other):
        if layer not in LAYERS:
            return f"{layer} has no place in the order that scripts/layers.py holds"
    if file.parent.name == "frozen" and included.parent.name != "frozen" and name not in FIXED:
        return f"a frozen file may not include {name}, which may change"
    is_inner = ROOT / "engine/src" in included.parents
    if is_inner and ROOT / "engine/src" not in file.parents:
        return f"{name} is not a public header"
    if LAYERS.index(other) > LAYERS.index(own):
        return f"{own} may not include {name}, as {other} comes after it"
    return None


def main() -> int:
    files = sorted([*ROOT.glob("engine/**/*.?pp"), *ROOT.glob("apps/**/*.?pp")])
    faults = {f"{file.relative_to(ROOT)}: {fault}" for file in files
              for name in re.findall(r'^#include ["<](.*)[">]', file.read_text(), re.MULTILINE)
              if (fault := fault_in(file, name))}
    print("\n".join(sorted(faults)) or f"layers: {len(files)} files keep the order")
    return 1 if faults or not files else 0


if __name__ == "__main__":
    sys.exit(main())
