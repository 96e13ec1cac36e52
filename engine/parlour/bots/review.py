"""Judging each move of a match between two players, through the expert's `Strategy.weigh`.

A review runs from the last move to the first, so that what was found of one position counts for the
move that led to it. A move that seems to give something away gets a longer search. Each move is one
`Question`, which any process can answer.

Where there are dice, what came later says nothing of a move. Each is judged by itself, and the luck
of the roll before it is kept apart.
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
from parlour.core.turn import ChanceTurn, Over, SeatTurn
from parlour.games.catalog import find_listing

SECONDS_A_MOVE = 0.32
"""On average. What an easy move leaves unused goes to the others."""
LONGEST_MATCH = 600
LONGEST_WITH_DICE = 5000
"""Entries of the log. Rolls are among them, and a match may have many games."""

_FEWEST_PAID_MOVES = 40
"""A short match gets the time of one this long, since its moves are the hard ones to prove."""
_SECONDS = 0.06, 3.0
_PROVING_SHARE, _USUAL_SHARE = 2.0, 0.5
"""A first look takes so many times its share. Near a proof it is long, to carry that further."""
_LOOKS = 3
"""How often a move that is in doubt may be searched."""
_DOUBTS, _CAUTIOUS_DOUBTS = (0.035, 0.3, 3), (0.18, 1, 7)
"""The least and the most seeming loss that put a move in doubt, and how many times as long each
further search is. A short-sighted one spends its time on the few moves that it might mark."""
_SURE_LOSS = 0.22
"""The least that a short-sighted search must see a move lose, before the move is marked."""
DICE_STRICTNESS = 2.5
"""Where dice decide much, a move can give little away, so a loss counts so many times over."""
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
    is_cautious: bool = False
    """Whether the search was so shallow that only a large loss is marked."""
    scale: float = 1.0
    """How many times over a loss of winning chance counts here."""
    is_decision: bool = True
    """Whether there was anything to get wrong, so that it counts towards accuracy."""
    luck: float | None = None
    """The winning chance that the roll before it gave its seat."""

    @property
    def loss(self) -> float:
        """The winning chance that it gave away, as that counts: from 0 to 1 without dice."""
        return self.scale * (self.best.chance - self.played.chance)

    @property
    def grade(self) -> Grade:
        """What that loss is called."""
        if self.is_cautious and self.loss < _SURE_LOSS:
            return Grade.GOOD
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
    before_roll: Any = None
    """The state before chance's move, if that led to this one."""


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
            raise RuleError("Only a game of skill for two, without secrets, is reviewed.")
        if match.ply > (most := LONGEST_WITH_DICE if match.game.has_dice else LONGEST_MATCH):
            raise RuleError(f"A game of more than {most:,} moves is too long to review.")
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

    @property
    def is_cautious(self) -> bool:
        """Whether it marks only what it is sure of, and so may have passed over mistakes."""
        return any(move.is_cautious for move in self.moves.values())

    def accuracy(self, seat: int) -> float:
        """Return how near a seat came to the best moves, up to 100. Lost positions do not count."""
        own = (move for move in self.moves.values() if move.seat == seat and move.is_decision)
        losses = [move.loss for move in own if move.best.chance > 0]
        return 100 * fmean([0.5 ** (loss / _HALF_ACCURATE) for loss in losses] or [1])

    def luck(self, seat: int) -> float | None:
        """Return the winning chance that a seat's rolls gave it in all, if that was judged."""
        lucks = [m.luck for m in self.moves.values() if m.seat == seat and m.luck is not None]
        return sum(lucks) if lucks else None

    def next_question(self) -> Question | None:
        """Return what to ask next, or None if the review is whole."""
        if not (missing := [ply for ply in self.plies if ply not in self.moves]):
            return None
        match, ply = self.match, missing[-1]
        left = SECONDS_A_MOVE * max(len(self.plies), _FEWEST_PAID_MOVES)
        left -= sum(move.seconds for move in self.moves.values()) + _SECONDS[0] * len(missing)
        latest = [self.moves[each] for each in range(ply + 1, ply + 5) if each in self.moves]
        is_proving = not latest or any(move.is_settled for move in latest)
        share = max(left, 0) * (_PROVING_SHARE if is_proving else _USUAL_SHARE) / (len(missing) + 1)
        seconds = min(_SECONDS[0] + share, _SECONDS[1])
        state, move, following = match.state_at(ply), match.moves[ply], self.moves.get(ply + 1)
        is_rolled = ply and isinstance(match.turn_at(ply - 1), ChanceTurn)
        before_roll = match.state_at(ply - 1) if is_rolled else None
        return Question(match.game, state, ply, move, seconds, following, self.engine, before_roll)

    def add(self, *moves: MoveReview) -> Self:
        """Return the review with these moves judged too."""
        return replace(self, moves={**self.moves, **{move.ply: move for move in moves}})


def can_review(game: Game[Any]) -> bool:
    """Whether a game's matches can be reviewed."""
    return game.players == 2 and find_listing(game.key).has_review


def reviewer(match: Match[Any], engines: Iterable[Engine]) -> Engine | None:
    """Return the engine that reviews such a match. Only UCI has a way to weigh moves."""
    able = (each for each in engines if each.reviews and each.protocol is Protocol.UCI)
    return next((each for each in able if each.plays(match.preset, match.game)), None)


def review_match(match: Match[Any], engines: Iterable[Engine] = ()) -> Iterator[Review]:
    """Review a match in this process, and yield the review as it grows."""
    yield (review := Review.begin(match, engines))
    while question := review.next_question():
        yield (review := review.add(answer(question)))


def answer(question: Question) -> MoveReview:
    """Judge one move."""
    if question.game.has_dice:
        return _answer_with_dice(question)
    game, state, move = question.game, question.state, question.move
    is_cautious = not question.engine and expert(game).is_short_sighted()
    began, seat = monotonic(), _mover(game, state)
    hindsight, reply = _look_back(question, seat, game.play(state, move))
    seconds = question.seconds / (1 if question.following else 2)
    least, most, longer = _CAUTIOUS_DOUBTS if is_cautious else _DOUBTS
    longest = min(seconds * longer, _SECONDS[1])
    look = seconds if question.engine else min(seconds, expert(game).glance)
    for _ in range(_LOOKS):
        judged = _judge(question, state, look, 1, move)
        played, best = _compare(judged, hindsight)
        seeming_loss = best.chance - min(played.chance, hindsight.chance)
        if best.chance == 1 and seeming_loss >= _LEAST_LOSS[Grade.INACCURACY]:
            # A missed win becomes a puzzle, which needs all its answers.
            judged |= _judge(question, state, seconds, len(game.moves(state, seat)))
            played, best = _compare(judged, hindsight)
            break
        is_sure = played.is_proven and best.is_proven
        if is_sure or look >= longest or not least <= seeming_loss <= most:
            break
        look = min(look * longer, longest)
    judged[move] = played
    wins = tuple(each.move for each in judged.values() if each.is_proven and each.chance == 1)
    is_settled = _is_settled(game, state, list(judged.values()))
    seconds = monotonic() - began
    return MoveReview(
        question.ply, seat, played, best, is_settled, wins, reply, seconds, is_cautious
    )


def _answer_with_dice(question: Question) -> MoveReview:
    game, state, before = question.game, question.state, question.before_roll
    began, seat, judge = monotonic(), _mover(game, state), expert(game)
    judged = _judge(question, state, question.seconds, 2, question.move)
    played = judged[question.move]
    best = max([played, *judged.values()], key=lambda each: each.chance)
    luck = None if before is None else judge.luck(before, state, seat)
    review = MoveReview(question.ply, seat, played, best, False, (), None, monotonic() - began)
    scale = DICE_STRICTNESS / judge.stake(state)
    spread = scale * (best.chance - min(each.chance for each in judged.values()))
    # Most turns begin with a plain choice, such as not to double, and in a won game all moves do.
    is_plain = before is None and played is best and spread > _LEAST_LOSS[Grade.BLUNDER]
    return replace(review, scale=scale, is_decision=spread > 1e-3 and not is_plain, luck=luck)


def best_lines(
    game: Game[Any], state: Any, engine: Engine | None, most: int, seconds: float
) -> list[Judgement]:
    """Return the `most` best moves in a position, the best first."""
    return list(
        _judge(Question(game, state, 0, "", seconds, None, engine), state, seconds, most).values()
    )[:most]


def _compare(judged: Mapping[str, Judgement], hindsight: Judgement) -> tuple[Judgement, Judgement]:
    """Return the move that was played and the best, by one search and by what came after."""
    own = judged.get(hindsight.move)
    others = [each for each in judged.values() if each is not own]
    if own is None or (not own.is_proven and any(e.is_proven and e.chance == 1 for e in others)):
        played = replace(hindsight, reason=hindsight.reason or (own.reason if own else ""))
    elif own.is_proven:
        played = own
    elif hindsight.is_proven:
        played = hindsight
    elif hindsight.chance > own.chance or all(own.chance >= each.chance for each in others):
        # Later play has justified the move, or it was the best and shows the position's worth.
        played = replace(own, chance=hindsight.chance)
        if hindsight.chance < own.chance:
            return played, played
    else:
        played = own  # Estimates compare best with those of the same search.
    return played, max([played, *others], key=lambda each: each.chance)


def _look_back(question: Question, seat: int, after: Any) -> tuple[Judgement, Judgement | None]:
    """Return what a move is worth by the position that it led to, and the best move there."""
    game, move, following = question.game, question.move, question.following
    if isinstance(turn := game.turn(after), Over):
        chance = (1 + turn.ranks[1 - seat] - turn.ranks[seat]) / 2
        return Judgement(move, chance, True, "ends the game"), None
    if following:
        reply, is_settled = following.best, following.is_settled
    else:
        replies = list(_judge(question, after, question.seconds / 2, 1).values())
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


def _judge(
    question: Question, state: Any, seconds: float, most: int, including: str | None = None
) -> dict[str, Judgement]:
    game, seat = question.game, _mover(question.game, state)
    if question.engine:
        judged = question.engine.judge(game, state, seat, seconds, most)
    elif not (judged := list(expert(game).weigh(state, seat, seconds, most, including))):
        raise RuleError("The expert cannot judge moves under these rules.")
    return {each.move: each for each in judged}


@lru_cache(maxsize=8)
def expert(game: Game[Any]) -> Strategy[Any, Any]:
    """Return the strategy that judges a game's moves in this process."""
    return find_strategy(game, Level.EXPERT)(game, Random())
