"""The few words with which a hint or a review explains a move."""

from parlour.bots.reversi.patterns import DISC
from parlour.bots.reversi.solver import CORNERS
from parlour.core.text import counted
from parlour.games.reversi.board import NAMES, flips, legal_squares, squares_in

_FEW_REPLIES = 2


def outcome(score: int, margin: int | None) -> str:
    """Announce a proven result, with its margin in discs if that is known."""
    if score == 0:
        return "holds the draw"
    verb = "wins" if score > 0 else "loses"
    return f"{verb} with best play" if margin is None else f"{verb} by {abs(margin)} with best play"


def purpose(mine: int, theirs: int, square: int, score: int) -> str:
    """Say what a move plainly does, or else how the game then stands."""
    if CORNERS >> square & 1:
        return "takes a corner"
    turned = flips(mine, theirs, square)
    moved, waiting = mine | turned | 1 << square, theirs ^ turned
    before, replies = legal_squares(theirs, mine), legal_squares(waiting, moved)
    if not replies:
        return "forces a pass"
    for words, corners in (
        ("gives up the corner", replies & ~before),
        ("guards the corner", before & ~replies),
        ("aims at the corner", legal_squares(moved, waiting) & ~legal_squares(mine, theirs)),
    ):
        for corner in squares_in(corners & CORNERS):
            return f"{words} {NAMES[corner]}"
    if replies.bit_count() <= _FEW_REPLIES < before.bit_count():
        return f"leaves them only {counted(replies.bit_count(), 'move')}"
    lead = round(score / DISC)
    if abs(lead) < 3:
        return "keeps the game even"
    return f"heads for a {'win' if lead > 0 else 'loss'} by about {min(abs(lead), 64)}"
