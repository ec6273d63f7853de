import numpy as np
import pytest
from support import columns_of, command, naive, run, threads_now

import nqueens
from nqueens import Board


@pytest.mark.parametrize("n", range(9))
def test_solutions_are_those_of_the_naive_search(n):
    expected = naive(n)
    found = nqueens.solutions(n)
    assert (found.shape, found.dtype, found.flags.writeable) == ((len(expected), n), np.int8, True)
    assert found.tolist() == expected
    assert [row for some in nqueens.iter_solutions(n) for row in some.tolist()] == expected
    assert nqueens.solve(n) in (expected or [None])


@pytest.mark.parametrize("keywords, options", [
    ({"threads": 3}, ""), ({"threads": 1, "kernel": "scalar"}, ""), ({"unique": True}, "--unique"),
    ({"symmetric": "half"}, "--symmetric half"),
    ({"skip": 40000, "limit": 25000}, "--skip 40000 --limit 25000"),
    ({"queens": [(0, 3)], "blocks": [(1, 7)]}, "--queen 0,3 --block 1,7")])
def test_keywords_list_as_the_options_do(keywords, options):
    expected = columns_of(command("list", 13, *options.split()))
    assert nqueens.solutions(13, **keywords).tolist() == expected
    assert np.concatenate(list(nqueens.iter_solutions(13, **keywords))).tolist() == expected


@pytest.mark.parametrize("keywords", [{"skip": 92}, {"skip": 2**64 + 1}, {"limit": 0}])
def test_a_list_may_be_empty(keywords):
    assert nqueens.solutions(8, **keywords).shape == (0, 8)
    assert list(nqueens.iter_solutions(8, **keywords)) == []


def test_a_limit_of_nothing_holds_for_the_board_of_no_rows():
    assert nqueens.solutions(0, limit=0).shape == nqueens.sample(0, 0).shape == (0, 0)


@pytest.mark.parametrize("n, keywords", [
    (24, {}), (32, {"unique": True}), (64, {}), (40, {"queens": [(0, 1)]}), (30, {"skip": 10**9}),
    (48, {"symmetric": "half"}), (26, {"limit": 2**60})])
def test_a_result_that_cannot_fit_is_refused_without_a_count(n, keywords):
    with pytest.raises(ValueError, match="iter_solutions"):
        nqueens.solutions(n, time_limit=60, **keywords)


@pytest.mark.parametrize("keywords, rows", [
    ({}, 724), ({"skip": 24}, 700), ({"unique": True}, 92), ({"limit": 9}, 9),
    ({"symmetric": "half"}, 12), ({"queens": [(0, 0)]}, 64)])
def test_a_result_that_just_fits_is_given(keywords, rows):
    assert len(nqueens.solutions(10, max_memory=10 * rows, **keywords)) == rows
    with pytest.raises(ValueError, match="iter_solutions"):
        nqueens.solutions(10, max_memory=10 * rows - 1, **keywords)


def test_iterating_takes_constant_memory():
    grown = run("""
        import resource, time
        def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        arrays = nqueens.iter_solutions(16, threads=2)
        rows, before = len(next(arrays)), peak()
        time.sleep(1)
        print(rows + sum(map(len, arrays)), (peak() - before) // 1024)""").split()
    assert grown[0] == "14772512"
    assert int(grown[1]) < 60, "MiB, of the 225 that they take together"


@pytest.mark.parametrize("start", [lambda: nqueens.iter_solutions(20, threads=3),
                                   lambda: nqueens.count_each([8, 26, 40], threads=3)])
def test_an_iterator_that_is_closed_or_dropped_ends_its_threads(start):
    before = threads_now()
    for end in (lambda held: held[0].close(), list.clear):
        held = [start()]
        next(held[0])
        own = threads_now() - before
        assert own
        end(held)
        # The system lists a thread for a moment after it has been joined.
        assert any(not own & threads_now() for _ in range(100000))


def test_samples_are_those_of_the_command():
    found = nqueens.sample(14, 50, seed=2**64 - 1, blocks=[(0, 1)])
    assert found.dtype == np.int8
    assert found.tolist() == columns_of(
        command("sample", 14, "--limit", 50, "--seed", 2**64 - 1, "--block", "0,1"))


def test_samples_without_a_seed_differ():
    assert nqueens.sample(10, 20).tolist() != nqueens.sample(10, 20).tolist()
    assert nqueens.sample(10).shape == (1, 10)


def test_samples_that_there_cannot_be():
    assert nqueens.sample(3, 5).shape == (0, 3)
    with pytest.raises(ValueError, match="cannot fit"):
        nqueens.sample(8, 2**63)
    with pytest.raises(ValueError, match="years"):
        nqueens.sample(31)


def test_solve():
    assert nqueens.solve(8, queens=[(0, 0)], blocks=[(1, 4)]) in naive(8, [(0, 0)], [(1, 4)])
    assert nqueens.solve(Board(4, queens=[(0, 0)])) is None
    columns = nqueens.solve(2**20 + 5)
    assert len(columns) == 2**20 + 5 and nqueens.check(columns)
    columns = nqueens.solve(500, queens=[(10, 17)])
    assert columns[10] == 17 and nqueens.check(columns)


def test_a_search_that_gives_up_is_not_taken_for_no_solution():
    # 30 rows have only 29 columns between them.
    blocks = [(row, column) for row in range(60, 90) for column in range(90)
              if column % 3 or column >= 87]
    with pytest.raises(TimeoutError, match="gave up"):
        nqueens.solve(90, blocks=blocks)
