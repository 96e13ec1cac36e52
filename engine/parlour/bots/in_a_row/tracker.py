"""The bots' own board, which knows how far along every line is.

The terms come from Gomoku, whatever the length of a line. A *four* lacks one piece, so it must be
blocked at once. A *fork* is a move that makes two fours with different gaps. A *three* lacks two.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import combinations_with_replacement

from parlour.bots.budget import OutOfBudget
from parlour.bots.in_a_row.lines import Lines, cells_in, mask_of, playable_cells
from parlour.games.in_a_row.board import EMPTY
from parlour.games.in_a_row.setup import SEATS
from parlour.games.in_a_row.state import State

# A line's code counts each seat's pieces on it, in this many bits a seat. Where a longer run
# does not win, the pieces just beyond its ends are counted too, this many bits further up.
_BITS = 5
_BESIDE = _BITS * SEATS[-1]


class LineTracker:
    """A position that searches change and change back."""

    def __init__(self, lines: Lines, gravity: bool, state: State) -> None:
        self.lines = lines
        self.gravity = gravity
        self.seats = state.live
        """The seats in play, from the one that the search is for."""
        self.free = mask_of(state.board, EMPTY)
        self.pieces = {seat: mask_of(state.board, seat) for seat in self.seats}
        self._trail: list[tuple[int, int]] = []
        self._worth = [_worth(lines.length - held) for held in range(lines.length + 1)]

        untouched = set(range(len(lines.masks)))
        self._codes = [0] * len(lines.masks)
        self._groups = {0: untouched}
        self._open: dict[int, list[set[int]]] = {}
        """By seat and number of pieces, the lines that the seat can still win on."""
        self._heat: dict[int, dict[int, float]] = {seat: defaultdict(float) for seat in self.seats}
        """By seat and code, what a piece on such a line gains, or denies to a rival."""
        for seat in self.seats:
            self._open[seat] = [untouched]
            self._heat[seat][0] = self._worth[1]
            ends = _harmless_ends(seat, state) if lines.beside else {0}
            for held in range(1, lines.length + 1):
                self._open[seat].append(set())
                gain = _worth(lines.length - held - 1) - self._worth[held]
                for code in (end + (held << _BITS * seat) for end in ends):
                    self._groups[code] = self._open[seat][held]
                    for mover in self.seats:
                        self._heat[mover][code] = gain if mover == seat else 2 * self._worth[held]
        for cell, seat in enumerate(state.board.cells):
            if seat != EMPTY:
                self._recount(cell, 1 << _BITS * seat)

    @property
    def playable(self) -> int:
        """The cells that a move can fill."""
        return playable_cells(self.free, self.lines.width, self.gravity)

    def place(self, cell: int, seat: int) -> None:
        """Put a piece down."""
        self._trail.append((cell, seat))
        self.free ^= 1 << cell
        self.pieces[seat] ^= 1 << cell
        self._recount(cell, 1 << _BITS * seat)

    def lift(self) -> None:
        """Take the last piece back."""
        cell, seat = self._trail.pop()
        self.free ^= 1 << cell
        self.pieces[seat] ^= 1 << cell
        self._recount(cell, -1 << _BITS * seat)

    @contextmanager
    def searching(self) -> Iterator[None]:
        """Run a search until it ends or runs out of time, and take back what it left."""
        placed = len(self._trail)
        with suppress(OutOfBudget):
            yield
        while len(self._trail) > placed:
            self.lift()

    def gaps(self, seat: int, lacking: int) -> int:
        """Return the free cells of the seat's open lines that lack so many pieces."""
        cells, masks = 0, self.lines.masks
        if lacking <= self.lines.length:
            for line in self._open[seat][self.lines.length - lacking]:
                cells |= masks[line]
        return cells & self.free

    def wins(self, seat: int) -> int:
        """Return the moves that win at once."""
        gaps = self.gaps(seat, 1)
        return gaps and gaps & self.playable

    def forks(self, seat: int) -> dict[int, int]:
        """Map each fork to the cells that it needs, itself among them. Gravity is ignored."""
        threes = self._open[seat][self.lines.length - 2]
        if len(threes) < 2:
            return {}
        needs: dict[int, int] = {}
        for line in threes:
            gaps = self.lines.masks[line] & self.free
            for cell in (gaps.bit_length() - 1, (gaps & -gaps).bit_length() - 1):
                needs[cell] = needs.get(cell, 0) | gaps
        return {cell: gaps for cell, gaps in needs.items() if gaps.bit_count() > 2}

    def parries(self, seat: int, forks: dict[int, int]) -> int:
        """Return the only moves that may stop a rival's forks: in their way, or making a four."""
        common = self.free
        for needs in forks.values():
            common &= needs
        return common | self.gaps(seat, 2)

    def strength(self, seat: int) -> float:
        """Add up how promising the seat's open lines are."""
        groups = self._open[seat]
        return sum([self._worth[held] * len(groups[held]) for held in range(1, len(groups))])

    def promising(self, seat: int, most: int) -> list[int]:
        """Return up to `most` moves, the best-looking first."""
        playable = near = self.playable
        if playable.bit_count() > 3 * most:
            near = 0
            for lacking in range(1, self.lines.length + 1):
                for each in self.seats:
                    near |= self.gaps(each, lacking) & playable
                if near.bit_count() > 2 * most:
                    break
        return self.ranked(seat, near or playable)[:most]

    def heat(self, seat: int, cell: int) -> float:
        """Return what a piece on a cell would gain for the seat, and deny to its rivals."""
        return sum(self._heat[seat][self._codes[line]] for line in self.lines.through[cell])

    def ranked(self, seat: int, cells: int) -> list[int]:
        """Return the cells of a mask, the best-looking move first."""
        heat, code = self._heat[seat].__getitem__, self._codes.__getitem__
        through, central, nudge = self.lines.through, self.lines.central, self._worth[0]
        return sorted(
            cells_in(cells),
            key=lambda cell: -sum(map(heat, map(code, through[cell]))) - nudge * central[cell],
        )

    def _recount(self, cell: int, step: int) -> None:
        self._recode(self.lines.through[cell], step)
        if self.lines.beside:
            self._recode(self.lines.beside[cell], step << _BESIDE)

    def _recode(self, lines: tuple[int, ...], step: int) -> None:
        codes, groups = self._codes, self._groups
        for line in lines:
            code = codes[line]
            if code in groups:
                groups[code].remove(line)
            code = codes[line] = code + step
            if code in groups:
                groups[code].add(line)


def _harmless_ends(seat: int, state: State) -> set[int]:
    """Return the codes for what may lie beyond a line's two ends: anything but the seat's own."""
    others = [1 << _BITS * each + _BESIDE for each in (*state.live, *state.left) if each != seat]
    return set(map(sum, combinations_with_replacement([0, *others], 2)))


def _worth(lacking: int) -> float:
    """A four is worth little more than a three, since it is usually blocked at once."""
    return 2.0 ** (2 - lacking) if lacking < 2 else 4.0 ** (2 - lacking)
