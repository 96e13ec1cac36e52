"""Judging each move of a match between two players, through the expert's `Strategy.judge`.

A review runs from the last move to the first, so that a proof of one position counts for the move
that led to it. Each move is one `Question`, which any process can answer.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from random import Random
from statistics import fmean
from time import monotonic
from typing import Any, Self

from parlour.bots.bot import find_strategy
from parlour.bots.engines.engine import Engine, Protocol
from parlour.bots.strategy import SUREST_ESTIMATE, Judgement, Strategy
from parlour.core.errors import RuleError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.player import Level
from parlour.core.turn import Over, SeatTurn
from parlour.games.catalog import find_listing

SECONDS_A_MOVE = 0.32
"""On average. What an easy move leaves unused goes to the others."""
LONGEST_MATCH = 600

_FEWEST_PAID_MOVES = 40
"""A short match gets the time of one this long, since its moves are the hard ones to prove."""
_SECONDS = 0.1, 3.0
_EAGERNESS = 2
"""A move may take this many times its share, since its proof helps with those before it."""
_HALF_ACCURATE = 0.16
"""The loss of winning chance at which a move counts as half right."""


class Grade(StrEnum):
    """How much a move gave away."""

    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


_LEAST_LOSS = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.10, Grade.INACCURACY: 0.05}


@dataclass(frozen=True, slots=True)
class MoveReview:
    """One move, beside the best that was found."""

    ply: int
    """The length of the log before it."""
    seat: int
    played: Judgement
    best: Judgement
    is_settled: bool
    """Whether the result of best play from before the move is proven."""
    wins: tuple[str, ...]
    """The moves that are proven to win."""
    reply: Judgement | None
    """The best answer to the move that was played, unless it ended the game."""
    seconds: float
    """What judging it took."""

    @property
    def loss(self) -> float:
        """The winning chance that it gave away, from 0 to 1."""
        return self.best.chance - self.played.chance

    @property
    def grade(self) -> Grade:
        """What that loss is called."""
        return next((each for each, least in _LEAST_LOSS.items() if self.loss >= least), Grade.GOOD)

    @property
    def is_fault(self) -> bool:
        """Whether it is marked."""
        return self.grade is not Grade.GOOD

    @property
    def is_proven(self) -> bool:
        """Whether the grade rests on no estimate."""
        return self.played.is_proven and self.best.is_proven and (self.is_settled or self.is_fault)


@dataclass(frozen=True, slots=True)
class Question:
    """All that it takes to judge one move."""

    game: Game[Any]
    state: Any
    ply: int
    move: str
    seconds: float
    following: MoveReview | None = None
    """The next move's review. Without it, the position after this move is judged as well."""
    engine: Engine | None = None
    """Who judges it, if not the expert."""


@dataclass(frozen=True)
class Review:
    """A match, and those of its moves that have been judged so far, by ply."""

    match: Match[Any]
    moves: Mapping[int, MoveReview] = field(default_factory=dict)
    engine: Engine | None = None

    @classmethod
    def begin(cls, match: Match[Any], engines: Iterable[Engine] = ()) -> Self:
        """Return an empty review, by one of `engines` if one does them, or raise `RuleError`."""
        if not can_review(match.game):
            raise RuleError("Only a game of skill for two, without dice or secrets, is reviewed.")
        if match.ply > LONGEST_MATCH:
            raise RuleError(f"A game of more than {LONGEST_MATCH} moves is too long to review.")
        return cls(match, engine=reviewer(match, engines))

    @cached_property
    def plies(self) -> list[int]:
        """Those that there are to judge."""
        match = self.match
        return [ply for ply in range(match.ply) if isinstance(match.turn_at(ply), SeatTurn)]

    @property
    def progress(self) -> float:
        """The share of the moves that has been judged."""
        return len(self.moves) / len(self.plies) if self.plies else 1.0

    @property
    def faults(self) -> list[MoveReview]:
        """The marked moves, in the order of play."""
        return [move for _, move in sorted(self.moves.items()) if move.is_fault]

    def accuracy(self, seat: int) -> float:
        """Return how near a seat came to the best moves, up to 100. Lost positions do not count."""
        losses = [m.loss for m in self.moves.values() if m.seat == seat and m.best.chance > 0]
        return 100 * fmean([0.5 ** (loss / _HALF_ACCURATE) for loss in losses] or [1])

    def next_question(self) -> Question | None:
        """Return what to ask next, or None if the review is whole."""
        if not (missing := [ply for ply in self.plies if ply not in self.moves]):
            return None
        match, ply = self.match, missing[-1]
        left = SECONDS_A_MOVE * max(len(self.plies), _FEWEST_PAID_MOVES)
        left -= sum(move.seconds for move in self.moves.values()) + _SECONDS[0] * len(missing)
        seconds = min(_SECONDS[0] + max(left, 0) * _EAGERNESS / (len(missing) + 1), _SECONDS[1])
        state, move, following = match.state_at(ply), match.moves[ply], self.moves.get(ply + 1)
        return Question(match.game, state, ply, move, seconds, following, self.engine)

    def add(self, *moves: MoveReview) -> Self:
        """Return the review with these moves judged too."""
        return replace(self, moves={**self.moves, **{move.ply: move for move in moves}})


def can_review(game: Game[Any]) -> bool:
    """Whether a game's matches can be reviewed."""
    return game.players == 2 and find_listing(game.key).has_review


def reviewer(match: Match[Any], engines: Iterable[Engine]) -> Engine | None:
    """Return the engine that reviews such a match. Only UCI has a way to weigh moves."""
    able = (each for each in engines if each.reviews and each.protocol is Protocol.UCI)
    return next((each for each in able if each.plays(match.preset)), None)


def review_match(match: Match[Any], engines: Iterable[Engine] = ()) -> Iterator[Review]:
    """Review a match in this process, and yield the review as it grows."""
    yield (review := Review.begin(match, engines))
    while question := review.next_question():
        yield (review := review.add(answer(question)))


def answer(question: Question) -> MoveReview:
    """Judge one move."""
    began, game, move = monotonic(), question.game, question.move
    seat, after = _mover(game, question.state), game.play(question.state, move)
    hindsight, reply = _look_back(question, seat, after)
    seconds = question.seconds / (1 if question.following else 2)
    judged = {each.move: each for each in _judge(question, question.state, seconds)}
    played, best = judged.get(move), next(iter(judged.values()))
    # Estimates compare best with those of the same search, so hindsight only fills the gaps.
    if played is None or (not played.is_proven and (hindsight.is_proven or best.is_proven)):
        played = judged[move] = hindsight
    best = max(played, *judged.values(), key=lambda each: each.chance)
    wins = tuple(each.move for each in judged.values() if each.is_proven and each.chance == 1)
    is_settled = _is_settled(game, question.state, list(judged.values()))
    return MoveReview(
        question.ply, seat, played, best, is_settled, wins, reply, monotonic() - began
    )


def _look_back(question: Question, seat: int, after: Any) -> tuple[Judgement, Judgement | None]:
    """Return what a move is worth by the position that it led to, and the best move there."""
    game, move, following = question.game, question.move, question.following
    if isinstance(turn := game.turn(after), Over):
        chance = (1 + turn.ranks[1 - seat] - turn.ranks[seat]) / 2
        return Judgement(move, chance, True, "ends the game"), None
    if following:
        reply, is_settled = following.best, following.is_settled
    else:
        replies = _judge(question, after, question.seconds / 2)
        reply, is_settled = replies[0], _is_settled(game, after, replies)
    chance = reply.chance if _mover(game, after) == seat else 1 - reply.chance
    if not is_settled:
        chance = min(max(chance, 1 - SUREST_ESTIMATE), SUREST_ESTIMATE)
    reason = {0: "loses to best play", 0.5: "holds the draw", 1: "wins with best play"}
    return Judgement(move, chance, is_settled, reason[chance] if is_settled else ""), reply


def _is_settled(game: Game[Any], state: Any, judged: list[Judgement]) -> bool:
    proven = [each.chance for each in judged if each.is_proven]
    return 1 in proven or len(proven) == len(game.moves(state, _mover(game, state)))


def _mover(game: Game[Any], state: Any) -> int:
    turn = game.turn(state)
    assert isinstance(turn, SeatTurn), "A game that has a review is played in single turns."
    return turn.seat


def _judge(question: Question, state: Any, seconds: float) -> list[Judgement]:
    game = question.game
    if question.engine:
        return question.engine.judge(game, state, _mover(game, state), seconds)
    if not (judged := list(_expert(game).judge(state, _mover(game, state), seconds))):
        raise RuleError("The expert cannot judge moves under these rules.")
    return judged


@lru_cache(maxsize=8)
def _expert(game: Game[Any]) -> Strategy[Any, Any]:
    return find_strategy(game, Level.EXPERT)(game, Random())
