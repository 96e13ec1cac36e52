"""A few well-known openings, so that the expert's games differ and its first hints have names."""

from collections import defaultdict
from functools import cache

import chess

from parlour.games.chess import Position
from parlour.games.chess.referee import to_state

_LINES = {
    "the Italian Game": "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O",
    "the Two Knights Defence": "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Be7 O-O O-O",
    "the Ruy Lopez": "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6",
    "the Scotch Game": "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nc3 Bb4",
    "the Petrov Defence": "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5",
    "the Sicilian Defence": "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
    "the Taimanov Sicilian": "e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6 Nc3 Qc7",
    "the French Defence": "e4 e6 d4 d5 Nc3 Nf6 Bg5 Be7 e5 Nfd7",
    "the Caro-Kann Defence": "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6",
    "the Queen's Gambit": "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O",
    "the Slav Defence": "d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5",
    "the London System": "d4 d5 Bf4 Nf6 e3 c5 c3 Nc6 Nd2 e6",
    "the Nimzo-Indian Defence": "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5",
    "the King's Indian Defence": "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O",
    "the English Opening": "c4 e5 Nc3 Nf6 Nf3 Nc6 g3 d5 cxd5 Nxd5",
    "the Réti Opening": "Nf3 d5 c4 e6 g3 Nf6 Bg2 Be7 O-O O-O",
}


def book_moves(position: Position) -> list[tuple[str, str]]:
    """Return, for each opening that passes through a position, its next move and its name."""
    return _book().get(position, [])


@cache
def _book() -> dict[Position, list[tuple[str, str]]]:
    book = defaultdict(list)
    for name, line in _LINES.items():
        board = chess.Board()
        for move in line.split():
            book[to_state(board).position].append((board.push_san(move).uci(), name))
    return book
