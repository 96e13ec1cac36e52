"""The laws of chess, as python-chess keeps them, applied to Parlour's states."""

from dataclasses import replace

import chess

from parlour.games.chess import notation, openings
from parlour.games.chess.dead_positions import can_ever_mate
from parlour.games.chess.state import BLACK, WHITE, Ending, Position, State


def to_board(state: State) -> chess.Board:
    """Return a python-chess board that stands at a state, with no moves to take back."""
    # Filling in the masks is twenty times quicker than going through a FEN.
    position, board = state.position, chess.Board(None, chess960=state.is_chess960)
    masks = position.kinds
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = masks
    board.occupied = sum(masks)
    board.occupied_co[chess.WHITE] = position.white
    board.occupied_co[chess.BLACK] = board.occupied ^ position.white
    board.turn = position.seat == WHITE
    board.castling_rights, board.ep_square = position.castling, position.en_passant
    board.halfmove_clock, board.fullmove_number = state.quiet, state.number
    return board


def to_state(board: chess.Board) -> State:
    """Return the state at which a board stands, as if it had no past."""
    position = Position(
        (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        board.occupied_co[chess.WHITE],
        WHITE if board.turn else BLACK,
        board.clean_castling_rights(),
        board.ep_square if board.has_legal_en_passant() else None,
    )
    state = State(
        position,
        board.fullmove_number,
        board.halfmove_clock,
        is_check=board.is_check(),
        is_chess960=board.chess960,
    )
    if not any(board.legal_moves):
        if state.is_check:
            return replace(state, ending=Ending.CHECKMATE, winner=1 - state.seat)
        return replace(state, ending=Ending.STALEMATE)
    return (
        replace(state, ending=Ending.DEAD_MATERIAL) if board.is_insufficient_material() else state
    )


class Referee:
    """The laws of chess, applied to one state."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.board = to_board(state)

    def moves(self) -> list[str]:
        """Return the legal moves, in UCI."""
        return [move.uci() for move in self.board.legal_moves]

    def read(self, text: str) -> str:
        """Return the legal move that a player means, or raise `IllegalMove`."""
        return notation.read_move(self.board, text)

    def check(self, move: str) -> None:
        """Raise `IllegalMove` unless a log may take this move."""
        notation.check_move(self.board, move)

    def san(self, move: str) -> str:
        """Write a legal move in standard algebraic notation."""
        return self.board.san(chess.Move.from_uci(move))

    def after_time_out(self, seat: int) -> State:
        """Return the state once a seat's time is up: a loss, unless it could never be mated."""
        other = seat != WHITE
        if self.board.has_insufficient_material(other):
            return replace(self.state, ending=Ending.TIME_WITHOUT_MATERIAL)
        if not can_ever_mate(self.board, other):
            return replace(self.state, ending=Ending.TIME_WITHOUT_MATE)
        return replace(self.state, ending=Ending.TIME, winner=1 - seat)

    def after(self, move: str) -> State:
        """Return the state after a legal move, without heed to repetitions or the move limit."""
        before, board, made = self.state, self.board.copy(), chess.Move.from_uci(move)
        target = made.to_square
        if board.is_en_passant(made):
            target += -8 if board.turn else 8
        has_castled = board.is_castling(made)
        victim = None if has_castled else board.piece_at(target)
        board.push(made)
        return replace(
            to_state(board),
            earlier=(*before.earlier, before.position) if board.halfmove_clock else (),
            captured=before.captured + (victim.symbol() if victim else ""),
            last_move=move,
            taken_on=target if victim else None,
            has_castled=has_castled,
            opening="" if board.chess960 else openings.name_of(board) or before.opening,
        )
