"""The bot that looks one step ahead."""

from parlour.bots.strategy import Advice, Strategy
from parlour.games.snake.board import DIRECTIONS, Board, Cell
from parlour.games.snake.game import Snakes
from parlour.games.snake.state import State


class Basic(Strategy[Snakes, State]):
    """Heads for the food, avoiding only death on the next step."""

    instant = True

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        board, heading, food = self.game.board, state.snakes[seat].heading, state.food
        steps = open_steps(board, state, seat)
        if not steps:
            return Advice(heading, "has nowhere to go")
        if is_spent(self.game, state):
            return Advice(heading, "has nothing left to eat")
        # Greed can circle for ever, and luck breaks the circle.
        if food is None or state.hunger > board.area:
            return Advice(self.rng.choice(list(steps)), "wanders")
        nearest = min(
            steps,
            key=lambda way: (board.distance(steps[way], food), way != heading, self.rng.random()),
        )
        return Advice(nearest, "heads for the food")


def open_steps(board: Board, state: State, seat: int) -> dict[str, Cell]:
    """Return the moves that hit no wall and no body, and where each leads."""
    head, steps = state.snakes[seat].body.head, {}
    for direction in DIRECTIONS:
        cell = board.neighbour(head, direction)
        if cell is not None and not any(
            _blocks(board, state, each, seat, cell) for each in state.live
        ):
            steps[direction] = cell
    return steps


def is_spent(game: Snakes, state: State) -> bool:
    """Whether only a crash can end the game, because a lone snake's list of food has run out."""
    endless = state.food is None and game.tick_limit is None
    return endless and state.hunger > game.board.width + game.board.height


def _blocks(board: Board, state: State, owner: int, mover: int, cell: Cell) -> bool:
    body = state.snakes[owner].body
    if cell != body.tail:
        return cell in body
    if owner == mover or state.food is None:
        return cell == state.food or cell == body.head
    return cell == body.head or board.distance(body.head, state.food) == 1
