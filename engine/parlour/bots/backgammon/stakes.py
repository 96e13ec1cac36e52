"""From a game's prospects to the chance of winning the match, given the score and the cube.

This is Janowski's model. With a cube that could be turned at just the right moment, the chance
runs straight between the points at which each side would cash. A real cube is part as good as that.
"""

from functools import cache
from typing import NamedTuple, Self

import numpy as np

from parlour.bots.backgammon.boards import Real
from parlour.bots.backgammon.network import POINTS
from parlour.games.backgammon.state import State

_EFFICIENCY = 0.68
"""How much of a perfect cube's worth a real one has."""
_AT_THE_START = np.array([[0.006, 0.13, 0.364, 0.364, 0.13, 0.006]])
_TINY = 1e-12


class Stakes(NamedTuple):
    """The score and the cube, from the roller's side."""

    needs: int
    rival_needs: int
    cube: int = 1
    owner: int = 0
    """1 for the roller, -1 for the rival, and 0 while the cube is in the middle."""
    is_crawford: bool = False

    @classmethod
    def of(cls, state: State) -> Self:
        """Return those of the seat whose roll it is."""
        needs = [state.points - state.scores[seat] for seat in (state.seat, 1 - state.seat)]
        owner = 0 if state.owner is None else 1 if state.owner == state.seat else -1
        return cls(needs[0], needs[1], state.cube, owner, state.is_crawford)

    @property
    def may_double(self) -> bool:
        """Whether the roller may."""
        return self.owner >= 0 and self.cube < self.needs and not self.is_crawford

    def turned(self) -> "Stakes":
        """Return the same from the rival's side."""
        return Stakes(self.rival_needs, self.needs, self.cube, -self.owner, self.is_crawford)

    def doubled(self) -> "Stakes":
        """Return those after the rival takes a double."""
        return self._replace(cube=2 * self.cube, owner=-1)

    def after(self, points: int) -> float:
        """Return the chance after winning so many times the cube, or if negative, losing it."""
        won = points * self.cube
        needs = self.needs - max(won, 0), self.rival_needs + min(won, 0)
        return opening_chance(*needs, min(needs) == 1 < min(self.needs, self.rival_needs))

    def chance(self, prospects: Real) -> Real:
        """Return the chance for each row of prospects, with all that the cube may yet do."""
        dead = prospects @ endings(self)
        if not (self.may_double or self.turned().may_double):
            return dead
        wins = prospects[:, 3:].sum(axis=1)
        high, cashed, won = self._cash_point(prospects)
        low, dropped, lost = (1 - each for each in self.turned()._cash_point(prospects[:, ::-1]))
        live = np.select(
            [wins < low, wins > high],
            [_line(wins, 0, lost, low, dropped), _line(wins, high, cashed, 1, won)],
            _line(wins, low, dropped, high, cashed),
        )
        return dead + _EFFICIENCY * (live - dead)

    def wins_to_cash(self, prospects: Real) -> Real:
        """Return the share of games that the roller must win for the rival to drop a double."""
        return self._cash_point(prospects)[0]

    def _cash_point(self, prospects: Real) -> tuple[Real, Real, Real]:
        """Return at what share of wins the rival would drop, the chance then, and after a win."""
        won, sure = self._after_a_win(prospects), np.ones(len(prospects))
        if not self.may_double:
            return sure, won, won
        taken, cashed = self.doubled(), self.after(1) * sure
        low, dropped, _ = (1 - each for each in taken.turned()._cash_point(prospects[:, ::-1]))
        return _line(cashed, dropped, low, taken._after_a_win(prospects), 1), cashed, won

    def _after_a_win(self, prospects: Real) -> Real:
        wins = prospects[:, 3:] + np.array([_TINY, 0, 0])
        mean: Real = wins @ endings(self)[3:] / wins.sum(axis=1)
        return mean


@cache
def endings(stakes: Stakes) -> Real:
    """Return the roller's chance after each way that the game can end."""
    return np.array([stakes.after(int(points)) for points in POINTS])


@cache
def opening_chance(needs: int, rival_needs: int, is_crawford: bool) -> float:
    """Return a side's chance as a game begins. This is the match equity table."""
    if min(needs, rival_needs) <= 0:
        return float(needs <= 0)
    stakes = Stakes(needs, rival_needs, is_crawford=is_crawford)
    if needs < rival_needs:
        return 1 - opening_chance(rival_needs, needs, is_crawford)
    if rival_needs == 1 and stakes.may_double:  # After the Crawford game, the trailer does at once.
        stakes = stakes.doubled()
    return float(stakes.chance(_AT_THE_START)[0])


def _line(x: Real, x0: Real | int, y0: Real, x1: Real | int, y1: Real | int) -> Real:
    """Return the height at `x` of the line through two points."""
    return y0 + (y1 - y0) * (x - x0) / np.maximum(x1 - x0, _TINY)
