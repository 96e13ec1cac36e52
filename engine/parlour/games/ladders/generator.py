"""Random boards that are good to look at and good to play."""

from dataclasses import replace
from enum import StrEnum
from math import inf, log, sqrt
from random import Random

from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.checks import FIRST_JUMP, find_faults
from parlour.games.ladders.clutter import Stroke
from parlour.games.ladders.movement import Movement
from parlour.games.ladders.pace import estimate_stretch


class Length(StrEnum):
    """How long a game on a random board should last."""

    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


_STRETCH = {Length.SHORT: 0.65, Length.MEDIUM: 1.0, Length.LONG: 1.65}
"""The aim for each length, as a multiple of a game on an empty board."""

_IMBALANCE = 1.4
"""How much longer a board of only snakes may be, or how much shorter one of only ladders."""

_TOLERANCE = 0.06
_LENGTH_WEIGHT = 150
"""The clutter that is worth putting up with to come nearer the aim by a factor of e."""

_CANDIDATES = 8
_TIDYINGS_PER_JUMP = 3
_MOST_STEPS = 200


def usual_count(size: int) -> int:
    """Return how many snakes a random board has unless it is told, and as many ladders."""
    return size * 2 // 3


def random_board(
    movement: Movement, snakes: int, ladders: int, length: Length, rng: Random
) -> Board:
    """Return a sound board of the size of `movement.board`, made to suit its dice.

    It comes as near to `length` as those counts of snakes and ladders allow. No two jumps
    touch the same cell, so it suits every setting of `chains`.
    """
    aim = _STRETCH[length] * _IMBALANCE ** ((snakes - ladders) / movement.board.size)
    while True:
        draft = _Draft(movement, snakes + ladders, aim, rng)
        draft.scatter(snakes, ladders)
        draft.refine()
        board = Board(movement.board.goal, tuple(draft.strokes), "Random")
        if not find_faults(replace(movement, board=board)):
            return board


class _Draft:
    """A board being made: jumps are scattered, then moved one at a time while that helps."""

    def __init__(self, movement: Movement, count: int, aim: float, rng: Random) -> None:
        self.strokes: dict[Jump, Stroke] = {}
        self._grid = movement.board
        self._size = size = movement.board.size
        self._stride = movement.dice * (movement.faces + 1) / 2
        self._spacing = 1.1 * size / sqrt(max(count, 1))
        self._tallest = round(size * 0.3) + 3
        self._aim = aim
        self._rng = rng

    def scatter(self, snakes: int, ladders: int) -> None:
        """Place jumps of mixed heights, the tallest first, while there is room for them."""
        # The more numerous kind is the shorter, and the aim favours one kind over the other.
        balance = self._aim * (ladders + 1) / (snakes + 1)
        rises = self._heights(ladders, 1 / balance)
        rises += [-height for height in self._heights(snakes, balance)]
        self._rng.shuffle(rises)
        for rise in sorted(rises, key=abs, reverse=True):
            jump, stroke = self._best_place(rise, miss=0)
            self.strokes[jump] = stroke

    def refine(self) -> None:
        """Move jumps to tidier places, and resize them until the game is of the right length."""
        miss = self._miss(list(self.strokes))
        for step in range(_MOST_STEPS if self.strokes else 0):
            if step >= _TIDYINGS_PER_JUMP * len(self.strokes) and not miss:
                return
            jump = self._rng.choice(list(self.strokes))
            stroke = self.strokes.pop(jump)
            new, new_stroke = self._best_place(self._resized(int(stroke.along.imag), miss), miss)
            gain = self._score(jump, stroke) - self._score(new, new_stroke)
            if gain > 0 or miss:
                new_miss = self._miss([*self.strokes, new])
                if gain + _LENGTH_WEIGHT * (abs(miss) - abs(new_miss)) > 0:
                    jump, stroke, miss = new, new_stroke, new_miss
            self.strokes[jump] = stroke

    def _heights(self, count: int, scale: float) -> list[int]:
        """Return the rows that each of `count` jumps spans: many short, and a few tall."""
        shares = [(index + self._rng.random()) / count for index in range(count)]
        tallest = self._tallest * 0.8 * sqrt(scale)
        return [min(self._tallest, round(1.4 + share**1.5 * (tallest - 1.4))) for share in shares]

    def _resized(self, rise: int, miss: float) -> int:
        """Return `rise`, perhaps changed by a row or two so as to mend `miss`."""
        change = self._rng.randint(0, 2) * ((miss > 0) - (miss < 0))
        low, high = (1, self._tallest) if rise > 0 else (-self._tallest, -1)
        return min(high, max(low, rise + change))

    def _miss(self, jumps: list[Jump]) -> float:
        """Return by how much a game would run over the aim, or under it if negative."""
        miss = log(estimate_stretch(self._grid.goal, jumps, self._stride) / self._aim)
        return miss if abs(miss) > _TOLERANCE else 0

    def _best_place(self, rise: int, miss: float) -> tuple[Jump, Stroke]:
        """Try a few places for a jump that climbs `rise` rows, and return the best."""
        taken = {self._grid.goal, *(cell for jump in self.strokes for cell in jump)}
        places = [self._any_place(rise, taken) for _ in range(_CANDIDATES)]
        best, lowest = places[0], inf
        for jump, stroke in places:
            # Rows zigzag, so jumps of one height can differ by nearly two rows' worth of cells.
            help_given = 10 * miss * (jump.end - jump.start) / self._size
            score = self._score(jump, stroke, limit=lowest + help_given) - help_given
            if score < lowest:
                best, lowest = (jump, stroke), score
        return best

    def _any_place(self, rise: int, taken: set[int]) -> tuple[Jump, Stroke]:
        size = self._size
        # Shallow lines draw badly in a terminal, so no jump leans past the diagonal.
        lean = min(abs(rise), size // 4 + 1)
        while True:
            row, column = divmod(self._rng.randrange(size * (size - abs(rise))), size)
            row -= min(rise, 0)
            end_column = column + self._rng.randint(-lean, lean)
            jump = Jump(self._grid.cell_at(column, row), self._grid.cell_at(end_column, row + rise))
            if 0 <= end_column < size and jump.start >= FIRST_JUMP and taken.isdisjoint(jump):
                return jump, Stroke(complex(column, row), complex(end_column, row + rise))

    def _score(self, jump: Jump, stroke: Stroke, limit: float = inf) -> float:
        """Return how much worse the board is for having this jump, giving up past `limit`."""
        size, (start, end) = self._size, jump
        upright, trifling = not stroke.along.real, abs(end - start) < size // 2
        # A snake in the top row keeps the result open to the last.
        tame = start <= self._grid.goal - size
        score = 1.5 * upright + 8 * trifling + 2 * tame
        for (other_start, other_end), other in self.strokes.items():
            score += stroke.clutter(other, self._spacing)
            # Each kind should be met all through a game, and not all in one stretch.
            if abs(other_start - start) < size and (other_end > other_start) == (end > start):
                score += 4 * (1 - abs(other_start - start) / size)
            if score > limit:
                break
        return score
