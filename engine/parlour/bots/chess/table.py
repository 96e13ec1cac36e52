"""The transposition table. numba can compile it.

Its length is a power of two. A position has two places, each a hash with its entry beside it. The
first keeps what took long to find, and the second what was found last.
"""

from parlour.bots.chess.moves import MOVE_BITS
from parlour.bots.compiler import Numbers
from parlour.bots.search.alphabeta import DECIDED, WIN

AT_LEAST, AT_MOST = 1 << MOVE_BITS, 2 << MOVE_BITS
"""An entry holds, from its lowest bits: a move, these flags, a depth and a score."""
_DEPTH, _SCORE = MOVE_BITS + 2, MOVE_BITS + 9


def look_up(known: Numbers, key: int) -> int:
    """Return a position's entry, or 0."""
    place = _place(known, key)
    if known[place + 2] == key:
        return known[place + 3]
    return known[place + 1] if known[place] == key else 0


def store(known: Numbers, key: int, ply: int, depth: int, score: int, rest: int) -> None:
    """Keep what a search has found. `rest` is its move and its flags."""
    place = _place(known, key)
    held = depth_of(known[place + 1])
    if known[place] == key:
        if depth + 3 < held and rest & AT_LEAST + AT_MOST != AT_LEAST + AT_MOST:
            return
    elif depth < held:
        if depth > 0:  # An old entry counts for less each time, so that none stays for ever.
            known[place + 1] -= 1 << _DEPTH
        place += 2
    if known[place | 2] == key:
        known[place | 2] = 0
    score += ply if score > DECIDED else -ply if score < -DECIDED else 0
    known[place], known[place + 1] = key, score + WIN << _SCORE | depth << _DEPTH | rest


def depth_of(entry: int) -> int:
    """Return how deeply an entry's position was searched."""
    return entry >> _DEPTH & 127


def score_of(entry: int, ply: int) -> int:
    """The table counts the plies to a mate from its own position, and the search from the root."""
    score = (entry >> _SCORE) - WIN
    return score - ply if score > DECIDED else score + ply if score < -DECIDED else score


def _place(known: Numbers, key: int) -> int:
    return (key ^ key >> 30) & len(known) - 4
