"""Count, list and check the ways to place N queens on an N by N board with no two attacking.

>>> import nqueens
>>> nqueens.count(12)
14200

A first argument is a size or a Board. Rows and columns are numbered from 0, and a solution is the
column of each row's queen. Keywords are named as the options of the `nqueens` command are.

A bad argument raises ValueError, a time limit TimeoutError, a failure of the system OSError, and
results that disagree MismatchError. Work releases the GIL, and Ctrl-C stops it.
"""

from . import _core
from ._board import Board
from ._check import Attack, Check, check
from ._counting import by_square, count, count_each
from ._errors import MismatchError
from ._reading import read_boards
from ._run import Progress
from ._solutions import iter_solutions, sample, solutions, solve

__version__: str = _core.version
__all__ = ["Attack", "Board", "Check", "MismatchError", "Progress", "by_square", "check", "count",
           "count_each", "iter_solutions", "read_boards", "sample", "solutions", "solve"]
