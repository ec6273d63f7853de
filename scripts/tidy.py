#!/usr/bin/env python3
"""Runs clang-tidy on every file of a build, and remembers the ones that passed.

Most of clang-tidy's time goes into library headers, so it reads the build's groups of files, not
each file alone. Some checks pass over included files, so a group's files are pasted into one, and
the findings are traced back to where they came from.

A verdict is keyed by the content of everything that the group includes, its flags, the checks and
the tool's version, so it carries over to another checkout.

Usage: scripts/tidy.py BUILD_DIR [PATTERN], where PATTERN picks groups and files by their paths
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-16"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nqueens" / "tidy"

Entry = dict[str, str]


def output_of(command: list[str], directory: str | Path = ROOT) -> str:
    return subprocess.run(command, cwd=directory, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).digest()


def compiler_and_flags(entry: Entry) -> list[str]:
    words = shlex.split(entry["command"])
    only_of_gcc = ("--param", "-fno-tree-pre")
    return [word for word in words[:words.index("-o")] if not word.startswith(only_of_gcc)]


def sources_of(entry: Entry) -> list[Path]:
    file = Path(entry["file"])
    if file.parent.name != "unity":
        return [file]
    return [Path(name) for name in re.findall(r'#include "(.*)"', file.read_text())]


def key_of(entry: Entry, version: str) -> str:
    words = [*compiler_and_flags(entry), entry["file"]]
    rule = output_of([*words, "-M", "-MT", "object"], entry["directory"])
    key = hashlib.sha256((version + " ".join(words).replace(str(ROOT), "")).encode())
    included = shlex.split(rule.replace("\\\n", " "))[1:]
    for name in [str(ROOT / ".clang-tidy"), __file__, *included]:
        key.update(digest_of(Path(entry["directory"], name)))
    return key.hexdigest()


def tidy(file: Path, flags: list[str]) -> str:
    """The findings, or nothing if there are none."""
    run = subprocess.run([TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", file, "--",
                          *flags], check=False, capture_output=True, text=True)
    return "" if run.returncode == 0 else f"{run.stdout}{run.stderr}\n"


def findings_in(entry: Entry) -> str:
    sources = sources_of(entry)
    flags = compiler_and_flags(entry)[1:]
    if len(sources) == 1:
        return tidy(sources[0], flags)
    lines = [(f"{source}:{number}", line) for source in sources
             for number, line in enumerate(source.read_text().split("\n"), 1)]
    flags += [f"-iquote{folder}" for folder in sorted({source.parent for source in sources})]
    with tempfile.TemporaryDirectory() as folder:
        pasted = Path(folder, "group.cpp")
        pasted.write_text("\n".join(line for _, line in lines))
        return re.sub(re.escape(str(pasted)) + r":(\d+)", lambda at: lines[int(at[1]) - 1][0],
                      tidy(pasted, flags))


def passes(entry: Entry, version: str) -> bool:
    verdict = CACHE / key_of(entry, version)
    if verdict.exists():
        return True
    if findings := findings_in(entry):
        print(findings, flush=True)
        return False
    verdict.touch()
    return True


def main() -> int:
    if len(sys.argv) not in (2, 3):
        print(__doc__, file=sys.stderr)
        return 2
    entries = json.loads(Path(sys.argv[1], "compile_commands.json").read_text())
    entries = [entry for entry in entries if re.search("".join(sys.argv[2:]), entry["file"])]
    # The longest first, so that the workers finish together.
    entries.sort(key=lambda entry: -sum(source.stat().st_size for source in sources_of(entry)))
    version = output_of([TIDY, "--version"]).splitlines()[0]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda entry: passes(entry, version), entries))
    files = sum(len(sources_of(entry)) for entry in entries)
    print(f"clang-tidy: {verdicts.count(True)} of {len(verdicts)} groups are clean ({files} files)")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
