import itertools
import json
import random

import numpy as np
import pytest
from support import add_to_a_unit, command, naive

import nqueens
from nqueens import Board


def random_boards(number):
    draw = random.Random(1)
    for _ in range(number):
        n = draw.randint(4, 7)
        squares = list(itertools.product(range(n), repeat=2))
        yield Board(n, draw.sample(squares, draw.randint(0, 1)), draw.sample(squares, 3))


def test_counts_are_the_published_ones():
    counts = [nqueens.count(n) for n in (0, 1, 2, 8, 12, 17)]
    assert counts == [1, 1, 0, 92, 14200, 95815104]
    assert {type(count) for count in counts} == {int}


def test_queens_and_blocks_count_as_in_the_naive_search():
    for board in random_boards(40):
        expected = len(naive(board.size, board.queens, board.blocks))
        assert nqueens.count(board) == expected
        assert nqueens.count(board.size, queens=board.queens, blocks=board.blocks) == expected
        assert nqueens.count(Board(board.size, board.queens), blocks=board.blocks) == expected
        assert nqueens.count(Board(board.size, None, board.blocks), queens=board.queens) == expected


def test_symmetry():
    assert nqueens.count(12, unique=True) == 1787
    assert [nqueens.count(12, symmetric=turn) for turn in ("half", "quarter")] == [80, 8]


@pytest.mark.parametrize("keywords, plan", [
    ({}, "split-1"), ({"method": "backtrack"}, "backtrack-1"), ({"plan": "split-2"}, "split-2")])
def test_the_command_resumes_a_ledger(tmp_path, keywords, plan):
    ledger = tmp_path / "12.ledger"
    assert nqueens.count(12, ledger=ledger, **keywords) == 14200
    record = json.loads(command("merge", ledger, "--format", "json")[0])
    assert (record["count"], record["plan"]) == ("14200", plan)


def test_a_count_is_exact_past_64_bits(tmp_path):
    ledger = tmp_path / "8.ledger"
    nqueens.count(8, ledger=ledger)
    add_to_a_unit(ledger, 2**100 + 1)
    assert nqueens.count(8, ledger=ledger) == 2**100 + 93


def test_a_damaged_ledger_is_a_mismatch_unless_skipped(tmp_path):
    ledger = tmp_path / "8.ledger"
    nqueens.count(8, ledger=ledger)
    ledger.write_text(ledger.read_text().replace('"value":"', '"value":"7', 1))
    with pytest.raises(nqueens.MismatchError, match="8.ledger"):
        nqueens.count(8, ledger=ledger)
    with pytest.warns(RuntimeWarning, match="8.ledger"):
        assert nqueens.count(8, ledger=ledger, skip_damaged=True) == 92


def test_threads_come_from_the_environment_unless_given(monkeypatch, tmp_path):
    def threads_of(name, **keywords):
        list(nqueens.count_each([17], results=tmp_path / name, method="backtrack", **keywords))
        return json.loads((tmp_path / name).read_text().splitlines()[1])["threads"]

    monkeypatch.setenv("NQUEENS_THREADS", "3")
    assert (threads_of("a"), threads_of("b", threads=4)) == (3, 4)
    monkeypatch.setenv("NQUEENS_THREADS", "many")
    with pytest.raises(ValueError, match="NQUEENS_THREADS"):
        nqueens.count(8)


@pytest.mark.parametrize("threads", [1, 3])
def test_count_each_keeps_the_order(threads):
    boards = [*random_boards(50), 16, *range(9)]
    expected = [nqueens.count(board) for board in boards]
    assert list(nqueens.count_each(boards * 20, threads=threads)) == expected * 20
    assert list(nqueens.count_each([], threads=threads)) == []
    assert list(nqueens.count_each(np.arange(7, 9), unique=True, threads=threads)) == [6, 12]


def test_count_each_reads_only_a_little_ahead():
    taken = itertools.count()
    counts = nqueens.count_each(8 for _ in taken)
    assert list(itertools.islice(counts, 3000)) == [92] * 3000
    assert next(taken) <= 3000 + 2 * 1024


@pytest.mark.parametrize("bad, words", [(40, r"boards\[2\]: .* 40 rows"), ("8", "whole number")])
def test_a_bad_board_raises_in_its_turn(bad, words):
    counts = nqueens.count_each([15, 8, bad, 9])
    assert (next(counts), next(counts)) == (2279184, 92)
    with pytest.raises(ValueError, match=words):
        next(counts)


def test_an_error_of_the_boards_own_iterator_comes_after_their_counts():
    counts = nqueens.count_each(120 // n for n in (8, 15, 0))
    assert (next(counts), next(counts)) == (2279184, 92)
    with pytest.raises(ZeroDivisionError):
        next(counts)


def test_a_board_that_runs_out_of_time_gives_none():
    assert list(nqueens.count_each([8, 26, 5], time_limit_each="1s")) == [92, None, 10]


def test_a_results_file_is_shared_with_the_command(tmp_path):
    results = tmp_path / "done.jsonl"
    command("count", "4..6", "--results", results)
    before = results.read_text()
    assert list(nqueens.count_each([6, 8, 4], results=results)) == [4, 92, 2]
    assert results.read_text().startswith(before)
    assert len(results.read_text().splitlines()) == len(before.splitlines()) + 1


def test_by_square_agrees_with_the_naive_search():
    for board in [Board(0), Board(3), Board(7), *random_boards(10)]:
        expected = np.zeros((board.size, board.size), int)
        for columns in naive(board.size, board.queens, board.blocks):
            expected[range(board.size), columns] += 1
        found = nqueens.by_square(board)
        assert (found.dtype, found.shape) == (np.int64, expected.shape)
        assert found.tolist() == expected.tolist()


def test_by_square_stays_exact_where_a_row_passes_int64(monkeypatch):
    monkeypatch.setattr("nqueens._counting._counts_of", lambda *_: [2**63] + [2**62] * 4)
    assert nqueens.by_square(2).sum(axis=1).tolist() == [2**63] * 2
