"""Alpha-beta search of chess. numba can compile it.

`board` holds the positions of the line that is being searched, after those of the game that could
come again. `work` holds what is learnt about moves, and `known` is the transposition table.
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
    MOVE,
    MOVE_BITS,
    QUIET,
    US,
    gain,
    identity,
    loses,
    play,
    skip,
)
from parlour.bots.chess.ordering import (
    BAD_CAPTURE,
    BARRED,
    DEEPEST,
    GOOD_CAPTURE,
    KILLER,
    LEADS,
    LONGEST_QUIET,
    MOVES,
    NODES_LEFT,
    PLAYED,
    PRUNES_FROM,
    list_by_appeal,
    next_move,
    remember,
)
from parlour.bots.chess.table import AT_LEAST, AT_MOST, depth_of, look_up, score_of, store
from parlour.bots.compiler import Numbers, Rows, count_bits
from parlour.bots.search.alphabeta import DECIDED, WIN

_LUCK = 170
"""How much more than its victim's price a capture may turn out to gain."""
_SWING = 65
"""How much a quiet move may turn out to gain, for each ply that is left."""
_BREADTH = 4
"""How many captures are followed where the depth runs out. It is one fewer at each ply beyond.

Without this, one ply on a board full of queens would take millions of nodes.
"""
_REDUCTIONS = [int(0.8 + log(d or 1) * log(n or 1) / 2.3) for d in range(64) for n in range(64)]
"""By 64 times the depth, plus the number of moves tried."""


def search(
    board: Numbers,
    work: Numbers,
    known: Numbers,
    network: Rows,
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
        return evaluate(board, at, work, network)
    if alpha >= WIN - ply - 1:
        return alpha
    is_narrow, in_check, barred = beta - alpha == 1, board[at + IN_CHECK] != 0, work[BARRED + ply]
    key = identity(board, at)
    entry = 0 if barred else look_up(known, key)
    first, found = entry & MOVE, score_of(entry, ply)
    bound = AT_LEAST if found >= beta else AT_MOST if found <= alpha else 0
    if entry & bound and depth_of(entry) >= depth:
        return found

    lead = work[LEADS + ply] = -WIN if in_check else evaluate(board, at, work, network)
    is_improving = not in_check and (ply < 3 or lead > work[LEADS + ply - 2])
    is_full, may_prune = depth > 0 or in_check, ply >= work[PRUNES_FROM]
    guess = lead
    if not in_check and abs(found) < DECIDED and entry & (AT_LEAST if found > lead else AT_MOST):
        guess = found
    best, floor, to = -WIN if is_full else guess, alpha, at + FIELDS
    if best >= beta:
        return best
    alpha = max(alpha, best)
    is_ample = is_narrow and beta <= guess and abs(beta) < DECIDED
    if depth > 0 and is_ample and may_prune and not barred:
        if depth < 8 and guess - _SWING * (depth - is_improving) - 20 >= beta:
            return (guess + beta) // 2
        # With only pawns, having to move is often what loses.
        has_pieces = board[at + US] & ~(board[at + PAWN] | board[at + KING])
        if depth > 2 and has_pieces and (work[PLAYED + ply - 1] or ply == 1):
            skip(board, at)
            work[PLAYED + ply] = 0
            rest = max(depth - 4 - depth // 4 - min((guess - beta) // 150, 3), 0)
            if -search(board, work, known, network, to, ply + 1, rest, -beta, 1 - beta) >= beta:
                return beta
    if depth > 3 and not first and not barred:
        depth -= 1

    # A move that is far better than all others is searched more deeply.
    is_only, is_deep = False, depth > 6 and depth_of(entry) >= depth - 3 and ply < DEEPEST // 2
    if is_deep and first and entry & AT_LEAST and abs(found) < DECIDED:
        work[BARRED + ply], bar = first, found - 2 * depth
        is_only = search(board, work, known, network, at, ply, depth // 2, bar - 1, bar) < bar
        work[BARRED + ply] = 0
        if not is_only and bar >= beta:
            return bar

    tried, end = 0, list_by_appeal(board, work, at, ply, first, is_full)
    for index in range(MOVES + ply * MOST_MOVES, end):
        listed = next_move(board, work, at, index, end)
        move, appeal = listed & MOVE, listed >> MOVE_BITS
        is_spare = best > -DECIDED and appeal < KILLER
        if depth <= 0 and best > -DECIDED:
            if appeal < GOOD_CAPTURE or tried >= max(_BREADTH + depth, 1):
                break
            if not in_check and lead + gain(board, at, move) * 3 // 2 + _LUCK <= alpha:
                continue
        elif is_spare and may_prune and tried >= (4 + depth * depth) * (1 + is_improving) * 2 // 3:
            break
        if move == barred or not play(board, at, move):
            continue
        tried, work[PLAYED + ply] = tried + 1, move
        checks, less = board[to + IN_CHECK] != 0, 0
        if depth > 0 and is_spare:
            less = _REDUCTIONS[min(depth, 63) << 6 | min(tried, 63)]
            is_quiet, left = appeal > BAD_CAPTURE // 2, max(depth - less, 0)
            if may_prune and left < 7:
                is_futile = lead + _SWING * (left + 1) <= alpha or appeal < -4000 * depth
                if is_quiet and is_futile and not (in_check or checks):
                    continue
                most = 25 * left * left if is_quiet and not checks else 110 * depth
                if loses(board, at, move, most):
                    continue
            less += is_narrow - is_improving - checks - ((appeal + 4096) >> 13 if is_quiet else 1)
            less = min(max(less, 0), max(depth - 2, 0))
        is_sound_check = checks and depth > 0 and may_prune and not loses(board, at, move, 0)
        rest = depth if is_sound_check or (is_only and tried == 1) else depth - 1
        score, short = alpha + 1, rest - less
        if less:
            score = -search(board, work, known, network, to, ply + 1, short, -alpha - 1, -alpha)
        if score > alpha and depth > 0 and tried > 1 and not is_narrow:
            score = -search(board, work, known, network, to, ply + 1, rest, -alpha - 1, -alpha)
        if score > alpha:
            score = -search(board, work, known, network, to, ply + 1, rest, -beta, -alpha)
        if work[NODES_LEFT] < 0:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, first = score, move
            if score >= beta:
                if depth > 0 and not gain(board, at, move):
                    remember(board, work, at, ply, index, depth)
                break
    if is_full and not tried:
        return alpha if barred else ply - WIN if in_check else 0
    if work[NODES_LEFT] >= 0 and not barred:
        bound = (AT_LEAST if best > floor else 0) | (AT_MOST if best < beta else 0)
        store(known, key, ply, max(depth, 0), best, bound | first)
    return best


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
