"""Picking and checking chance's moves: one of a game's `outcomes`, or a shuffled pack."""

from random import Random
from typing import TypeVar

from parlour.core.errors import IllegalMove
from parlour.core.game import Game, require_among
from parlour.core.turn import Shuffle

S = TypeVar("S")


def pick_outcome(game: Game[S], state: S, rng: Random) -> str:
    """Return one of chance's moves, each as likely as any other."""
    if isinstance(turn := game.turn(state), Shuffle):
        return " ".join(rng.sample(turn.cards, len(turn.cards)))
    return rng.choice(game.outcomes(state))


def check_outcome(game: Game[S], state: S, move: str) -> None:
    """Raise `IllegalMove` unless chance could make this move."""
    if not isinstance(turn := game.turn(state), Shuffle):
        require_among(move, game.outcomes(state))
    elif sorted(move.split(" ", len(turn.cards))) != sorted(turn.cards):
        raise IllegalMove(f"A deal lists all {len(turn.cards)} cards, with a space between each.")
