"""Thousands of positions at once, as one array, so that numpy does the work of a search.

A board is two rows of counts, the roller's and the rival's, each as in `Position`.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour.games.backgammon.position import BAR, CHEQUERS, HOME, OFF, Position

Boards: TypeAlias = NDArray[np.int8]
Whole: TypeAlias = NDArray[np.intp]
Real: TypeAlias = NDArray[np.floating]

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
ODDS = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2) / 36

_BITS = 1 << np.arange(BAR + 1)


def as_boards(positions: Sequence[Position]) -> Boards:
    """Return positions as one array."""
    cells = b"".join(bytes(own + other) for own, other in positions)
    return np.frombuffer(cells, np.int8).reshape(-1, 2, BAR + 1)


def plays(boards: Boards, dice: Whole) -> tuple[Boards, Whole]:
    """Return where each board's dice, the higher first, can lead, and from which board each came.

    The results are turned round for the next roller. A few come twice.
    """
    count, is_double = len(boards), dice[:, 0] == dice[:, 1]
    blocked = (boards[:, 1, ::-1] > 1) @ _BITS & ~(1 << OFF | 1 << BAR)
    # A line is a board with its dice in one order. Its steps start ever nearer home, since a play
    # can always be put in that order.
    origin = np.concatenate([np.arange(count), np.flatnonzero(~is_double)])
    order = np.concatenate([dice, dice[~is_double, ::-1]])
    now, line, start = boards[origin], np.arange(len(origin)), np.full(len(origin), BAR)
    stages = [(boards, np.arange(count))]
    for played in range(4):
        source, die = origin[line], order[line, played % 2]
        starts = _starts(now, blocked[source], die) & (2 << start) - 1
        parent, start = _set_bits(starts if played < 2 else starts * is_double[source])
        now, line = _step(now.take(parent, axis=0), start, die[parent]), line[parent]
        if not played:  # Where only one die can be played, it has to be the higher.
            stages += [(now[kept], origin[line[kept]]) for kept in (line >= count, line < count)]
        else:
            stages.append((now, origin[line]))
    is_open, found, sources = np.ones(count, bool), [], []
    for reached, source in reversed(stages):
        kept = is_open[source]
        found.append(reached.compress(kept, axis=0))
        sources.append(source[kept])
        is_open[source] = False
    return np.concatenate(found)[:, ::-1], np.concatenate(sources)


def best_of(merits: Real, sources: Whole, count: int) -> Whole:
    """Return, for each of `count` sources, the index of its greatest merit."""
    most, best = np.full(count, -np.inf, merits.dtype), np.zeros(count, np.intp)
    np.maximum.at(most, sources, merits)
    tops = np.flatnonzero(merits == most[sources])
    best[sources[tops]] = tops
    return best


def is_lost(boards: Boards) -> NDArray[np.bool_]:
    """Whether the rival has borne off every chequer."""
    return np.equal(boards[:, 1, OFF], CHEQUERS)


def rearmost(boards: Boards) -> Whole:
    """Return each side's point that is furthest from home."""
    points: Whole = BAR - (boards[:, :, ::-1] > 0).argmax(axis=2)
    return points


def _starts(boards: Boards, blocked: Whole, die: Whole) -> Whole:
    """Return the points from which a die can be played, as bits."""
    own = (boards[:, 0] > 0) @ _BITS
    rear = np.left_shift(1, np.frexp(own)[1] - 1, dtype=np.intp)
    bearing_off = np.where(rear <= 1 << HOME, rear | 1 << die, 0)
    allowed = np.where(rear == 1 << BAR, rear, -2 << die | bearing_off)
    starts: Whole = own & allowed & ~(blocked << die | 1 << OFF)
    return starts


def _set_bits(masks: Whole) -> tuple[Whole, Whole]:
    """Return the index of the mask, and the place in it, of every bit that is set."""
    bits = np.unpackbits(masks.astype("<u4").view(np.uint8), bitorder="little")
    found = np.flatnonzero(bits.view(bool))
    return found >> 5, found & 31


def _step(boards: Boards, start: Whole, die: Whole) -> Boards:
    """Move one chequer on each board, in place."""
    cells, end = boards.reshape(-1), np.maximum(start - die, OFF)
    own = np.arange(len(boards)) * 2 * (BAR + 1)
    rival_bar = own + 2 * BAR + 1
    cells[own + start] -= 1
    cells[own + end] += 1
    hits = np.flatnonzero((cells[rival_bar - end] == 1) & (end != OFF))
    cells[rival_bar[hits] - end[hits]] = 0
    cells[rival_bar[hits]] += 1
    return boards
