import inspect
import itertools
import pickle

import numpy as np
import pytest
from support import run

import nqueens
from nqueens import Board


@pytest.mark.parametrize("call, words", [
    ("count(-1)", "a board cannot have -1 rows"), ("count(33)", "board of 33 rows"),
    ("count(2**32 + 8)", "too large"), ("count(-10**5000)", "too small"),
    ("count(8.0)", "whole number"), ("count('8')", "whole number"), ("count(True)", "whole number"),
    ("count(np.True_)", "whole number"), ("count(None)", "whole number"),
    ("count(8, queens=[(0, 8)])", "off the"), ("count(8, queens=[(-1, 0)])", "off the"),
    ("count(8, blocks=[(0, 2**32)])", "too large"), ("count(8, queens=(0, 3))", "pair"),
    ("count(8, queens=[(0, 1, 2)])", "pair"), ("count(8, queens=[{0, 3}])", "pair"),
    ("count(8, queens={(0, 3): False})", "pairs"), ("count(8, queens=0)", "pairs"),
    ("count(2, blocks=np.eye(2, dtype=bool))", "whole number"),
    ("count(8, queens=np.ones((1, 2)))", "whole number"),
    ("count(8, threads=0)", "cannot run on 0 threads"), ("count(8, method='x')", "one of auto, b"),
    ("count(8, plan='x')", "no plan 'x'"), ("count(8, kernel='\\x1b')", r"'\\x1b'"),
    ("count(8, symmetric='x')", "half, quarter"), ("count(8, unique='no')", "True or False"),
    ("count(8, device=0)", "a device counts only"), ("count(8, ledger='')", "empty"),
    ("count(8, ledger='a\\0b')", "null"), ("count(8, ledger=3)", "a path"),
    ("count(8, verify=True, ledger='a')", "verify without one"),
    ("count(8, time_limit=0)", "above zero"), ("count(8, time_limit=np.nan)", "above zero"),
    ("count(8, time_limit='soon')", "not a time"), ("count(8, progress=True)", "a function"),
    ("count(20, max_memory='1M')", "memory limit is 1 MiB"), ("count_each(8)", "many sizes"),
    ("solutions(8, skip=-1)", "too small"), ("solutions(8, skip=2**128)", "too large"),
    ("solutions(65)", "limit is 64"), ("iter_solutions(65, limit=0)", "limit is 64"),
    ("solutions(24, unique=True, queens=[(0, 0)])", "empty board"),
    ("count_each([8], method='x')", "one of auto"), ("solve(3, threads=0)", "0 threads"),
    ("count(8, time_limit=np.timedelta64(300, 'ns'))", "number of seconds"),
    ("count(np.timedelta64(8, 'ns'))", "whole number"),
    ("sample(8, seed=-1)", "too small"), ("sample(8, None)", "whole number"),
    ("solve(10**8 + 1)", "100000000"), ("solve(1001, blocks=[(0, 0)])", "1000"),
    ("check([0, 2])", "off the 2 by 2"), ("check(np.array([2**32]))", "too large"),
    ("check(np.zeros(2))", "whole number"), ("check(np.eye(2, dtype=int))", "whole number"),
    ("check(np.ma.array([0], mask=[1]))", "whole number"), ("check({1, 3, 0, 2})", "in order"),
    ("check('1302')", "in order"), ("check(range(10**9))", "limit is 100000000"),
    ("Board.from_columns(itertools.count())", "1000 rows"),
    ("read_boards('.')", "folder"), ("read_boards('a', from_='x')", "one of columns, ")])
def test_a_bad_argument_is_a_value_error_that_names_the_cause(call, words):
    with pytest.raises(ValueError, match=words) as caught:
        eval(call, {**vars(nqueens), "np": np, "itertools": itertools})
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (caught.type, str(caught.value))


def test_errors_are_also_what_python_would_raise(tmp_path):
    with pytest.raises(TypeError):
        nqueens.count("8")
    for kind in (FileNotFoundError, ValueError):
        with pytest.raises(kind, match="cannot read .*none"):
            nqueens.read_boards(tmp_path / "none")


def test_a_mismatch_can_be_pickled():
    copy = pickle.loads(pickle.dumps(nqueens.MismatchError("a")))
    assert (type(copy), copy.args) == (nqueens.MismatchError, ("a",))


def test_a_failure_of_the_system_is_an_os_error(tmp_path):
    assert "File too large" in run(f"""
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
        try:
            nqueens.count(12, ledger="{tmp_path}/12.ledger")
        except OSError as error:
            print(error)""")


def test_numpys_values_are_taken():
    assert nqueens.count(np.int8(8), queens=np.array([[0, 0]]), threads=np.uint64(2),
                         verify=np.True_, time_limit=np.float32(60), max_memory=np.int64(2**30),
                         method=np.str_("split"), unique=np.array(False)) == 4
    assert len(nqueens.solutions(np.array(8), skip=np.int16(2), limit=np.uint8(200))) == 90
    assert nqueens.check(nqueens.sample(np.int64(8), np.int64(1), seed=np.uint64(2**63))[0])
    assert nqueens.solve(np.int32(4)) == [1, 3, 0, 2]


ODD_VALUES = [None, True, -1, 0, 3, 2**40, 2**64, -2**200, 0.5, np.inf, np.nan, 1j, "", "x", "\0",
              "\ud800", "(" * 5000, "9" * 100000, b"\xff", [], [[]], [None], [[0, 0]], [[2**40, 0]],
              {}, object(), print, np.array(2), np.array([]), np.zeros((2, 2), int), Board(5),
              Board.__new__(Board)]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [name for name in nqueens.__all__ if name.islower()] + ["Board"])
def test_no_argument_gives_anything_but_a_result_or_a_stated_error(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good").write_text("1 3 0 2\n")
    function = getattr(nqueens, name)
    first, *others = inspect.signature(function).parameters
    good = {"read_boards": "good", "count_each": [5], "check": [0]}.get(name, 5)
    refused = 0
    for keyword, value in itertools.product([first, *others], ODD_VALUES):
        try:
            result = function(**{first: good, keyword: value})
            if inspect.isgenerator(result):
                list(result)
        except (ValueError, OSError):
            refused += 1
        except AttributeError:
            assert value is ODD_VALUES[-1]
    assert refused > len(ODD_VALUES) * len([first, *others]) / 2
