"""Finding puzzles in games between careless players.

All limits count positions and not seconds, so a seed makes the same puzzles on any machine.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pkgutil import resolve_name
from random import Random
from typing import Any, ClassVar, Generic

from parlour.bots.budget import OutOfBudget
from parlour.bots.puzzles.attempt import has_won
from parlour.bots.puzzles.puzzle import PROVEN, Difficulty, Puzzle
from parlour.bots.strategy import G, S
from parlour.core.match import Match
from parlour.games.catalog import new_match

_LONGEST_GAME = 60
MOST_ASKED = 4
"""The solver's moves in one puzzle."""


class Unproven(Exception):
    """A position takes too long to prove, and is passed over."""


class Prover(ABC, Generic[G, S]):
    """What one game knows about its puzzles. Any method may raise `Unproven` or `OutOfBudget`."""

    lengths: ClassVar[dict[Difficulty, range]]
    """For each difficulty, how many moves the solver needs to end the game."""

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def careless_move(self, state: S, rng: Random) -> str:
        """Return a move that a casual player might make."""

    @abstractmethod
    def only_win(self, state: S) -> str | None:
        """Return the move that wins, if every other is proven not to."""

    @abstractmethod
    def best_move(self, state: S) -> str:
        """Return the winner's most direct move, or the loser's most stubborn one."""

    @abstractmethod
    def glance(self, state: S) -> str:
        """Return the choice of a search two plies deep."""

    @abstractmethod
    def candidates(self, match: Match[S]) -> Iterable[Match[S]]:
        """Return the match if it is worth the cost of a proof here, or such branches of it."""


def find_prover(preset: str) -> Prover[Any, Any]:
    """Return the prover of one of the `PROVEN`."""
    kind = resolve_name(f"{__package__}.{preset.replace('-', '_')}:PROVER")
    prover: Prover[Any, Any] = kind(new_match(preset).game)
    return prover


def win_after(puzzle: Puzzle, moves: Sequence[str], move: str) -> tuple[str, ...] | None:
    """Return the win that a move begins after `moves`: () if there is none, None if unproven."""
    prover, match = find_prover(puzzle.preset), puzzle.start()
    seat = match.seat or 0
    for each in (*moves[match.ply :], move):
        match.apply(each)
    try:
        while not match.is_over:
            match.apply(prover.best_move(match.state))
    except (Unproven, OutOfBudget):
        return None
    return match.moves[len(moves) :] if has_won(match, seat) else ()


def make_puzzles(preset: str, count: int, seed: int = 0) -> Iterator[Puzzle]:
    """Yield so many puzzles of one of the `PRESETS`."""
    rng = Random(seed)
    return islice(_proven(preset, rng) if preset in PROVEN else _tactics(preset, rng), count)


def _tactics(preset: str, rng: Random) -> Iterator[Puzzle]:
    finder, seen = resolve_name(f"{__package__}.{preset}:FINDER")(rng), set()
    while True:
        for puzzle in finder.puzzles_in_a_game():
            if puzzle.name not in seen:
                seen.add(puzzle.name)
                yield puzzle


def _proven(preset: str, rng: Random) -> Iterator[Puzzle]:
    """Yield puzzles of each difficulty in turn, no two of them from one game."""
    prover = find_prover(preset)
    found: dict[Difficulty | None, deque[Puzzle]] = {each: deque() for each in Difficulty}
    for difficulty in cycle(Difficulty):
        while not found[difficulty]:
            if puzzles := list(_puzzles_in_a_game(prover, preset, rng)):
                scarcest = min(puzzles, key=lambda each: len(found[each.difficulty]))
                found[scarcest.difficulty].append(scarcest)
        yield found[difficulty].popleft()


def _puzzles_in_a_game(prover: Prover[Any, Any], preset: str, rng: Random) -> Iterator[Puzzle]:
    match = new_match(preset)
    while not match.is_over and match.ply < _LONGEST_GAME:
        with suppress(Unproven, OutOfBudget):
            for candidate in prover.candidates(match):
                if puzzle := _puzzle_at(prover, preset, candidate):
                    yield puzzle
        match.play(prover.careless_move(match.state, rng))


def _puzzle_at(prover: Prover[Any, Any], preset: str, start: Match[Any]) -> Puzzle | None:
    first = prover.only_win(start.state)
    if first is None or first == prover.glance(start.state):
        return None
    match, asked, moves = start.branch(), 1, 1
    match.play(first)
    while not match.is_over:
        only = None
        if match.seat == start.seat:
            if asked == moves < MOST_ASKED and len(match.legal_moves()) > 1:
                with suppress(Unproven, OutOfBudget):
                    only = prover.only_win(match.state)
            asked, moves = asked + bool(only), moves + 1
        match.play(only or prover.best_move(match.state))
    line, split = match.moves[start.ply :], 2 * asked - 1
    for difficulty, lengths in prover.lengths.items():
        if moves in lengths:
            return Puzzle(preset, difficulty, start.moves, line[:split], line[split:])
    return None
