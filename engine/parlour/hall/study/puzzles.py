"""The puzzle of the day, more on demand, and what each player has solved."""

import asyncio
import time
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import count, starmap
from random import SystemRandom
from string import ascii_letters, digits

import msgspec

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.lichess import played_through
from parlour.bots.puzzles.maker import win_after
from parlour.bots.puzzles.puzzle import PRESETS, Puzzle, built_in, find_built_in, lessons
from parlour.core.text import clean, quoted
from parlour.core.time_control import DAY
from parlour.games.catalog import find_preset, presets
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.services import Services
from parlour.store import homework, puzzles, results, study
from parlour.store.backend import Transaction

FIRST_RATING = 1000
_LUCK = SystemRandom()
_CHOICES = 20
"""The next puzzle is one of so many whose ratings are nearest to the player's."""
_FIRST_STAKE, _LEAST_STAKE = 160, 24
"""The most that a puzzle can move a rating. It shrinks as the rating rests on more of them."""


@dataclass(frozen=True, slots=True)
class Daily:
    """Today's puzzle, and how one player stands with it."""

    puzzle: Puzzle
    is_solved: bool
    streak: int
    """The days in a row, up to today or yesterday, on which they solved it at the first try."""


class Puzzles:
    """One player's puzzles: `Session.puzzles`. Every try goes through here, and is recorded."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._hall = hall
        self._database = hall.database
        self._caller = caller

    async def daily(self) -> Daily:
        """Return today's puzzle."""
        puzzle = await asyncio.to_thread(of_day, day := today())
        return await self._database.read(_daily, self._caller.user.id, puzzle, day)

    async def ratings(self) -> dict[str, int]:
        """Return the player's puzzle rating in each game that has puzzles."""
        found = await self._database.read(puzzles.ratings, self._caller.user.id)
        return {each: found[each].points if each in found else FIRST_RATING for each in PRESETS}

    async def another(self, preset: str) -> Puzzle:
        """Return one that suits the player's rating: a new one while there are any."""
        if preset not in PRESETS:
            raise Refused(f"There are no puzzles of {quoted(preset)}.")
        rating, daily = (await self.ratings())[preset], (await self.daily()).puzzle
        seen = await self._database.read(puzzles.seen, self._caller.user.id)

        lines = {}
        if preset == "chess":
            name = "lichess-" + "".join(_LUCK.choices(ascii_letters + digits, k=5))
            lines = await self._database.read(puzzles.imported_near, rating, name, _CHOICES)

        def choose() -> Puzzle:
            imported = filter(None, starmap(_imported, lines.items()))
            others = [each for each in (*built_in(preset), *imported) if each != daily]
            new = [each for each in others if each.id not in seen] or others
            _LUCK.shuffle(new)
            return _LUCK.choice(nsmallest(_CHOICES, new, lambda it: abs((it.rating or 0) - rating)))

        return await asyncio.to_thread(choose)

    async def to_learn(self) -> set[str]:
        """Return the presets that have lessons, and of which the player has finished no game."""
        played = await self._database.read(results.presets_played, self._caller.user.id)
        return {each.name for each in presets() if lessons(each.name)} - played

    async def lesson(self, preset: str) -> Puzzle:
        """Return a preset's first lesson that the player has yet to solve, or else its first."""
        if not (found := await asyncio.to_thread(lessons, preset)):
            raise Refused(f"{find_preset(preset).title} has no lessons.")
        me = self._caller.user.id

        def unsolved(tx: Transaction) -> list[Puzzle]:
            return [each for each in found if not puzzles.outcome(tx, me, each.id).is_solved]

        return (await self._database.read(unsolved) or found)[0]

    async def find(self, name: str) -> Puzzle:
        """Return the puzzle or the lesson that has this `Puzzle.name`."""
        found = await asyncio.to_thread(find_built_in, name)
        if not found and (line := await self._database.read(puzzles.imported, clean(name))):
            found = await asyncio.to_thread(_imported, name, line)
        if not found:
            raise Refused(f"There is no puzzle called {quoted(name)}.")
        return found

    async def missed(self) -> list[Puzzle]:
        """Return the wins that reviews have shown the player to have missed, newest first."""
        found = await self._database.read(study.missed, self._caller.user.id)
        return [msgspec.json.decode(text, type=Puzzle) for text in found]

    async def play(self, attempt: Attempt, text: str) -> bool:
        """Make a move if it wins, and return whether it does. Raises `IllegalMove`."""
        self._require_asking(attempt)
        puzzle, match, me = attempt.puzzle, attempt.match, self._caller.user.id
        move, moves = match.read_move(text), match.moves
        if not (is_right := attempt.play(move)) and not attempt.has_one_answer:
            line = await self._hall.compute.reviews.run(win_after, puzzle, moves, move, owner=me)
            if line is None or match.moves != moves:
                raise Refused("That is no sure win, but is not counted as wrong. Try another.")
            if is_right := bool(line):
                attempt.take_up(line)
        if not is_right:
            await self._database.write(_slip, me, puzzle, today())
        elif attempt.is_solved:
            day = today() if puzzle == (await self.daily()).puzzle else None
            await self._database.write(_solve, me, puzzle, day)
        return is_right

    async def show(self, attempt: Attempt) -> str:
        """Give away the move that is asked for. That counts as a wrong try."""
        self._require_asking(attempt)
        if not attempt.was_shown:
            await self._database.write(_slip, self._caller.user.id, attempt.puzzle, today())
        attempt.was_shown = True
        return attempt.answer

    def _require_asking(self, attempt: Attempt) -> None:
        self._caller.require_open()
        if not attempt.is_asking:
            raise Refused("No move is asked for just now.", code=Cause.NOT_NOW)


def today() -> int:
    """Return the day's number. It turns at midnight in Greenwich, so that a hall has one."""
    return int(time.time() // DAY)


def of_day(day: int) -> Puzzle:
    """Return a day's puzzle. The games take turns, and so do the difficulties."""
    turn, game = divmod(day, len(PRESETS))
    found = built_in(PRESETS[game])
    return found[(turn + game) % len(found)]


def _imported(name: str, line: str) -> Puzzle | None:
    return played_through(replace(Puzzle.read("chess", line), given_name=name))


def _daily(tx: Transaction, user_id: str, puzzle: Puzzle, day: int) -> Daily:
    days, outcome = puzzles.streak_days(tx, user_id), puzzles.outcome(tx, user_id, puzzle.id)
    has_slipped = outcome.slipped_on == day
    last = day if day in days or has_slipped else day - 1
    streak = next(n for n in count() if last - n not in days)
    return Daily(puzzle, day in days or (has_slipped and outcome.is_solved), streak)


def _slip(tx: Transaction, user_id: str, puzzle: Puzzle, day: int) -> None:
    _rate(tx, user_id, puzzle, score=0)
    puzzles.add_wrong_try(tx, user_id, puzzle.id, day)
    homework.note(tx, user_id, puzzle.id, is_done=False)


def _solve(tx: Transaction, user_id: str, puzzle: Puzzle, day: int | None) -> None:
    _rate(tx, user_id, puzzle, score=1)
    is_first_try = puzzles.outcome(tx, user_id, puzzle.id).slipped_on != day
    puzzles.solve(tx, user_id, puzzle.id, day if is_first_try else None)
    homework.note(tx, user_id, puzzle.id, is_done=True)


def _rate(tx: Transaction, user_id: str, puzzle: Puzzle, score: int) -> None:
    """Move a rating as Elo's rule does, if this is the player's first result at the puzzle."""
    if puzzle.rating and not puzzles.outcome(tx, user_id, puzzle.id).tries:
        points, rated = puzzles.ratings(tx, user_id).get(puzzle.preset, (FIRST_RATING, 0))
        expected = 1 / (1 + 10 ** ((puzzle.rating - points) / 400))
        points += round(max(_FIRST_STAKE / (1 + rated / 4), _LEAST_STAKE) * (score - expected))
        puzzles.set_rating(tx, user_id, puzzle.preset, puzzles.Rating(points, rated + 1))
