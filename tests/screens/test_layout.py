"""Every screen and game fits from 40 × 24 up, and a phone needs nothing but taps."""

import re

import pytest

from parlour.core.text import ordinal
from parlour.hall import Pace, Status
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.launch import Play
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action
from tests.pictures.scenes import SIZES, WALKS, guest, show_at
from tests.screens.steps import table_of
from tests.screens.terminal import LEFT, SMALL

PHONE = 48, 46


@pytest.fixture
def cut_off(monkeypatch):
    """Collects words that are painted past a canvas's right edge, which leaves no ellipsis."""
    found, paint = set(), Canvas.text

    def text(canvas, x, y, words, pen, width=None):
        end = paint(canvas, x, y, words, pen, width)
        if end - (len(words) - len(words.rstrip())) > canvas.width and re.search("[a-z]{3}", words):
            found.add(words)
        return end

    monkeypatch.setattr(Canvas, "text", text)
    return found


def clipped(terminal):
    """Return the lines and the buttons of a screen that are not shown whole."""
    screen = terminal.app.screen
    lines = [line.strip() for line in terminal.text.split("\n") if re.search(r"\S…", line)]
    if isinstance(screen, Dialog):
        labels = (str(each.content) for each in screen.query(Action) if each.display)
        lines += [label for label in labels if label not in terminal.text]
    return lines


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
async def test_no_text_is_clipped_at_any_size(walk, arrive, hall, cut_off, monkeypatch):
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 99)
    terminal, faults = await arrive("alice", saves_folder=None), {}
    async for scene in walk(terminal, hall):
        for size in (*(each for each in SIZES if each != SMALL), SMALL):
            await show_at(terminal, size)
            if found := [*clipped(terminal), *cut_off]:
                faults[scene, size] = found
            cut_off.clear()
    assert faults == {}


async def test_clipped_text_is_noticed(arrive, cut_off):
    terminal = await arrive("alice")
    await show_at(terminal, (24, 24))
    assert clipped(terminal)


def place_of(terminal, square):
    """Return the middle of a square of the board in view, on the screen."""
    pane = terminal.app.screen._table
    (left, top), squares = pane._picture.stage.board_at, pane.tab.board.squares
    (x, y), (width, height) = squares.corner(square), squares.size
    return left + x + width // 2, pane.region.y + top + y + height // 2


async def tap_chess(terminal, view):
    """Take nothing, and move the king when it can, so that the bot soon wins."""
    pieces = view.state.position.pieces()

    def square(name):
        return 8 - int(name[1]), "abcdefgh".index(name[0])

    def taken(move):
        return pieces[(int(move[3]) - 1) * 8 + "abcdefgh".index(move[2])].isalpha()

    legal = [move for move in view.game.moves(view.state, 0) if len(move) == 4]
    move = min(legal, key=lambda each: (taken(each), each[:2] != "e1", each))
    for name in (move[:2], move[2:]):
        terminal.click_at(*place_of(terminal, square(name)))


async def tap_ladders(terminal, view):
    terminal.click_at(24, 12)


async def tap_battleship(terminal, view):
    if view.state.is_placing:
        await terminal.see("Ready")
        terminal.click("Ready")
    else:
        cell = view.state.seas[1].untried[0]
        await terminal.see("Your turn")
        terminal.click_at(*place_of(terminal, divmod(cell, 10)))


@pytest.mark.parametrize(
    ("title", "tap"),
    [("Chess", tap_chess), ("Snake & Ladder", tap_ladders), ("Battleship", tap_battleship)],
)
async def test_a_whole_game_is_played_on_a_phone_by_taps_alone(arrive, title, tap):
    terminal = await arrive("alice", PHONE, settings={"pace": Pace.INSTANT})
    await terminal.see(title, "Play a bot")
    if title != "Snake & Ladder":
        terminal.click(title)
        await terminal.until(lambda: terminal.text.count(title) == 2)
    terminal.click("Play a bot")
    await terminal.see("Your turn")
    first = table_of(terminal).code
    while True:
        await terminal.until(lambda: terminal.app.screen.context.view is table_of(terminal))
        if (view := table_of(terminal)).is_ended:
            break
        await tap(terminal, view)
        await terminal.until(
            lambda view=view: (
                (now := table_of(terminal)).ply > view.ply and (now.to_play or now.is_ended)
            )
        )
    assert view.ending is None
    await terminal.see("/rematch plays again")
    terminal.click_at(2, PHONE[1] - 2)
    await terminal.until(lambda: table_of(terminal).code != first)
    assert table_of(terminal).status is Status.PLAYING


async def test_a_narrow_lobby_turns_its_pages_and_closes_its_forms_by_taps(arrive):
    terminal = await arrive("alice", SIZES[0])
    while "Battleship" not in terminal.text:
        before = terminal.text
        terminal.click("more ↓")
        await terminal.until(lambda before=before: terminal.text != before)
    terminal.click("/ commands")
    await terminal.see("/challenge")
    terminal.click("/challenge")
    await terminal.see("Challenge a player")
    terminal.click("Esc back")
    await terminal.lose("Challenge a player")


async def test_a_player_who_is_out_while_others_play_on_is_told_their_place(arrive, hall):
    alice = await arrive(
        "alice", launch=Play(preset="ladders", players=3, rules={"board": "starter"})
    )
    await alice.see("Waiting for 2 players")
    others = [
        await (await guest(hall, name)).tables.join(table_of(alice).code) for name in ("bob", "cy")
    ]
    handles = [*alice.app.session.tables.handles.values(), *others]
    while 0 in (view := handles[0].view).game.live_seats(view.state):
        mover = view.to_move[0]
        await handles[mover].play(mover, "roll", view.revision)
    assert view.status is Status.PLAYING
    place = ordinal(view.state.places[0])
    await alice.see(
        f"You finish {place}", "The others play on", f"You finished {place} · Waiting for"
    )
    alice.type(LEFT)
    await alice.lose("The others play on")
