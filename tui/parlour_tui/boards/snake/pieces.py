"""What there is to draw in a state, and which of it has changed."""

from collections.abc import Iterator
from dataclasses import dataclass

from parlour.games.snake.board import DIRECTIONS, OPPOSITE, Board, Cell
from parlour.games.snake.state import State


@dataclass(frozen=True, slots=True)
class Segment:
    """One cell of a snake. Its head has nothing `ahead`, and its tail nothing `behind`."""

    seat: int
    ahead: str | None
    behind: str | None
    dead: bool

    def joins(self, direction: str) -> bool:
        """Whether the snake carries on that way."""
        return direction in (self.ahead, self.behind)


@dataclass(frozen=True, slots=True)
class Head:
    """A snake's face, or with `dead`, the mark of where it crashed."""

    seat: int
    heading: str
    dead: bool


@dataclass(frozen=True, slots=True)
class Food:
    """The piece that is out."""


Figure = Head | Food
"""What is drawn over the segments."""


@dataclass(frozen=True, slots=True)
class Pieces:
    """A state as things on cells."""

    board: Board
    state: State
    is_over: bool

    @property
    def shown(self) -> tuple[int, ...]:
        """The seats whose bodies show, topmost first. The last to fall stay, to show the end."""
        return self.state.live + (self.state.fallen if self.is_over else ())

    def segment(self, cell: Cell) -> Segment | None:
        """Return the part of a snake that lies on a cell."""
        for seat in self.shown:
            snake = self.state.snakes[seat]
            if cell in snake.body:
                behind = None
                for way in DIRECTIONS:
                    beside = self.board.neighbour(cell, way)
                    if beside is not None and snake.body.link(beside) == OPPOSITE[way]:
                        behind = way
                        break
                return Segment(seat, snake.body.link(cell), behind, snake.fate is not None)
        return None

    def figures(self) -> dict[Cell, Figure]:
        """Return the heads and the food. An old crash gives way to whatever passes over it."""
        state, figures = self.state, dict[Cell, Figure]()
        for seat, snake in enumerate(state.snakes):
            if seat not in self.shown and not self.segment(snake.body.head):
                figures[snake.body.head] = Head(seat, snake.heading, dead=True)
        if state.food is not None:
            figures[state.food] = Food()
        for seat in reversed(self.shown):
            snake = state.snakes[seat]
            figures[snake.body.head] = Head(seat, snake.heading, dead=snake.fate is not None)
        return figures

    def covered(self) -> Iterator[Cell]:
        """Yield every cell that has a segment."""
        for seat in self.shown:
            yield from self.state.snakes[seat].body

    def changed_since(self, before: "Pieces") -> set[Cell]:
        """Return the cells whose segments may differ from those of any other state."""
        if (before.shown, before.state.live) != (self.shown, self.state.live):
            return {*before.covered(), *self.covered()}
        cells = set()
        for seat in self.shown:
            old, new = before.state.snakes[seat].body, self.state.snakes[seat].body
            cells |= {old.head, new.head}
            for cell in new.links.differences(old.links):
                cells.add(cell)
                for way in filter(None, (old.link(cell), new.link(cell))):
                    if (ahead := self.board.neighbour(cell, way)) is not None:
                        cells.add(ahead)
        return cells
