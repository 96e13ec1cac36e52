"""Textual's names for keys and clicks, without its stream parser."""

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.keys import _character_to_key
from textual.message import Message


def key_for(character: str) -> events.Key:
    """Return the event for a printable character."""
    return events.Key(_character_to_key(character), character)


class KeyNames(XTermParser):
    """Names one whole character or sequence at a time."""

    def keys(self, stroke: str) -> list[events.Key]:
        """Return nothing for a sequence that is no key."""
        if len(stroke) == 1 or stroke in ANSI_SEQUENCES_KEYS:
            return [key for key in self._sequence_to_key_events(stroke) if key.key != "<ignore>"]
        return []

    def mouse(self, report: str) -> Message | None:
        """Return the event for a report of the form `ESC[<0;3;4M`."""
        return self.parse_mouse_code(report)

    def _parse_extended_key(self, sequence: str) -> None:  # type: ignore[override]
        """Leave out kitty's keys.

        Textual's version raises on `ESC[1114112u`, and its cache keeps every parser for ever.
        """
