"""What a soak's players have asked of the hall, and what it has told them."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass
class Ledger:
    """No two lines of chat, and no two messages, have the same text."""

    sent: dict = field(default_factory=lambda: defaultdict(set))
    """The moves that were sent, by code and ply."""
    premoves: dict = field(default_factory=lambda: defaultdict(list))
    """The ply and text of each premove that was sent, by code and seat."""
    held: set = field(default_factory=set)
    """The code, seat, ply and text of each premove that the hall said that it held."""
    shown: set = field(default_factory=set)
    """The code, ply and text of each move that was acknowledged, or seen in a table's log."""
    said: set = field(default_factory=set)
    """The text of each line of chat and each message that was acknowledged."""
    posted: set = field(default_factory=set)
    """The reader and text of each message that was acknowledged."""
    delivered: set = field(default_factory=set)
    """The same of each message that came to its reader."""
    results: set = field(default_factory=set)
    """The code and ranks of each result that was seen."""
    entries: set = field(default_factory=set)
    """The tournament's code and the player's name of each entry that was acknowledged."""
    browsed: list = field(default_factory=list)
    """A `Regular` for each game that was played in a browser."""
