"""What the puzzles of Connect Four and Gomoku share."""

from math import inf

from parlour.bots.in_a_row.lines import cells_in, find_lines
from parlour.bots.in_a_row.tracker import LineTracker
from parlour.bots.puzzles.maker import Prover
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.state import State

_WIDTH = 20


class InARowProver(Prover[InARow, State]):
    """Glances at a position by weighing each side's open lines."""

    def glance(self, state: State) -> str:
        tracker = self.track(state)
        seat, rival = tracker.seats

        def worth(cell: int, mover: int, other: int, plies: int) -> float:
            if tracker.wins(mover) >> cell & 1:
                return inf
            tracker.place(cell, mover)
            replies = [*cells_in(tracker.wins(other)), *tracker.promising(other, _WIDTH)]
            lead = tracker.strength(mover) - tracker.strength(other)
            if plies > 1 and replies:
                lead = -max(worth(reply, other, mover, plies - 1) for reply in replies)
            tracker.lift()
            return lead

        moves = [*cells_in(tracker.wins(rival)), *tracker.promising(seat, _WIDTH)]
        return self.write(max(moves, key=lambda cell: worth(cell, seat, rival, 2)))

    def track(self, state: State) -> LineTracker:
        """Return a state as the searches hold it."""
        game = self.game
        assert game.length
        return LineTracker(find_lines(game.width, game.height, game.length), game.gravity, state)

    def write(self, cell: int) -> str:
        """Return the move that fills one of a tracker's cells."""
        return write_move(divmod(cell, self.game.width), self.game.gravity)
