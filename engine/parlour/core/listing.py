"""What a game's package gives Parlour, so that the game appears everywhere."""

from collections.abc import Callable, Mapping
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
    has_review: bool = False
    """Whether its expert can `judge` moves, so that a match of two players can be reviewed."""
    workshop: str | None = None
    """A function that opens a board designer, given a room and, to propose a board, a table."""
    board_format: str | None = None
    """For such a game, the `BoardFormat` in which players' own boards are read and kept."""
    formats: str | None = None
    """A tuple of `Format`: other programs' records of this game."""
    position_editor: str | None = None
    """A function from a state and words that change it to the FEN of the result."""
    lessons: str | None = None
    """A tuple of `Lesson`, in the order in which each preset's are taken."""

    @property
    def game(self) -> type[Game[Any]]:
        """The rules that all these presets share."""
        return self.presets[0].game


@dataclass(frozen=True, kw_only=True)
class BoardFormat:
    """How a game's boards are read and written. A board is a dataclass that has a `name`."""

    parse: Callable[[bytes, str, str], Any]
    """Takes a file, what errors should call it, and a name for a board that has none.

    Returns a reading, which has the `board`, and `notes` for the player.
    """
    check: Callable[[Any, Mapping[str, object]], object]
    """Raises a `ParlourError` unless a reading's board plays under these rules."""
    dump: Callable[[Any], str]
    """From a board to the text of its file."""
    describe: Callable[[Any], str]
    """From a board to a few words on it."""
    built_in: tuple[str, ...]
    """The names that no player's board may take, since it could not then be chosen."""
