"""How one token moves: the dice it rolls, and where each roll can take it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

from parlour.games.ladders.board import Board

Roll: TypeAlias = tuple[int, ...]

SUM = "sum"
"""The pick that moves both dice as one step. The others read "3 then 5"."""

CANCEL_ON = 3
"""With `triple_cancel`, the roll in a row that is cancelled."""


class Chains(StrEnum):
    """What happens when a jump starts where another ends."""

    FORBID = "forbid"
    ONCE = "once"
    FOLLOW = "follow"


class Way(Enum):
    """How a token covers one leg of its route, or why it does not."""

    WALK = auto()
    LADDER = auto()
    SNAKE = auto()
    OVERSHOOT = auto()
    """The step would pass the goal, so the token stays."""
    NO_ENTRY = auto()
    """No die shows an entry face, so the token stays on 0."""
    CANCEL = auto()
    """A third top roll in a row sends the token back."""


class Leg(NamedTuple):
    """One stretch of a route."""

    way: Way
    start: int
    end: int


Route: TypeAlias = tuple[Leg, ...]
"""All that one roll does to a token. It is never empty, so `route[-1].end` is where it ends."""


@dataclass(frozen=True, kw_only=True)
class Movement:
    """The rules that concern a lone token. Play, board checks and odds all rest on these."""

    board: Board
    dice: int = 1
    faces: int = 6
    extra_turn: bool = True
    triple_cancel: bool = False
    entry: tuple[int, ...] = ()
    ordered: bool = False
    chains: Chains = Chains.FORBID

    @cached_property
    def resting(self) -> tuple[int, ...]:
        """For each cell, where a token that walks onto it comes to rest."""
        cells = [self.board.ends.get(cell, cell) for cell in range(self.board.goal + 1)]
        if self.chains is Chains.FOLLOW:
            # Each pass doubles the jumps followed, so even one chain through them all is quick.
            for _ in range(len(self.board.jumps).bit_length()):
                cells = [cells[cell] for cell in cells]
        return tuple(cells)

    @property
    def top_roll(self) -> Roll:
        """The roll that may earn another: a six, or a double six."""
        return (self.faces,) * self.dice

    def dice_at(self, cell: int) -> int:
        """Return how many dice a token on `cell` rolls."""
        # Two dice cannot total 1, so the last step uses one.
        return 1 if cell == self.board.goal - 1 else self.dice

    def rolls(self, cell: int) -> list[Roll]:
        """Return the equally likely rolls of a token on `cell`."""
        return list(product(range(1, self.faces + 1), repeat=self.dice_at(cell)))

    def rolls_again(self, roll: Roll) -> bool:
        """Whether `roll` earns another, unless it finishes."""
        return self.extra_turn and roll == self.top_roll

    def enters(self, roll: Roll) -> bool:
        """Whether `roll` lets a token leave 0."""
        return not self.entry or any(face in self.entry for face in roll)

    def cancels(self, roll: Roll, streak: int) -> bool:
        """Whether `roll` is cancelled, coming after `streak` extra rolls in one turn."""
        return self.triple_cancel and streak == CANCEL_ON - 1 and self.rolls_again(roll)

    def routes(self, cell: int, roll: Roll) -> dict[str, Route]:
        """Return the route of each pick: `SUM` alone where there is nothing to decide."""
        if cell == 0 and not self.enters(roll):
            return {SUM: (Leg(Way.NO_ENTRY, 0, 0),)}
        summed = self._route(cell, (sum(roll),))
        routes = {SUM: summed}
        if self.ordered and len(roll) == 2:
            for first, second in (roll, roll[::-1]):
                routes[f"{first} then {second}"] = self._route(cell, (first, second))
            if all(route[-1].end == summed[-1].end for route in routes.values()):
                return {SUM: summed}
        return routes

    def jumps_from(self, cell: int) -> list[Leg]:
        """Return the ladders and snakes that carry off a token that walks onto `cell`."""
        ends = self.board.ends
        legs = []
        while cell in ends:
            legs.append(Leg(Way.LADDER if ends[cell] > cell else Way.SNAKE, cell, ends[cell]))
            cell = ends[cell]
            if self.chains is not Chains.FOLLOW:
                break
        return legs

    def _route(self, cell: int, steps: Sequence[int]) -> Route:
        goal = self.board.goal
        legs = []
        for step in steps:
            if cell + step > goal:
                legs.append(Leg(Way.OVERSHOOT, cell, cell))
                continue
            legs += Leg(Way.WALK, cell, cell + step), *self.jumps_from(cell + step)
            cell = legs[-1].end
            if cell == goal:
                break
        return tuple(legs)


def first_step(pick: str, roll: Roll) -> str:
    """Return how far a pick moves first: by one die, or by their total."""
    return str(sum(roll)) if pick == SUM else pick.partition(" ")[0]
