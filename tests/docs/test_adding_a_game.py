"""The guide's own code, installed as the guide says, is a whole game."""

import json
import re
from pathlib import Path
from textwrap import indent

import pytest

from parlour import load_match, make_bot
from tests.packages.install import MENAGERIE, install, on_path, run
from tests.screens.conftest import arrive, hall  # noqa: F401
from tests.screens.steps import table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LEFT, command

TESTS = Path(__file__).parents[1]
GUIDE = (TESTS.parent / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


def files_in(guide):
    return dict(re.findall(r"(?ms)^`([\w/.]+)`\n\n```\w+\n(.*?)^```", guide))


def write(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(code, encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The guide's files, and their package installed in `site`."""
    folder = tmp_path_factory.mktemp("guide")
    for path, code in files_in(GUIDE).items():
        write(folder / "source" / path, code)
    install(folder / "source", folder / "site")
    return folder


@pytest.fixture
def installed(folder):
    with on_path(folder / "site"):
        yield


def test_the_guides_other_code_is_the_card_games():
    code = [*MENAGERIE.rglob("*.py"), MENAGERIE.parent / "test_contract.py"]
    source = "".join(path.read_text(encoding="utf-8") for path in code)
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```", GUIDE)
    excerpts = [block for block in blocks if block not in files_in(GUIDE).values()]
    assert excerpts
    for excerpt in excerpts:
        assert excerpt in source or indent(excerpt, "    ") in source


@pytest.mark.usefixtures("installed")
def test_the_guides_own_test_passes(folder):
    # Pytest's plugins take longer to start than these tests to run.
    arguments = ["-q", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
    result = run("-m", "pytest", *arguments, cwd=folder / "source")
    assert re.search(r"^\d\d passed in", result.stdout, re.MULTILINE), result.stdout


@pytest.mark.usefixtures("installed")
def test_the_guides_game_is_on_the_command_line():
    arguments = ["nim", "expert", "basic", "--games", "4", "--rule", "rows=4", "--json"]
    result = run("-m", "parlour_tui", "arena", *arguments)
    assert result.stderr == ""
    assert json.loads(result.stdout)["games"] == 4


async def click_like_an_expert(terminal):
    """Click the stick that the expert would take from, each turn until the game ends."""
    (tab,) = terminal.app.session.tables.handles.values()
    while not tab.view.result:
        match = await tab.match()
        row, count = make_bot("expert").choose(match)
        await terminal.until(
            lambda match=match: terminal.text.count("┃") == 2 * sum(match.state.sticks)
        )
        lines = terminal.text.split("\n")
        y = next(y for y, line in enumerate(lines) if re.match(rf" +{row} +┃", line))
        terminal.click_at([x for x, char in enumerate(lines[y]) if char == "┃"][-int(count)], y)
        await terminal.until(lambda ply=match.ply: tab.view.ply == ply + 2 or tab.view.result)


@pytest.mark.usefixtures("installed")
async def test_the_guides_game_is_played_saved_and_replayed(arrive, tmp_path):  # noqa: F811
    terminal = await arrive("alice")
    await terminal.see("more ↓")
    terminal.click("more ↓")
    await terminal.see("Nim")
    terminal.click("Nim")
    await terminal.see("Take the last stick.")
    terminal.type(ENTER)
    await terminal.see("Your turn, alice", "how many")
    terminal.type(DOWN, LEFT, LEFT, ENTER)
    await terminal.see("alice takes 3", "bot takes", "Your turn, alice")
    terminal.type(command("save sticks"))
    await terminal.see("Saved as")
    saved = load_match(tmp_path / "saves" / "sticks.toml")
    assert (saved.game.key, saved.moves[0], saved.ply) == ("nim", "b3", 2)

    terminal = await arrive("bob")
    terminal.type("o")
    await terminal.see("sticks")
    terminal.type(ENTER)
    await terminal.see("Your turn, bob", "practice")
    assert table_of(terminal).state == saved.state
    terminal.type("!")
    await terminal.see("wins by force")
    await click_like_an_expert(terminal)
    await terminal.see("bob wins")

    terminal.type(command("replay"))
    await terminal.see("Replay of Nim")
    assert terminal.text.count("┃") == 2 * (3 + 5 + 7)
    terminal.type("1", ENTER)
    await terminal.see("bob takes 3")
    assert terminal.text.count("┃") == 2 * (3 + 2 + 7)
    terminal.type(ESCAPE, ESCAPE, command("history"))
    await terminal.see("Your history", "Nim", "Won")
