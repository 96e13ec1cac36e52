"""A move being put together square by square: the piece, its target, and perhaps a promotion."""

from collections.abc import Sequence

from parlour.games.chess.state import WHITE, State, ends

PROMOTIONS = "qnrb"


class Selection:
    """Belongs to one state. Squares are numbered as the game numbers them."""

    def __init__(self, state: State, legal: Sequence[str]) -> None:
        self.state = state
        self.source: int | None = None
        self.promotions: dict[int, str] = {}
        """The moves that a pawn at the last rank may make, by the square that shows each."""
        self._legal = legal

    def targets(self) -> dict[int, str]:
        """Return where the chosen piece may go, with the move that takes it there."""
        return {ends(move)[1]: move for move in self._legal if ends(move)[0] == self.source}

    def choose(self, square: int) -> str | None:
        """Take a square as the next step, and return the move if that completes one."""
        if self.promotions:
            move = self.promotions.get(square)
        else:
            move = self.targets().get(square) or self._castling_with(square)
            if move and move[4:]:
                self._offer_promotions(move)
                return None
        was = self.source
        self.drop()
        if not move and square != was and any(ends(each)[0] == square for each in self._legal):
            self.source = square
        return move

    def suggest(self, move: str) -> int:
        """Go as far as the last step of a legal move, and return the square that completes it."""
        self.drop()
        self.source, target = ends(move)
        if move[4:]:
            self._offer_promotions(move)
        return next((square for square, each in self.promotions.items() if each == move), target)

    def drop(self) -> None:
        """Start again."""
        self.source, self.promotions = None, {}

    def _offer_promotions(self, move: str) -> None:
        """Line the choices up from the pawn's target, back down its file."""
        target, back = ends(move)[1], -8 if self.state.seat == WHITE else 8
        self.promotions = {target + back * n: move[:4] + kind for n, kind in enumerate(PROMOTIONS)}

    def _castling_with(self, square: int) -> str | None:
        """Many players castle by choosing the king and then the rook."""
        king, position = self.source, self.state.position
        if king is None or position.piece(king) not in "Kk" or square not in (king + 3, king - 4):
            return None
        return self.targets().get(king + 2 if square > king else king - 2)
