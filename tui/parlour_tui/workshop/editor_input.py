"""Turning arrows, typed numbers and the mouse into edits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from parlour.games.ladders.board import Jump
from parlour_tui.boards.view import DIRECTIONS
from parlour_tui.workshop.design import Design

_SEPARATORS = frozenset(" ,->:")
_TYPABLE = re.compile(r"[0-9]{1,3}(?: [0-9]{0,3})?")


class EditorInput:
    """Remembers what is half typed, and where the mouse's button went down."""

    def __init__(self, design: Design) -> None:
        self.typed = ""
        self._design = design
        self._refused = ""
        """What was typed in vain, which Backspace brings back if it is the very next key."""
        self._pushed_on: int | None = None

    @property
    def cells(self) -> list[int]:
        """The numbers that are typed so far."""
        return [int(word) for word in self.typed.split()]

    def press(self, key: str, character: str | None) -> bool:
        """Answer a key that moves the cursor or types, and return whether it is one."""
        refused, self._refused = self._refused, ""
        if key.lower() in DIRECTIONS:
            self.typed = ""
            self._design.step(*DIRECTIONS[key.lower()])
        elif key == "backspace":
            self.typed = (self.typed or refused)[:-1]
        elif character and (character.isdecimal() or (self.typed and character in _SEPARATORS)):
            longer = self.typed + (" " if character in _SEPARATORS else character)
            # A jump in hand needs only one more cell.
            if _TYPABLE.fullmatch(longer) and not (self._design.grip and " " in longer):
                self.typed = longer
        else:
            return False
        return True

    def enter(self) -> None:
        """Do what is typed, or else pick up or put down."""
        design, cells = self._design, self.cells
        if len(cells) == 2:
            with self._taking_typed():
                design.place(Jump(*cells))
            return
        self.go_to_typed()
        if design.grip:
            design.put_down()
        elif not cells:
            design.pick_up()

    def go_to_typed(self) -> None:
        """Put the cursor on the first cell that is typed, if any is."""
        if self.typed:
            cell = self.cells[0]
            with self._taking_typed():
                self._design.go_to(cell)

    def let_go(self) -> None:
        """Forget what is typed, and put back what is held."""
        self.typed, self._design.grip = "", None

    def push(self, cell: int) -> None:
        """Answer the mouse's button on a cell, as Enter would there."""
        self.typed, self._pushed_on = "", None if self._design.grip else cell
        self._design.go_to(cell)
        self.enter()

    def drags(self, cell: int) -> bool:
        """Whether letting the button go on `cell` ends a drag."""
        return bool(self._design.grip) and self._pushed_on not in (None, cell)

    @contextmanager
    def _taking_typed(self) -> Iterator[None]:
        # A refusal hides the line, so the next number must not be added to what was on it.
        self._refused, self.typed = self.typed, ""
        yield
        self._refused = ""
