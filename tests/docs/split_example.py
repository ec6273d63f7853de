#!/usr/bin/env python3
"""Computes the tables and the picture of docs/split-example.md, and fails if the page differs.

Usage: split_example.py PROGRAM    also compares the units with a ledger that PROGRAM writes
       split_example.py --draw     writes the picture again
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations, product
from pathlib import Path

Lines = tuple[int, ...]
Queens = tuple[tuple[int, int], ...]

DOCS = Path(__file__).resolve().parents[2] / "docs"
N = 8
EVENS, ODDS = list(combinations(range(0, N, 2), 2)), list(combinations(range(1, N, 2), 2))
RE, RO = (0, 4), (3, 7)  # The page's row set.
CE, CO = (4, 6), (1, 3)  # The cell in its picture.


def others(lines: Lines) -> Lines:
    return tuple(i for i in range(lines[0] % 2, N, 2) if i not in lines)


def diagonals(queens: Queens) -> list[str]:
    return [f"r{r + c}" for r, c in queens] + [f"f{r - c + N - 1}" for r, c in queens]


def is_peaceful(queens: Queens) -> bool:
    return len(set(diagonals(queens))) == 2 * len(queens)


def placements(rows: Lines, columns: Lines) -> list[Queens]:
    return list(filter(is_peaceful, (tuple(zip(rows, p)) for p in permutations(columns))))


def join(table: list[Queens], probes: list[Queens]) -> list[Queens]:
    return [a + b for a in table for b in probes if is_peaceful(a + b)]


def dark(re: Lines, ro: Lines, ce: Lines, co: Lines) -> list[Queens]:
    return join(placements(re, ce), placements(ro, co))


def light(re: Lines, ro: Lines, ce: Lines, co: Lines) -> list[Queens]:
    return join(placements(others(re), others(co)), placements(others(ro), others(ce)))


def count(*cell: Lines) -> int:
    return len(dark(*cell)) * len(light(*cell))


def rank(lines: Lines) -> int:
    return min(sum(1 << (N - 1 - i if mirrored else i) // 2 for i in each)
               for each in (lines, others(lines)) for mirrored in (False, True))


def weight(re: Lines, ro: Lines, ce: Lines, co: Lines) -> int:
    def against(other: int) -> int:
        return (other < rank(re)) + (other <= rank(re))

    return 2 * against(rank(ro)) * against(max(rank(ce), rank(co)))


def worth(re: Lines, ro: Lines) -> int:
    return sum(weight(re, ro, *c) * count(re, ro, *c) for c in product(EVENS, ODDS))


ANCHORS = sorted((re for re in EVENS if N - 2 not in re), key=rank, reverse=True)
UNITS = [sum(worth(re, ro) for ro in ODDS) for re in ANCHORS]


def name(lines: Lines) -> str:
    return "{" + ",".join(map(str, lines)) + "}"


def squares(queens: Queens) -> str:
    return " ".join(f"{r},{c}" for r, c in queens)


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in (heading, *rows)]
    return lines[0] + "|---" * len(heading) + "|\n" + "".join(lines[1:])


def lists(title: str, rows: Lines, column_sets: Sequence[Lines]) -> str:
    return f"{title}, rows {name(rows)}\n" + "".join(
        f"  columns {name(c)}:  "
        + ("   or   ".join(map(squares, placements(rows, c))) or "none") + "\n"
        for c in column_sets)


def bit_slices() -> str:
    """The EE table's slices that one probe reads, and their AND."""
    entries = [(ce, p) for ce in EVENS for p in placements(RE, ce)]
    probe = placements(RO, CO)[0]
    rows: list[list[object]] = [["its Ce", *(name(ce) for ce, _ in entries)]]
    rows += [[f"{d} is free", *(int(d not in diagonals(p)) for _, p in entries)]
             for d in diagonals(probe)]
    rows.append(["AND", *(f"**{int(is_peaceful(p + probe))}**" for _, p in entries)])
    return table([f"Probe {squares(probe)}", *(squares(p) for _, p in entries)], rows)


def matrices() -> str:
    """Dark, light and their product, side by side. A dot is 0."""
    def line(label: str, parts: Iterable[Iterable[str]]) -> str:
        return (f"{label:8}" + "     ".join("".join(f"{x:>3}" for x in p) for p in parts)
                ).rstrip() + "\n"

    def cells(ce: Lines) -> list[list[int]]:
        both = [[len(colour(RE, RO, ce, co)) for co in ODDS] for colour in (dark, light)]
        return [*both, [count(RE, RO, ce, co) for co in ODDS]]

    heading = line("Ce \\ Co", [[f"{a}{b}" for a, b in ODDS]] * 3)
    return heading + "".join(
        line(name(ce), [[str(x or ".") for x in part] for part in cells(ce)]) for ce in EVENS)


def passages() -> list[str]:
    columns = list(product(EVENS, ODDS))
    return [
        lists("EE (dark)", RE, EVENS), lists("OO (dark)", RO, ODDS),
        lists("EO (light)", others(RE), ODDS), lists("OE (light)", others(RO), EVENS),
        bit_slices(), matrices(),
        f"this row set has **{sum(count(RE, RO, *c) for c in columns)} solutions**",
        table(["Rank", "Sets of even lines", "Sets of odd lines"],
              [[r, *(" ".join(name(x) for x in sets if rank(x) == r) for sets in (EVENS, ODDS))]
               for r in sorted(set(map(rank, EVENS)))]),
        table(["Ce", "Co", "Their ranks", "Solutions", "Weight", "Adds"],
              [[name(ce), name(co), f"{rank(ce)}, {rank(co)}", n, w, n * w] for ce, co in columns
               for n, w in [(count(RE, RO, ce, co), weight(RE, RO, ce, co))] if n]),
        f"The row set is worth **{worth(RE, RO)}**",
        table(["Unit", "Anchor Re", *(f"Ro {name(ro)}" for ro in ODDS), "Value"],
              [[unit, name(re), *(worth(re, ro) if rank(ro) <= rank(re) else "-" for ro in ODDS),
                f"**{UNITS[unit]}**"] for unit, re in enumerate(ANCHORS)]),
        f"{' + '.join(map(str, UNITS))} = **{sum(UNITS)}**",
    ]


def board(left: int, top: int, caption: str, colours: Sequence[int], queens: Queens) -> str:
    """The cell's squares of the given colours (0 is dark), in their sub-boards' tints."""
    tints = [["#7f9cc9", "#f0d792"], ["#f2bfb5", "#84b59a"]]
    out = [f'<g transform="translate({left} {top})">',
           f'<text x="80" y="-24" font-size="14" font-weight="bold">{caption}</text>']
    for i in range(N):
        out.append(f'<text x="{20 * i + 10}" y="-5">{i}</text>'
                   f'<text x="-9" y="{20 * i + 14}">{i}</text>')
    for r, c in product(range(N), repeat=2):
        colour = (r + c) % 2
        usable = colour in colours and (r in RE + RO) == (c in CE + CO) == (colour == 0)
        out.append(f'<rect x="{20 * c}" y="{20 * r}" width="19" height="19" '
                   f'fill="{tints[r % 2][c % 2] if usable else "#eee"}"/>')
    out += [f'<circle cx="{20 * c + 9.5}" cy="{20 * r + 9.5}" r="6"/>' for r, c in queens]
    return "".join(out) + "</g>\n"


def picture() -> str:
    darks, lights = dark(RE, RO, CE, CO), light(RE, RO, CE, CO)
    parts = [board(250 + 210 * i, 50, f"dark placement {i + 1}", [0], each)
             for i, each in enumerate(darks)]
    for j, queens in enumerate(lights):
        parts.append(board(40, 270 + 220 * j, f"light placement {j + 1}", [1], queens))
        parts += [board(250 + 210 * i, 270 + 220 * j, f"dark {i + 1} with light {j + 1}", [0, 1],
                        queens + each) for i, each in enumerate(darks)]
    words = [f"Re = {name(RE)}, Ro = {name(RO)}", f"Ce = {name(CE)}, Co = {name(CO)}", "",
             f"{len(darks)} dark × {len(lights)} light", f"= {count(RE, RO, CE, CO)} solutions"]
    parts += [f'<text x="120" y="{90 + 22 * i}" font-size="15">{line}</text>\n'
              for i, line in enumerate(words) if line]
    width, height = 230 + 210 * len(darks), 230 + 220 * len(lights)
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            'font-family="sans-serif" font-size="11" text-anchor="middle" fill="#222">\n'
            "<title>One cell of the colour split: each dark placement goes with each light one"
            '</title>\n<rect width="100%" height="100%" fill="#fff"/>\n'
            + "".join(parts) + "</svg>\n")


def units_by(program: str) -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        ledger = Path(folder) / "8.ledger"
        subprocess.run([program, "count", str(N), "--plan", "split-1", "--ledger", ledger],
                       check=True, capture_output=True)
        records = [json.loads(line) for line in ledger.read_text().splitlines()[1:]]
    return [int(r["value"]) for r in sorted(records, key=lambda r: int(r["unit"]))]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    image = DOCS / "images/split-cell.svg"
    if sys.argv[1] == "--draw":
        image.write_text(picture(), encoding="utf-8")
        return
    page = (DOCS / "split-example.md").read_text(encoding="utf-8")
    faults = [f"the page should say:\n{text}" for text in passages() if text not in page]
    if image.read_text(encoding="utf-8") != picture():
        faults.append("the picture is out of date; run this with --draw")
    if (units := units_by(sys.argv[1])) != UNITS + [0] * 6:
        faults.append(f"the program's units are {units}, and the page's {UNITS} and six of 0")
    if faults:
        sys.exit("\n".join(faults))
    print("docs/split-example.md agrees")


if __name__ == "__main__":
    main()
