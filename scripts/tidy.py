#!/usr/bin/env python3
"""Runs clang-tidy on every file of a build, and remembers the ones that passed.

A verdict is keyed by the content of everything that the file includes, its flags, the checks and
the tool's version, so it carries over to another checkout.

Usage: scripts/tidy.py BUILD_DIR
"""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-16"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nqueens" / "tidy"


def output_of(command: list[str], directory: str | Path = ROOT) -> str:
    return subprocess.run(command, cwd=directory, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def key_of(entry: dict[str, str], version: str) -> str:
    words = shlex.split(entry["command"])
    del words[words.index("-o"):words.index("-o") + 2]
    rule = output_of([*words, "-M", "-MT", "object"], entry["directory"])
    key = hashlib.sha256((version + " ".join(words).replace(str(ROOT), "")).encode())
    for name in [str(ROOT / ".clang-tidy"), *shlex.split(rule.replace("\\\n", " "))[1:]]:
        key.update(digest_of(Path(entry["directory"], name)))
    return key.hexdigest()


def passes(entry: dict[str, str], build: Path, version: str) -> bool:
    verdict = CACHE / key_of(entry, version)
    if verdict.exists():
        return True
    run = subprocess.run([TIDY, "--quiet", "-p", str(build), entry["file"]],
                         check=False, capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout + run.stderr, flush=True)
        return False
    verdict.touch()
    return True


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    build = Path(sys.argv[1])
    entries = json.loads((build / "compile_commands.json").read_text())
    version = output_of([TIDY, "--version"]).splitlines()[0]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda entry: passes(entry, build, version), entries))
    print(f"clang-tidy: {verdicts.count(True)} of {len(verdicts)} files are clean")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
