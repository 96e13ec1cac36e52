"""What makes a board sound, and what makes it merely unusual."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parlour.core.errors import RuleError
from parlour.core.text import listed
from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.movement import SUM, Chains, Movement

FIRST_JUMP = 7
"""Random boards start no jump before this cell, so that no first roll decides the game."""


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing wrong with a board, and the cells at fault."""

    message: str
    cells: tuple[int, ...]
    jumps: tuple[Jump, ...] = ()


class BoardError(RuleError):
    """A board breaks a rule. `fault` says where."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message, "board")
        self.fault = fault


def require_sound(movement: Movement) -> None:
    """Raise `BoardError` for the board's first fault, if it has one."""
    for fault in find_faults(movement):
        raise BoardError(fault)


def find_faults(movement: Movement) -> list[Fault]:
    """Return all that is wrong with a board under these rules."""
    board = movement.board
    faults = [*_misplaced(board), *_shared_starts(board)] or list(_loops(board))
    if not faults and movement.chains is Chains.FORBID:
        faults = list(_chains(board))
    return faults or list(_dead_ends(movement))


def find_warnings(board: Board) -> Sequence[str]:
    """Return what a random board would not do, though it plays."""
    warnings = []
    if early := [jump for jump in board.jumps if jump.start < FIRST_JUMP]:
        warnings.append(f"A first roll can land on a jump: {listed(early)}.")
    for kind, jumps in (("snakes", board.snakes), ("ladders", board.ladders)):
        if len(jumps) > board.size:
            warnings.append(f"{len(jumps)} {kind} crowd a board of {board.size} × {board.size}.")
    return warnings


def _misplaced(board: Board) -> Iterator[Fault]:
    for jump in board.jumps:
        if off := [cell for cell in jump if not 1 <= cell <= board.goal]:
            problem = f"leaves the board: {listed(off)} is not among cells 1 to {board.goal}"
        elif jump.start == jump.end:
            problem = "goes nowhere. Give it two different cells"
        elif jump.start == board.goal:
            problem = f"starts on the goal, {board.goal}, so nobody could finish. Move it"
        else:
            continue
        yield Fault(f"The {jump.kind} {jump} {problem}.", tuple(jump), (jump,))


def _shared_starts(board: Board) -> Iterator[Fault]:
    for start, count in Counter(jump.start for jump in board.jumps).items():
        if count > 1:
            jumps = tuple(jump for jump in board.jumps if jump.start == start)
            yield Fault(f"The jumps {listed(jumps)} start on {start}. Keep one.", (start,), jumps)


def _loops(board: Board) -> Iterator[Fault]:
    seen: set[int] = set()
    for cell in board.ends:
        path = []
        while cell in board.ends and cell not in seen:
            seen.add(cell)
            path.append(cell)
            cell = board.ends[cell]
        if cell in path:
            loop = tuple(path[path.index(cell) :])
            jumps = tuple(Jump(start, board.ends[start]) for start in loop)
            yield Fault(f"The jumps {listed(jumps)} form a loop. Remove one.", loop, jumps)


def _chains(board: Board) -> Iterator[Fault]:
    for first in board.jumps:
        if first.end in board.ends:
            second = Jump(first.end, board.ends[first.end])
            yield Fault(
                f"The {second.kind} {second} starts where {first} ends."
                " Move it, or set the rule chains=follow.",
                (first.end,),
                (second, first),
            )


def _dead_ends(movement: Movement) -> Iterator[Fault]:
    """Find the cells that a token can reach, but from which summed dice never reach the goal."""
    reached, frontier, sources = {0}, [0], defaultdict(set)
    while frontier:
        cell = frontier.pop()
        for roll in movement.rolls(cell) if cell != movement.board.goal else ():
            for pick, route in movement.routes(cell, roll).items():
                end = route[-1].end
                if pick == SUM:
                    sources[end].add(cell)
                if end not in reached:
                    reached.add(end)
                    frontier.append(end)
    frontier = [movement.board.goal]
    while frontier:
        cell = frontier.pop()
        reached.discard(cell)
        frontier += sources.pop(cell, ())
    if reached:
        last = max(reached)
        yield Fault(f"The goal cannot be reached from cell {last}.", (last,))
