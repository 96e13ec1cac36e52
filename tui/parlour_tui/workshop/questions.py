"""The editor's small dialogs: size, rules, a random layout, and changes that are not kept."""

from enum import Enum, auto

from parlour.games.catalog import find_preset
from parlour.games.ladders.board import MAX_SIZE
from parlour.games.ladders.generator import Length
from parlour.games.ladders.setup import PLAY_OPTIONS
from parlour_tui.screens.new_game import rule_fields
from parlour_tui.widgets.fields import Field, Picker
from parlour_tui.widgets.form import Form, Values
from parlour_tui.widgets.menu import Menu
from parlour_tui.workshop.trial import Trial


class Parting(Enum):
    """What becomes of changes when the editor is left."""

    KEEP = auto()
    DROP = auto()
    STAY = auto()


def parting_menu(verb: str) -> Menu[Parting]:
    """Ask about changes that are not kept, before doing what `verb` says."""
    labels = {
        Parting.KEEP: f"Keep them, and {verb}",
        Parting.DROP: f"{verb.capitalize()} without keeping them",
        Parting.STAY: "Go on editing",
    }
    return Menu("Your changes are not kept yet", labels)


def length_menu(last: Length) -> Menu[Length]:
    """Ask how long a game on a random board should last."""
    labels = {
        Length.SHORT: "A short game, with tall ladders",
        Length.MEDIUM: "A medium game",
        Length.LONG: "A long game, with long snakes",
    }
    return Menu("Lay the board out at random, for", labels, last)


def size_form(size: int, smallest: int) -> Form[int]:
    """Ask for the number of cells along a side."""

    async def use(values: Values) -> int:
        return int(values["size"])

    sizes = Picker({side: f"{side} × {side}" for side in range(smallest, MAX_SIZE + 1)}, size)
    about = "Snakes and ladders stretch or shrink with the board."
    return Form("Board size", "OK", [Field("size", "Size", sizes, about)], use)


def rules_form(trial: Trial) -> Form[Trial]:
    """Ask for other rules to put the same board under."""
    preset = find_preset("ladders")

    async def use(values: Values) -> Trial:
        changed = rule_fields.changed_rules(preset, values)
        return Trial(trial.board, rule_fields.read_typed(preset, changed))

    # Who else finishes makes no difference to a board.
    keys = {option.key for option in PLAY_OPTIONS} - {"finish"}
    fields = [f for f in rule_fields.rule_fields(preset, (), trial.rules) if f.key in keys]
    return Form("Try the board under other rules", "OK", fields, use).add_class("-rules")
