"""What the package raises. The compiled module looks its errors up here by name."""

from builtins import OSError, TimeoutError, ValueError

__all__ = ["MismatchError", "MissingFileError", "OSError", "TimeoutError", "ValueError",
           "WrongTypeError"]


class MismatchError(RuntimeError):
    """Two results that must be equal are not, or a ledger or results file is damaged."""

    __module__ = "nqueens"


class WrongTypeError(TypeError, ValueError):
    """A ValueError, as every bad argument is, and what Python's own functions would raise."""


class MissingFileError(FileNotFoundError, ValueError):
    """A ValueError, as every bad argument is, and of the kind that `open` would raise."""
