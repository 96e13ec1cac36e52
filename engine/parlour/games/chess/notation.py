"""Moves as people type them, and what is wrong with those that cannot be played."""

import re
from dataclasses import dataclass, replace

import chess

from parlour.core.errors import IllegalMove
from parlour.core.refusals import typed
from parlour.core.text import listed, quoted

_LONGEST = 24
_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟–—×", "KQRBNPKQRBNP--x")
_TRIMMINGS = re.compile(r"^[0-9]+(\.+|…)|\s|[+#!?]|e\.?p\.?(?=[\s+#!?]*$)")
_CASTLING = re.compile(r"[o0]-?[o0](?P<long>-?[o0])?")
_PLACES = (
    r"(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?(?P<to>[a-h][1-8])(?:[=/(]?(?P<promotion>[qrbnk])\)?)?"
)
_UNNAMED, _NAMED = re.compile(_PLACES), re.compile(f"(?P<kind>[kqrbnp]){_PLACES}")
_STANDARD_PAWN = re.compile("b(x[ac]|[1-8].?[a-h])[1-8].*")
_STANDARD_BISHOP = re.compile("B[1-8]?x?[a-h][1-8]")
_HOW = "Type one such as e4, Nf3, O-O or g1f3."


@dataclass(frozen=True, slots=True)
class _Reading:
    """One thing that some text may mean."""

    kind: chess.PieceType | None
    sources: chess.Bitboard
    target: chess.Square
    promotion: chess.PieceType | None

    def movers(self, board: chess.Board) -> chess.Bitboard:
        own = (
            board.pieces_mask(self.kind, board.turn) if self.kind else board.occupied_co[board.turn]
        )
        return own & self.sources

    def legal(self, board: chess.Board) -> list[chess.Move]:
        # python-chess looks castling up by the rook's square, so no mask of targets is given.
        return [
            move
            for move in board.generate_legal_moves(self.movers(board))
            if (move.to_square, move.promotion) == (self.target, self.promotion)
        ]


def read_move(board: chess.Board, text: str) -> str:
    """Return the legal move, in UCI, that `text` means, or raise `IllegalMove` with the cause."""
    bare = _TRIMMINGS.sub("", text[:_LONGEST].strip().translate(_FIGURINES))
    readings = _readings(board, bare) if len(text) <= _LONGEST else []
    if not readings:
        raise IllegalMove(f"{typed(text)} is not a chess move. {_HOW}")
    moves = list({move for reading in readings for move in reading.legal(board)})
    if len(moves) > 1:
        moves = [move for move in moves if board.san(move).rstrip("+#") == bare] or moves
    if len(moves) > 1:
        raise IllegalMove(f"{quoted(bare)} could be {listed(sorted(map(board.san, moves)), 'or')}.")
    if not moves:
        fault = _case_fault(board, bare) or _fault(board, readings[0])
        raise IllegalMove(f"{quoted(bare)} cannot be played: {fault}.")
    return moves[0].uci()


def check_move(board: chess.Board, move: str) -> None:
    """Raise `IllegalMove`, with the cause, unless `move` is legal and spelt as logs spell it."""
    meant = read_move(board, move)
    if meant != move:
        raise IllegalMove(f"A log gives the squares that a move joins: write {quoted(meant)}.")


def _readings(board: chess.Board, bare: str) -> list[_Reading]:
    """Return what the text may mean.

    Only a "b" can mean two things, a file or a bishop. Its case decides in a standard spelling.
    """
    text = bare.lower()
    if castling := _CASTLING.fullmatch(text):
        return [_castling(board, is_long=bool(castling["long"]))]
    unnamed, named = _UNNAMED.fullmatch(text), _NAMED.fullmatch(text)
    if unnamed and named:
        if _STANDARD_BISHOP.fullmatch(bare):
            unnamed = None
        elif _STANDARD_PAWN.fullmatch(bare):
            named = None
    return [_as_castling(board, _reading(found)) for found in (unnamed, named) if found]


def _castling(board: chess.Board, *, is_long: bool) -> _Reading:
    home = chess.E1 if board.turn else chess.E8
    target = home + (-2 if is_long else 2)
    if board.chess960:
        home = chess.lsb(board.kings & board.occupied_co[board.turn])
        rooks = chess.scan_forward(board.clean_castling_rights() & board.occupied_co[board.turn])
        target = next((rook for rook in rooks if (rook < home) == is_long), home)
    return _Reading(chess.KING, chess.BB_SQUARES[home], target, None)


def _as_castling(board: chess.Board, reading: _Reading) -> _Reading:
    """Some programs write castling as the king's move onto its own rook: e1h1."""
    home = chess.E1 if board.turn else chess.E8
    is_king = reading.sources == chess.BB_SQUARES[home] and reading.movers(board) & board.kings
    is_rook = board.piece_at(reading.target) == chess.Piece(chess.ROOK, board.turn)
    target = {home + 3: home + 2, home - 4: home - 2}.get(reading.target)
    return (
        replace(reading, target=target)
        if is_king and is_rook and target and not board.chess960
        else reading
    )


def _reading(found: re.Match[str]) -> _Reading:
    kind, file, rank = found.groupdict().get("kind"), found["file"], found["rank"]
    if not kind and not (file and rank):
        kind, file = "p", file or found["to"][0]
    sources = chess.BB_FILES[chess.FILE_NAMES.index(file)] if file else chess.BB_ALL
    sources &= chess.BB_RANKS[int(rank) - 1] if rank else chess.BB_ALL
    return _Reading(
        _kind(kind), sources, chess.parse_square(found["to"]), _kind(found["promotion"])
    )


def _kind(letter: str | None) -> chess.PieceType | None:
    return chess.PIECE_SYMBOLS.index(letter) if letter else None


def _case_fault(board: chess.Board, bare: str) -> str | None:
    """Say what to type, if only the case of a first "b" stands between the text and a move."""
    if bare[1:2] != "x":
        return None
    for reading in _readings(board, bare[0].swapcase() + bare[1:]):
        for move in reading.legal(board):
            mover = "bishop" if reading.kind == chess.BISHOP else "pawn"
            return f"for the {mover}'s move, type {board.san(move)}"
    return None


def _fault(board: chess.Board, reading: _Reading) -> str:
    """Say why no legal move fits."""
    side, target = "White" if board.turn else "Black", chess.square_name(reading.target)
    movers = reading.movers(board)
    kind = reading.kind or (movers and board.piece_type_at(chess.lsb(movers)))
    name = chess.piece_name(kind) if kind else "piece"
    home = chess.E1 if board.turn else chess.E8
    is_castling = kind == chess.KING and reading.target in (home - 2, home + 2)
    if board.chess960:
        own = board.occupied_co[board.turn] & (board.rooks | board.kings)
        if kind == chess.KING and own >> reading.target & 1 and movers:
            return _castling_fault(board, chess.lsb(movers), reading.target)
    elif is_castling and reading.sources == chess.BB_SQUARES[home]:
        return _castling_fault(board, home, home + 3 if reading.target > home else home - 4)
    if not movers:
        is_one_square = chess.popcount(reading.sources) == 1
        where = f" on {chess.square_name(chess.lsb(reading.sources))}" if is_one_square else ""
        if reading.sources in chess.BB_FILES:
            where = f" on the {chess.FILE_NAMES[chess.BB_FILES.index(reading.sources)]}-file"
        elif reading.sources in chess.BB_RANKS:
            where = f" on rank {chess.BB_RANKS.index(reading.sources) + 1}"
        return f"{side} has no {name}{where}"
    if board.color_at(reading.target) == board.turn:
        return f"one of {side}'s own pieces is on {target}"
    tries = list(board.generate_pseudo_legal_moves(movers, chess.BB_SQUARES[reading.target]))
    if not tries:
        if chess.popcount(movers) > 1:
            return f"no {name} can reach {target}"
        return f"the {name} on {chess.square_name(chess.lsb(movers))} cannot reach {target}"
    if not any(map(board.is_legal, tries)):
        return f"{side}'s king would {'still ' if board.is_check() else ''}be in check"
    if tries[0].promotion:
        return f"say what the pawn becomes: {target}=Q, R, B or N"
    return "only a pawn on the last rank is promoted"


def _castling_fault(board: chess.Board, home: chess.Square, rook: chess.Square) -> str:
    if not board.clean_castling_rights() & chess.BB_SQUARES[rook]:
        return "the king or that rook has moved"
    if board.occupied & chess.between(home, rook):
        return "a piece stands between the king and the rook"
    beside = (home & 56) + (5 if rook > home else 3)
    ends = 1 << beside | 1 << beside + (1 if rook > home else -1)
    way = ends | chess.between(home, beside) | chess.between(rook, beside)
    if board.occupied & way & ~(1 << home | 1 << rook):
        return "a piece stands in the way of the king or the rook"
    if board.is_check():
        return "a king cannot castle out of check"
    return "the king's path has an attacked square"
