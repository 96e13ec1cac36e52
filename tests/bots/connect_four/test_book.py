import subprocess
import sys
import zlib
from pathlib import Path
from random import Random

import pytest

from parlour.bots.connect_four import Outcome, make_book, search
from parlour.bots.connect_four.book import HEADER, Book, Entry, built_in_book
from parlour.bots.connect_four.position import Position
from parlour.bots.connect_four.solver import Solver
from parlour.core.errors import FileError
from tests.bots.connect_four import grid as plain

FIXTURE = Path(__file__).parents[2] / "fixtures" / "books" / "version-1.book"
ENTRIES = {
    Position(): Entry(3, Outcome.WIN),
    Position.after([4]): Entry(2, Outcome.DRAW),
    Position.after([3, 3, 3]): Entry(0, Outcome.LOSS),
}


def test_a_book_reads_back_as_written_and_so_does_version_1(tmp_path):
    Book.of(ENTRIES).write(tmp_path / "new.book")
    for path in (tmp_path / "new.book", FIXTURE):
        book = Book.read(path)
        assert {position: book.look_up(position) for position in ENTRIES} == ENTRIES
        assert book.look_up(Position.after([3])) is None
        assert book.look_up(Position.after([0, 6, 6, 6])) is None


def test_a_mirror_image_gets_the_mirrored_move():
    assert Book.of(ENTRIES).look_up(Position.after([2])) == Entry(4, Outcome.DRAW)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not an opening book"),
        (HEADER.replace(b"1", b"2"), "not an opening book of version 1"),
        (HEADER + zlib.compress(bytes(80))[:-2], "damaged"),
        (HEADER + zlib.compress(bytes(81)), "damaged"),
        (HEADER + zlib.compress(b"\x7f" * 80), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_a_remedy(tmp_path, data, complaint):
    (tmp_path / "bad.book").write_bytes(data)
    with pytest.raises(FileError, match=rf"bad\.book is {complaint}.*make_book"):
        Book.read(tmp_path / "bad.book")


def test_the_book_knows_the_published_value_of_each_first_move():
    book = built_in_book()
    assert book.look_up(Position()) == Entry(3, Outcome.WIN)
    for_second_player = [book.look_up(Position.after([column])).outcome for column in range(7)]
    assert for_second_player == [1, 1, 0, -1, 0, 1, 1]


def test_play_leaves_the_book_only_for_quick_positions_and_no_worse_off():
    book, rng = built_in_book(), Random(4)
    for game in range(150):
        position = Position.after([rng.randrange(7)] if game % 2 else [])
        outcome = Outcome.LOSS
        while entry := book.look_up(position):
            assert entry.outcome >= outcome
            outcome = entry.outcome
            replies = list(make_book.replies(position.play(entry.column)))
            position = rng.choice([each for each in replies if book.look_up(each)] or replies)
        quick = make_book.quick_outcome(search.reaches, position)
        assert quick is not None
        assert quick >= outcome


def test_the_maker_covers_every_reply_with_true_entries(monkeypatch):
    monkeypatch.setattr(make_book, "QUICK_NODES", 2)
    monkeypatch.setattr(make_book, "MEDIUM_TABLE", 1009)
    games = [plain.quiet_game(seed, 31) for seed in range(12)]
    solver = Solver(search.reaches, 10_007)
    book = Book.of(dict(make_book.grow(solver, map(Position.after, games), Book())))

    outcomes = set()
    while games:
        columns = games.pop()
        position, grid = Position.after(columns), plain.grid_after(columns)
        entry = book.look_up(position)
        if entry is None:
            assert make_book.quick_outcome(search.reaches, position) is not None
            continue
        outcomes.add(entry.outcome)
        for score in (plain.score(grid), plain.move_score(grid, entry.column)):
            assert (score > 0) - (score < 0) == entry.outcome
        after = plain.drop(grid, entry.column)
        games += [
            [*columns, entry.column, reply]
            for reply in plain.open_columns(after)
            if not plain.wins(after, reply) and len(columns) < 40
        ]
    assert outcomes == set(Outcome)


def test_the_maker_does_not_work_out_again_what_it_knows():
    solver = Solver(search.reaches, 101)
    entries = make_book.grow(solver, [Position()], Book.of(ENTRIES))
    assert next(entries) == (Position(), Entry(3, Outcome.WIN))
    assert solver.nodes == 0


def test_the_maker_leaves_a_file_alone_that_is_no_book(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Mine.")
    command = [sys.executable, "-m", make_book.__name__, str(notes)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{notes} is not an opening book")
    assert notes.read_text() == "Mine."
