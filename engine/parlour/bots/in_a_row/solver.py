"""Exact answers for two players, on boards that are small or nearly full."""

from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import cells_in, every_other_row, playable_cells
from parlour.bots.in_a_row.tracker import LineTracker

_MOST_KNOWN = 1_000_000


class Solver:
    """Proves whether one seat, the attacker, can force a win within so many of its moves.

    A side's *fours* are the cells that would complete one of its lines.
    """

    def __init__(self, tracker: LineTracker, attacker: int, budget: Budget) -> None:
        lines = tracker.lines
        self._tracker = tracker
        self._attacker = attacker
        (self._defender,) = set(tracker.seats) - {attacker}
        self._budget = budget
        self._width, self._gravity = lines.width, tracker.gravity
        self._masks = [[lines.masks[line] for line in through] for through in lines.through]
        self._cells = lines.width * lines.height
        self._alternate_rows = every_other_row(lines, first=0)
        self._won: dict[int, int] = {}
        """By position, a number of moves that is enough to win."""
        self._held: dict[int, int] = {}
        """By position, a number of moves that is too few."""

    def wins(self, mover: int, moves: int | None = None) -> bool:
        """Whether the attacker wins the position as it stands, in `moves` or else at all."""
        tracker, attacking = self._tracker, mover == self._attacker
        waiter = self._defender if attacking else self._attacker
        mine, theirs = tracker.pieces[mover], tracker.pieces[waiter]
        fours, rival_fours = tracker.gaps(mover, 1), tracker.gaps(waiter, 1)
        if tracker.wins(mover):
            return attacking and moves != 0
        if moves is None:
            moves = tracker.free.bit_count()
        return self._search(attacking, moves, tracker.free, mine, theirs, fours, rival_fours)

    def _search(
        self,
        attacking: bool,
        moves: int,
        free: int,
        mine: int,
        theirs: int,
        fours: int,
        rival_fours: int,
    ) -> bool:
        """The same, from the side of a mover who has no win in one."""
        moves = min(moves, (free.bit_count() + attacking) // 2)
        if moves <= attacking:
            return False
        options = playable_cells(free, self._width, self._gravity)
        if blocks := options & rival_fours:
            options = 0 if blocks & (blocks - 1) else blocks
        if self._gravity:
            options &= ~((rival_fours & free) << self._width)
        if not options:
            return not attacking

        key = free << self._cells | mine
        if self._held.get(key, 0) >= moves:
            return False
        if self._won.get(key, moves + 1) <= moves:
            return True
        self._budget.check()
        won = False
        if self._has_hope(attacking, moves, free, mine if attacking else theirs):
            won, left = not attacking, moves - attacking
            for _, _, bit, made in self._ranked(options, free, mine, fours):
                after = (free ^ bit, theirs, mine | bit, rival_fours, made)
                if self._search(not attacking, left, *after) == attacking:
                    won = attacking
                    break
        known = self._won if won else self._held
        if len(known) > _MOST_KNOWN:
            known.clear()
        known[key] = moves
        return won

    def _ranked(self, options: int, free: int, mine: int, fours: int) -> list[tuple[int, ...]]:
        """Return each move's bit and the mover's fours after it, behind what they are sorted by."""
        ranked: list[tuple[int, ...]] = []
        lacking = ~mine
        for cell in cells_in(options):
            bit, made, masks = 1 << cell, fours, self._masks[cell]
            for mask in masks:
                gaps = mask & lacking ^ bit
                if not gaps & (gaps - 1):
                    made |= gaps
            made &= free
            ranked.append((made.bit_count(), len(masks), bit, made))
        return sorted(ranked, reverse=True)

    def _has_hope(self, attacking: bool, moves: int, free: int, pieces: int) -> bool:
        """Return False if the defender has a simple way to stop every line of `pieces`."""
        masks = self._tracker.lines.masks
        if self._gravity:
            # In a column with an even number of free cells, a defender who plays on top of each
            # move gets every other row. The odd columns can be paired off, and then are even.
            odd = playable_cells(free, self._width, gravity=True) & self._alternate_rows
            if odd.bit_count() % 2 != attacking:
                free = free & ~self._alternate_rows | (odd if odd & (odd - 1) else 0)
            blocked = ~(pieces | free)
            return not all(map(blocked.__and__, masks))
        # The Erdős-Selfridge bound: give each open line 2 to the power of minus its gaps. A
        # defender to move can keep the sum from rising, so below 1, no line is ever completed.
        blocked, total = ~(pieces | free), 0.0
        for mask in masks:
            if not mask & blocked and (gaps := (mask & free).bit_count()) <= moves:
                total += 0.5**gaps
        return total >= (0.5 if attacking else 1)
