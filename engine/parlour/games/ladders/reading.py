"""Turning the boards that programs and saves pass in into a `Board`, trusting nothing."""

from collections.abc import Iterable, Mapping, Sequence
from math import isqrt

from parlour.core.errors import RuleError
from parlour.core.text import clean, listed, quoted
from parlour.games.ladders.board import MAX_SIZE, MIN_SIZE, Board, Jump
from parlour.games.ladders.checks import BoardError, Fault

MAX_NAME = 60

_DOCUMENT_KEYS = ("name", "size", "snakes", "ladders")
_MOST_DIGITS = 9


def to_board(value: object, size: int | None) -> Board:
    """Read a `Board`, a `Board.document()` or a map of jumps, or raise `RuleError`.

    Where the value has no size of its own it gets `size`, or else the smallest that holds it.
    Whether the board is sound is left to the checks.
    """
    if isinstance(value, Board):
        side = isqrt(value.goal) if type(value.goal) is int and value.goal > 0 else 0
        if side**2 != value.goal:
            raise _refusal(f"A board is square, and {quoted(value.goal)} cells are not.")
        return _build(read_pairs(value.jumps), side, value.name)
    if not isinstance(value, Mapping):
        raise _refusal(
            "board must be the name of a board, or a map from the start of each jump to its end,"
            f" not {quoted(value)}."
        )
    if not any(key in value for key in _DOCUMENT_KEYS):
        return _build(_read_map(value, "board"), size, "Custom")
    for key in value:
        if key not in _DOCUMENT_KEYS:
            raise _refusal(f"A board has no {quoted(key)}. It holds {listed(_DOCUMENT_KEYS)}.")
    jumps = [*_read_kind(value, "snake"), *_read_kind(value, "ladder")]
    return _build(jumps, value.get("size", size), value.get("name", "Custom"))


def read_pairs(pairs: object) -> list[Jump]:
    """Read pairs of start and end, whose numbers may be text, as TOML's keys must be."""
    if not isinstance(pairs, Iterable):
        raise _refusal(f"Jumps are pairs of start and end, and {quoted(pairs)} holds none.")
    jumps = []
    for pair in pairs:
        if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
            raise _refusal(f"A jump is a start and an end, and {quoted(pair)} is not.")
        jumps.append(Jump(*map(_read_cell, pair)))
    return jumps


def _read_map(value: object, what: str) -> list[Jump]:
    if not isinstance(value, Mapping):
        raise _refusal(
            f"{what} must be a map from the start of each jump to its end, not {quoted(value)}."
        )
    return read_pairs(value.items())


def _read_kind(document: Mapping[object, object], kind: str) -> list[Jump]:
    jumps = _read_map(document.get(f"{kind}s", {}), f"The board's {kind}s")
    for jump in jumps:
        if jump.kind != kind and jump.start != jump.end:
            way = "up" if kind == "snake" else "down"
            message = f"The {kind} {jump} goes {way}. Swap its ends, or list it as a {jump.kind}."
            raise BoardError(Fault(message, tuple(jump), (jump,)))
    return jumps


def _read_cell(value: object) -> int:
    if isinstance(value, str) and value.isdecimal() and len(value) <= _MOST_DIGITS:
        return int(value)
    if type(value) is int and abs(value) < 10**_MOST_DIGITS:
        return value
    raise _refusal(f"A jump joins two cells, and {quoted(value)} is not the number of a cell.")


def _build(jumps: list[Jump], size: object, name: object) -> Board:
    if size is None:
        highest = max((cell for jump in jumps for cell in jump), default=1)
        size = next((side for side in range(MIN_SIZE, MAX_SIZE) if side**2 >= highest), MAX_SIZE)
    if type(size) is not int or not MIN_SIZE <= size <= MAX_SIZE:
        raise _refusal(
            f"A board's size must be a whole number from {MIN_SIZE} to {MAX_SIZE},"
            f" not {quoted(size)}."
        )
    if len(jumps) > size**2:
        raise _refusal(f"{len(jumps):,} jumps cannot start on {size**2} cells. Remove some.")
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise _refusal(
            f"A board's name must be text of at most {MAX_NAME} characters, not {quoted(name)}."
        )
    return Board(size**2, tuple(jumps), clean(name).strip() or "Custom")


def _refusal(message: str) -> RuleError:
    return RuleError(message, "board")
