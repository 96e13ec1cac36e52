"""Textual's events for strokes."""

from textual import events

from parlour_tui.terminal.strokes import Pasted, Stroke
from parlour_tui.textual_private.key_names import KeyNames


class RefusedPaste(events.Paste):
    """A paste that has no text, but a sentence on why."""

    def __init__(self, problem: str) -> None:
        super().__init__("")
        self.problem = problem


class StrokeNamer(KeyNames):
    """Gives the event that a stroke stands for."""

    def event(self, stroke: Stroke) -> events.Event | None:
        """Return None for a sequence that is no key, click or drag."""
        if isinstance(stroke, Pasted) and stroke.problem:
            return RefusedPaste(stroke.problem)
        if isinstance(stroke, Pasted):
            return events.Paste(stroke.text.replace("\x00", ""))
        if stroke.startswith("\x1b[<"):
            mouse = self.mouse(stroke)
            is_hover = isinstance(mouse, events.MouseMove) and not mouse.button
            return mouse if isinstance(mouse, events.MouseEvent) and not is_hover else None
        keys = self.keys(stroke)
        # Textual spells Alt with an arrow as two keys, and the first is Escape.
        return keys[0] if len(keys) == 1 else None
