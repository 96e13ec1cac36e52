"""Choosing a move: by proof where there is time, and else by judgement."""

from functools import reduce
from math import log1p
from operator import or_
from random import Random

from parlour.bots.budget import Budget
from parlour.bots.in_a_row import reasons
from parlour.bots.in_a_row.duel import Duel
from parlour.bots.in_a_row.melee import Melee
from parlour.bots.in_a_row.playouts import Playouts
from parlour.bots.in_a_row.solver import Solver
from parlour.bots.in_a_row.threats import Attack, safe_moves
from parlour.bots.in_a_row.tracker import LineTracker

_CANDIDATES = 20
_CASUAL_DEPTH = 2
"""The moves that a casual player looks ahead: their own and the reply."""
# How far a move stands out to a beginner, in the units of their noise.
_BLOCK, _FORK, _PARRY = 3.0, 2.0, 1.0
# A long line takes many sound moves in a row, so the same noise would cost far more.
_LONG_LINE, _NOISE_SHARE, _MOST_NOISE = 5, 0.3, 0.8

# Luck added to each move's score, so that games differ. It never outweighs a win or a loss.
_CASUAL_JITTER = 1.5
_EXPERT_JITTER = 0.01

# With more free cells than this, no time is spent on trying to solve the game.
_SOLVABLE = 25
_SOLVABLE_WITH_GRAVITY = 30

# With fewer free cells a search sees the end, and with more too few games can be played out.
_FEWEST_TO_SAMPLE, _MOST_TO_SAMPLE = 8, 100


def beginner_move(tracker: LineTracker, rng: Random, noise: float) -> tuple[int, str]:
    """Return the move that catches a beginner's eye, and the reason for it.

    A line that is about to win stands out the most, so `noise` hides the other threats first.
    """
    seat, *rivals = tracker.seats
    blocks = reduce(or_, map(tracker.wins, rivals))

    forks, parries = {}, 0
    if tracker.gravity:  # Any move but the one that would let a rival drop into their win.
        parries = ~(tracker.gaps(rivals[0], 1) << tracker.lines.width)
    elif tracker.lines.length >= _LONG_LINE:
        forks, noise = tracker.forks(seat), min(noise * _NOISE_SHARE, _MOST_NOISE)
        if threats := tracker.forks(rivals[0]):
            parries = tracker.parries(seat, threats)

    def appeal(cell: int) -> float:
        alarm = _BLOCK * (blocks >> cell & 1) + _PARRY * (parries >> cell & 1)
        return log1p(tracker.heat(seat, cell)) + alarm + _FORK * (cell in forks)

    cell = max(tracker.promising(seat, _CANDIDATES), key=lambda c: rng.gauss(appeal(c), noise))
    return cell, reasons.purpose(tracker, cell)


def casual_move(tracker: LineTracker, rng: Random, budget: Budget) -> tuple[int, str]:
    """Return a casual player's move, and the reason for it."""
    jitters = {cell: rng.uniform(0, _CASUAL_JITTER) for cell in _candidates(tracker, rng)}
    cell = _look_ahead(tracker, jitters, _CASUAL_DEPTH, budget)
    return cell, reasons.purpose(tracker, cell)


def best_move(tracker: LineTracker, rng: Random, budget: Budget) -> tuple[int, str]:
    """Return the best move that can be found in the time, and the reason for it."""
    moves, reason = _candidates(tracker, rng), None
    free = tracker.free.bit_count()
    # The solver and the playouts take a four to stand until it is blocked, and so cannot play
    # where one's own piece may spoil it.
    is_exact = bool(tracker.lines.beside)
    if len(tracker.seats) > 2 and not is_exact and _FEWEST_TO_SAMPLE <= free <= _MOST_TO_SAMPLE:
        cell = _sample(tracker, moves, rng, budget)
        return cell, reasons.purpose(tracker, cell)
    if len(tracker.seats) == 2:
        solvable = free <= (_SOLVABLE_WITH_GRAVITY if tracker.gravity else _SOLVABLE)
        if solvable and not is_exact:
            moves, reason = _solve(tracker, moves, budget.share(0.7))
        can_prove = not (is_exact and tracker.gravity)
        if not reason and can_prove and (win := forced_win(tracker, budget.share(0.3))):
            return win[0], reasons.wins_in(win[1])
        if not reason and not tracker.gravity:
            moves = safe_moves(tracker, moves, budget.share(0.5))
    jitters = {cell: rng.uniform(0, _EXPERT_JITTER) for cell in moves}
    # Among moves that are proven alike, a short look is enough to pick one that sets traps.
    cell = _look_ahead(tracker, jitters, min(free, 2 * _CASUAL_DEPTH) if reason else free, budget)
    return cell, reason or reasons.purpose(tracker, cell)


def _candidates(tracker: LineTracker, rng: Random) -> list[int]:
    """Return the moves worth a search, the best-looking first."""
    seat, rival, *others = tracker.seats
    if len(tracker.lines.through) - tracker.free.bit_count() < 2 and tracker.lines.length > 4:
        # So early on such a board a search tells nothing, and games should not all open alike.
        return [rng.choice(tracker.promising(seat, 4))]
    moves = tracker.promising(
        seat, _SOLVABLE if tracker.free.bit_count() <= _SOLVABLE else _CANDIDATES
    )
    if not (others or tracker.gravity) and (forks := tracker.forks(rival)):
        return tracker.ranked(seat, tracker.parries(seat, forks)) or moves
    return moves


def _look_ahead(
    tracker: LineTracker, jitters: dict[int, float], deepest: int, budget: Budget
) -> int:
    best = next(iter(jitters))
    if len(jitters) > 1:
        search = Duel(tracker, budget) if len(tracker.seats) == 2 else Melee(tracker, budget)
        with tracker.searching():
            for cell in search.deepen(jitters, deepest):
                best = cell
    return best


def _sample(tracker: LineTracker, moves: list[int], rng: Random, budget: Budget) -> int:
    best = moves[0]
    if len(moves) > 1:
        with tracker.searching():
            for cell in Playouts(tracker, rng, budget).improve(moves[: _CANDIDATES // 2]):
                best = cell
    return best


def forced_win(tracker: LineTracker, budget: Budget) -> tuple[int, int] | None:
    """Return a move that is proven to win, and in how many moves, without solving the game."""
    seat = tracker.seats[0]
    if tracker.gravity:
        return _quickest_win(tracker, Solver(tracker, seat, budget))
    with tracker.searching():
        for threes in (False, True):
            if win := Attack(tracker, seat, budget, threes=threes).quickest():
                return win
    return None


def _quickest_win(tracker: LineTracker, solver: Solver) -> tuple[int, int] | None:
    seat = tracker.seats[0]
    with tracker.searching():
        for moves in range(2, (tracker.free.bit_count() + 3) // 2):
            if solver.wins(seat, moves):
                cells = tracker.ranked(seat, tracker.playable)
                return next(c for c in cells if _wins_after(tracker, solver, c, moves - 1)), moves
    return None


def _solve(tracker: LineTracker, moves: list[int], budget: Budget) -> tuple[list[int], str | None]:
    """Narrow `moves` down to the best, and say what is proven of them, if time allows."""
    seat, rival = tracker.seats
    attack, defence = Solver(tracker, seat, budget), Solver(tracker, rival, budget)
    reason = None
    with tracker.searching():
        if attack.wins(seat):
            winner = next(cell for cell in moves if _wins_after(tracker, attack, cell))
            cell, count = _quickest_win(tracker, attack) or (winner, None)
            return [cell], reasons.wins_in(count)
        if defence.wins(seat):
            reason = reasons.RESISTS
            for count in range(1, tracker.free.bit_count()):
                lasting = [cell for cell in moves if not _wins_after(tracker, defence, cell, count)]
                if not lasting:
                    break
                moves = lasting
        else:
            drawing = []
            for cell in list(moves):
                if not _wins_after(tracker, defence, cell):
                    drawing.append(cell)
                    moves, reason = drawing, reasons.DRAWS
    return moves, reason


def _wins_after(tracker: LineTracker, solver: Solver, cell: int, moves: int | None = None) -> bool:
    seat, rival = tracker.seats
    tracker.place(cell, seat)
    won = solver.wins(rival, moves)
    tracker.lift()
    return won
