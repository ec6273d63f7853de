"""Python's values as the library takes them. Nothing is rounded, clamped or taken for true."""

from __future__ import annotations

import operator
import os
import reprlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NoReturn, SupportsFloat, SupportsIndex, Union

from . import _core
from ._errors import WrongTypeError

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]
Time = Union[SupportsFloat, str]
Memory = Union[SupportsIndex, str]


def refuse_type(name: str, wanted: str, value: object) -> NoReturn:
    raise WrongTypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}") from None


def plain(value: Any) -> Any:
    """One of NumPy's numbers or bools, or an array of no dimensions, as Python's own."""
    is_numpys = getattr(getattr(value, "dtype", None), "kind", "") in ("b", "i", "u", "f")
    return value.item() if is_numpys and getattr(value, "shape", None) == () else value


def whole(name: str, value: Any, least: int = -2**31, most: int = 2**31 - 1) -> int:
    """By default any C int, which leaves it to the library to say what its own range is."""
    if type(value) is not int and isinstance(plain(value), bool):
        refuse_type(name, "a whole number", value)
    try:
        number = operator.index(value)
    except TypeError:
        refuse_type(name, "a whole number", value)
    if not least <= number <= most:
        raise ValueError(f"{name} is too large; it cannot pass {most}" if number > most else
                         f"{name} is too small; it cannot be below {least}")
    return number


def each(name: str, wanted: str, values: Any) -> Iterator[Any]:
    try:
        if not isinstance(values, (str, bytes, Mapping)):
            return iter(values)
    except TypeError:
        pass
    refuse_type(name, wanted, values)


def in_order(name: str, wanted: str, values: Any) -> Iterator[Any]:
    if isinstance(values, (set, frozenset)):
        refuse_type(name, wanted, values)
    return each(name, wanted, values)


def flag(name: str, value: object) -> bool:
    if not isinstance(plain(value), int) or value not in (0, 1):
        refuse_type(name, "True or False", value)
    return bool(value)


def text(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        refuse_type(name, "a str", value)
    return filled(name, value.encode())


def path(name: str, value: object) -> bytes:
    if not isinstance(value, (str, bytes, os.PathLike)):
        refuse_type(name, "a path", value)
    return filled(name, os.fsencode(value))


def filled(name: str, value: bytes) -> bytes:
    """The library takes an empty name for none, and the system ends a name at a null."""
    if not value or b"\0" in value:
        raise ValueError(f"{name} cannot be empty, or hold a null character")
    return value


def seconds(name: str, value: object) -> float:
    if isinstance(value, str):
        return _core.parse_seconds(text(name, value))
    number = plain(value)
    if not isinstance(number, (int, float)) or isinstance(number, bool):
        refuse_type(name, "a number of seconds, or a str such as '1h30m'", value)
    if not 0 < number <= 10 * 365 * 86400:
        raise ValueError(f"{name} must be above zero and within ten years")
    return float(number)


def memory(name: str, value: object) -> int:
    if isinstance(value, str):
        return _core.parse_bytes(text(name, value))
    return whole(name, value, 1, 2**60)


def device(name: str, value: object) -> bytes:
    return text(name, value if isinstance(value, str) else str(whole(name, value)))


def patterns(name: str, value: object) -> list[bytes]:
    given = [value] if isinstance(value, str) else each(name, "a str, or many", value)
    return [text(name, pattern) for pattern in given]


def function(name: str, value: object) -> object:
    if not callable(value):
        refuse_type(name, "a function", value)
    return value


_READERS: dict[str, Callable[[str, object], object]] = {
    **dict.fromkeys(("unique", "verify", "skip_damaged", "answers"), flag),
    **dict.fromkeys(("method", "plan", "kernel", "symmetric", "from_", "queen_mark", "block_mark"),
                    text),
    **dict.fromkeys(("ledger", "results"), path),
    **dict.fromkeys(("time_limit", "time_limit_each"), seconds),
    **dict.fromkeys(("limit", "seed"), partial(whole, least=0, most=2**64 - 1)),
    "skip": partial(whole, least=0, most=2**128 - 1),
    "base": partial(whole, least=0, most=1),
    "threads": whole,
    "max_memory": memory,
    "device": device,
    "ignore": patterns,
    "progress": function,
}


def keywords(**given: object) -> dict[str, Any]:
    """Those that are not None, checked."""
    return {name: _READERS[name](name, value) for name, value in given.items() if value is not None}
