"""The editor's small dialogs: size, rules, a random layout, and changes that are not kept."""

from collections.abc import Sequence
from enum import Enum, auto

from textual.app import ComposeResult

from parlour.games.catalog import find_preset
from parlour.games.ladders.board import MAX_SIZE
from parlour.games.ladders.generator import Length
from parlour.games.ladders.setup import PLAY_OPTIONS
from parlour_tui.screens.new_game import rule_fields
from parlour_tui.widgets.dialog import Dialog, T
from parlour_tui.widgets.fields import Action, Field, Picker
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


class _Form(Dialog[T]):
    def __init__(self, title: str, fields: Sequence[Field]) -> None:
        super().__init__(title, "←→ change · Enter use · Esc back")
        self._fields = fields

    def compose_body(self) -> ComposeResult:
        yield from self._fields

    def actions(self) -> list[Action]:
        return [Action("OK", "submit"), Action("Back", "cancel")]


class SizeDialog(_Form[int]):
    """Closes with the number of cells along a side."""

    def __init__(self, size: int, smallest: int) -> None:
        sizes = {side: f"{side} × {side}" for side in range(smallest, MAX_SIZE + 1)}
        about = "Snakes and ladders stretch or shrink with the board."
        super().__init__("Board size", [Field("size", "Size", Picker(sizes, size), about)])

    async def submit(self) -> None:
        self.close(self.values()["size"])


class RulesDialog(_Form[Trial]):
    """Closes with the same board under the rules that are chosen."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._preset = trial, find_preset("ladders")
        # Who else finishes makes no difference to a board.
        keys = {option.key for option in PLAY_OPTIONS} - {"finish"}
        fields = rule_fields.rule_fields(self._preset, (), trial.rules)
        super().__init__("Try the board under other rules", [f for f in fields if f.key in keys])

    async def submit(self) -> None:
        changed = rule_fields.changed_rules(self._preset, self.values())
        trial = Trial(self._trial.board, rule_fields.read_typed(self._preset, changed))
        self.close(trial)
