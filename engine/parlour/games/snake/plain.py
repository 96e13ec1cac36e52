"""Snake as one plain class, for scripts that need no match."""

from collections.abc import Iterable, Sequence

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.text import listed, quoted
from parlour.games.snake.board import DIRECTIONS
from parlour.games.snake.game import Snakes
from parlour.games.snake.setup import read_rules


class SnakeGame:
    """One snake, which starts as one cell at [0, 0] and eats `food` in order.

    A size or a piece of food that makes no sense raises `ValueError`.

    >>> game = SnakeGame(3, 2, [[1, 2], [0, 1]])
    >>> [game.move(way) for way in ("right", "down", "right", "up", "left", "up")]
    ['ok', 'ok', 'ate', 'ok', 'ate', 'game over']
    >>> game.snake(), game.score()
    ([[0, 1], [0, 2], [1, 2]], 2)
    """

    def __init__(self, width: int, height: int, food: Iterable[Sequence[int]]) -> None:
        rules = {
            "width": width,
            "height": height,
            "food": list(food) if isinstance(food, Iterable) else food,
        }
        # Elsewhere None asks for the default, and this class has no defaults.
        for key, value in rules.items():
            if value is None:
                raise RuleError(f"SnakeGame needs its {key}, which cannot be None.", key)
        self._game = Snakes(players=1, **read_rules(1, rules))
        self._state = self._game.start()

    def move(self, direction: str) -> str:
        """Step "up", "down", "left" or "right", and answer "ok", "ate" or "game over".

        A fatal step changes neither the snake nor the score. Any other direction raises
        `ValueError`.
        """
        if direction not in DIRECTIONS:
            choices = listed(map(quoted, DIRECTIONS), "or")
            raise IllegalMove(f"{quoted(direction)} is not a direction. Choose {choices}.")
        if not self.is_over():
            self._state = self._game.play(self._state, direction)
        if self.is_over():
            return "game over"
        return "ok" if self._state.eater is None else "ate"

    def snake(self) -> list[list[int]]:
        """Return the snake's cells as [row, col], head first."""
        position = self._game.board.position
        return [list(position(cell)) for cell in self._state.snakes[0].body][::-1]

    def score(self) -> int:
        """Return how much food has been eaten."""
        return self._game.score(self._state, 0)

    def is_over(self) -> bool:
        """Whether the snake has crashed."""
        return not self._state.live
