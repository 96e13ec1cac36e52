"""What a game's package gives Parlour, so that the game appears everywhere."""

from dataclasses import dataclass
from typing import Any

from parlour.core.game import Game
from parlour.core.preset import Preset


@dataclass(frozen=True)
class Listing:
    """A game's presets, and where the layers above find their parts of it.

    Those parts are named as "module:attribute" and imported on first use, so that starting
    Parlour pays for no solver and no drawing that it does not need.
    """

    presets: tuple[Preset, ...]
    bots: str
    """A mapping from `Level` to `Strategy` class."""
    board: str
    """A `BoardView` class."""
    forecast: str | None = None
    """A function from a game and a state to a `Forecast`."""
    workshop: str | None = None
    """For a game whose players design boards, a function that lets one propose a board."""

    @property
    def game(self) -> type[Game[Any]]:
        """The rules that all these presets share."""
        return self.presets[0].game
