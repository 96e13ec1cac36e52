"""A position as bit masks, on which a flood fill takes one step of its whole front at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from parlour.games.snake.board import Board, Cell
from parlour.games.snake.state import State

MAX_AREA = 128 * 128
"""On a larger board no search fits in a tick, so every level plays as basic does."""


@dataclass(frozen=True, slots=True)
class Share:
    """The cells that one snake can reach before its rivals, and its steps to food among them."""

    cells: int
    steps_to_food: int | None


class Survey:
    """Answers questions of reach about one state. Bit n of a mask stands for cell n."""

    def __init__(self, board: Board, state: State) -> None:
        self._width = board.width
        self._all, self._off_left, self._off_right = _edges(board)
        self._food = 0 if state.food is None else 1 << state.food
        self._bodies = {seat: list(state.snakes[seat].body) for seat in state.live}
        self._free = self._all ^ sum(map(_mask, self._bodies.values()))

    def is_contested(self, seat: int, cell: Cell) -> bool:
        """Whether a rival's head can enter `cell` on the next tick."""
        heads = _mask([body[-1] for other, body in self._bodies.items() if other != seat])
        return bool(self._spread(heads) >> cell & 1)

    def path_to_food(self, first: Cell) -> list[Cell] | None:
        """Return a shortest path over free cells that begins at `first` and ends on the food."""
        fronts = []
        for front in self._flood(1 << first, self._free):
            fronts.append(front)
            if front & self._food:
                break
        else:
            return None
        bit, path = self._food, []
        for front in reversed(fronts):
            path.append((bit & front).bit_length() - 1)
            bit = self._spread(1 << path[-1])
        return path[::-1]

    def steps_to_tail(self, seat: int, path: Sequence[Cell]) -> int | None:
        """Return how far a snake is from its tail after `path`, or None if it is cut off."""
        body = self._bodies[seat]
        shed = len(path) - (self._food >> path[-1] & 1)
        chain = [*body, *path]
        left_behind = _mask(chain[:shed])
        free = (self._free | left_behind) & ~_mask(chain[max(shed, len(body)) :])
        tail = 1 << chain[shed]
        for steps, front in enumerate(self._flood(1 << path[-1], free | tail)):
            if front & tail:
                return steps
        return None

    def room(self, first: Cell) -> int:
        """Return the number of free cells that can be reached from `first`."""
        return sum(front.bit_count() for front in self._flood(1 << first, self._free))

    def shares(self, first_step: tuple[int, Cell] | None = None) -> dict[int, Share]:
        """Race all the heads outwards, opening each body's cells as its tail would leave them.

        `first_step` names a seat, and the one cell that it starts by.
        """
        fronts = {seat: 1 << body[-1] for seat, body in self._bodies.items()}
        fixed = {first_step[0]: 1 << first_step[1]} if first_step else {}
        cells = dict.fromkeys(fronts, 0)
        to_food: dict[int, int] = {}
        free, steps = self._free, 0
        while any(fronts.values()):
            for body in self._bodies.values():
                if steps < len(body):
                    free |= 1 << body[steps]
            steps += 1
            reached = tied = 0
            for seat, front in fronts.items():
                front = fronts[seat] = (fixed.pop(seat, 0) or self._spread(front)) & free
                tied |= reached & front
                reached |= front
            free ^= reached
            for seat, front in fronts.items():
                cells[seat] += (front & ~tied).bit_count()
                if front & self._food:
                    to_food[seat] = steps
        return {seat: Share(cells[seat], to_food.get(seat)) for seat in fronts}

    def _flood(self, front: int, free: int) -> Iterator[int]:
        while front:
            yield front
            free &= ~front
            front = self._spread(front) & free

    def _spread(self, mask: int) -> int:
        sideways = (mask & self._off_left) >> 1 | (mask & self._off_right) << 1
        return (sideways | mask >> self._width | mask << self._width) & self._all


def _mask(cells: Sequence[Cell]) -> int:
    return sum(1 << cell for cell in cells)


@lru_cache(maxsize=32)
def _edges(board: Board) -> tuple[int, int, int]:
    """Return the masks of every cell, of all but the left column, and of all but the right."""
    everything = (1 << board.area) - 1
    left = _mask(range(0, board.area, board.width))
    return everything, everything ^ left, everything ^ left << board.width - 1
