"""Quiet positions with the teacher's opinion of each, from games in which it looks one move ahead.

A player tries captures and castling, and then other moves at random until one is good enough. In
most games it aims for a small lead and no more. So games are varied but stay close, and every move
that is tried gives a position.
"""

import numpy as np
from numba import njit

from parlour.bots import compiler
from parlour.bots.chess import moves, search
from parlour.bots.chess.moves import FIELDS, IN_CHECK, MOST_MOVES, QUIET, SEAT, THEM, US
from tests.benchmarks.train_chess.teacher import opinion

LONGEST_GAME, LONGEST_QUIET, LONGEST_EXCHANGE = 260, 24, 8
GOOD_ENOUGH, AMPLE, HOPELESS = 35, 200, 480

_compiled = compiler._twins(search.search)
gain, list_moves, loses, play = (
    _compiled[each] for each in (moves.gain, moves.list_moves, moves.loses, moves.play)
)


@njit(_nrt=False)
def settle(board, at, listed):
    """Make the captures that win material, and return where the last position lies."""
    for _ in range(LONGEST_EXCHANGE):
        best = most = 0
        for move in listed[: list_moves(board, at, listed, np.int64(0), np.bool_(False))]:
            gained = 8 * gain(board, at, move) - (move >> 15)
            if (
                gained > most
                and not loses(board, at, move, np.int64(-50))
                and play(board, at, move)
            ):
                best, most = move, gained
        if not best:
            break
        play(board, at, best)
        at += FIELDS
    return at


@njit
def fill(positions, leads, starts, teacher, seed):
    """Fill `positions` with a mask for each kind and each side, as if the mover were White."""
    np.random.seed(seed)
    board, root = np.zeros((LONGEST_EXCHANGE + 4) * FIELDS, np.int64), np.int64(0)
    listed, spare, count = np.zeros(MOST_MOVES, np.int64), np.zeros(MOST_MOVES, np.int64), 0
    while True:
        board[:FIELDS], expected = starts[np.random.randint(len(starts))], 0.0
        fewest = 2 + int(9 * np.random.random() ** 2)
        aim = AMPLE if np.random.random() < 0.6 else 100_000
        for _ in range(LONGEST_GAME):
            choices = listed[: list_moves(board, root, listed, root, np.bool_(True))]
            np.random.shuffle(choices)
            best, most, tried = 0, -np.inf, 0
            for is_urgent in True, False:
                for move in choices:
                    castles = board[US] >> (move >> 6 & 63) & 1
                    if is_urgent != (gain(board, root, move) + castles > 0):
                        continue
                    if tried >= fewest and most > min(expected, aim) - GOOD_ENOUGH - tried**2 / 4:
                        break
                    if best and loses(board, root, move, np.int64(50)) and np.random.random() > 0.1:
                        continue
                    if not play(board, root, move):
                        continue
                    at = settle(board, root + FIELDS, spare)
                    lead, tried = opinion(teacher, board, at), tried + (not is_urgent)
                    if not board[at + IN_CHECK]:
                        for field in range(THEM + 1):
                            mask = board[at + field]
                            positions[count, field] = turned(mask) if board[at + SEAT] else mask
                        leads[count], count = lead, count + 1
                        if count == len(leads):
                            return
                    lead = lead if board[at + SEAT] == board[SEAT] else -lead
                    if abs(lead - aim) < abs(most - aim):
                        best, most = move, lead
            is_given_up = abs(most) > HOPELESS and np.random.random() < 0.2
            if not best or is_given_up or board[QUIET] > LONGEST_QUIET:
                break
            play(board, root, best)
            board[:FIELDS], expected = board[FIELDS : 2 * FIELDS], -most


@njit
def turned(mask):
    result = 0
    for rank in range(8):
        result = result << 8 | mask >> 8 * rank & 255
    return result
