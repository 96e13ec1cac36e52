"""The order in which moves are tried, and the layout of a search's `work`. numba can compile it.

Each ply has a list of its moves, in which a move's higher bits hold its appeal. A quiet move
appeals by its history: how often it has been best, anywhere and after each of the last two moves.
"""

from parlour.bots.chess.moves import (
    MOST_MOVES,
    MOVE,
    MOVE_BITS,
    SEAT,
    THEM,
    gain,
    list_moves,
    loses,
)
from parlour.bots.chess.network import NOTES
from parlour.bots.compiler import Numbers, compiled_as

DEEPEST = 80

NODES_LEFT, LONGEST_QUIET, PRUNES_FROM, LEADS = range(NOTES, NOTES + 4)
"""Before the ply `PRUNES_FROM`, every move is tried. `LEADS` and the next three go by ply."""
BARRED = LEADS + DEEPEST
PLAYED = BARRED + DEEPEST + 1
_KILLERS = PLAYED + DEEPEST
MOVES = _KILLERS + DEEPEST + 1
_HISTORY = MOVES + DEEPEST * MOST_MOVES
_SEQUELS, _SEQUEL_MASK = _HISTORY + 2 * 64 * 64, (1 << 17) - 1
WORK = _SEQUELS + _SEQUEL_MASK + 512

_FIRST, GOOD_CAPTURE, KILLER, BAD_CAPTURE = 1 << 26, 1 << 24, 1 << 20, -(1 << 24)
_BEST_HISTORY = 1 << 14


def list_by_appeal(
    board: Numbers, work: Numbers, at: int, ply: int, first: int, is_all: bool
) -> int:
    """List a ply's moves, or only its captures, and return their end."""
    start, seat, them = MOVES + ply * MOST_MOVES, board[at + SEAT], board[at + THEM]
    history, reply, sequel = _histories(work, seat, ply)
    end, work[_KILLERS + ply + 1] = list_moves(board, at, work, start, is_all), 0
    for index in range(start, end):
        move = work[index]
        if move == first:
            appeal = _FIRST
        elif (them >> (move >> 6 & 63) & 1 or move >> 15 == 0) and gain(board, at, move):
            appeal = GOOD_CAPTURE + 8 * gain(board, at, move) - (move >> 15)
        elif move == work[_KILLERS + ply]:
            appeal = KILLER
        else:
            arrival = move >> 6 & 511
            appeal = work[history + (move & 4095)] + work[reply + arrival] + work[sequel + arrival]
        work[index] = appeal * (MOVE + 1) + move
    return end


def next_move(board: Numbers, work: Numbers, at: int, index: int, end: int) -> int:
    """Bring the likeliest move that is left to `index`. A capture that loses goes to the back."""
    while True:
        best = _greatest(work, index, end)
        listed = work[best]
        if not GOOD_CAPTURE < listed >> MOVE_BITS < _FIRST or not loses(
            board, at, listed & MOVE, 50
        ):
            work[best], work[index] = work[index], listed
            return listed
        work[best] += (BAD_CAPTURE - GOOD_CAPTURE) * (MOVE + 1)


def remember(board: Numbers, work: Numbers, at: int, ply: int, best: int, depth: int) -> None:
    """Favour a quiet move that was too good for the other side to allow, over those before it."""
    history, reply, sequel = _histories(work, board[at + SEAT], ply)
    work[_KILLERS + ply], bonus = work[best] & MOVE, min(260 * depth - 120, 2000)
    for index in range(MOVES + ply * MOST_MOVES, best + 1):
        move = work[index] & MOVE
        if not gain(board, at, move):
            arrival = move >> 6 & 511
            for place in history + (move & 4095), reply + arrival, sequel + arrival:
                fading = work[place] * bonus // _BEST_HISTORY
                work[place] += (bonus if index == best else -bonus) - fading


def _histories(work: Numbers, seat: int, ply: int) -> tuple[int, int, int]:
    """Return where the three histories of a ply's moves begin. The last two lie by a hash."""
    last, earlier = work[PLAYED + ply - 1] >> 6 & 511, work[PLAYED + ply - 2] >> 6 & 511
    return (
        _HISTORY + 4096 * seat,
        _SEQUELS + ((4 * last + seat) * 50_021 & _SEQUEL_MASK),
        _SEQUELS + ((4 * earlier + 2 + seat) * 50_021 & _SEQUEL_MASK),
    )


def _greatest_by_loop(work: Numbers, start: int, end: int) -> int:
    most = work[start] * 512
    for offset in range(1, end - start):
        most = max(most, work[start + offset] * 512 + offset)
    return start + (most & 511)


@compiled_as(_greatest_by_loop)
def _greatest(work: Numbers, start: int, end: int) -> int:
    return work.index(max(work[start:end]), start)
