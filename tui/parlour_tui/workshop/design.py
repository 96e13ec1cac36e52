"""A board that is being edited: the cursor, the jump in hand, and what can be undone."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from parlour.games.ladders.board import Board, Jump
from parlour.hall import Refused

UNDO_DEPTH = 200


@dataclass(frozen=True, slots=True)
class Grip:
    """A jump that is held by one end, while the other stays on `anchor`."""

    anchor: int
    lifted: Jump | None = None
    """The jump as it lay, unless this is a new one."""

    def reaching(self, cell: int) -> Jump:
        """Return the jump that letting go on `cell` would make."""
        holds_start = self.lifted and self.lifted.start != self.anchor
        return Jump(cell, self.anchor) if holds_start else Jump(self.anchor, cell)


class Design:
    """Its board may be faulty, but no two jumps share a start, so a file can always hold it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.cursor = 1
        self.grip: Grip | None = None
        self._other_grips: deque[Grip] = deque()
        self._past: deque[Board] = deque(maxlen=UNDO_DEPTH)
        self._future: deque[Board] = deque()

    @property
    def resting(self) -> Board:
        """The board without the jump in hand."""
        return self._with(self.grip.lifted) if self.grip else self.board

    @property
    def pointed_at(self) -> list[Jump]:
        """The jumps that touch the cursor's cell, the one that starts there first."""
        touching = (jump for jump in self.board.jumps if self.cursor in jump)
        return sorted(touching, key=lambda jump: jump.start != self.cursor)

    @property
    def has_other_grips(self) -> bool:
        """Whether something else could have been picked up from the same cell."""
        return bool(self.grip and self._other_grips)

    def step(self, across: int, down: int) -> None:
        """Move the cursor, as far as the edge."""
        (column, row), last = self.board.locate(self.cursor), self.board.size - 1
        column, row = (max(min(each, last), 0) for each in (column + across, row - down))
        self.cursor = self.board.cell_at(column, row)

    def go_to(self, cell: int) -> None:
        """Put the cursor on a cell."""
        self._require_on_board(cell)
        self.cursor = cell

    def go_to_next(self, cells: Iterable[int]) -> None:
        """Put the cursor on the next of some cells, going round at the top."""
        self.cursor = min(cells, key=lambda cell: (cell <= self.cursor, cell), default=self.cursor)

    def pick_up(self) -> None:
        """Take hold of the end under the cursor, or begin a new jump there."""
        here = self.cursor
        grips = [Grip(j.end if j.start == here else j.start, j) for j in self.pointed_at]
        if here not in self.board.ends:
            grips.append(Grip(here))
        self._other_grips = deque(grips)
        self.grip = self._other_grips.popleft()

    def change_grip(self) -> None:
        """Hold the next thing that could have been picked up instead."""
        if self.grip:
            self._other_grips.append(self.grip)
            self.grip = self._other_grips.popleft()

    def put_down(self) -> None:
        """Let go on the cursor's cell. On the jump's other end, that changes nothing."""
        if self.grip and self.cursor != self.grip.anchor:
            jump = self.grip.reaching(self.cursor)
            if jump.start in self.resting.ends:
                raise Refused(f"A jump starts on {jump.start} already. Choose another cell.")
            self.change(self._with(self.grip.lifted, jump))
        self.grip = None

    def place(self, jump: Jump) -> None:
        """Add a jump, in place of any that has the same start."""
        self._require_on_board(*jump)
        if jump.start == jump.end:
            raise Refused("A jump needs two different cells.")
        old = next((each for each in self.board.jumps if each.start == jump.start), None)
        self.change(self._with(old, jump))
        self.cursor = jump.start

    def delete(self) -> Jump:
        """Remove the jump in hand or under the cursor, and return it."""
        jump = self.grip.lifted if self.grip else next(iter(self.pointed_at), None)
        if jump is None:
            raise Refused("There is nothing to delete. Go to either end of a snake or ladder.")
        self.change(self._with(jump))
        return jump

    def resize(self, size: int) -> None:
        """Stretch or shrink the board with its jumps. Those that no longer fit are left out."""
        old, new = self.board, Board(size**2)

        def stretched(cell: int) -> int:
            column, row = (round(each * (size - 1) / (old.size - 1)) for each in old.locate(cell))
            return new.cell_at(column, row)

        def moved(cell: int) -> int:
            # The goal changes corner with the size, and then the two top corners swap.
            swaps = {stretched(old.goal): new.goal, new.goal: stretched(old.goal)}
            return swaps.get(stretched(cell), stretched(cell))

        # Rows zigzag, so a jump within one could otherwise change its kind.
        pairs = (sorted(map(moved, jump), reverse=jump.kind == "snake") for jump in old.jumps)
        ends = {start: end for start, end in pairs if start != end}
        self.cursor = moved(self.cursor)
        self.change(Board(new.goal, tuple(map(Jump._make, ends.items()))))

    def change(self, board: Board) -> None:
        """Take the cells and jumps of `board`, as one step that can be undone."""
        if (board.goal, board.jumps) != (self.board.goal, self.board.jumps):
            self._past.append(self.board)
            self._future.clear()
        self._become(board)

    def undo(self) -> None:
        """Take back the last change."""
        self._travel(self._past, self._future, "undo")

    def redo(self) -> None:
        """Make the change that was last taken back."""
        self._travel(self._future, self._past, "redo")

    def _travel(self, source: deque[Board], sink: deque[Board], verb: str) -> None:
        if not source:
            raise Refused(f"There is nothing to {verb}.")
        sink.append(self.board)
        self._become(source.pop())

    def _become(self, board: Board) -> None:
        self.board, self.grip = replace(board, name=self.board.name), None
        self.cursor = min(self.cursor, board.goal)

    def _with(self, old: Jump | None, *new: Jump) -> Board:
        return replace(self.board, jumps=(*(j for j in self.board.jumps if j != old), *new))

    def _require_on_board(self, *cells: int) -> None:
        for cell in cells:
            if not 1 <= cell <= self.board.goal:
                raise Refused(f"There is no cell {cell}. They go from 1 to {self.board.goal}.")
