"""`parlour puzzles --import`."""

import pytest
from click.testing import CliRunner

from parlour.bots.puzzles.lichess import COLUMNS
from parlour_tui.cli.main import main

MATE = (
    "aB3xZ,1r5k/5ppp/8/8/8/8/4R3/K3R3 b - - 0 1,h8g8 e2e8 b8e8 e1e8,"
    "1000,80,90,12,mateIn2 backRankMate,,"
)
ILLEGAL = MATE.replace("aB3xZ", "wrong").replace("e2e8", "e2d8")


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(data):
        (tmp_path / "rows.csv").write_bytes(data)
        return CliRunner().invoke(main, ["--data", ".", "puzzles", "--import", "rows.csv"])

    return load


def test_an_import_adds_what_is_new_and_counts_faulty_rows(load):
    assert load(MATE.encode()).stdout == "Added 1 puzzle.\n"
    rows = [COLUMNS, MATE, "", MATE.replace("1000", "hard"), ILLEGAL]
    again = load("\r\n".join(rows).encode("utf-8-sig"))
    assert again.stdout == "Added 1 puzzle. The hall had 1 already. Left out 1 faulty row.\n"
    assert again.stderr == "Left out: line 4 has no rating in column 4.\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"(\xb5/\xfd\0\x88", "line 1 is no row of CSV. Unpack a .zst file first."),
        (b"name,class\n", f"line 1 has no FEN in column 2. The columns must be {COLUMNS}."),
    ],
)
def test_another_kind_of_file_is_refused(load, data, cause):
    assert load(data).stderr.splitlines()[-1] == f"Error: rows.csv: {cause}"
