"""Games are found by entry point, and a broken one spoils only itself."""

import pytest

from parlour import RuleError, new_match
from parlour.games import catalog
from tests.packages.install import on_path, run

GOOD = """
from dataclasses import replace
from parlour.core.listing import Listing
from parlour.games.catalog import find_listing

ROW = find_listing("in-a-row")

class Mine(ROW.game):
    key = "KEY"

PRESET = replace(ROW.presets[0], name="KEY", game=Mine)
LISTING = Listing((PRESET,), bots=ROW.bots, board=ROW.board)
"""
BROKEN = {
    "import nowhere": "No module named 'nowhere'",
    "def (": "SyntaxError",
    "raise SystemExit(3)": "SystemExit: 3",
    "raise OSError('a\\x1b[2J\\nb' * 500)": "OSError: a[2J b",
    "del LISTING": "has no attribute 'LISTING'",
    "LISTING = PRESET": "bad:LISTING is no Listing",
    "LISTING = replace(LISTING, presets=())": "at least one Preset",
    "LISTING = replace(LISTING, presets=PRESET)": "at least one Preset",
    "LISTING = replace(LISTING, presets=(PRESET, ROW.presets[0]))": "all of one game",
    "LISTING = replace(LISTING, presets=(PRESET, PRESET))": 'has the name "bad"',
    "Mine.key = 'snake'": 'has the key "snake"',
    "change(name='gomoku')": 'has the name "gomoku"',
    "change(name='ahead')": 'has the name "ahead"',
    "change(name='My game')": '"My game" must be',
    "change(with_skill='chess')": 'with_skill names "chess"',
    "change(sample=('z9',))": "no column z",
    "change(seats=range(0))": "IndexError",
    "change(title=None)": "title",
    "LISTING = replace(LISTING, bots='bad:NOTHING')": "has no attribute 'NOTHING'",
    "LISTING = replace(LISTING, bots='bad:BOTS'); BOTS = {}": "bad:BOTS must map",
    "LISTING = replace(LISTING, board='nowhere:View')": "No module named 'nowhere'",
    "LISTING = replace(LISTING, board='parlour_tui.boards.view:BoardView')": "every method",
    "LISTING = replace(LISTING, bots='parlour.bots.monte_carlo:STRATEGIES')"
    "; LISTING.game.redact = lambda *_: None": "need `guess_secrets`",
    "LISTING = replace(LISTING, forecast='nowhere:forecast')": "No module named 'nowhere'",
}
CHANGE = """
def change(**fields):
    global LISTING
    LISTING = replace(LISTING, presets=(replace(PRESET, **fields),))
"""


def put(site, name, code=""):
    """Lay out a package as an installer does."""
    (site / f"{name}.py").write_text(GOOD.replace("KEY", name) + CHANGE + code)
    about = site / f"{name}_game-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-game\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[parlour.games]\n{name} = {name}:LISTING\n")
    return about


@pytest.fixture
def site(tmp_path):
    with on_path(tmp_path):
        yield tmp_path


def added():
    return [listing.game.key for listing in catalog.listings()[len(catalog.LISTINGS) :]]


@pytest.mark.parametrize(("code", "cause"), BROKEN.items(), ids=list(BROKEN))
def test_a_broken_game_is_reported_once_and_the_others_play(site, caplog, code, cause):
    for name, each in (("ahead", ""), ("bad", code), ("behind", "")):
        put(site, name, each)
    assert added() == ["ahead", "behind"]
    (problem,) = catalog.problems()
    assert problem.startswith("The game bad, from bad-game, is left out: ")
    assert cause in problem
    assert problem.isprintable()
    assert len(problem) <= 300
    assert new_match("behind").legal_moves()
    with pytest.raises(RuleError, match="no game"):
        new_match("bad")
    assert caplog.messages == [problem]


def test_a_damaged_list_of_entry_points_leaves_the_built_in_games(site):
    (put(site, "bad") / "entry_points.txt").write_text("[parlour.games]\nnonsense\n")
    assert added() == []
    assert len(catalog.problems()) == 1


def test_a_package_may_list_the_games_while_it_is_imported(site):
    put(site, "curious", "from parlour.games.catalog import presets; presets()")
    assert (added(), catalog.problems()) == (["curious"], [])


def test_a_package_may_be_imported_before_parlour(site):
    put(site, "early")
    assert run("-c", "import early, parlour; parlour.new_match('early')").stderr == ""


def test_a_built_in_game_imports_no_package(site):
    put(site, "loud", "print('imported')")
    play = "import parlour; m = parlour.new_match('{}'); parlour.make_bot('basic').choose(m)"
    assert run("-c", play.format("tic-tac-toe"), check=True).stdout == ""
    assert run("-c", play.format("loud"), check=True).stdout == "imported\n"


def test_the_command_line_offers_a_good_game_and_reports_a_broken_one(site):
    put(site, "good")
    put(site, "bad", "raise SystemExit")
    result = run("-m", "parlour_tui", "play", "--help", check=True)
    assert "or good." in " ".join(result.stdout.split())
    assert result.stderr.count("is left out") == 1
