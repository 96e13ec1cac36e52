"""Gomoku puzzles: races in which one move wins by fours, and every other loses to threats.

Nothing could prove that a quiet move on so large a board fails to win, short of its losing.
"""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import cells_in
from parlour.bots.in_a_row.threats import Attack
from parlour.bots.in_a_row.tracker import LineTracker
from parlour.bots.puzzles.in_a_row import InARowProver
from parlour.bots.puzzles.maker import Unproven
from parlour.bots.puzzles.puzzle import Difficulty
from parlour.core.match import Match
from parlour.games.in_a_row.state import State

_FEWEST_STONES = 14
_NODES = 1_500
_LONGEST_WIN = 9
_CHOICES = 8
_MOST_FOURS = 4
"""With more to choose from, they can nearly always be played in another order too."""


class GomokuProver(InARowProver):
    """Its players block what they must and attack quietly, so that both have threats in hand."""

    lengths: ClassVar = {
        Difficulty.EASY: range(3, 4),
        Difficulty.MEDIUM: range(4, 6),
        Difficulty.HARD: range(6, _LONGEST_WIN + 1),
    }

    def careless_move(self, state: State, rng: Random) -> str:
        tracker = self.track(state)
        seat, rival = tracker.seats
        if urgent := tracker.wins(seat) or tracker.wins(rival):
            return self.write(urgent.bit_length() - 1)
        fours = tracker.gaps(seat, 2)
        if threats := tracker.forks(rival):
            cells = tracker.ranked(seat, tracker.parries(seat, threats) & ~fours) or list(threats)
        elif fours.bit_count() > _MOST_FOURS:
            cells = list(cells_in(fours))
        else:
            cells = [c for c in tracker.promising(seat, 2 * _CHOICES) if not fours >> c & 1]
        return self.write(rng.choice(cells[:_CHOICES] or tracker.promising(seat, 1)))

    def candidates(self, match: Match[State]) -> Iterator[Match[State]]:
        """Yield what follows if the mover makes a double threat, and overlooks the other's win."""
        tracker = self.track(match.state)
        seat, rival = tracker.seats
        if match.ply < _FEWEST_STONES or tracker.wins(seat) or tracker.wins(rival):
            return
        if tracker.forks(seat) or tracker.forks(rival) or not _only_start(tracker, rival):
            return
        for cell in cells_in(tracker.gaps(seat, 3) & ~tracker.gaps(seat, 2)):
            tracker.place(cell, seat)
            forks = tracker.forks(seat)
            is_double = forks and not tracker.parries(rival, forks) & ~tracker.gaps(rival, 2)
            tracker.lift()
            if is_double:
                race = match.branch()
                race.play(self.write(cell))
                yield race

    def only_win(self, state: State) -> str | None:
        tracker, budget = self.track(state), Budget(nodes=_NODES)
        seat, rival = tracker.seats
        if not (win := _only_start(tracker, seat)):
            return None
        attack = Attack(tracker, rival, budget, threes=True)
        for cell in tracker.ranked(seat, tracker.free ^ win):
            tracker.place(cell, seat)
            if attack.quickest() is None:
                return None
            tracker.lift()
        return self.write(win.bit_length() - 1)

    def best_move(self, state: State) -> str:
        tracker = self.track(state)
        seat, rival = tracker.seats
        if blocks := tracker.wins(rival):
            return self.write((tracker.wins(seat) or blocks).bit_length() - 1)
        if (win := Attack(tracker, seat, Budget(nodes=_NODES), threes=False).quickest()) is None:
            raise Unproven
        return self.write(win[0])


def _only_start(tracker: LineTracker, seat: int) -> int:
    """Return as a mask the move with which a seat would win by fours, or 0 unless there is one."""
    if fives := tracker.wins(seat):
        return fives if fives.bit_count() == 1 else 0
    (rival,) = set(tracker.seats) - {seat}
    attack, found = Attack(tracker, seat, Budget(nodes=_NODES), threes=False), 0
    if (starts := tracker.gaps(seat, 2)).bit_count() > _MOST_FOURS:
        return 0
    for cell in cells_in(starts):
        tracker.place(cell, seat)
        if not tracker.wins(rival) and (fours := tracker.wins(seat)):
            tracker.place(fours.bit_length() - 1, rival)
            if attack.within(_LONGEST_WIN - 1) is not None:
                found |= 1 << cell
            tracker.lift()
        tracker.lift()
    return found if found.bit_count() == 1 else 0


PROVER = GomokuProver
