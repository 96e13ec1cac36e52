"""Playing any game at random."""

from collections.abc import Iterator
from random import Random
from typing import Any

from parlour.core import chance, log
from parlour.core.match import Match
from parlour.core.preset import Preset
from parlour.core.turn import ChanceTurn, Shuffle, Tick, movers

LONGEST = 20_000
"""The entries of a log within which random play must come to an end."""
_PLIES_TRIED = 10


def start(preset: Preset, rng: Random) -> Match[Any]:
    """Return a match before even chance has moved, for one of the three smallest tables."""
    game = preset.build(rng.choice(preset.seats[:3]), {}, rng)
    return Match(game, rng=rng, preset=preset.name)


def random_entry(match: Match[Any], rng: Random) -> str:
    """Return a move, a seat's or chance's, that the log can take next."""
    game, state, turn = match.game, match.state, match.turn
    if isinstance(turn, ChanceTurn):
        has_any = turn.cards if isinstance(turn, Shuffle) else game.outcomes(state)
        assert has_any, "It is chance's turn, but `outcomes` lists none."
        return chance.pick_outcome(game, state, rng)
    parts = []
    for seat in turn.seats if isinstance(turn, Tick) else movers(turn)[:1]:
        moves = game.moves(state, seat)
        assert moves, f"It is seat {seat}'s turn, but `moves` lists none."
        parts.append(game.read_move(state, seat, rng.choice(moves), rng))
    return " ".join(parts)


def random_match(preset: Preset, seed: int) -> Match[Any]:
    """Play at random to the end. In every third match, seats drop out."""
    rng = Random(seed)
    match = start(preset, rng)
    while not match.is_over:
        require_short(match)
        if seed % 3 == 2 and movers(match.turn) and rng.random() < 0.05:
            seat = rng.choice(match.game.live_seats(match.state))
            match.apply(rng.choice((log.leave_move, log.out_of_time_move))(seat))
        else:
            match.apply(random_entry(match, rng))
    return match


def require_short(match: Match[Any]) -> None:
    """Fail a match that goes on as if it would never end."""
    assert match.ply < LONGEST, (
        f"Random play has not ended after {LONGEST:,} moves. The rules need a way to end it."
    )


def states(match: Match[Any]) -> Iterator[Any]:
    """Yield every state of a match, from the first."""
    yield match.state_at(0)
    yield from (state for _, state in match.history())


def viewers(match: Match[Any]) -> list[int | None]:
    """Return each seat, and None for a watcher."""
    return [*range(match.game.players), None]


def plies_to_try(match: Match[Any]) -> list[int]:
    """Return each turn's first ply, some from the middle and the last, for costlier checks."""
    firsts = {match.turn_at(ply): ply for ply in reversed(range(match.ply))}
    middle = range(0, match.ply, max(match.ply // _PLIES_TRIED, 16))
    return sorted({*firsts.values(), *middle, match.ply})
