"""Discs turn over in a wave that spreads from the new one."""

from parlour.games.reversi import State
from parlour.games.reversi.board import SIDE, squares_in
from parlour_tui.boards.reversi.tiles import MOST_TILT

_TURN, _DELAY = 0.3, 0.08
"""The seconds that one disc takes to turn, and that each waits for its neighbour."""


def duration(state: State) -> float:
    """Return the seconds that the discs of the last move take to turn."""
    return max((start + _TURN for start in _starts(state).values()), default=0.0)


def turning(state: State, progress: float) -> dict[int, tuple[int, int]]:
    """Return, for each square that the last move turned, the seat that shows and its tilt."""
    now, discs = progress * duration(state), {}
    for square, start in _starts(state).items():
        done = min(max((now - start) / _TURN, 0), 1)
        tilt = min(int((1 - abs(2 * done - 1)) * (MOST_TILT + 1)), MOST_TILT)
        discs[square] = (state.seat if done < 0.5 else 1 - state.seat, tilt)
    return discs


def _starts(state: State) -> dict[int, float]:
    row, column = divmod(state.last or 0, SIDE)
    return {
        square: _DELAY * (max(abs(square // SIDE - row), abs(square % SIDE - column)) - 1)
        for square in squares_in(state.turned)
    }
