"""Who will come first.

Tokens never touch, so each finishes by itself, and the race is those finishes taken in turn.
"""

import time
from collections import OrderedDict
from threading import Lock

import numpy as np

from parlour.bots.ladders.finishes import NEGLIGIBLE, finishes_from_anywhere
from parlour.bots.ladders.policy import best_pick, make_policy
from parlour.bots.ladders.rolls import Floats
from parlour.bots.strategy import Forecast
from parlour.core.player import Level
from parlour.games.ladders.game import Ladders
from parlour.games.ladders.movement import Movement
from parlour.games.ladders.state import Phase, State

CACHE_BYTES = 48_000_000
"""Room for about 500 usual boards of 10 × 10, or 9 of 30 × 30."""
IDLE_SECONDS = 30.0
"""Most boards are random and never come again, and a usual one is solved afresh in 10 ms."""


class Course:
    """What a forecast needs to know of one board under one set of rules."""

    def __init__(self, movement: Movement) -> None:
        policy = make_policy(movement, Level.EXPERT)
        self.finishes = finishes_from_anywhere(policy.turn)
        self._movement = movement
        self._again = policy.table.again
        self._ends = policy.ends.astype(np.min_scalar_type(movement.board.goal))
        self.nbytes = self.finishes.nbytes + self._ends.nbytes

    def rest_of_turn(self, cell: int, anchor: int, streak: int) -> Floats:
        """Return the chance that the turn ends on each cell, for a token about to roll."""
        ended, chance = np.zeros(len(self._ends)), 1.0
        while chance > NEGLIGIBLE**2:
            ends = self._ends[cell]
            chance /= len(ends)
            if not self._again[cell]:
                np.add.at(ended, ends, chance)
                break
            np.add.at(ended, ends[:-1], chance)
            if self._movement.cancels(self._movement.top_roll, streak):
                ended[anchor] += chance
                break
            cell, streak = int(ends[-1]), streak + 1
        return ended


class CourseCache:
    """Keeps the courses most lately used, up to a total size. A new one drives idle ones out."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._courses: OrderedDict[Movement, Course] = OrderedDict()
        self._used_at: dict[Movement, float] = {}
        self._lock = Lock()

    def get(self, movement: Movement) -> Course:
        """Return the course for `movement`, solving it if need be."""
        with self._lock:
            if course := self._courses.get(movement):
                self._courses.move_to_end(movement)
                self._used_at[movement] = time.monotonic()
                return course
        course = Course(movement)
        with self._lock:
            now = time.monotonic()
            self._courses[movement], self._used_at[movement] = course, now
            for oldest in list(self._courses):
                is_full = sum(kept.nbytes for kept in self._courses.values()) > self._max_bytes
                if not is_full and now - self._used_at[oldest] < IDLE_SECONDS:
                    break
                del self._courses[oldest], self._used_at[oldest]
        return course


_COURSES = CourseCache(CACHE_BYTES)


def forecast_race(game: Ladders, state: State) -> Forecast:
    """Return each seat's chance of coming first, while nobody has."""
    course = _COURSES.get(game.movement)
    ended = _rest_of_turn(game, state, course)
    # After this turn, the seat to move is the last to move again.
    seats = sorted(game.live_seats(state), key=lambda seat: (seat <= state.seat, seat))
    waiting = course.finishes[[state.cells[seat] for seat in seats[:-1]]]
    landings = ended[:-1].nonzero()[0]
    finishes = np.vstack([waiting, ended[landings] @ course.finishes[landings]])

    wins, undecided = _race(finishes, np.append(np.ones(len(waiting)), 1 - ended[-1]))
    wins += undecided / len(seats)
    wins[-1] += ended[-1]
    chances = np.zeros(game.players)
    chances[seats] = wins / wins.sum()
    return Forecast(tuple(chances.tolist()), game.is_pure_luck() and undecided < NEGLIGIBLE)


def _rest_of_turn(game: Ladders, state: State, course: Course) -> Floats:
    if state.phase is not Phase.PICK:
        return course.rest_of_turn(state.cells[state.seat], state.anchor, state.streak)
    end = game.picks(state)[best_pick(game, state)[0]][-1].end
    if game.movement.rolls_again(state.roll):
        return course.rest_of_turn(end, state.anchor, state.streak + 1)
    return np.eye(1, game.board.goal + 1, end).ravel()


def _race(finishes: Floats, playing: Floats) -> tuple[Floats, float]:
    """Return the chance that each token finishes first, and that none does within sight.

    Tokens are in the order that they move. Each has its chance of finishing on each turn, and
    of still `playing` at the outset.
    """
    after = np.maximum(playing[:, None] - finishes.cumsum(axis=1), 0)
    before = np.hstack([playing[:, None], after[:, :-1]])
    wins = [
        finishing @ (after[:index].prod(axis=0) * before[index + 1 :].prod(axis=0))
        for index, finishing in enumerate(finishes)
    ]
    return np.array(wins), float(after[:, -1].prod())
