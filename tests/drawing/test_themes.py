"""Reading themes, and what happens to broken ones."""

import codecs
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.errors import FileError
from parlour.core.text import clean
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import reduce_colour
from parlour_tui.drawing.palette import BASIC_COLOURS
from parlour_tui.drawing.themes import DEFAULT_THEME, built_in, load_themes, read_theme

FIXTURE = Path(__file__).parents[1] / "fixtures" / "themes" / "version-1.toml"
RELEASED = FIXTURE.parents[1] / "released" / "themes"
TEXT = FIXTURE.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("themes") / "mine.toml"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_theme(path)

    return read


def test_the_built_in_themes_meet_every_need_and_start_with_the_default():
    palettes, problems = load_themes(None)
    assert not problems
    assert next(iter(palettes)) == DEFAULT_THEME
    assert {"daylight", "high-contrast", "colour-blind-safe"} < set(palettes)
    assert len({palette.title for palette in palettes.values()}) == len(palettes) >= 6
    assert palettes[DEFAULT_THEME].dark
    assert not palettes["daylight"].dark


def test_a_version_1_theme_still_reads():
    palette = read_theme(FIXTURE)
    assert palette == replace(
        built_in("daylight"),
        title="Crème brûlée",
        background="#fff8e7",
        accent="#8a3b00",
        squares=("#fff3d6", "#eed9aa"),
        games={**built_in("daylight").games, "snakes": ("#227744", "#aa2266")},
        basic=palette.basic,
        extended=palette.extended,
    )
    assert ("#8a3b00", BASIC_COLOURS.index("red")) in palette.basic


@pytest.mark.parametrize("path", sorted(RELEASED.iterdir()), ids=lambda path: path.stem)
def test_a_theme_that_sets_games_colours_at_its_top_reads_the_same(path):
    palette, written = read_theme(path), tomllib.loads(path.read_text(encoding="utf-8"))
    assert palette.games["snakes"] == tuple(written["snakes"])
    for part in ("ladder", "food"):
        assert palette.games[part] == (written[part],)
    assert (written["ladder"], BASIC_COLOURS.index(written["basic"]["ladder"])) in palette.basic


def test_a_theme_chooses_among_256_colours_and_inherits_only_for_what_it_leaves(read):
    palette = read('frame = "#ff0000"\n[256]\ngood = 40\n[256.games]\nsnakes = [20, 21]')
    parts = (palette.good, *palette.games["snakes"][:2], palette.accent, palette.frame)
    look = Look(palette, Depth.EXTENDED)
    assert [reduce_colour(colour, look).number for colour in parts] == [40, 20, 21, 214, 196]


@pytest.mark.parametrize("number", ["15", "256", "true", '"red"', "20.5"])
def test_a_number_that_is_not_one_of_the_fixed_colours_is_refused(read, number):
    with pytest.raises(FileError, match="good needs a number from 16 to 255, not "):
        read(f"[256]\ngood = {number}")


def test_any_game_can_have_colours_in_a_theme(read):
    palette = read('[games]\nCard_Back = "#123"\n[basic.games]\ncard-back = "blue"')
    assert palette.game_colour("card-back", palette.accent) == "#112233"
    assert ("#112233", BASIC_COLOURS.index("blue")) in palette.basic
    assert built_in().game_colour("card-back", "#ffffff") == "#ffffff"
    assert palette.games["ladder"] == built_in().games["ladder"]


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("#8a3b00", "#8A3B00"),
        TEXT.replace("#227744", "#274"),
        TEXT.replace("#fff8e7", " fff8e7"),
        TEXT.replace("accent", "Accent").replace("daylight", "Daylight").replace("red", "RED"),
        TEXT.replace("version = 1", "# Mine"),
    ],
    ids=["mark", "utf-16", "windows", "crlf", "upper", "short", "bare", "capitals", "unversioned"],
)
def test_ordinary_variations_read_the_same(read, content):
    assert read(content) == read_theme(FIXTURE)


@pytest.mark.parametrize(("background", "base"), [("#001", "parlour"), ("#ffe", "daylight")])
def test_a_theme_with_no_base_builds_on_one_that_suits_its_background(read, background, base):
    palette = read(f'background = "{background}"')
    assert (palette.title, palette.text) == ("mine", built_in(base).text)


def test_a_title_cannot_send_escape_codes(read):
    assert read('title = "a\\u001b[2Jb"\ntext = "#fff"').title == "a[2Jb"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "sets nothing"),
        ("version = 2\nglow = true", "newer Parlour"),
        ('accent = "#12345"', 'accent needs a colour such as "#ffd84f", not "#12345"'),
        ("accent = 123456", "accent needs a colour"),
        ("accent = #123456", "line 1"),
        ('acent = "#123"', "Did you mean accent?"),
        ('text = "#123"\nTEXT = "#456"', "text is set twice"),
        ('seats = ["#123", "#456"]', "seats needs a list of 6 to 16 colours, not 2"),
        ('squares = "#123"', "squares needs a list of 2 colours, not 1"),
        ('base = "../parlour"', "no base theme"),
        ("title = 7", "title must be"),
        ('basic = "red"', "basic must be a table"),
        ('[basic]\ntext = "pink"', "one of 16 names"),
        ('games = "red"', "games must be a table"),
        ('food = "#123"\n[games]\nfood = "#456"', "food is set twice"),
        ('[games]\naccent = "#456"', "Move it above [games]"),
        ("[games]\nfelt = []", "felt needs a list of 1 to 16"),
        ("#" * 70_000, "too big"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_theme_is_refused_with_its_name_and_the_cause(read, content, cause):
    with pytest.raises(FileError, match=r"mine\.toml") as refusal:
        read(content + "\n")
    assert cause in str(refusal.value)


def test_a_folder_adds_its_good_themes_and_reports_each_broken_one(tmp_path):
    (tmp_path / "Custard.TOML").write_text(TEXT, encoding="utf-8")
    (tmp_path / "baize.toml").write_text('base = "baize"\naccent = "#fff"')
    (tmp_path / "parlour.toml").write_text("accent = 1")
    (tmp_path / "folder.toml").mkdir()
    (tmp_path / "._Custard.toml").write_bytes(b"\0\5")
    (tmp_path / "notes.txt").write_text("not a theme")
    palettes, problems = load_themes(tmp_path)
    assert set(palettes) - set(load_themes(None).palettes) == {"custard"}
    assert palettes["baize"].accent == "#ffffff" != built_in("baize").accent
    assert palettes["parlour"] == built_in()
    assert [Path(problem.split(": ")[0]).name for problem in problems] == [
        "folder.toml",
        "parlour.toml",
    ]


def test_a_missing_folder_is_no_problem_but_a_file_in_its_place_is(tmp_path):
    assert load_themes(tmp_path / "none") == load_themes(None)
    assert "cannot be read" in load_themes(FIXTURE).problems[0]


KEYS = st.sampled_from(["version", "title", "base", "basic", "text", "seats", "games", "Text"])
VALUES = st.recursive(
    st.sampled_from(["#abc", "red", "baize", "", 1, 2, True, 1.5]) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=8,
)
DAMAGED = st.builds(
    lambda at, lost, junk: TEXT.encode()[:at] + junk + TEXT.encode()[at + lost :],
    st.integers(0, len(TEXT)),
    st.integers(0, 30),
    st.binary(max_size=3),
)


@given(st.binary() | DAMAGED | st.dictionaries(KEYS, VALUES, max_size=3).map(tomli_w.dumps))
def test_any_file_gives_a_usable_palette_or_a_file_error(read, content):
    try:
        palette = read(content)
    except FileError as error:
        message = str(error)
    else:
        message = f"mine.toml: {palette.title}"
        assert all(len(colour) == 7 and int(colour[1:], 16) >= 0 for colour, _ in palette.basic)
    assert "mine.toml" in message
    assert clean(message) == message
