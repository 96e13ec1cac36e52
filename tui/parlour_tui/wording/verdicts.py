"""A judged move, in words."""

from contextlib import suppress
from typing import Any

from parlour.bots.review import DICE_STRICTNESS, Grade, MoveReview
from parlour.bots.strategy import Judgement
from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour_tui.wording.story import notated

MARKS = {Grade.GOOD: "", Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
CAUTIOUS = (
    "Only sure blunders are marked, since neither Stockfish nor a compiled search is at hand."
)
_PLIES_TOLD = 10
_GRADES = {
    Grade.GOOD: "good",
    Grade.INACCURACY: "an inaccuracy",
    Grade.MISTAKE: "a mistake",
    Grade.BLUNDER: "a blunder",
}


def verdict(match: Match[Any], move: MoveReview) -> str:
    """Say how good a move is, how sure that is, and what was better or else what it does."""
    game, state = match.game, match.state_at(move.ply)
    played, best = (notated(game, state, each.move) for each in (move.played, move.best))
    played, best = (f"column {each}" if each.isdecimal() else each for each in (played, best))
    if move.is_settled and move.best.chance == 0:
        return f"{played} changes nothing: the game is lost already (proven)"
    is_unsure = move.is_cautious and not (move.is_fault or move.is_proven)
    grade = "no sure blunder" if is_unsure else _GRADES[move.grade]
    words = f"{played} is {grade}"
    if not game.has_dice:  # With dice, nothing is ever proven.
        words += " (proven)" if move.is_proven else " (estimated)"
    elif move.is_fault:
        words += f" ({-min(move.loss / DICE_STRICTNESS, 1):.0%})"
    if move.is_fault:
        return ", ".join(filter(None, (f"{words}. Better: {best}", move.best.reason)))
    return ": ".join(filter(None, (words, move.played.reason)))


def luck(gain: float | None) -> str:
    """Give the chance of winning that dice gave, as "luck +12%", where there are dice."""
    return "" if gain is None else f"luck {round(100 * gain):+}%"


def line_of_play(match: Match[Any], line: Judgement) -> str:
    """Give the mover's chance after a move, and then the moves that would follow."""
    match, moves = match.branch(), []
    with suppress(IllegalMove):  # An outside engine's line may go on past a draw.
        for move in (line.move, *line.replies)[:_PLIES_TOLD]:
            state = match.state
            match.apply(move)
            moves.append(notated(match.game, state, move))
    results = {0: "lost", 0.5: "draw", 1: "won"}
    worth = results[line.chance] if line.is_proven else f"{min(max(line.chance, 0.01), 0.99):.0%}"
    worth = f"{line.chance:5.1%}" if match.game.has_dice else worth  # Moves differ by less.
    return f"{worth:>4} {' '.join(moves)}"
