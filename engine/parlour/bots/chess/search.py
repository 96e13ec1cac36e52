"""Alpha-beta search of chess. numba can compile it.

`board` holds the positions of the line that is being searched, after those of the game that could
come again. `work` holds what is learnt about moves, and each ply's list of them. `known` is the
transposition table, with a position's hash and its entry side by side.
"""

from math import log

from chess import BB_DARK_SQUARES

from parlour.bots.chess.attacks import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from parlour.bots.chess.evaluation import evaluate
from parlour.bots.chess.moves import (
    FIELDS,
    IN_CHECK,
    KEY,
    MOST_MOVES,
    MOVE_BITS,
    QUIET,
    SEAT,
    US,
    gain,
    identity,
    list_moves,
    loses,
    play,
    skip,
)
from parlour.bots.compiler import Numbers, count_bits, rank
from parlour.bots.search.alphabeta import DECIDED, WIN

DEEPEST = 80
MOVE = (1 << MOVE_BITS) - 1

NODES_LEFT, LONGEST_QUIET, PRUNES_FROM, _LEADS = range(4)
"""Places in `work`. Before the ply `PRUNES_FROM`, every move is tried."""
_KILLERS = _LEADS + DEEPEST
_HISTORY = _KILLERS + 2 * DEEPEST
_MOVES = _HISTORY + 2 * 6 * 64
WORK = _MOVES + DEEPEST * MOST_MOVES

_AT_LEAST, _AT_MOST = 1, 2
_FIRST, _GOOD_CAPTURE, _KILLER, _BAD_CAPTURE = 1 << 26, 1 << 24, 1 << 20, -(1 << 24)
"""How appealing each kind of move is. A quiet one goes by its history, within `_BEST_HISTORY`."""
_BEST_HISTORY = 1 << 14
_LUCK = 170
"""How much more than its victim's price a capture may turn out to gain."""
_BREADTH = 4
"""How many captures are followed where the depth runs out. It is one fewer at each ply beyond.

Without this, one ply on a board full of queens would take millions of nodes.
"""
_REDUCTIONS = [int(0.8 + log(d or 1) * log(n or 1) / 2.4) for d in range(64) for n in range(64)]
"""By 64 times the depth, plus the number of moves tried."""


def search(
    board: Numbers,
    work: Numbers,
    known: Numbers,
    at: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """Return the mover's lead, which means nothing if `NODES_LEFT` has gone below zero.

    Beyond its depth it follows captures. It is all one function, because numba cannot keep the
    compiled code of two that recurse.
    """
    work[NODES_LEFT] -= 1
    if work[NODES_LEFT] < 0 or is_drawn(board, at, work[LONGEST_QUIET]):
        return 0
    if ply >= DEEPEST:
        return evaluate(board, at)
    if alpha >= WIN - ply - 1:
        return alpha
    is_narrow, in_check, first = beta - alpha == 1, board[at + IN_CHECK] != 0, 0
    key = identity(board, at)
    slot = slot_of(known, key)
    if known[slot] == key:
        entry = known[slot + 1]
        first, score = entry & MOVE, score_of(entry, ply)
        bound = _AT_LEAST if score >= beta else _AT_MOST if score <= alpha else 0
        if entry >> 20 & 127 >= depth and entry >> MOVE_BITS & bound:
            return score

    lead = work[_LEADS + ply] = -WIN if in_check else evaluate(board, at)
    is_improving = ply < 3 or lead > work[_LEADS + ply - 2]
    is_full, may_prune = depth > 0 or in_check, ply >= work[PRUNES_FROM]
    best, floor, to = -WIN if is_full else lead, alpha, at + FIELDS
    if best >= beta:
        return best
    alpha = max(alpha, best)
    if depth > 0 and is_narrow and may_prune and beta <= lead and abs(beta) < DECIDED:
        if depth < 7 and lead - 90 * depth + (50 if is_improving else 0) >= beta:
            return lead
        # With only pawns, having to move is often what loses.
        if depth > 2 and board[at + US] & ~(board[at + PAWN] | board[at + KING]):
            skip(board, at)
            less = max(depth - 4 - depth // 4 - min((lead - beta) // 200, 2), 0)
            if -search(board, work, known, to, ply + 1, less, -beta, 1 - beta) >= beta:
                return beta
    if depth > 3 and not first:
        depth -= 1

    start, tried = _MOVES + ply * MOST_MOVES, 0
    for index in range(start, _order(board, work, at, ply, first, is_full)):
        move, appeal = work[index] & MOVE, work[index] >> MOVE_BITS
        if depth <= 0 and best > -DECIDED:
            if appeal < _GOOD_CAPTURE or tried >= max(_BREADTH + depth, 1):
                break
            if not in_check and lead + gain(board, at, move) + _LUCK <= alpha:
                continue
        if not play(board, at, move):
            continue
        tried += 1
        checks, less = board[to + IN_CHECK] != 0, 0
        if depth > 0 and best > -DECIDED and appeal < _KILLER:
            if not (in_check or checks):
                is_late = tried > (4 + depth * depth) * (2 if is_improving else 1)
                is_futile = depth < 6 and lead + 90 + 100 * depth <= alpha
                if may_prune and appeal >= -_BEST_HISTORY and (is_late or is_futile):
                    continue
            if may_prune and depth < 6 and loses(board, at, move, (130 if checks else 70) * depth):
                continue
            if depth > 2:
                less = _REDUCTIONS[min(depth, 63) << 6 | min(tried, 63)] + is_narrow - 1
                less += (not is_improving) - checks - max(appeal, 0) // 6000
                less = min(max(less, 0), depth - 2)
        is_sound_check = checks and depth > 0 and may_prune and not loses(board, at, move, 0)
        rest = depth if is_sound_check else depth - 1
        score = alpha + 1
        if depth > 0 and tried > 1 and (less or not is_narrow):
            score = -search(board, work, known, to, ply + 1, rest - less, -alpha - 1, -alpha)
        if score > alpha:
            score = -search(board, work, known, to, ply + 1, rest, -beta, -alpha)
        if work[NODES_LEFT] < 0:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, first = score, move
            if score >= beta:
                if depth > 0 and not gain(board, at, move):
                    _remember(work, board[at + SEAT], ply, index, depth)
                break
    if is_full and not tried:
        return ply - WIN if in_check else 0
    if work[NODES_LEFT] >= 0 and (depth > 0 or known[slot + 1] >> 20 & 127 == 0):
        stored = best + ply if best > DECIDED else best - ply if best < -DECIDED else best
        bound = (_AT_LEAST if best > floor else 0) | (_AT_MOST if best < beta else 0)
        known[slot] = key
        known[slot + 1] = stored + WIN << 27 | max(depth, 0) << 20 | bound << MOVE_BITS | first
    return best


def slot_of(known: Numbers, key: int) -> int:
    """Return where a position belongs in the table, whose length is a power of two."""
    return (key ^ key >> 30) & len(known) - 2


def score_of(entry: int, ply: int) -> int:
    """The table counts the plies to a mate from its own position, and the search from the root."""
    score = (entry >> 27) - WIN
    return score - ply if score > DECIDED else score + ply if score < -DECIDED else score


def is_drawn(board: Numbers, at: int, longest_quiet: int) -> bool:
    """Whether a position has come before, or is drawn by the move limit or its material."""
    quiet = board[at + QUIET]
    if quiet - board[at + IN_CHECK] >= longest_quiet:  # A mate on the last move stands.
        return True
    for before in range(at - 4 * FIELDS, max(at - quiet * FIELDS, 0) - 1, -2 * FIELDS):
        if board[before + KEY] == board[at + KEY] and identity(board, before) == identity(
            board, at
        ):
            return True
    if board[at + PAWN] | board[at + ROOK] | board[at + QUEEN]:
        return False
    knights, bishops = board[at + KNIGHT], board[at + BISHOP]
    if knights:
        return count_bits(knights | bishops) == 1
    return bishops & BB_DARK_SQUARES == 0 or bishops & ~BB_DARK_SQUARES == 0


def _order(board: Numbers, work: Numbers, at: int, ply: int, first: int, is_all: bool) -> int:
    """List a ply's moves, each under its appeal and the likeliest first, and return their end."""
    start, history = _MOVES + ply * MOST_MOVES, _HISTORY + board[at + SEAT] * 384
    end = list_moves(board, at, work, start, is_all)
    for index in range(start, end):
        move = work[index]
        gained = gain(board, at, move)
        if move == first:
            appeal = _FIRST
        elif gained:
            appeal = _BAD_CAPTURE if loses(board, at, move, 50) else _GOOD_CAPTURE
            appeal += 8 * gained - (move >> 15)
        elif move == work[_KILLERS + 2 * ply] or move == work[_KILLERS + 2 * ply + 1]:
            appeal = _KILLER + (move == work[_KILLERS + 2 * ply])
        else:
            appeal = work[history + (move >> 6 & 511)]
        work[index] = appeal * (MOVE + 1) + move
    rank(work, start, end, MOST_MOVES)
    return end


def _remember(work: Numbers, seat: int, ply: int, best: int, depth: int) -> None:
    """Favour a quiet move that was too good for the other side to allow, over those before it."""
    move, killers, bonus = work[best] & MOVE, _KILLERS + 2 * ply, min(24 * depth * depth, 1600)
    if work[killers] != move:
        work[killers], work[killers + 1] = move, work[killers]
    for index in range(_MOVES + ply * MOST_MOVES, best + 1):
        if index == best or abs(work[index] >> MOVE_BITS) <= _KILLER + 1:
            place = _HISTORY + seat * 384 + (work[index] >> 6 & 511)
            fading = work[place] * bonus // _BEST_HISTORY
            work[place] += (bonus if index == best else -bonus) - fading
