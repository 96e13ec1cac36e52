"""Reviews of finished games, worked out in the background and stored move by move."""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from random import Random
from typing import Any

import msgspec

from parlour.bots import compiler
from parlour.bots.puzzles.puzzle import Puzzle
from parlour.bots.review import (
    MoveReview,
    Question,
    Review,
    answer,
    best_lines,
    can_review,
    reviewer,
)
from parlour.bots.strategy import Judgement
from parlour.core.errors import RuleError
from parlour.core.match import Match
from parlour.games.catalog import find_preset
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import throttle
from parlour.hall.services import Services
from parlour.hall.tables.rated_positions import LINE_PLIES, states_of
from parlour.store import study

LINES_SHOWN = 3
_ANALYSIS_SECONDS = 0.15, 0.5, 1.2, 2.5
_METHOD = 3
"""Is raised when reviews get better, so that the stored ones are worked out again."""


class Reviews:
    """One player's way to have games and moves judged: `Session.reviews`."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._hall = hall
        self._caller = caller

    async def follow(self, match: Match[Any]) -> AsyncIterator[Review]:
        """Yield a review as it grows. It goes on only while it is followed, from what is stored."""
        self._caller.require_open()
        if not match.is_over:
            raise Refused("A game is reviewed only once it has ended.", code=Cause.NOT_NOW)
        hall, me = self._hall, self._caller.user.id
        review = Review.begin(match, hall.config.all_engines.values())
        await self._refuse_if_rated(match, plies=None)
        facts = _METHOD, match.game.key, match.game.rules(), match.moves
        game = blake2b(msgspec.json.encode(facts, order="sorted"), digest_size=16).hexdigest()
        texts = await hall.database.read(study.judgements, game)
        stored = [msgspec.json.decode(text, type=MoveReview) for text in texts]
        if review.engine or compiler.is_available():
            stored = [move for move in stored if not move.is_cautious]
        yield (review := review.add(*stored))
        if review.progress < 1:
            await hall.database.write(throttle, f"reviews {me}", hall.limits.reviews, "reviews")
        while question := review.next_question():
            move = await self._answer(question)
            await hall.database.write(study.add_judgement, game, move.ply, _text(move))
            yield (review := review.add(move))
        for puzzle in _missed_wins(review, self._caller.user.name):
            await hall.database.write(study.miss, me, puzzle.id, _text(puzzle))

    async def analyse(self, match: Match[Any]) -> AsyncIterator[list[Judgement]]:
        """Yield the best lines from where a match stands, each time from a longer search."""
        self._caller.require_open()
        if match.is_over or not can_review(match.game):
            raise Refused("Only a game of skill for two, before its end, can be analysed.")
        hall, game, state = self._hall, match.game, match.state
        engine = reviewer(match, hall.config.all_engines.values())
        await self._refuse_if_rated(match, LINE_PLIES)
        ask = partial(best_lines, game, state, engine, LINES_SHOWN)
        for seconds in _ANALYSIS_SECONDS:
            self._caller.require_open()
            yield (lines := await hall.compute.reviews.search(ask, seconds, self._caller.user.id))
            if all(line.is_proven for line in lines):
                return

    async def _refuse_if_rated(self, match: Match[Any], plies: int | None) -> None:
        states = states_of(match.branch(), plies)
        await self._hall.tables.rated_positions.refuse(self._caller.user_ids, match.game, states)

    async def _answer(self, question: Question) -> MoveReview:
        self._caller.require_open()
        return await self._hall.compute.reviews.run(answer, question, owner=self._caller.user.id)


def _missed_wins(review: Review, name: str) -> Iterator[Puzzle]:
    match = review.match
    with suppress(RuleError):  # A puzzle holds no rules, so they have to be its preset's own.
        preset = find_preset(match.preset or "")
        if preset.build(2, {}, Random(0)) == match.game:
            for move in review.faults:
                if move.wins and move.is_proven and match.names[move.seat] == name:
                    before = match.moves[: move.ply]
                    yield Puzzle(preset.name, None, before, move.wins[:1], (), move.wins[1:])


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
