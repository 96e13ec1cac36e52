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
from parlour.core.teams import Teams
from parlour.core.turn import Tick

_ELO_SCALE = 400 / log(10)
PATIENCE = 20_000
"""Ticks without a point after which a solo match is called off: a snake can circle for ever."""


@dataclass(frozen=True, slots=True)
class Bout:
    """How one match went. Bots are numbered as they were entered, whatever their seats."""

    winners: tuple[int, ...]
    """One bot, or those of one team. After a draw there are none."""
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

    There is one of `levels` for each seat, or for each team. In a game with secrets, the bots get
    the same luck from every seat, which takes most of it out of the result. A set-up that cannot
    be played raises `RuleError` here, before any match.
    """
    teams = preset.game.teams_for(preset.seats[0])
    if not (teams.has_partners and len(levels) == len(teams)):
        teams = Teams.alone(len(levels))
    players = sum(map(len, teams))
    game = preset.build(players, rules, Random(0))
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

    def bout(shift: int, luck: Random) -> Bout:
        match = Match(preset.build(players, rules, luck), rng=luck, preset=preset.name)
        entries = [teams.number_of(seat) for seat in match.teams.rotated(-shift)]
        moves = _play_out(match, [bots[entry] for entry in entries])
        first, scores = _winners(match), _scores(match)
        is_draw = len({match.teams.of(seat) for seat in first}) > 1
        return Bout(
            winners=() if is_draw else tuple(sorted({entries[seat] for seat in first})),
            is_draw=is_draw,
            moves=moves,
            scores=scores and tuple(scores[entries.index(entry)] for entry in range(len(bots))),
        )

    def bouts() -> Iterator[Bout]:
        seed = 0
        for shift in count():
            if not (game.has_secrets and shift % len(bots)):
                seed = rng.getrandbits(64)
            yield bout(shift, Random(seed))

    return bouts()


def tally(bouts: Iterable[Bout], bots: int) -> Tally:
    """Add up one or more bouts between so many `bots`."""
    played = list(bouts)
    scores = [bout.scores for bout in played if bout.scores]
    return Tally(
        games=len(played),
        wins=tuple(sum(bot in bout.winners for bout in played) for bot in range(bots)),
        draws=sum(bout.is_draw for bout in played),
        mean_moves=fmean(bout.moves for bout in played),
        mean_scores=tuple(map(fmean, zip(*scores, strict=True))) or None,
    )


def _ask_engine(engine: Engine, seconds: float, match: Match[Any], _: int) -> str:
    return engine.choose(match, seconds)


def _play_out(match: Match[Any], bots: Sequence[Callable[[Match[Any], int], str]]) -> int:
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
