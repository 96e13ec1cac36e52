"""Makes the opening book: `python -m parlour.bots.connect_four.make_book`.

The book follows the expert's own move from each position, and every reply to it, from both seats.
A won position that plain Python solves quickly ends its line, since the proof covers all that
follows. The proof of a draw or a loss says nothing of how to punish a later mistake, so those
lines go on until the board is full enough for any position to be quick.
"""

import argparse
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from time import process_time

from parlour.bots.compiler import fastest
from parlour.bots.connect_four.book import BOOK_PATH, Book, Entry
from parlour.bots.connect_four.position import Outcome, Position
from parlour.bots.connect_four.pressure import pressing_moves
from parlour.bots.connect_four.search import CELLS, Search, reaches
from parlour.bots.connect_four.solver import Solver
from parlour.core.errors import FileError

QUICK_NODES = 1_000
"""A position is quick if this many nodes settle it from an empty table."""

FOLLOWED_PLIES = 29
"""Drawn and lost positions with up to this many discs are in the book even if they are quick."""

PRESSING_NODES = 30_000_000
"""The most that is spent on finding the hardest move to answer."""

FIRST_RACED_PLY = 6
"""Before this many discs, comparing the proofs of winning moves takes too long."""

SMALL_TABLE, MEDIUM_TABLE, LARGE_TABLE = 65_521, 1_048_573, 33_554_393


def quick_outcome(search: Search, position: Position) -> Outcome | None:
    """Return the outcome if the position is quick, searching as the expert does in play."""
    solver = Solver(search, SMALL_TABLE)
    with solver.within(QUICK_NODES):
        for outcome in (Outcome.WIN, Outcome.DRAW):
            if solver.find_move(position, outcome.value) is not None:
                return outcome
        return Outcome.LOSS
    return None


def choose_entry(solver: Solver, position: Position) -> Entry | None:
    """Return the entry for a position, or None if it needs none."""
    # The search breaks ties to the left, so a position can be quick while its mirror image is not.
    quick = {quick_outcome(solver.search, each) for each in (position, position.mirrored())}
    if quick == {Outcome.WIN} or (None not in quick and position.ply > FOLLOWED_PLIES):
        return None
    for outcome in (Outcome.WIN, Outcome.DRAW):
        column = solver.find_move(position, outcome.value)
        if column is not None:
            break
    else:
        outcome, column = Outcome.LOSS, position.columns()[0]
    if outcome is not Outcome.WIN:
        with solver.within(PRESSING_NODES):
            for harder in pressing_moves(solver, position, outcome):
                column = harder
    elif position.ply >= FIRST_RACED_PLY:
        # The smallest proof leaves the fewest entries below. Only an empty table shows its size.
        rounds = (int(500 * 1.5**step) for step in count())
        column = Solver(solver.search, MEDIUM_TABLE).find_move(position, outcome.value, rounds)
        assert column is not None
    return Entry(column, outcome)


def replies(position: Position) -> Iterator[Position]:
    """Yield the positions one move on in which the game is still open."""
    for column in position.columns():
        if not position.landing(column) & position.wins and position.ply + 1 < CELLS:
            yield position.play(column)


def grow(
    solver: Solver, roots: Iterable[Position], known: Book
) -> Iterator[tuple[Position, Entry]]:
    """Yield the entries for the `roots` and all that follows, a move of each side at a time.

    Entries that are `known` already are not worked out again.
    """
    level = list(roots)
    while level:
        distinct = {min(each, each.mirrored(), key=lambda p: p.key): None for each in level}
        level = []
        for position in distinct:
            if entry := known.look_up(position) or choose_entry(solver, position):
                yield position, entry
                level.extend(replies(position.play(entry.column)))


def main() -> None:
    """Make the book, saving it every minute."""
    parser = argparse.ArgumentParser(description="Make the Connect Four opening book.")
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        default=BOOK_PATH,
        help="the file to write; one that exists is carried on from (default: the built-in book)",
    )
    path = parser.parse_args().path
    try:
        _make(path)
    except FileError as error:
        parser.exit(1, f"{error}\n")


def _make(path: Path) -> None:
    known = Book.read(path) if path.exists() else Book()
    known.write(path)  # A folder that cannot be written should show now, not after the work.
    solver = Solver(fastest(reaches, wait=True), LARGE_TABLE)
    entries: dict[Position, Entry] = {}
    saved = process_time()
    for position, entry in grow(solver, [Position(), *replies(Position())], known):
        entries[position] = entry
        if process_time() > saved + 60 and len(entries) > len(known):
            Book.of(entries).write(path)
            saved = process_time()
            print(f"{len(entries):,} entries, ply {position.ply}, {saved:.0f} s", flush=True)
    Book.of(entries).write(path)
    print(f"Wrote {len(entries):,} entries to {path} in {process_time():.0f} s of CPU time.")


if __name__ == "__main__":
    main()
