"""What makes a board sound, and what makes it merely unusual."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from parlour.core.errors import RuleError
from parlour.core.text import listed
from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.movement import CANCEL_ON, Chains, Movement
from parlour.games.ladders.reach import find_stranded

FIRST_JUMP = 7
"""Random boards start no jump before this cell, so that no first roll decides the game."""

_MOST_NAMED = 8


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
    """Return what is wrong with a board under these rules.

    The checks run in stages, each of which needs the last to have passed: misplaced jumps,
    loops, chains, and then whether the goal can be reached.
    """
    board = movement.board
    faults = [*_misplaced(board), *_shared_starts(board)] or list(_loops(board))
    if not faults and movement.chains is Chains.FORBID:
        faults = list(_chains(board))
    return faults or list(_walls(movement))


def find_warnings(board: Board) -> Sequence[str]:
    """Return what a random board would not do, though it plays."""
    warnings = []
    if early := [jump for jump in board.jumps if jump.start < FIRST_JUMP]:
        warnings.append(f"A first roll can land on {_named(early)}.")
    for kind, jumps in (("snakes", board.snakes), ("ladders", board.ladders)):
        if len(jumps) > board.size:
            warnings.append(f"{len(jumps)} {kind} crowd a board of {board.size} × {board.size}.")
    return warnings


def _misplaced(board: Board) -> Iterator[Fault]:
    for jump in board.jumps:
        if off := [cell for cell in jump if not 1 <= cell <= board.goal]:
            problem = f"leaves the board: {off[0]} is not among cells 1 to {board.goal}. Move it"
        elif jump.start == jump.end:
            problem = "goes nowhere. Give it two different cells"
        elif jump.start == board.goal:
            problem = f"starts on the goal, {board.goal}, so nobody could finish. Move it"
        else:
            continue
        kind = "jump" if jump.start == jump.end else jump.kind
        yield Fault(f"The {kind} {jump} {problem}.", tuple(jump), (jump,))


def _shared_starts(board: Board) -> Iterator[Fault]:
    by_start = defaultdict(list)
    for jump in board.jumps:
        by_start[jump.start].append(jump)
    for start, jumps in by_start.items():
        if len(jumps) > 1:
            message = f"The jumps {_few(jumps)} share the start {start}. Keep one."
            yield Fault(message, (start,), tuple(jumps))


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
            yield Fault(f"The jumps {_few(jumps)} form a loop. Remove one.", loop, jumps)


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


def _walls(movement: Movement) -> Iterator[Fault]:
    stranded = find_stranded(movement)
    if not stranded:
        return
    board, last = movement.board, max(stranded)
    if last == 0:
        faces = listed(movement.entry, "or")
        cause = f"a roll with a {faces} in it passes the goal. Change the rule entry"
        yield Fault(f"No token can enter the board: {cause}.", (board.goal,))
        return

    # Nothing beyond the last stranded cell is stranded, so whatever blocks it lies just ahead.
    cancelled = movement.triple_cancel and last not in find_stranded(
        replace(movement, triple_cancel=False)
    )
    reach = movement.dice * movement.faces * (CANCEL_ON if cancelled else 1)
    jumps = [
        jump
        for jump in board.jumps
        if last < jump.start <= last + reach and movement.resting[jump.start] < jump.start
    ]
    cells = tuple(jump.start for jump in jumps)
    dice = "one die" if movement.dice == 1 else "two dice"
    kind = "snake" if all(jump.kind == "snake" for jump in jumps) else "jump"
    cause = f"{dice} cannot pass the {kind}{'s' if len(cells) > 1 else ''} on {_runs(cells)}"
    advice = "Leave a gap"
    if cancelled:
        cause += f" without a third {movement.faces} in a row"
        advice += ", or set the rule triple_cancel=false"
    elif movement.dice == 1 and not find_stranded(replace(movement, dice=2)):
        advice += ", or set the rule dice=2"
    yield Fault(f"The goal is out of reach: {cause}. {advice}.", cells, tuple(jumps))


def _runs(cells: Sequence[int]) -> str:
    """Write rising cells as "58 and 61 to 66"."""
    runs: list[str] = []
    for _, pairs in groupby(enumerate(cells), lambda pair: pair[1] - pair[0]):
        run = [cell for _, cell in pairs]
        runs += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return _few(runs)


def _named(jumps: Sequence[Jump]) -> str:
    return listed((f"the {jump.kind} {jump}" for jump in jumps), "or")


def _few(items: Sequence[object]) -> str:
    if len(items) <= _MOST_NAMED:
        return listed(items)
    return listed([*items[: _MOST_NAMED - 1], f"{len(items) - _MOST_NAMED + 1} more"])
