"""The one list of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any

from parlour.core.errors import RuleError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.player import Player
from parlour.core.preset import Preset
from parlour.core.text import listed, quoted
from parlour.games import in_a_row, ladders, snake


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


LISTINGS = [
    Listing(
        ladders.PRESETS,
        bots="parlour.bots.ladders:STRATEGIES",
        board="parlour_tui.boards.ladders:LaddersView",
        forecast="parlour.bots.ladders:forecast",
        workshop="parlour_tui.screens.workshop.proposal:propose_board",
    ),
    Listing(
        in_a_row.PRESETS,
        bots="parlour.bots.in_a_row:STRATEGIES",
        board="parlour_tui.boards.in_a_row:InARowView",
    ),
    Listing(
        snake.PRESETS,
        bots="parlour.bots.snake:STRATEGIES",
        board="parlour_tui.boards.snake:SnakeView",
    ),
]


def presets() -> list[Preset]:
    """Return every preset, in the lobby's order."""
    return [preset for listing in LISTINGS for preset in listing.presets]


def find_preset(name: str) -> Preset:
    """Return the preset called `name`, or raise `RuleError`."""
    for preset in presets():
        if preset.name == name:
            return preset
    names = listed((preset.name for preset in presets()), "or")
    raise RuleError(f"There is no game {quoted(name)}. Choose {names}.")


def find_listing(key: str) -> Listing:
    """Return the listing of the game with this `Game.key`, or raise `RuleError`."""
    for listing in LISTINGS:
        if listing.game.key == key:
            return listing
    keys = listed(listing.game.key for listing in LISTINGS)
    raise RuleError(f"There is no game {quoted(key)}. This Parlour knows {keys}.")


def new_match(
    preset: str,
    players: int | Sequence[str | Player] | None = None,
    seed: int | None = None,
    **rules: object,
) -> Match[Any]:
    """Start a match that rolls its own dice.

    `players` is a number, or the players or their names. It defaults to the fewest that the
    preset seats: two, or one for `snake`. A `seed` makes the board and the dice repeatable.
    """
    found = find_preset(preset)
    seated = None
    if isinstance(players, Sequence):
        seated = [each if isinstance(each, Player) else Player(each, str(each)) for each in players]
        players = len(seated)
    rng = SystemRandom() if seed is None else Random(seed)
    game = found.build(found.seats[0] if players is None else players, rules, rng)
    match = Match(game, seated, rng=rng, preset=found.name)
    match.settle()
    return match
