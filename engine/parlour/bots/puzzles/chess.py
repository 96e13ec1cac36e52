"""Chess puzzles, and their themes."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

import chess

from parlour.bots.chess.evaluation import ENDGAME, phase
from parlour.bots.chess.levels import ChessBot
from parlour.bots.chess.position import to_node
from parlour.bots.chess.reasons import settled
from parlour.bots.chess.search import search
from parlour.bots.compiler import fastest
from parlour.bots.puzzles.tactics import TacticFinder
from parlour.games.chess import Ending, State
from parlour.games.chess.referee import to_board
from parlour.games.chess.state import ends

_LEAST_GAIN = 2


class ChessFinder(TacticFinder[State]):
    """A puzzle ends in mate, or once two pawns' worth has been won for good."""

    preset, strategy, depth, nodes = "chess", ChessBot, 4, (1_200, 20_000)
    lopsided = 1.6
    hardness: ClassVar = {
        "quiet move": 350,
        "sacrifice": 350,
        "discovered attack": 200,
        "skewer": 100,
        "pin": 150,
        "back rank": -150,
    }

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        fastest(search, wait=True)  # It is a hundred times as fast.

    def fen(self, state: State) -> str:
        return to_board(state).fen()

    def cashes_in(self, start: State, before: State, after: State) -> bool:
        lead, seat = -settled(to_node(after.position)), start.seat
        has_gained = after.position.lead(seat) > before.position.lead(seat)
        return has_gained and lead >= max(start.position.lead(seat), 0) + _LEAST_GAIN

    def themes(self, states: Sequence[State]) -> Iterator[str]:
        start, first, last = states[0], states[1], states[-1]
        if last.ending is Ending.CHECKMATE:
            yield f"mate in {len(states) // 2}"
            if _is_back_rank(to_board(last)):
                yield "back rank"
        else:
            for index in range(1, len(states) - 2, 2):
                yield from _motifs(*states[index : index + 3])
        leads = [each.position.lead(start.seat) for each in states[::2]]
        if min(leads) <= leads[0] - _LEAST_GAIN:
            yield "sacrifice"
        elif not (first.is_check or first.taken_on is not None):
            yield "quiet move"
        if any((each.last_move or "")[4:] for each in states[1::2]):
            yield "promotion"
        yield "endgame" if phase([*to_node(start.position)], 0) <= ENDGAME else "middlegame"


def _motifs(made: State, answered: State, following: State) -> Iterator[str]:
    """Name how one move prepares the capture that the solver's next move makes."""
    if following.taken_on is None:
        return
    (left, reached), (taker, prey) = ends(made.last_move or ""), ends(following.last_move or "")
    board, path = to_board(made), chess.between(taker, prey)
    if board.color_at(prey) != board.turn:
        return
    if (taker != reached and path >> left & 1) or board.checkers_mask() & ~(1 << reached):
        yield "discovered attack"
    elif taker == reached and path >> ends(answered.last_move or "")[0] & 1:
        yield "skewer"
    elif board.is_pinned(board.turn, prey):
        yield "pin"
    elif taker == reached and prey in board.attacks(reached):
        targets = board.attacks_mask(reached) & board.occupied_co[board.turn] & ~board.pawns
        if targets.bit_count() > 1:
            yield "fork"


def _is_back_rank(board: chess.Board) -> bool:
    home = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    king = board.kings & board.occupied_co[board.turn] & home
    shield = king and chess.BB_KING_ATTACKS[king.bit_length() - 1] & ~home
    return bool(
        king and board.checkers_mask() & home and not shield & ~board.occupied_co[board.turn]
    )


FINDER = ChessFinder
