"""Chess in plain English."""

from collections.abc import Sequence

from parlour.core.game import Remark, Tone
from parlour.core.grid import Grid, Square
from parlour.games.chess.state import (
    EMPTY,
    FILES,
    KINDS,
    RANKS,
    SQUARES,
    Ending,
    State,
    ends,
    owner,
)

SIDES = ("White", "Black")
NAMES = dict(zip(KINDS, ("pawn", "knight", "bishop", "rook", "queen", "king"), strict=True))

_CASTLING = "To castle, move the king two squares towards a rook."
_CASTLING_IN_960 = (
    "The pieces start in one of 960 orders. To castle, move the king onto a rook: they end on the"
    " g- and f-files, or the c- and d-files, as in ordinary chess."
)
_INTERRUPTIONS = (
    Ending.RESIGNATION,
    Ending.TIME,
    Ending.TIME_WITHOUT_MATERIAL,
    Ending.TIME_WITHOUT_MATE,
)
_HOW = {
    Ending.CHECKMATE: "by checkmate",
    Ending.RESIGNATION: "by resignation",
    Ending.TIME: "on time",
    Ending.TIME_WITHOUT_MATERIAL: "on time, with too little material to mate",
    Ending.TIME_WITHOUT_MATE: "on time, with no way left to mate",
    Ending.STALEMATE: "by stalemate",
    Ending.DEAD_MATERIAL: "by insufficient material",
    Ending.REPETITION: "by repetition",
}


def result(state: State, names: Sequence[str]) -> str:
    """Say who won, and how."""
    outcome = "Draw" if state.winner is None else f"{names[state.winner]} wins"
    if state.ending is Ending.MOVE_LIMIT:
        return f"{outcome} by the {state.quiet // 2}-move rule"
    return f"{outcome} {_HOW[state.ending]}" if state.ending else outcome


def narrate(state: State, names: Sequence[str]) -> Sequence[Remark]:
    """Tell the last move, and how the game ended."""
    if state.ending in _INTERRUPTIONS or state.last_move is None:
        return _ending(state, names)
    mover = 1 - state.seat
    return (
        Remark(f"{names[mover]} {_move(state, state.last_move)}", mover),
        *_ending(state, names),
    )


def _move(state: State, move: str) -> str:
    source, target = ends(move)
    name = NAMES.get(state.position.piece(target).lower())
    if state.has_castled:
        parts = [f"castles {'kingside' if target > source else 'queenside'}"]
    else:
        parts = [f"moves {'pawn' if move[4:] else name} {move[:2]} to {move[2:4]}"]
    if state.taken_on is not None:
        passing = f" on {SQUARES[state.taken_on]} in passing" if state.taken_on != target else ""
        parts.append(f"takes {NAMES[state.captured[-1].lower()]}{passing}")
    if move[4:]:
        parts.append(f"promotes to {name}")
    if state.is_check and not state.ending:
        parts.append("check")
    return ", ".join(parts)


def _ending(state: State, names: Sequence[str]) -> Sequence[Remark]:
    if state.ending is None:
        return ()
    if state.winner is None:
        return (Remark(result(state, names)),)
    if state.ending is Ending.CHECKMATE:
        return (Remark(f"{names[state.winner]} gives checkmate!", state.winner, Tone.GOOD),)
    verb = "resigns" if state.ending is Ending.RESIGNATION else "runs out of time"
    return (Remark(f"{names[1 - state.winner]} {verb}", 1 - state.winner, Tone.BAD),)


def grid(state: State) -> Grid:
    """Return the board as White sees it."""
    squares = [
        Square(name, piece, "" if piece == EMPTY else _describe(piece))
        for name, piece in zip(SQUARES, state.position.pieces(), strict=True)
    ]
    rows = [squares[first : first + 8] for first in range(56, -1, -8)]
    return Grid(rows, rows=tuple(reversed(RANKS)), columns=tuple(FILES))


def explain(repetitions: int, move_limit: int, *, is_chess960: bool) -> Sequence[str]:
    """Teach the game."""
    return (
        "White moves first. Win by checkmate: attack the other king so that it cannot escape."
        " No move may leave your own king attacked.",
        "A rook (R) moves along ranks and files, a bishop (B) along diagonals, and the queen (Q)"
        " along both. The king (K) goes one square. A knight (N) leaps two squares one way and one"
        " across. Each takes a piece by landing on it.",
        "A pawn steps forward, two squares at first if it likes, and takes diagonally. Just after a"
        " double step it can be taken as if it had made one. On the last rank it becomes a queen,"
        " rook, bishop or knight.",
        f"{_CASTLING_IN_960 if is_chess960 else _CASTLING} Neither may have moved, the way must"
        " be clear, and the king may not start on, cross or reach an attacked square.",
        "It is a draw if the side to move has no move and is not in check, if neither side has the"
        f" pieces to mate, if a position comes {repetitions} times, or after {move_limit} moves"
        " each without a capture or a pawn's move.",
    )


def _describe(piece: str) -> str:
    return f"{SIDES[owner(piece)].lower()} {NAMES[piece.lower()]}"
