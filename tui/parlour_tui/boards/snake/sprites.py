"""Pixel art for a cell of any size. A pixel is half a character, and so square."""

from functools import lru_cache
from typing import TypeAlias

from parlour.games.snake.board import STEPS

Pixel: TypeAlias = tuple[int, int]
Shape: TypeAlias = frozenset[Pixel]
"""Pixels across and down from the top left of the square that a segment fills."""

# By girth, row by row, with a pixel to spare all round. Heads face right.
_HEADS = {
    1: "...    .#.    ...",
    2: "###.   ####   ####   ###.",
    3: "####.  ##o##  #####  ##o##  ####.",
    4: ".####. ###o## ###### ###### ###o## .####.",
}
_APPLES = {
    1: "...    .#.    ...",
    2: "..o.   ####   ####   .##.",
    3: "..oo.  .###.  #####  #####  .###.",
    4: "...oo. .#o##. ###### ###### ###### .####.",
}


def girth(pitch: int) -> int:
    """Return a body's thickness. What is left of the pitch keeps neighbouring runs apart."""
    return pitch - (pitch > 1) - (pitch > 4)


@lru_cache(maxsize=256)
def segment(pitch: int, ahead: str | None, behind: str | None) -> Shape:
    """Return a segment and the bridge to the next, rounded where it turns or ends."""
    size = girth(pitch)
    pixels = _square(0, size)
    if ahead:
        pixels |= _facing({(x, y) for x in range(size, pitch) for y in range(size)}, size, ahead)
    if size > 2:
        for x, across in ((0, "left"), (size - 1, "right")):
            for y, down in ((0, "up"), (size - 1, "down")):
                if not {across, down} & {ahead, behind}:
                    pixels.remove((x, y))
    return frozenset(pixels)


@lru_cache(maxsize=64)
def head(pitch: int, heading: str) -> tuple[Shape, Shape]:
    """Return a head, a little wider than the body, and its eyes if it has room for them."""
    size = girth(pitch)
    skull, eyes = _read(_HEADS[size])
    return frozenset(_facing(skull, size, heading)), frozenset(_facing(eyes, size, heading))


@lru_cache(maxsize=16)
def cross(pitch: int) -> tuple[Shape, Shape]:
    """Return the mark of a crash, and the ground that is cleared round it."""
    size = girth(pitch)
    square = _square(-1, size + 1) if size > 1 else _square(0, 1)
    strokes = {(x, y) for x, y in square if x in (y, size - 1 - y)}
    return frozenset(strokes), frozenset(square - strokes)


@lru_cache(maxsize=16)
def apple(pitch: int) -> tuple[Shape, Shape]:
    """Return the fruit, and its leaf."""
    fruit, leaf = _read(_APPLES[girth(pitch)])
    return frozenset(fruit), frozenset(leaf)


def _read(art: str) -> tuple[set[Pixel], set[Pixel]]:
    marks = {
        (x, y): mark for y, row in enumerate(art.split(), -1) for x, mark in enumerate(row, -1)
    }
    return {at for at in marks if marks[at] == "#"}, {at for at in marks if marks[at] == "o"}


def _square(start: int, stop: int) -> set[Pixel]:
    return {(x, y) for x in range(start, stop) for y in range(start, stop)}


def _facing(pixels: set[Pixel], size: int, direction: str) -> set[Pixel]:
    """Turn pixels that were drawn facing right."""
    down, across = STEPS[direction]
    if down + across < 0:
        pixels = {(size - 1 - x, y) for x, y in pixels}
    return {(y, x) for x, y in pixels} if down else pixels
