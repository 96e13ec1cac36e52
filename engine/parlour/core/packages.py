"""Finding the games that installed packages offer, and leaving out those that are broken."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from inspect import isabstract
from pkgutil import resolve_name
from threading import RLock

from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.listing import Listing
from parlour.core.player import NAMED_LEVELS, Level
from parlour.core.preset import Preset
from parlour.core.sample import sample
from parlour.core.text import clean, listed, quoted

GROUP = "parlour.games"
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_LONGEST_PROBLEM = 300

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Found:
    """The games that can be played, and a sentence for each that was left out."""

    listings: list[Listing] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class Packages:
    """Searches once, when first asked, so that a package may import any part of Parlour."""

    def __init__(self) -> None:
        self._found: Found | None = None
        self._lock = RLock()

    def find(self, built_in: Sequence[Listing]) -> Found:
        """Return what the packages offer beside the `built_in` games."""
        with self._lock:
            if self._found is None:
                # A package that asks while it is being imported gets those found so far.
                self._found = Found()
                _search(self._found, built_in)
            return self._found


def _search(found: Found, built_in: Sequence[Listing]) -> None:
    from importlib.metadata import entry_points

    with _reporting(found, "Games from other packages are left out"):
        for entry in sorted(entry_points(group=GROUP), key=lambda each: (each.name, each.value)):
            package = entry.dist.name if entry.dist else entry.value
            with _reporting(found, f"The game {entry.name}, from {package}, is left out"):
                listing = entry.load()
                if not isinstance(listing, Listing):
                    raise ParlourError(f"{entry.value} is no Listing.")
                _check_presets(listing)
                _check_names(listing, [*built_in, *found.listings])
                _check_parts(listing)
                found.listings.append(listing)


@contextmanager
def _reporting(found: Found, consequence: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = error if isinstance(error, ParlourError) else f"{type(error).__name__}: {error}"
        problem = clean(" ".join(f"{consequence}: {cause}".split()))[:_LONGEST_PROBLEM]
        found.problems.append(problem)
        log.warning("%s", problem)


def _check_presets(listing: Listing) -> None:
    presets = listing.presets
    if not (isinstance(presets, Sequence) and presets):
        raise ParlourError("its listing needs a tuple of at least one Preset.")
    for preset in presets:
        if not isinstance(preset, Preset) or preset.game is not listing.game:
            raise ParlourError("its listing must hold only Presets, all of one game.")
        if not all(isinstance(t, str) and clean(t) == t for t in (preset.title, preset.blurb)):
            raise ParlourError("a preset's title and blurb must each be one line of text.")
        if preset.with_skill not in (None, *(each.name for each in presets)):
            raise ParlourError(f"with_skill names {quoted(preset.with_skill)}, which it lacks.")
        if not preset.obstacle:
            sample(preset)  # The lobby shows it to everyone.


def _check_names(listing: Listing, others: Sequence[Listing]) -> None:
    key, names = listing.game.key, [preset.name for preset in listing.presets]
    for name in (key, *names):
        if not _NAME.fullmatch(name):
            raise ParlourError(f"{quoted(name)} must be up to 40 small letters, digits, - or _.")
    if any(other.game.key == key for other in others):
        raise ParlourError(f"another game has the key {quoted(key)}.")
    taken = [preset.name for other in others for preset in other.presets]
    for name in names:
        if name in taken or names.count(name) > 1:
            raise ParlourError(f"another preset has the name {quoted(name)}.")


def _check_parts(listing: Listing) -> None:
    for part in fields(listing):
        if isinstance(name := getattr(listing, part.name), str):
            resolve_name(name)
    bots = resolve_name(listing.bots)
    offered = {*NAMED_LEVELS, *(level for preset in listing.presets for level in preset.levels)}
    levels = [level for level in Level if level in offered]
    if not (isinstance(bots, Mapping) and all(_can(bots.get(level), "advise") for level in levels)):
        raise ParlourError(f"{listing.bots} must map {listed(levels)} to whole Strategy classes.")
    game = listing.game
    is_guessing = listing.bots.startswith("parlour.bots.monte_carlo:")
    if is_guessing and game.redact is not Game.redact and game.guess_secrets is Game.guess_secrets:
        raise ParlourError("the Monte Carlo bots need `guess_secrets` in a game with secrets.")
    if not _can(resolve_name(listing.board), "paint"):
        raise ParlourError(f"{listing.board} must be a BoardView class with every method written.")


def _can(kind: object, method: str) -> bool:
    """The base classes belong to the layers above, so a class is known by what it does."""
    kind = getattr(kind, "strategy", kind)  # A `Grade` stands for its strategy.
    return isinstance(kind, type) and hasattr(kind, method) and not isabstract(kind)
