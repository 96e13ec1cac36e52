"""The names of well-known openings, by the position that each reaches."""

from functools import cache

import chess

# A line after the first of its family goes on from that one.
_FAMILIES = {
    "King's Pawn Game": {"": "e4"},
    "Open Game": {"": "e4 e5"},
    "Bishop's Opening": {"": "e4 e5 Bc4"},
    "Centre Game": {"": "e4 e5 d4 exd4", "Danish Gambit": "c3"},
    "Vienna Game": {"": "e4 e5 Nc3", "Vienna Gambit": "Nf6 f4"},
    "King's Gambit": {"": "e4 e5 f4", "Accepted": "exf4", "Falkbeer": "d5", "Declined": "Bc5"},
    "Philidor Defence": {"": "e4 e5 Nf3 d6"},
    "Latvian Gambit": {"": "e4 e5 Nf3 f5"},
    "Elephant Gambit": {"": "e4 e5 Nf3 d5"},
    "Petrov Defence": {"": "e4 e5 Nf3 Nf6", "Stafford Gambit": "Nxe5 Nc6"},
    "Ponziani Opening": {"": "e4 e5 Nf3 Nc6 c3"},
    "Three Knights": {"": "e4 e5 Nf3 Nc6 Nc3"},
    "Four Knights Game": {"": "e4 e5 Nf3 Nc6 Nc3 Nf6", "Spanish": "Bb5", "Scotch": "d4"},
    "Scotch Game": {
        "": "e4 e5 Nf3 Nc6 d4",
        "Scotch Gambit": "exd4 Bc4",
        "Classical": "exd4 Nxd4 Bc5",
    },
    "Italian Game": {
        "": "e4 e5 Nf3 Nc6 Bc4",
        "Giuoco Piano": "Bc5",
        "Evans Gambit": "Bc5 b4",
        "Hungarian": "Be7",
        "Two Knights": "Nf6",
        "Traxler": "Nf6 Ng5 Bc5",
        "Fried Liver": "Nf6 Ng5 d5 exd5 Nxd5 Nxf7",
    },
    "Ruy Lopez": {
        "": "e4 e5 Nf3 Nc6 Bb5",
        "Berlin": "Nf6",
        "Classical": "Bc5",
        "Steinitz": "d6",
        "Schliemann": "f5",
        "Morphy": "a6",
        "Exchange": "a6 Bxc6",
        "Open": "a6 Ba4 Nf6 O-O Nxe4",
        "Closed": "a6 Ba4 Nf6 O-O Be7",
        "Marshall": "a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 O-O c3 d5",
    },
    "Sicilian Defence": {
        "": "e4 c5",
        "Alapin": "c3",
        "Closed": "Nc3",
        "Smith-Morra": "d4 cxd4 c3",
        "Grand Prix": "Nc3 Nc6 f4",
        "Rossolimo": "Nf3 Nc6 Bb5",
        "Moscow": "Nf3 d6 Bb5",
        "Najdorf": "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
        "Dragon": "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6",
        "Classical": "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Nc6",
        "Scheveningen": "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 e6",
        "Accelerated Dragon": "Nf3 Nc6 d4 cxd4 Nxd4 g6",
        "Sveshnikov": "Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5 Ndb5 d6 Bg5 a6 Na3 b5",
        "Taimanov": "Nf3 e6 d4 cxd4 Nxd4 Nc6",
        "Kan": "Nf3 e6 d4 cxd4 Nxd4 a6",
    },
    "French Defence": {
        "": "e4 e6",
        "Advance": "d4 d5 e5",
        "Exchange": "d4 d5 exd5",
        "Tarrasch": "d4 d5 Nd2",
        "Winawer": "d4 d5 Nc3 Bb4",
        "Classical": "d4 d5 Nc3 Nf6",
        "Rubinstein": "d4 d5 Nc3 dxe4",
    },
    "Caro-Kann Defence": {
        "": "e4 c6",
        "Advance": "d4 d5 e5",
        "Exchange": "d4 d5 exd5",
        "Panov": "d4 d5 exd5 cxd5 c4",
        "Classical": "d4 d5 Nc3 dxe4 Nxe4 Bf5",
        "Karpov": "d4 d5 Nc3 dxe4 Nxe4 Nd7",
    },
    "Scandinavian": {"": "e4 d5", "Modern": "exd5 Nf6"},
    "Alekhine Defence": {"": "e4 Nf6", "Four Pawns": "e5 Nd5 d4 d6 c4 Nb6 f4"},
    "Pirc Defence": {"": "e4 d6", "Austrian Attack": "d4 Nf6 Nc3 g6 f4"},
    "Modern Defence": {"": "e4 g6"},
    "Owen Defence": {"": "e4 b6"},
    "Nimzowitsch": {"": "e4 Nc6"},
    "Queen's Pawn Game": {"": "d4"},
    "Englund Gambit": {"": "d4 e5"},
    "Blackmar-Diemer": {"": "d4 d5 e4"},
    "London System": {"": "d4 d5 Bf4"},
    "Colle System": {"": "d4 d5 Nf3 Nf6 e3"},
    "Queen's Gambit": {
        "": "d4 d5 c4",
        "Accepted": "dxc4",
        "Declined": "e6",
        "Albin": "e5",
        "Chigorin": "Nc6",
        "Tarrasch": "e6 Nc3 c5",
        "Exchange": "e6 Nc3 Nf6 cxd5",
        "Ragozin": "e6 Nc3 Nf6 Nf3 Bb4",
    },
    "Slav Defence": {"": "d4 d5 c4 c6", "Exchange": "cxd5"},
    "Semi-Slav Defence": {"": "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6", "Meran": "e3 Nbd7 Bd3 dxc4 Bxc4 b5"},
    "Dutch Defence": {"": "d4 f5", "Staunton Gambit": "e4", "Leningrad": "c4 Nf6 g3 g6"},
    "Indian Defence": {"": "d4 Nf6", "London System": "Nf3 e6 Bf4", "Budapest": "c4 e5"},
    "Trompowsky Attack": {"": "d4 Nf6 Bg5"},
    "Torre Attack": {"": "d4 Nf6 Nf3 e6 Bg5"},
    "Catalan Opening": {"": "d4 Nf6 c4 e6 g3"},
    "Nimzo-Indian": {"": "d4 Nf6 c4 e6 Nc3 Bb4", "Classical": "Qc2", "Rubinstein": "e3"},
    "Queen's Indian": {"": "d4 Nf6 c4 e6 Nf3 b6"},
    "Bogo-Indian": {"": "d4 Nf6 c4 e6 Nf3 Bb4"},
    "King's Indian": {
        "": "d4 Nf6 c4 g6 Nc3 Bg7",
        "Sämisch": "e4 d6 f3",
        "Four Pawns": "e4 d6 f4",
        "Classical": "e4 d6 Nf3 O-O Be2 e5",
    },
    "Grünfeld Defence": {"": "d4 Nf6 c4 g6 Nc3 d5", "Exchange": "cxd5 Nxd5"},
    "Benoni Defence": {"": "d4 Nf6 c4 c5", "Modern": "d5 e6"},
    "Benko Gambit": {"": "d4 Nf6 c4 c5 d5 b5"},
    "English Opening": {"": "c4", "Symmetrical": "c5", "King's English": "e5"},
    "Zukertort Opening": {"": "Nf3"},
    "Réti Opening": {"": "Nf3 d5 c4"},
    "Bird Opening": {"": "f4", "From's Gambit": "e5"},
    "Nimzo-Larsen": {"": "b3"},
    "Polish Opening": {"": "b4"},
    "Grob Opening": {"": "g4"},
}


def name_of(board: chess.Board) -> str | None:
    """Return the name of a position, such as "Sicilian Defence: Najdorf", if it has one."""
    return _names().get(_key(board))


@cache
def _names() -> dict[tuple[int, ...], str]:
    names = {}
    for family, lines in _FAMILIES.items():
        start = chess.Board()
        for variation, line in lines.items():
            board = start.copy(stack=False) if variation else start
            for move in line.split():
                board.push_san(move)
            names[_key(board)] = f"{family}: {variation}" if variation else family
    return names


def _key(board: chess.Board) -> tuple[int, ...]:
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return *pieces, board.occupied_co[chess.WHITE], board.turn
