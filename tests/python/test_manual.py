import doctest
import re
import sys

import pytest
from support import ROOT, command

import nqueens


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))
    assert result.attempted > 0 and result.failed == 0


def test_the_docstrings_print_what_they_show():
    results = [doctest.testmod(module) for name, module in sys.modules.copy().items()
               if name.partition(".")[0] == "nqueens"]
    assert sum(result.attempted for result in results) >= 10
    assert sum(result.failed for result in results) == 0
    assert all(getattr(nqueens, name).__doc__ for name in nqueens.__all__)


def test_the_stubs_name_all_that_is_compiled():
    stubs = (ROOT / "python/nqueens/_core.pyi").read_text()
    assert set(re.findall(r"^(?:def |class |(?=\w+:))(\w+)", stubs, re.MULTILINE)) == {
        name for name in vars(nqueens._core) if not name.startswith("_")}


def test_there_is_one_version():
    assert f'\nversion = "{nqueens.__version__}"\n' in (ROOT / "pyproject.toml").read_text()
    assert nqueens.__version__ in command("--version")[0]
