"""The guide's own code, put where the guide says, is a whole game."""

import importlib
import re
import sys
from pathlib import Path

import pytest

from parlour import load_match, make_bot
from parlour.games import catalog
from tests.games import test_every_game as contract
from tests.screens.conftest import arrive, hall  # noqa: F401
from tests.screens.steps import table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LEFT

GUIDE = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
FILES = re.findall(r"^`\w+/([\w/]+)\.py`\n\n```python\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)
(REGISTRATION,) = re.findall(r"^```python\n(Listing\(.*)\n```", GUIDE, re.MULTILINE)


@pytest.fixture(autouse=True)
def nim(tmp_path, monkeypatch):
    """Add the files to their packages from a temporary folder, and list the game."""
    modules = [path.replace("/", ".") for path, _ in FILES]
    for module, (path, code) in zip(modules, FILES, strict=True):
        file = tmp_path / "guide" / f"{path}.py"
        file.parent.mkdir(parents=True)
        file.write_text(code, encoding="utf-8")
        package = importlib.import_module(module.rpartition(".")[0])
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(file.parent)])
    names = {"Listing": catalog.Listing, "nim": importlib.import_module(modules[0])}
    monkeypatch.setattr(catalog, "LISTINGS", [*catalog.LISTINGS, eval(REGISTRATION, names)])
    yield catalog.find_preset("nim")
    for module in modules:
        if sys.modules.pop(module, None):
            package, _, name = module.rpartition(".")
            delattr(sys.modules[package], name)


async def click_like_an_expert(terminal):
    """Click the stick that the expert would take from, each turn until the game ends."""
    (tab,) = terminal.app.session.tabs.values()
    while not tab.snapshot.record.result:
        match = await tab.match()
        row, count = make_bot("expert").choose(match)
        await terminal.until(
            lambda match=match: terminal.text.count("┃") == 2 * sum(match.state.sticks)
        )
        lines = terminal.text.split("\n")
        y = next(y for y, line in enumerate(lines) if re.match(rf" +{row} +┃", line))
        terminal.click_at([x for x, char in enumerate(lines[y]) if char == "┃"][-int(count)], y)
        await terminal.until(
            lambda ply=match.ply: tab.snapshot.record.ply == ply + 2 or tab.snapshot.record.result
        )


def test_the_guide_is_three_files_and_a_line():
    assert [path for path, _ in FILES] == [
        "parlour/games/nim",
        "parlour/bots/nim",
        "parlour_tui/boards/nim",
    ]
    assert GUIDE.count("```python") == len(FILES) + 1


@pytest.mark.parametrize("seed", range(8))
def test_the_guides_rules_keep_the_contract(nim, seed):
    match = contract.random_match(nim, seed)
    contract.check_turns_and_words(match)
    contract.check_save_and_replay(match)
    contract.check_pickling(match)
    contract.check_junk(match, "a99")
    contract.check_undo(match)


def test_the_guides_bots_and_leaving_keep_the_contract(nim):
    contract.test_a_match_ends_when_all_leave(nim)
    for level in contract.Level:
        contract.test_every_bot_moves_legally_wherever_it_takes_over(nim, level)


async def test_the_guides_game_is_played_saved_loaded_and_replayed(arrive, tmp_path):  # noqa: F811
    terminal = await arrive("alice")
    await terminal.see("Nim")
    terminal.click("Nim")
    await terminal.see("Your turn, alice", "how many")
    terminal.type(DOWN, LEFT, LEFT, ENTER)
    await terminal.see("alice takes 3", "Smart bot takes", "Your turn, alice")
    terminal.type("v", "sticks", ENTER)
    await terminal.see("Saved as")
    saved = load_match(tmp_path / "saves" / "sticks.toml")
    assert (saved.game.key, saved.moves[0], saved.ply) == ("nim", "b3", 2)

    terminal = await arrive("bob")
    terminal.type("o")
    await terminal.see("sticks")
    terminal.type(ENTER)
    await terminal.see("Your turn, bob", "unrated")
    assert table_of(terminal).state == saved.state
    terminal.type("i")
    await terminal.see("wins by force")
    await click_like_an_expert(terminal)
    await terminal.see("bob wins")

    terminal.type("e")
    await terminal.see("Replay of Nim")
    assert terminal.text.count("┃") == 2 * (3 + 5 + 7)
    terminal.type("1", ENTER)
    await terminal.see("bob takes 3")
    assert terminal.text.count("┃") == 2 * (3 + 2 + 7)
    terminal.type(ESCAPE, ESCAPE, "y")
    await terminal.see("Your history", "Nim", "Won")
