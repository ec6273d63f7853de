import copy
import itertools
import pickle
import random
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from support import command

import nqueens
from nqueens import Board


def test_a_board_is_a_value():
    board = Board(8, queens={(5, 5), (0, 3)}, blocks=np.array([[2, 1], [2, 1]], np.uint8))
    assert (board.size, board.queens, board.blocks) == (8, ((0, 3), (5, 5)), ((2, 1),))
    assert repr(board) == "Board(8, queens=[(0, 3), (5, 5)], blocks=[(2, 1)])"
    assert len({board, eval(repr(board)), copy.deepcopy(board), Board(8)}) == 2
    with pytest.raises(AttributeError):
        board.size = 9
    assert Board.from_columns(np.array([1, 0])) == Board(2, [(0, 1), (1, 0)])


def test_a_board_draws_itself():
    board = Board.from_columns([1, 3, 0, 2])
    assert board._repr_svg_().splitlines() == command("solve", 4, "--format", "svg")
    assert ElementTree.fromstring(Board(3, blocks=[(0, 0)])._repr_svg_()).tag.endswith("svg")
    assert [line.split()[1:].index("Q") for line in str(board).splitlines()[1:]] == [1, 3, 0, 2]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_boards_and_results_can_be_pickled(tmp_path, protocol):
    (tmp_path / "a").write_text('{"id": "x", "n": 5, "queens": [[0, 1]], "blocks": [[2, 2]]}')
    (board,) = nqueens.read_boards(tmp_path / "a")
    values = [board, nqueens.check([0, 0]), nqueens.Progress(0.5, 1, None)]
    copies = pickle.loads(pickle.dumps(values, protocol))
    assert copies == values
    assert (copies[0].id, copies[0].source) == ("x", f"{tmp_path}/a:1")


def test_check_names_every_pair():
    draw = random.Random(1)
    for n in [*range(8), 40] * 10:
        columns = [draw.randrange(n) for _ in range(n)]
        pairs = [(a, b) for a, b in itertools.combinations(enumerate(columns), 2)
                 if abs(a[1] - b[1]) in (0, b[0] - a[0])]
        for given in (columns, iter(columns), np.array(columns, np.uint8),
                      np.array(columns[::-1], ">i8")[::-1], Board.from_columns(columns)):
            result = nqueens.check(given)
            assert [attack[:2] for attack in result.attacks] == pairs
            assert (bool(result), result.attack_count) == (not pairs, len(pairs))


def test_check_says_why_as_the_command_does():
    assert str(nqueens.check([1, 3, 0, 2])) == "solution"
    assert str(nqueens.check(Board(4, [(0, 1)]))) == "incomplete: 1 of 4 queens, none attacked"
    assert not nqueens.check(Board(4, [(0, 1)]))
    result = nqueens.check(Board(1, [(0, 0)], [(0, 0)]))
    assert (bool(result), result.blocked, result.blocked_count) == (False, [(0, 0)], 1)
    assert str(nqueens.check([0] * 4)).endswith("1,0 and 3,0 share column 0; and 1 more pair")


def test_check_of_a_long_board_names_the_first_faults():
    n = 2 * 10**6
    result = nqueens.check(np.arange(n) % (n // 2))
    assert len(result.attacks) == 1000
    assert result.attacks[-1] == ((0, 0), (1000, 1000), "falling diagonal")
    half = n // 2
    in_columns, falling, rising = half, half * (half - 1), half // 2
    assert result.attack_count == in_columns + falling + rising


@pytest.mark.parametrize("text, keywords, boards", [
    ("n = 4\n\n. Q . .\n. . . .\n. . x .\n. . . .\n", {}, [Board(4, [(0, 1)], [(2, 2)])]),
    ("1 3 0 2\n3 1 4 2\n", {}, [[1, 3, 0, 2], [2, 0, 3, 1]]),
    ("2413\n", {"from_": "digits"}, [[1, 3, 0, 2]]),
    ("8 92\n1 3 0 2\n", {"ignore": "92"}, [[1, 3, 0, 2]]),
    ("8 92\n7 40\n1 3 0 2\n", {"ignore": ["92", "40"]}, [[1, 3, 0, 2]]),
    ("0 2 0 3\n", {"answers": True}, [[0, 2, 0, 3]]),
    ("n = 4\n(1, 2)\n", {"base": 1}, [Board(4, [(0, 1)])]),
    ("a..\n..b\n...\n", {"queen_mark": "b", "block_mark": "a"}, [Board(3, [(1, 2)], [(0, 0)])])])
def test_read_boards(tmp_path, text, keywords, boards):
    (tmp_path / "a").write_text(text)
    assert nqueens.read_boards(tmp_path / "a", **keywords) == [
        board if isinstance(board, Board) else Board.from_columns(board) for board in boards]
    if keywords:
        with pytest.raises(ValueError, match="/a:"):
            nqueens.read_boards(tmp_path / "a")


def test_many_boards_are_read_whole(tmp_path):
    (tmp_path / "a").write_text("\n".join(command("list", 12)) + "\n")
    boards = nqueens.read_boards(str(tmp_path / "a"))
    assert [[column for _, column in board.queens] for board in boards] == (
        nqueens.solutions(12).tolist())
    assert boards[-1].source.endswith("a:14200")


def test_a_board_from_a_file_is_named_in_its_error(tmp_path):
    path = tmp_path / "caf\udce9"
    path.write_text('{"n": 4}\n{"n": 70}\n')
    with pytest.raises(ValueError, match=r"caf\\xe9:2: .* 70 rows"):
        list(nqueens.count_each(nqueens.read_boards(path)))
