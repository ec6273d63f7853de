#!/usr/bin/env python3
"""Runs scripts/plot.py on saved benchmarks, and reads the text of its pictures."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
BOARDS = (ROOT / "tests/fixtures/benchmarks/1.0.0-boards.json").read_text()
STANDARD = (ROOT / "tests/fixtures/benchmarks/1.1.0-standard.json").read_text()


def plot(files: dict[str, str]) -> tuple[str, dict[str, list[str]]]:
    """What it says on standard error, and each picture's pieces of text."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        run = subprocess.run([sys.executable, ROOT / "scripts/plot.py", *files], cwd=folder,
                             check=False, capture_output=True, text=True)
        pictures = {path.stem: ["".join(text.itertext())
                                for text in ElementTree.parse(path).findall(".//{*}text")]
                    for path in Path(folder).glob("*.svg")}
        assert (run.returncode == 0) == bool(pictures), run.stderr
        return run.stderr, pictures


class PlotTest(unittest.TestCase):
    def test_keeps_runs_on_processors_of_one_name_apart(self) -> None:
        for files, labels in (({"old.json": BOARDS, "new.json": BOARDS}, ("old", "new")),
                              ({"both.json": BOARDS * 2}, ("run 1", "run 2"))):
            pictures = plot(files)[1]
            self.assertEqual(set(pictures), {"time", "speedup"})
            for label in labels:
                self.assertEqual(pictures["time"].count(label), 2)

    def test_draws_scores_side_by_side_under_names_that_stay_text(self) -> None:
        errors, pictures = plot({"_$a^$<b>.json": STANDARD,
                                 "next.json": STANDARD.replace('"1.1.0"', '"1.2.0"')})
        self.assertIn("different releases", errors)
        self.assertEqual(set(pictures), {"scores", "scaling"})
        self.assertIn("_$a^$<b>, release 1.1.0", pictures["scores"])
        self.assertEqual(pictures["scores"].count("2 threads"), 4)

    def test_refuses_other_workloads_and_other_files(self) -> None:
        for text, cause in ((STANDARD.replace("standard-1", "standard-9"), "never compared"),
                            (BOARDS + "n,count\n", "b.json:7: not a record"),
                            ('{"n": 8, "count": "92"}', "b.json:1: not a record"),
                            ("\n", "no timings")):
            errors, pictures = plot({"a.json": STANDARD, "b.json": text})
            self.assertIn(cause, errors)
            self.assertEqual(pictures, {})


if __name__ == "__main__":
    unittest.main()
