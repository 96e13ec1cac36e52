"""The workshop, driven by keys and the mouse."""

import base64
from dataclasses import replace
from pathlib import Path

from parlour.bots.ladders.odds import solve
from parlour.games.ladders.board import Board
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.files import dump_board, parse_board
from parlour.games.ladders.movement import Movement
from parlour.store.records import Status
from parlour_tui.drawing.look import Depth
from parlour_tui.launch import Join, Play
from tests.screens.steps import table_of
from tests.screens.terminal import (
    BACKSPACE,
    DELETE,
    DOWN,
    ENTER,
    ESCAPE,
    LARGE,
    LEFT,
    QUIT,
    RIGHT,
    SAVE,
    TAB,
    UP,
    command,
)

REMOTE = {"saves_folder": None, "address": "127.0.0.1"}
# Colours are most of what the emulator has to read, so a test that needs none goes without.
PLAIN = {"depth": Depth.NONE}


def expected_turns(jumps, **rules):
    return f"{solve(Movement(board=Board(100, jumps), **rules)).expected_turns:.2f}"


def paste(text):
    return f"\x1b[200~{text}\x1b[201~"


def mouse(cell, button=0, is_down=True):
    """Report the mouse on a cell of a 10 × 10 board at 80 × 24. Button 32 is a drag."""
    column, row = Board(100).locate(cell)
    return f"\x1b[<{button};{column * 6 + 3};{20 - row * 2}{'M' if is_down else 'm'}"


def click(cell, button=0):
    return mouse(cell, button) + mouse(cell, button, is_down=False)


async def kept(terminal):
    boards = terminal.app.session.library.boards
    return {item.name: await boards.load(item.name) for item in await boards.entries()}


async def test_a_board_is_designed_kept_and_played_on(arrive, looks_right):
    alice = await arrive("alice")
    alice.type("b")
    await alice.see("Board workshop", "32.80")
    await looks_right(alice, "boards")

    alice.type(
        command("new"), "27 84", ENTER, "95 49", BACKSPACE, "2", ENTER, "12", ENTER, ENTER, UP * 3
    )
    await alice.see("Enter puts the ladder 12→49 here", expected_turns([(27, 84), (95, 42)]))
    await looks_right(alice, "placing")

    alice.type(ENTER, ENTER, RIGHT, ENTER)  # Its top goes one further,
    alice.type("95", ENTER, ENTER, "97", ENTER)  # the snake's head moves,
    alice.type(
        "27", DELETE, "<", command("redo"), "<<", command("redo")
    )  # and a deletion is undone, redone and undone.
    jumps = [(12, 50), (27, 84), (97, 42)]
    await alice.see("1 snake, 2 ladders", expected_turns(jumps))

    alice.type(command("play"))
    await alice.see("Your changes are not kept yet")
    alice.type(ENTER, "Uphill", ENTER)
    await alice.see("Space roll", "↑50", "↓42")
    assert table_of(alice).game.board == Board(100, jumps, "Uphill")
    assert await kept(alice) == {"Uphill": Board(100, jumps, "Uphill")}
    alice.type(" ")
    await alice.until(lambda: table_of(alice).state.cells[0] and table_of(alice).state.cells[1])


async def test_the_mouse_places_moves_and_deletes(arrive):
    alice = await arrive("alice", **PLAIN)
    alice.type("b", command("new"))
    await alice.see("0 snakes, 0 ladders")
    alice.type(click(27), click(84))
    await alice.see("top of the ladder 27→84")
    alice.type(mouse(95), mouse(60, 32))
    await alice.see("Enter puts the snake 95→60 here")
    alice.type(mouse(42, is_down=False))
    await alice.see("tail of the snake 95→42")
    alice.type(mouse(27), mouse(8, is_down=False))
    await alice.see("foot of the ladder 8→84")
    alice.type(click(42, button=2))
    await alice.see("The snake 95→42 is gone", "0 snakes, 1 ladder")
    alice.click("/heat")
    await alice.see("Landings")
    alice.click("< undo")
    await alice.see("1 snake, 1 ladder")


async def test_problems_show_on_their_cells_and_depend_on_the_rules(arrive, looks_right):
    alice = await arrive("alice")
    alice.type("b", command("new"), "27 840", ENTER)
    await alice.see("There is no cell 840")
    alice.type(BACKSPACE, ENTER, "84 60", ENTER, "60 38", ENTER, LEFT, DOWN, command("jump"))
    await alice.see("2 problems", "Cell 60 is")
    await looks_right(alice, "problems")
    alice.type(command("play"))
    await alice.see("The snake 84→60 starts where 27→84 ends.", "/rules changes")

    alice.type(command("rules"), DOWN * 2, RIGHT, ENTER)
    await alice.see("Choosing the order needs two dice")
    alice.type(UP * 2, RIGHT, DOWN * 6, LEFT, ENTER)
    await alice.see("Turns to finish")
    alice.type(command("play"), DOWN, ENTER)
    await alice.see("Ladders with Choice", "Space roll")
    assert table_of(alice).game.rules()["chains"] == "follow"
    assert await kept(alice) == {}


async def test_a_large_terminal_shows_the_heat_map_and_the_largest_board(arrive, looks_right):
    alice = await arrive("alice", LARGE)
    alice.type("b", ENTER, command("heat"), "47", ENTER)
    await alice.see("0.673 a game on 47")
    await looks_right(alice, "heat")
    alice.type(command("heat"), command("size"), "30", ENTER, "870 700", ENTER)
    await alice.see("30 × 30", "11 snakes", "Turns to finish", "↓700")
    await looks_right(alice, "largest")
    alice.type("<<", command("random"), UP, ENTER)
    await alice.see("10 × 10", "6 snakes, 6 ladders")
    alice.resize((20, 5))
    alice.type(ENTER, UP, ESCAPE, "<")
    alice.resize(LARGE)
    await alice.see("10 snakes, 9 ladders")


async def test_work_is_never_lost_unasked(arrive):
    alice = await arrive("alice", **PLAIN)
    first = Board(100, [(27, 84)], "[b]One")
    alice.type("b", command("new"), "27 84", ENTER, ESCAPE, ESCAPE, SAVE, BACKSPACE, ENTER)
    await alice.see("Give it a name")
    alice.type(first.name, ENTER, ESCAPE, command("copy"), "40 9", ENTER, SAVE, first.name, ENTER)
    await alice.see("You have a board called [b]One")
    alice.type(
        "Two", ENTER, command("rename"), "Three", ENTER, command("clear"), ESCAPE, DOWN, ENTER
    )
    await alice.see("Board workshop  Three")
    assert await kept(alice) == {
        "[b]One": first,
        "Three": Board(100, [(27, 84), (40, 9)], "Three"),
    }

    alice.type(DELETE, ENTER, DELETE, "y")
    await alice.see("Three is deleted", "Board workshop  [b]One")
    alice.type(ENTER, "30 70", ENTER)
    await alice.see("2 ladders")
    boards = alice.app.session.library.boards
    alice.type(QUIT)
    await alice.until(lambda: not alice.app.session.is_open)
    assert [item.name for item in await boards.entries()] == ["[b]One (rescued)", "[b]One"]
    assert (await boards.load("[b]One (rescued)")).jumps == ((27, 84), (30, 70))


async def test_files_are_imported_and_exported(arrive, looks_right, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop.csv").write_text("3,22\n22,30\n40,60\n60,40\n")
    (tmp_path / "chain.csv").write_text("3,40\n40,16\n3,40\n")
    (tmp_path / "chain.toml").write_text("precious")
    alice = await arrive("alice")
    alice.type("b", command("import"), ENTER, "absent.csv", ENTER)
    await alice.see("there is no such file")
    alice.type("\x15loop.csv", ENTER)
    await alice.see("loop.csv, line 3: the jumps 40→60 and 60→40 form")
    alice.type("\x15'chain.csv'", ENTER)
    await alice.see("It plays only with chained jumps", "is listed again", "Half end")
    await looks_right(alice, "imported")
    alice.type(ENTER)
    await alice.see("Plays only with chained jumps")

    alice.type(command("export"), ENTER)
    await alice.see("That file exists")
    assert (tmp_path / "chain.toml").read_text() == "precious"
    alice.type(ENTER)
    await alice.see("Exported to")
    exported = parse_board(Path("chain.toml").read_bytes(), "chain.toml")
    assert exported.board == Board(100, [(3, 40), (40, 16)], "chain")


async def test_a_remote_player_pastes_and_copies_text_and_reaches_no_path(arrive, tmp_path):
    (path := tmp_path / "board.csv").write_text("27,84\n")
    bob = await arrive("bob", **REMOTE, **PLAIN)
    bob.type("b", command("import"), paste(str(path)))
    await bob.see("! Your text")
    bob.type(paste("27 84\r12 \x07x"))
    await bob.see('Your text, line 2: "12 ?x" is not a jump')
    bob.type(paste("#" * 300_000))
    await bob.see("The limit is 256 KB")
    board = replace(BUILT_IN["starter"], name="Gift")
    bob.type(paste(dump_board(board).replace("\n", "\r")), ENTER, command("export"), ENTER)
    await bob.see('name = "Gift"', "Sent to your clipboard")
    assert await kept(bob) == {"Gift": board}
    assert base64.b64encode(dump_board(board).encode()).decode() in bob.sent


async def test_anyone_seated_proposes_a_board_and_the_host_starts(arrive, looks_right):
    rules = {"board": "classic", "extra_turn": False}
    play = Play(preset="ladders", players=3, rules=rules)
    alice = await arrive("alice", launch=play, **PLAIN)
    await alice.see("/propose")
    bob = await arrive("bob", launch=Join(table_of(alice).code))
    await bob.see("/propose")
    bob.type(command("propose"))
    await bob.see("On the table", "no extra", "39.23")
    await looks_right(bob, "proposing")

    bob.type(DOWN, DOWN, ENTER)
    await alice.until(lambda: table_of(alice).asked["board"] == "starter")
    await alice.see("↓54")
    alice.type(command("propose"))
    await alice.see("Propose a board  Starter")
    bob.type(command("propose"), command("random"))
    await alice.see("bob proposes", "Propose a board  Random")
    alice.type(ESCAPE)

    bob.type(
        command("propose"),
        command("edit"),
        command("clear"),
        "33 77",
        ENTER,
        command("propose"),
        DOWN,
        ENTER,
    )
    await alice.see("↑77", "bob's board")
    bob.type(command("propose"), command("edit"), "50 8", ENTER)
    await bob.see("1 snake, 1 ladder")
    alice.type(command("bot"), ENTER)
    await alice.see("Enter start")
    alice.type(ENTER)
    await bob.see("The table is no longer waiting")
    bob.type(command("propose"), DOWN, ENTER)
    await bob.see("The game is under way", "1 snake, 1 ladder")
    assert table_of(bob).status is Status.PLAYING
    assert table_of(bob).game.board == Board(100, [(33, 77)], "bob's board")


async def test_an_ascii_terminal_is_sent_only_ascii(arrive, looks_right):
    bob = await arrive("bob", ascii=True, **REMOTE, **PLAIN)
    bob.type("b", DOWN, ENTER, command("heat"), "27", ENTER)
    await bob.see("Landings", "Turns to finish", "Cell 27 is")
    await looks_right(bob, "ascii")
    for keys, text in [
        ("?", "/random"),
        (ESCAPE + command("rules"), "other rules"),
        (ESCAPE + command("size"), "Board size"),
        (ESCAPE + command("random"), "A short game"),
        (ESCAPE + command("heat") + ENTER + UP, "Enter puts the ladder"),
        (ESCAPE + "84 60" + ENTER, "1 problem"),
        (ESCAPE, "not kept yet"),
        (DOWN + ENTER + command("import"), "Paste a board"),
        ("3 40" + TAB + ENTER, "Keep this board"),
        (ENTER + command("export"), "version = 1"),
    ]:
        bob.type(keys)
        await bob.see(text)
    assert bob.sent.isascii()


async def test_a_random_proposal_keeps_what_the_host_asked_of_the_board(arrive):
    rules = {"size": 12, "snakes": 1, "ladders": 2}
    alice = await arrive("alice", launch=Play(preset="ladders", rules=rules), **PLAIN)
    await alice.see("Waiting for 1 player")
    alice.type(command("propose"), command("random"))
    await alice.until(lambda: table_of(alice).epoch)
    board = table_of(alice).game.board
    assert (board.size, len(board.snakes), len(board.ladders)) == (12, 1, 2)
