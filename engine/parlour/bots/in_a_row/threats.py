"""Wins by threats alone, for two players without gravity.

The attacker makes only fours and threes that threaten a fork. That leaves the defender so few
replies that all of them can be tried, so a win found here is proven, however deep it lies.
"""

from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import cells_in
from parlour.bots.in_a_row.tracker import LineTracker

MOST_MOVES = 16


class Attack:
    """One seat's search for a forced win. With `threes`, it uses those as well as fours."""

    def __init__(self, tracker: LineTracker, seat: int, budget: Budget, *, threes: bool) -> None:
        self._tracker = tracker
        self._seat = seat
        (self._rival,) = set(tracker.seats) - {seat}
        self._budget = budget
        self._threes = threes and tracker.lines.length > 2
        self._failed: dict[tuple[int, int], int] = {}
        self._cut_short = False

    def quickest(self) -> tuple[int, int] | None:
        """Return a move that forces a win, and in how many moves at most."""
        self._failed.clear()
        for moves in range(1, MOST_MOVES + 1):
            self._cut_short = False
            if (cell := self.within(moves)) is not None:
                return cell, moves
            if not self._cut_short:
                break
        return None

    def within(self, moves: int) -> int | None:
        """Return a move with which the attacker, being to move, wins in so many at most."""
        tracker, seat = self._tracker, self._seat
        self._budget.check()
        if wins := tracker.wins(seat):
            return next(cells_in(wins))
        blocks = tracker.wins(self._rival)
        key = (tracker.free, tracker.pieces[seat])
        if blocks.bit_count() > 1 or self._failed.get(key, 0) >= moves:
            return None
        if moves > 1 and not blocks and (forks := tracker.forks(seat)):
            return next(iter(forks))
        if moves <= (1 if blocks else 2):
            self._cut_short = True
            return None
        threats = blocks or tracker.gaps(seat, 2) | (self._threes and tracker.gaps(seat, 3))
        for cell in tracker.ranked(seat, threats):
            tracker.place(cell, seat)
            won = self._beats_every_reply(moves - 1)
            tracker.lift()
            if won:
                return cell
        self._failed[key] = moves
        return None

    def _beats_every_reply(self, moves: int) -> bool:
        tracker, rival = self._tracker, self._rival
        replies = tracker.wins(self._seat)
        if not replies:
            if not (self._threes and (forks := tracker.forks(self._seat))):
                return False
            if moves < 2:
                self._cut_short = True
                return False
            replies = tracker.parries(rival, forks)
        for cell in tracker.ranked(rival, replies):
            tracker.place(cell, rival)
            won = self.within(moves) is not None
            tracker.lift()
            if not won:
                return False
        return True


def safe_moves(tracker: LineTracker, moves: list[int], budget: Budget) -> list[int]:
    """Drop the moves after which the rival has a forced win, the quickest losses first.

    If all of them lose, those that hold out longest are left.
    """
    seat, rival = tracker.seats
    with tracker.searching():
        for threes, depths in ((False, (2, 3, 5, MOST_MOVES)), (True, range(3, MOST_MOVES))):
            attack = Attack(tracker, rival, budget, threes=threes)
            for depth in depths:
                if attack.within(depth) is None:
                    continue  # Even a pass would be safe.
                safe: list[int] = []
                for cell in list(moves):
                    tracker.place(cell, seat)
                    if not _still_wins(tracker, attack, depth):
                        # Should time run out, these are better than those not yet tried.
                        moves = safe = [*safe, cell]
                    tracker.lift()
                if len(safe) < 2:
                    return moves
    return moves


def _still_wins(tracker: LineTracker, attack: Attack, depth: int) -> bool:
    """Whether the attack stands. A four that only puts it off does not count as a defence."""
    seat, rival = tracker.seats
    fours = tracker.wins(seat)
    if fours.bit_count() != 1:
        return attack.within(depth) is not None
    tracker.place(fours.bit_length() - 1, rival)
    stands = attack.within(depth) is not None
    tracker.lift()
    return stands
