"""Choosing a move on a field: by proof where there is time, and else by judgement."""

from random import Random

from parlour.bots.in_a_row import reasons
from parlour.bots.in_a_row.clock import Clock
from parlour.bots.in_a_row.duel import Duel
from parlour.bots.in_a_row.field import Field
from parlour.bots.in_a_row.melee import Melee
from parlour.bots.in_a_row.playouts import Playouts
from parlour.bots.in_a_row.solver import Solver
from parlour.bots.in_a_row.threats import Attack, safe_moves

_CANDIDATES = 20
_GLANCE = 2
"""The moves that a casual player looks ahead: their own and the reply."""

# Luck added to each move's score, so that games differ. It never outweighs a win or a loss.
_CASUAL_WHIM = 1.5
_EXPERT_WHIM = 0.01

# With more free cells than this, no time is spent on trying to solve the game.
_SOLVABLE = 25
_SOLVABLE_WITH_GRAVITY = 30

# With fewer free cells a search sees the end, and with more too few games can be played out.
_FEWEST_TO_SAMPLE, _MOST_TO_SAMPLE = 8, 100


def glance(field: Field, rng: Random, clock: Clock) -> tuple[int, str]:
    """Return a casual player's move, and the reason for it."""
    whims = {cell: rng.uniform(0, _CASUAL_WHIM) for cell in _candidates(field, rng)}
    cell = _look_ahead(field, whims, _GLANCE, clock)
    return cell, reasons.purpose(field, cell)


def ponder(field: Field, rng: Random, clock: Clock) -> tuple[int, str]:
    """Return the best move that can be found in the time, and the reason for it."""
    moves, reason = _candidates(field, rng), None
    free = field.free.bit_count()
    if len(field.seats) > 2 and _FEWEST_TO_SAMPLE <= free <= _MOST_TO_SAMPLE:
        cell = _sample(field, moves, rng, clock)
        return cell, reasons.purpose(field, cell)
    if len(field.seats) == 2:
        solvable = free <= (_SOLVABLE_WITH_GRAVITY if field.gravity else _SOLVABLE)
        if solvable:
            moves, reason = _solve(field, moves, clock.share(0.7))
        if not reason and (win := _forced_win(field, clock.share(0.3))):
            return win[0], reasons.wins_in(win[1])
        if not reason and not field.gravity:
            moves = safe_moves(field, moves, clock.share(0.5))
    whims = {cell: rng.uniform(0, _EXPERT_WHIM) for cell in moves}
    # Among moves that are proven alike, a short look is enough to pick one that sets traps.
    cell = _look_ahead(field, whims, min(free, 2 * _GLANCE) if reason else free, clock)
    return cell, reason or reasons.purpose(field, cell)


def _candidates(field: Field, rng: Random) -> list[int]:
    """Return the moves worth a search, the best-looking first."""
    seat, rival, *others = field.seats
    if len(field.lines.through) - field.free.bit_count() < 2 and field.lines.length > 4:
        # So early on such a board a search tells nothing, and games should not all open alike.
        return [rng.choice(field.promising(seat, 4))]
    moves = field.promising(seat, _SOLVABLE if field.free.bit_count() <= _SOLVABLE else _CANDIDATES)
    if not (others or field.gravity) and (forks := field.forks(rival)):
        return field.ranked(seat, field.parries(seat, forks)) or moves
    return moves


def _look_ahead(field: Field, whims: dict[int, float], deepest: int, clock: Clock) -> int:
    best = next(iter(whims))
    if len(whims) > 1:
        search = Duel(field, clock) if len(field.seats) == 2 else Melee(field, clock)
        with field.attempt():
            for cell in search.deepen(whims, deepest):
                best = cell
    return best


def _sample(field: Field, moves: list[int], rng: Random, clock: Clock) -> int:
    best = moves[0]
    if len(moves) > 1:
        with field.attempt():
            for cell in Playouts(field, rng, clock).improve(moves[: _CANDIDATES // 2]):
                best = cell
    return best


def _forced_win(field: Field, clock: Clock) -> tuple[int, int] | None:
    """Return a move that is proven to win, and in how many moves, without solving the game."""
    seat = field.seats[0]
    if field.gravity:
        return _quickest_win(field, Solver(field, seat, clock))
    with field.attempt():
        for threes in (False, True):
            if win := Attack(field, seat, clock, threes=threes).quickest():
                return win
    return None


def _quickest_win(field: Field, solver: Solver) -> tuple[int, int] | None:
    seat = field.seats[0]
    with field.attempt():
        for moves in range(2, (field.free.bit_count() + 3) // 2):
            if solver.wins(seat, moves):
                cells = field.ranked(seat, field.playable)
                return next(c for c in cells if _wins_after(field, solver, c, moves - 1)), moves
    return None


def _solve(field: Field, moves: list[int], clock: Clock) -> tuple[list[int], str | None]:
    """Narrow `moves` down to the best, and say what is proven of them, if time allows."""
    seat, rival = field.seats
    attack, defence = Solver(field, seat, clock), Solver(field, rival, clock)
    reason = None
    with field.attempt():
        if attack.wins(seat):
            winner = next(cell for cell in moves if _wins_after(field, attack, cell))
            cell, count = _quickest_win(field, attack) or (winner, None)
            return [cell], reasons.wins_in(count)
        if defence.wins(seat):
            reason = reasons.RESISTS
            for count in range(1, field.free.bit_count()):
                lasting = [cell for cell in moves if not _wins_after(field, defence, cell, count)]
                if not lasting:
                    break
                moves = lasting
        else:
            drawing = []
            for cell in list(moves):
                if not _wins_after(field, defence, cell):
                    drawing.append(cell)
                    moves, reason = drawing, reasons.DRAWS
    return moves, reason


def _wins_after(field: Field, solver: Solver, cell: int, moves: int | None = None) -> bool:
    seat, rival = field.seats
    field.place(cell, seat)
    won = solver.wins(rival, moves)
    field.lift()
    return won
