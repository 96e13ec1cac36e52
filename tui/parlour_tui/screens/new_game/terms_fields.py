"""The fields for a table's game, clock and stakes."""

from contextlib import suppress
from math import inf

from textual import events

from parlour.core.errors import RuleError
from parlour.core.time_control import USUAL_CLOCKS, TimeControl
from parlour.games.catalog import presets
from parlour_tui.widgets.fields import Field, Picker
from parlour_tui.wording.tables import clock_in_words

_LONGEST_CLOCK = 9
_SPEEDS = {"bullet": 3, "blitz": 8, "rapid": 25, "classical": inf}


def game_field(preset: str) -> Field:
    """Return the field for a game between two players."""
    games = {each.name: each.title for each in presets() if 2 in each.seats and not each.obstacle}
    return Field("preset", "Game", Picker(games, preset))


def clock_field(clock: str) -> Field:
    """Return a field whose value is a clock as it is typed, or "" for none."""
    about = "Or type any clock, such as 7+2 or 5d. Whoever runs out of time loses."
    return Field("clock", "Clock", ClockPicker(clock), about)


def stakes_field(is_rated: bool) -> Field:
    """Return the field for rated or casual."""
    about = "A rated game needs a clock and the usual rules, and has no hints or undo."
    return Field("rated", "Stakes", Picker({False: "casual", True: "rated"}, is_rated), about)


class ClockPicker(Picker):
    """The usual clocks, and any other that is typed."""

    def __init__(self, clock: str) -> None:
        super().__init__(_choices(clock), clock)

    def type(self, event: events.Key) -> bool:
        char = event.character or ""
        if event.key == "backspace":
            self.typed = self.typed[:-1]
        elif char.isdecimal() or (self.typed and char and char in "+.dD"):
            self.typed = (self.typed + char)[:_LONGEST_CLOCK]
        else:
            return False
        self.offer(_choices(self.typed), self.typed)
        self.pick(self.typed)
        return True


def _choices(typed: str) -> dict[str, str]:
    return {text: _label(text) for text in ("", *map(str, USUAL_CLOCKS), typed)}


def _label(text: str) -> str:
    with suppress(RuleError):
        clock = TimeControl.parse(text)
        if not clock.is_live:
            return clock_in_words(clock)
        # As on lichess, a game is taken to last 40 moves.
        minutes = clock.minutes + 40 * clock.increment / 60
        speed = next(name for name, below in _SPEEDS.items() if minutes < below)
        added = f" + {clock.increment} s a move" if clock.increment else ""
        return f"{speed}: {clock.minutes:g} min{added}"
    return f"{text}_" if text else "none"
