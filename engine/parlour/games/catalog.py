"""The one list of games: Parlour's own, and those of other packages."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from random import Random, SystemRandom
from typing import Any

from parlour.core.errors import RuleError
from parlour.core.listing import Listing
from parlour.core.match import Match
from parlour.core.packages import Packages
from parlour.core.player import Player
from parlour.core.preset import Preset
from parlour.core.sample import sample
from parlour.core.text import listed, quoted

__all__ = [
    "LISTINGS",
    "find_listing",
    "find_preset",
    "listings",
    "new_match",
    "presets",
    "problems",
    "sample",
]

_BUILT_IN = (
    *("ladders", "in_a_row", "chess", "reversi", "checkers"),
    *("backgammon", "battleship", "spades", "snake"),
)

LISTINGS: list[Listing] = [
    import_module(f"parlour.games.{name}.listing").LISTING for name in _BUILT_IN
]
"""The games that come with Parlour. `listings` adds those of other packages."""

_packages = Packages()


def listings() -> list[Listing]:
    """Return every game, in the lobby's order."""
    return list(_search())


def problems() -> list[str]:
    """Return a sentence for each installed game that is broken, and so is left out."""
    return list(_packages.find(LISTINGS).problems)


def presets() -> list[Preset]:
    """Return every preset, in the lobby's order."""
    return [preset for listing in _search() for preset in listing.presets]


def find_preset(name: str) -> Preset:
    """Return the preset called `name`, or raise `RuleError`."""
    for listing in _search():
        for preset in listing.presets:
            if preset.name == name:
                return preset
    names = listed((preset.name for preset in presets()), "or")
    raise RuleError(f"There is no game {quoted(name)}. Choose {names}.")


def find_listing(key: str) -> Listing:
    """Return the listing of the game with this `Game.key`, or raise `RuleError`."""
    for listing in _search():
        if listing.game.key == key:
            return listing
    keys = listed(listing.game.key for listing in _search())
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


def _search() -> Iterator[Listing]:
    """Whoever wants only a built-in game stops early, and so imports no other package."""
    yield from LISTINGS
    yield from _packages.find(LISTINGS).listings
