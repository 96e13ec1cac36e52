"""No file can cost much to refuse, and long real ones still load."""

import subprocess
import sys
import tomllib

import pytest

from parlour import FileError, new_match
from parlour.core import parsing
from parlour.core.parsing import KB, MB, TOML_LIMIT, parse_toml
from parlour.core.timing import MoveTime, Timing
from parlour.files.saves import SAVE_LIMIT, dump_match, parse_match
from tests.files.costly import LOG, SAVES, filled


@pytest.mark.parametrize("shape", SAVES.values(), ids=SAVES)
def test_tomllib_gets_only_a_little_of_any_file(shape, monkeypatch):
    def loads(text, real=tomllib.loads):
        assert len(text) <= 4 * KB
        return real(text)

    monkeypatch.setattr(parsing, "TOML_LIMIT", 4 * KB)
    monkeypatch.setattr(tomllib, "loads", loads)
    with pytest.raises(FileError, match=r"\Af: [^\n]{1,200}\Z"):
        parse_match(filled(*shape, 64 * KB), "f")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    ("shape", "cause"), [("deep headers", "more than 256 KB"), ("numbers for moves", "move 7")]
)
def test_replay_refuses_a_costly_file_in_one_line_under_a_cap(tmp_path, shape, cause):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1024 * MB, 1024 * MB))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    (path := tmp_path / "f.toml").write_bytes(filled(*SAVES[shape]))
    command = [sys.executable, "-m", "parlour_tui", "replay", path]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (1, True)


@pytest.fixture(scope="module")
def long_save():
    match = new_match("snake", food=[[9, 9]] * 20_000)
    for move in ["right", "down", "left", "up"] * 1000:
        match.play(move)
    match.timing = Timing(moves=(MoveTime(0.125), MoveTime()) * 2000)
    text = dump_match(match)
    assert len(text) > TOML_LIMIT
    return text


def test_a_long_save_comes_back_whole(long_save):
    assert dump_match(parse_match(long_save.encode(), "f")) == long_save


def test_a_long_save_may_be_indented_and_annotated(long_save):
    text = long_save.replace('"up",\n', '"up", # a "lap" ]\n').replace("\n", "\n\n  # [x]\n\t")
    assert parse_toml(text, "f") == tomllib.loads(text)


def test_comments_may_fill_a_save_to_its_limit():
    text = (LOG + '"4"]\n').ljust(SAVE_LIMIT, "#")
    assert parse_match(text.encode(), "f").moves == ("4",)


@pytest.mark.parametrize("ending", ["", '"u', '"up" "up"]', "@]"])
def test_a_long_save_that_is_cut_short_or_damaged_says_so(long_save, ending):
    with pytest.raises(FileError, match='the list "moves" is cut short or damaged'):
        parse_match((long_save.removesuffix("]\n") + ending).encode(), "f")
