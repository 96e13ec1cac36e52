"""Reading a move as people type it, and saying why one is not legal."""

import re

from parlour.core.errors import IllegalMove
from parlour.core.refusals import typed, with_choices
from parlour.core.text import listed
from parlour.games.checkers.position import (
    BLACK,
    COLOURS,
    SQUARES,
    Move,
    Position,
    cell_of,
    square_between,
)

_JOINT = r"\s*[-–x×:]\s*"
_MOVE = re.compile(rf"\s*[0-9]{{1,3}}(?:{_JOINT}[0-9]{{1,3}}){{1,12}}\s*", re.IGNORECASE)


def find_move(position: Position, text: str) -> Move:
    """Return the legal move that `text` means, or raise `IllegalMove` with the cause.

    A jump may leave out landings between its ends, as long as only one jump fits.
    """
    legal = position.moves()
    if not _MOVE.fullmatch(text):
        example = "11-15" if legal[0].taken else legal[0]
        raise IllegalMove(f"{typed(text)} is not a move. Join squares' numbers, as in {example}.")
    path = tuple(map(int, re.findall("[0-9]+", text)))
    fitting = [move for move in legal if move.path == path] or [
        move for move in legal if _abridges(path, move.path)
    ]
    if len(fitting) > 1:
        raise IllegalMove(f"{typed(text)} could be {listed(fitting[:6], 'or')}.")
    if not fitting:
        refusal = f"{typed(text)} is not legal: {_cause(position, path, legal)}."
        jumps = [move for move in legal if move.taken]
        begun = [move for move in jumps if move.path[: len(path)] == path]
        raise IllegalMove(with_choices(refusal, begun or jumps))
    return fitting[0]


def _abridges(short: tuple[int, ...], whole: tuple[int, ...]) -> bool:
    landings = iter(whole[1:-1])
    same_ends = (short[0], short[-1]) == (whole[0], whole[-1])
    return same_ends and all(square in landings for square in short[1:-1])


def _cause(position: Position, path: tuple[int, ...], legal: list[Move]) -> str:
    for square in path:
        if square not in SQUARES:
            return f"there is no square {square}"
    piece = position.piece_on(path[0])
    if piece is None:
        return f"there is no piece on {path[0]}"
    if piece.seat != position.seat:
        return f"{path[0]} holds a {piece}, and it is {COLOURS[position.seat].title()}'s turn"
    if any(move.path[: len(path)] == path for move in legal):
        return "a jump must be finished"
    if legal[0].taken:
        if any(path[: len(move.path)] == move.path for move in legal):
            ended = next(move for move in legal if path[: len(move.path)] == move.path)
            is_crowned = not piece.is_king and cell_of(ended.path[-1])[0] in (0, 7)
            cause = "crowning ends the move" if is_crowned else "the jump ends"
            return f"{cause} on {ended.path[-1]}"
        return "a capture is compulsory"
    start, end = path[:2]
    (row, column), (end_row, end_column) = cell_of(start), cell_of(end)
    if position.piece_on(end):
        return f"{end} is not empty"
    if not piece.is_king and row != end_row and (end_row > row) != (piece.seat == BLACK):
        return "only a king may go backwards"
    if over := square_between(start, end):
        return f"there is no {COLOURS[1 - piece.seat]} piece on {over} to jump"
    if abs(row - end_row) == abs(column - end_column) == 1:
        return f"a step ends the move at {start}-{end}"
    return "a piece steps one square diagonally"
