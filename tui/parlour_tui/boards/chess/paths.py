"""The squares that are picked to make a move: the piece, its target, and perhaps a promotion."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from parlour.games.chess.state import EMPTY, SQUARES, WHITE, Position, owner
from parlour_tui.boards.chess.picture import to_square
from parlour_tui.boards.grid import Path

PROMOTIONS = "qnrb"
"""The choices, which are lined up from the pawn's target back down its file."""


@lru_cache(maxsize=4096)
def named_in(text: str, seat: int) -> Path:
    """Return the squares that a move names, however it is written."""
    text = text.lower()
    if castling := re.fullmatch("[o0]-?[o0](-?[o0])?[+#]?", text):
        rank = 1 if seat == WHITE else 8
        text = f"e{rank}{'c' if castling[1] else 'g'}{rank}"
    return tuple(to_square(SQUARES.index(name)) for name in re.findall("[a-h][1-8]", text))


def paths_of(moves: Iterable[str], seat: int) -> dict[Path, str]:
    """Return moves of the log by the squares that make each."""
    paths = {}
    for move in moves:
        path = named_in(move, seat)
        if promotion := move[4:]:
            (row, column), back = path[1], PROMOTIONS.index(promotion)
            path += ((abs(row - back), column),)
        paths[path] = move
    return paths


@lru_cache(maxsize=64)
def premoves(position: Position, seat: int) -> Mapping[Path, str]:
    """Return the moves that a seat's pieces would have if nothing stood in their way."""
    moves = []
    for source, piece in enumerate(position.pieces()):
        if piece != EMPTY and owner(piece) == seat:
            for target in range(64):
                if target != source and _might_reach(position, piece, source, target):
                    promotes = piece in "Pp" and target // 8 in (0, 7)
                    move = SQUARES[source] + SQUARES[target]
                    moves += [move + kind for kind in PROMOTIONS] if promotes else [move]
    return paths_of(moves, seat)


def _might_reach(position: Position, piece: str, source: int, target: int) -> bool:
    across, up = abs(target % 8 - source % 8), target // 8 - source // 8
    is_straight, is_diagonal = not (across and up), across == abs(up)
    match piece.lower():
        case "p":
            forward, home = (up, 1) if owner(piece) == WHITE else (-up, 6)
            return (forward == 1 and across < 2) or (forward, across, source // 8) == (2, 0, home)
        case "n":
            return across * abs(up) == 2
        case "k" if (across, up) == (2, 0):
            rook = source // 8 * 8 + (7 if target > source else 0)
            return source % 8 == 4 and bool(position.castling >> rook & 1)
        case "k":
            return max(across, abs(up)) == 1
        case kind:
            return (is_straight and kind != "b") or (is_diagonal and kind != "r")
