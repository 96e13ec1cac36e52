"""Records that are only a list of moves, such as "f5d6c3", "H8, I9" or "1. 4 4 2. 5 3"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import StringIO

from parlour.core.record import GAME_LIMIT, RecordError
from parlour.core.text import quoted

_GAP = r"""[\s,;|"'“”\[\]–-]++|#.*"""
_NUMBER = r"(?P<number>[0-9]{1,3}+)[.)]"
_FEWEST_ON_A_LINE = 3
"""A line with fewer moves is a row of a score sheet, and never a game by itself."""


@dataclass(frozen=True)
class MoveList:
    """A list in which each move matches the pattern `move`, whatever its case."""

    move: str
    noun: str
    """What a move is, such as "a square"."""
    starts_game: Callable[[list[str], list[str]], bool]
    """Whether a line's moves begin another game, given those of the game so far."""

    def recognises(self, text: str) -> bool:
        """Whether the text begins with a move."""
        first = next((token for token in self._tokens(text) if not token["number"]), None)
        return bool(first and first["move"])

    def split(self, text: str) -> Iterator[str]:
        """Yield each game, which may have one line or many. An overlong one is the last."""
        lines: list[str] = []
        moves: list[str] = []
        size = 0
        for line in StringIO(text):
            tokens = self._tokens(line[:GAME_LIMIT])
            more = [token["move"].lower() for token in tokens if token["move"]]
            if min(len(moves), len(more)) >= _FEWEST_ON_A_LINE and self.starts_game(more, moves):
                yield "".join(lines)
                lines, moves, size = [], [], 0
            lines.append(line)
            moves += more
            if (size := size + len(line)) > GAME_LIMIT:
                break
        yield "".join(lines)

    def read(self, text: str) -> list[str]:
        """Return one game's moves as they are written, or raise `RecordError`."""
        moves: list[str] = []
        numbered = 0
        for token in self._tokens(text):
            numbered += bool(token["number"])
            if token["move"]:
                moves.append(token["move"])
            elif token["other"] or int(token["number"]) != numbered:
                raise RecordError(f"move {len(moves) + 1}: {quoted(token[0])} is not {self.noun}.")
        if not moves:
            raise RecordError("The file has no moves.")
        return moves

    def _tokens(self, text: str) -> Iterator[re.Match[str]]:
        pattern = rf"{_GAP}|{_NUMBER}|(?P<move>{self.move})|(?P<other>[^\s,;]+)"
        return (token for token in re.finditer(pattern, text, re.IGNORECASE) if token.lastgroup)
