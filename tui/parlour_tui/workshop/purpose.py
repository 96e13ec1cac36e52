"""What a finished board is for: a game against a bot, or a table that is waiting."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from parlour.games.ladders.board import MIN_SIZE, Board
from parlour.games.ladders.built_in import BUILT_IN
from parlour_tui.workshop.trial import Trial, best_trial


@dataclass(frozen=True, kw_only=True)
class Purpose:
    """What a finished board is for, and what that asks of a board."""

    verb: str
    use: Callable[[Trial], Awaitable[None]]
    rules: Mapping[str, Any] | None = None
    """The rules that the board has to suit, if they are settled."""
    smallest: int = MIN_SIZE

    def trial(self, board: Board) -> Trial:
        """Return a board under the rules that it would be used with."""
        return best_trial(board) if self.rules is None else Trial(board, self.rules)


def as_rule(board: Board) -> Board | str:
    """Return the value for the rule `board`. A built-in one goes by name, and so can be rated."""
    return next((name for name, each in BUILT_IN.items() if each == board), board)
