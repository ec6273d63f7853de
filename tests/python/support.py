"""What the package is compared with, and a way to run a program that may crash or hang."""

import itertools
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120


def naive(n, queens=(), blocks=()):
    """Every solution, in lexicographic order."""
    return [list(columns) for columns in itertools.permutations(range(n))
            if all(abs(columns[a] - columns[b]) != b - a for b in range(n) for a in range(b))
            and all(columns[row] == column for row, column in queens)
            and all(columns[row] != column for row, column in blocks)]


def command(*arguments):
    """The lines that the nqueens command prints."""
    return subprocess.run(["nqueens", *map(str, arguments)], check=True, capture_output=True,
                          text=True, timeout=PATIENCE).stdout.splitlines()


def columns_of(lines):
    return [[int(word) for word in line.split()] for line in lines]


def start(program, **options):
    return subprocess.Popen([sys.executable, "-c", "import nqueens\n" + textwrap.dedent(program)],
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def finish(process):
    """What it prints. It must end well, and with no message."""
    try:
        printed, messages = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert (process.returncode, messages) == (0, "")
    return printed


def run(program):
    return finish(start(program))


def threads_now():
    return set(os.listdir("/proc/self/task"))


def units_in(ledger):
    return len(ledger.read_text().splitlines()) - 1


def add_to_a_unit(ledger, amount):
    """Changes the first record of a ledger, and mends its checksum (docs/long-runs.md)."""
    header, first, *rest = ledger.read_text().splitlines()
    record = json.loads(first)
    line = f'{{"unit":{record["unit"]},"value":"{int(record["value"]) + amount}","cpu_us":1'
    check = 0xCBF29CE484222325
    for byte in (json.loads(header)["fingerprint"] + line).encode():
        check = (check ^ byte) * 0x100000001B3 % 2**64
    ledger.write_text("\n".join([header, f'{line},"check":"{check:016x}"}}', *rest, ""]))
