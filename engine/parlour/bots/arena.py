"""Bots against bots, over many matches, to measure how well they play."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import Any

from parlour.bots.bot import Bot
from parlour.bots.engines.engine import Engine
from parlour.bots.engines.program import Program
from parlour.core.errors import RuleError
from parlour.core.match import Match
from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.core.turn import Tick

_ELO_SCALE = 400 / log(10)
PATIENCE = 20_000
"""Ticks without a point after which a solo match is called off: a snake can circle for ever."""


@dataclass(frozen=True, slots=True)
class Bout:
    """How one match went. Bots are numbered as they were entered, whatever their seats."""

    winner: int | None
    is_draw: bool
    moves: int
    """The players' moves, or the ticks. Chance's moves do not count."""
    scores: tuple[int, ...] | None


@dataclass(frozen=True, slots=True)
class Tally:
    """How a run of matches went. Those neither won nor drawn were lost alone, or called off."""

    games: int
    wins: tuple[int, ...]
    draws: int
    mean_moves: float
    mean_scores: tuple[float, ...] | None

    @property
    def elo(self) -> tuple[float, float] | None:
        """The first of two bots' lead in Elo points, and its error at 95% confidence.

        There is none if one has won every game, or all were drawn.
        """
        if len(self.wins) != 2 or not (games := sum(self.wins) + self.draws):
            return None
        score = (self.wins[0] + self.draws / 2) / games
        if games in (*self.wins, self.draws):
            return None
        variance = (self.wins[0] + self.draws / 4) / games - score**2
        slope = _ELO_SCALE / (score * (1 - score))
        return _ELO_SCALE * log(score / (1 - score)), 1.96 * slope * sqrt(variance / games)


def play_bouts(
    preset: Preset,
    levels: Sequence[Level | Engine | Program],
    rules: Mapping[str, object],
    seconds: float,
    rng: Random,
) -> Iterator[Bout]:
    """Return endless matches, in which every bot moves on one seat each time.

    A set-up that cannot be played raises `RuleError` here, before any match.
    """
    game = preset.build(len(levels), rules, Random(0))
    for each in levels:
        if isinstance(each, Engine) and not each.plays(preset.name, game):
            raise RuleError(f"{each.command[0]} does not play this game, or these rules.")
    # Each has its own luck, so that the time one bot spends thinking cannot change the dice.
    bots = [
        Bot(preset.nearest_level(each), seconds, Random(rng.getrandbits(64))).choose
        if isinstance(each, Level)
        else partial(each.choose, seconds)
        if isinstance(each, Program)
        else partial(_ask_engine, each, seconds)
        for each in levels
    ]

    def bout(shift: int) -> Bout:
        luck = Random(rng.getrandbits(64))
        match = Match(preset.build(len(bots), rules, luck), rng=luck, preset=preset.name)
        seats = [(entry + shift) % len(bots) for entry in range(len(bots))]
        moves = _play_out(match, dict(zip(seats, bots, strict=True)))
        first = [seats.index(seat) for seat in _winners(match)]
        scores = _scores(match)
        return Bout(
            winner=first[0] if len(first) == 1 else None,
            is_draw=len(first) > 1,
            moves=moves,
            scores=scores and tuple(scores[seat] for seat in seats),
        )

    return map(bout, count())


def tally(bouts: Iterable[Bout], bots: int) -> Tally:
    """Add up one or more bouts between so many `bots`."""
    played = list(bouts)
    scores = [bout.scores for bout in played if bout.scores]
    return Tally(
        games=len(played),
        wins=tuple(sum(bout.winner == bot for bout in played) for bot in range(bots)),
        draws=sum(bout.is_draw for bout in played),
        mean_moves=fmean(bout.moves for bout in played),
        mean_scores=tuple(map(fmean, zip(*scores, strict=True))) or None,
    )


def _ask_engine(engine: Engine, seconds: float, match: Match[Any], _: int) -> str:
    return engine.choose(match, seconds)


def _play_out(match: Match[Any], bots: Mapping[int, Callable[[Match[Any], int], str]]) -> int:
    match.settle()
    moves, scores, scored_at = 0, _scores(match), 0
    while (seat := match.seat) is not None:
        seats = match.turn.seats if isinstance(match.turn, Tick) else (seat,)
        match.play(" ".join(bots[each](match, each) for each in seats))
        moves += 1
        if (now := _scores(match)) != scores:
            scores, scored_at = now, moves
        elif scores and len(bots) == 1 and moves - scored_at >= PATIENCE:
            break
    return moves


def _winners(match: Match[Any]) -> list[int]:
    if match.game.players == 1:
        return [0] if match.is_over and match.game.is_completed(match.state) else []
    return [seat for seat, rank in enumerate(match.ranks or ()) if rank == 1]


def _scores(match: Match[Any]) -> tuple[int, ...] | None:
    game = match.game
    if not game.keeps_scores:
        return None
    return tuple(game.score(match.state, seat) for seat in range(game.players))
