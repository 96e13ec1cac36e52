"""Chess as the shared search sees it."""

from collections.abc import Hashable, Iterator
from operator import itemgetter

from chess import BB_DARK_SQUARES, BB_LIGHT_SQUARES

from parlour.bots.chess import position
from parlour.bots.chess.attacks import KING, PAWN, is_attacked
from parlour.bots.chess.evaluation import evaluate
from parlour.bots.chess.position import IDENTITY, Move, Node, kind_on
from parlour.bots.chess.weights import PRICES
from parlour.bots.search import Tree

_LUCK = 150
"""How much more than its victim's price a capture may turn out to gain."""
_BREADTH = (5, 4, 3, 2)
"""How many captures are followed after so many in a row. After more, it is one recapture.

Without this, one ply on a board full of queens would take half a minute.
"""
_GAIN = itemgetter(0)


class ChessTree(Tree[Node, Move]):
    """Scores are in hundredths of a pawn."""

    scale = 270
    can_repeat = reduces_late_moves = True

    def __init__(self, move_limit: int) -> None:
        self._longest_quiet = 2 * move_limit

    def quiet_moves(self, node: Node) -> list[Move]:
        return position.quiet_moves(node)

    def captures(self, node: Node) -> list[Move]:
        return [move for _, move in _by_gain(node)]

    def play(self, node: Node, move: Move) -> Node | None:
        return position.play(node, move)

    def evaluate(self, node: Node) -> int:
        return evaluate(node)

    def good_captures(self, node: Node, shortfall: int) -> Iterator[Move]:
        is_long = node.melee >= len(_BREADTH)
        room = 1 if is_long else _BREADTH[node.melee]
        for gain, move in _by_gain(node):
            if not room or gain + _LUCK < shortfall:
                return
            _, source, target, becomes = move
            if is_long and target != node.last_target:
                continue
            if PRICES[becomes] > gain + PRICES[PAWN] // 2:
                occupied = (node.us | node.them) ^ 1 << source
                if is_attacked(target, node.pieces, node.them, 1 - node.seat, occupied):
                    continue
            room -= 1
            yield move

    def result(self, node: Node) -> int:
        return -1 if node.in_check else 0

    def is_forced(self, node: Node) -> bool:
        return node.in_check

    def is_drawn(self, node: Node) -> bool:
        if node.quiet >= self._longest_quiet:
            return not is_mated(node)
        pawns, knights, bishops, rooks, queens, _ = node.pieces
        if pawns or rooks or queens:
            return False
        if knights:
            return (knights | bishops).bit_count() == 1
        return not (bishops & BB_DARK_SQUARES and bishops & BB_LIGHT_SQUARES)

    def key(self, node: Node) -> Hashable:
        return node[:IDENTITY]

    def skip(self, node: Node) -> Node | None:
        # With only pawns, having to move is often what loses.
        has_pieces = node.us & ~(node.pieces[PAWN] | node.pieces[KING])
        return position.skip(node) if has_pieces else None


def children(node: Node) -> Iterator[tuple[Move, Node]]:
    """Yield each legal move, with the position after it."""
    for move in position.captures(node) + position.quiet_moves(node):
        if child := position.play(node, move):
            yield move, child


def is_mated(node: Node) -> bool:
    """Whether the mover is checkmated."""
    return node.in_check and not any(children(node))


def _by_gain(node: Node) -> list[tuple[int, Move]]:
    """Return each capture with what it gains at once: most first, and by the least piece first."""
    gains = []
    for move in position.captures(node):
        kind, _, target, becomes = move
        is_capture = kind == becomes or node.them >> target & 1
        taken = PRICES[kind_on(node.pieces, target)] if is_capture else 0
        gains.append((taken + PRICES[becomes] - PRICES[kind], move))
    gains.sort(key=_GAIN, reverse=True)
    return gains
