"""The bot that keeps a way back to its tail."""

from parlour.bots.snake.basic import Basic, is_spent, open_steps
from parlour.bots.snake.survey import MAX_AREA, Survey
from parlour.bots.strategy import Advice
from parlour.games.snake.board import Cell
from parlour.games.snake.state import State

_PATIENCE = 4
"""How many times the board's area a snake goes hungry before it takes a risk to end the wait."""
_DARING = 0.3


class Smart(Basic):
    """Takes a shortest path only if it can still reach its tail afterwards, and shuns heads."""

    instant = False

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        board = self.game.board
        steps = open_steps(board, state, seat)
        if len(steps) < 2 or board.area > MAX_AREA or is_spent(self.game, state):
            return super().advise(state, seat, seconds)
        if state.hunger > _PATIENCE * board.area and self.game.tick_limit is None:
            return Advice(self.rng.choice(list(steps)), "has waited long enough")
        survey = Survey(board, state)
        if len(state.live) > 1 and not self._dares(state, seat):
            steps = _clear_of_rivals(survey, seat, state.snakes[seat].body.length, steps)
        to_tail = {
            way: distance
            for way, cell in steps.items()
            if (distance := survey.steps_to_tail(seat, [cell])) is not None
        }
        if not to_tail:
            return Advice(max(steps, key=lambda way: survey.room(steps[way])), "looks for room")
        if way := self._way_to_food(state, seat, survey, {way: steps[way] for way in to_tail}):
            return Advice(way, "can eat and get out again")
        # The long way round leaves the most room, and luck keeps it from repeating for ever.
        if state.hunger > board.area:
            return Advice(self.rng.choice(list(to_tail)), "tries another way round")
        return Advice(max(to_tail, key=to_tail.__getitem__), "follows its tail")

    def _dares(self, state: State, seat: int) -> bool:
        """Whether to brave a rival's head, since careful snakes can guard food for ever."""
        board, score = self.game.board, state.snakes[seat].score
        is_stale = state.hunger > 3 * (board.width + board.height)
        leads = all(score > state.snakes[other].score for other in state.live if other != seat)
        return is_stale and not leads and self.rng.random() < _DARING

    def _way_to_food(
        self, state: State, seat: int, survey: Survey, steps: dict[str, Cell]
    ) -> str | None:
        paths = {way: path for way, cell in steps.items() if (path := survey.path_to_food(cell))}
        heading = state.snakes[seat].heading
        for way in sorted(paths, key=lambda way: (len(paths[way]), way != heading)):
            if survey.steps_to_tail(seat, paths[way]) is not None:
                return way
        return None


def _clear_of_rivals(
    survey: Survey, seat: int, length: int, steps: dict[str, Cell]
) -> dict[str, Cell]:
    """Keep the steps that no head can meet, and of those, the ones that cannot be hemmed in."""
    steps = {
        way: cell for way, cell in steps.items() if not survey.is_contested(seat, cell)
    } or steps
    room = {way: survey.shares((seat, cell))[seat].cells for way, cell in steps.items()}
    enough = min(2 * length, max(room.values()))
    return {way: cell for way, cell in steps.items() if room[way] >= enough}
