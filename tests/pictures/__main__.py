"""Draws the manual's pictures by playing the real app: `make pictures`."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PIL import Image

from parlour import make_bot
from parlour.core.player import Level
from parlour.core.time_control import TimeControl
from parlour.hall import TableRequest
from parlour.hall.hall import Hall
from parlour.store.records import Pace
from parlour_tui.drawing.look import Depth
from parlour_tui.launch import Play
from parlour_tui.screens.client import Client
from tests.pictures.luck import fix_luck
from tests.pictures.render import draw_screen
from tests.pictures.scenes import guest
from tests.pictures.sheets import sheet
from tests.screens.steps import PASSWORD, table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LARGE, SMALL, command, running

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
MOVES = {"chess": 9, "backgammon": 5, "spades": 4, "checkers": 9, "reversi": 14}
MOVES |= {"battleship": 25, "connect-four": 8}
NAMES = ("erin", "ivan", "judy", "frank", "grace", "heidi", "bob")
FILMED = "e4 e7e5 Nf3 d7d6 Bc4 c8g4 Nc3 g7g6 Nxe5 g4d1 Bxf7 e8e7 Nd5"


async def picture(terminal):
    sent = None
    while sent != (sent := len(terminal.sent)):
        await asyncio.sleep(1)
    return draw_screen(terminal.screen)


def keep(image, name):
    image.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


async def film(hall):
    """Record a player who takes an offer in the lobby, and types her way to a mate."""
    frames, bob = [], await guest(hall, "bob")
    theirs = await bob.start.table(
        TableRequest(
            preset="chess", seats=[None, bob.user], clock=TimeControl.parse("5+3"), is_rated=True
        )
    )
    await bob.lobby.say("Chess, anyone?")
    user = await hall.accounts.register("alice", PASSWORD)
    async with running(hall, Client(depth=Depth.EXTENDED), user=user) as alice:

        async def show(seconds, *keys):
            alice.type(*keys)
            await asyncio.sleep(0.4)
            frames.append((draw_screen(alice.screen).convert("RGB"), seconds * 1000))

        await alice.see("bob")
        await show(2)
        await show(1.5, command(f"join {theirs.code}"))
        for number, move in enumerate(FILMED.split()):
            if number % 2:
                await theirs.play(1, move, theirs.view.revision)
                await show(0.7)
            else:
                for key in (*move, ENTER):
                    await show(0.5 if key == ENTER else 0.2, key)
        await alice.see("You win!")
        await show(3)
    (first, *rest), durations = zip(*frames, strict=True)
    path = FOLDER / "evening.gif"
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


async def play(terminal, moves):
    """Type each move on the player's turn."""
    for keys in moves:
        await terminal.until(lambda: 0 in table_of(terminal).to_move)
        ply = table_of(terminal).ply
        terminal.type(keys)
        await terminal.until(lambda ply=ply: table_of(terminal).ply > ply)
    await terminal.until(lambda: 0 in table_of(terminal).to_move)


async def draw(hall, stack):
    async def arrive(name, size, preset, bots, **rules):
        launch = Play(preset=preset, bots=bots, rules=rules, pace=Pace.INSTANT)
        user = await hall.accounts.register(name, PASSWORD)
        client = Client(depth=Depth.EXTENDED if size == SMALL else Depth.TRUE)
        opening = running(hall, client, size, user=user, launch=launch)
        terminal = await stack.enter_async_context(opening)
        await terminal.see("help")
        await terminal.until(lambda: terminal.app.session.tables.handles)
        return terminal

    alice = await arrive("alice", (150, 48), "ladders", [Level.BASIC] * 2, board="classic")
    await play(alice, " " * 13)
    alice.type(ESCAPE, DOWN * 3, ENTER, ESCAPE, DOWN * 2, ENTER, "]", "]")
    keep(await picture(alice), "ladders.png")

    pictures = []
    for preset, moves in MOVES.items():
        bob = await arrive(NAMES[len(pictures)], SMALL, preset, [Level.SMART])
        (table,), coach = bob.app.session.tables.handles.values(), make_bot("smart", seed=1)
        for _ in range(moves):
            await bob.until(lambda table=table: table.view.to_play)
            match = await (await hall.tables.find(table.code)).match()  # With its secrets.
            await table.play(0, coach.choose(match, 0), table.view.revision)
        await bob.until(lambda table=table: table.view.to_play)
        pictures.append(await picture(bob))
    carol = await arrive("carol", SMALL, "snake", [Level.EXPERT], speed="frantic")
    while table_of(carol).ply < 900:
        await asyncio.sleep(0.1)
    keep(sheet([*pictures, draw_screen(carol.screen)], 2), "games.png")

    dave = await arrive("dave", LARGE, "gomoku", [])
    for terminal, line in ((bob, "good evening, all"), (dave, "Gomoku, anyone?")):
        terminal.type(ESCAPE, "t", line, ENTER)
    alice.type(ESCAPE)
    alice.resize(LARGE)
    await alice.see("anyone?")
    keep(await picture(alice), "lobby.png")


async def main():
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        fix_luck(monkeypatch, seed=4)
        async with Hall.open(Path(folder, "parlour.db")) as hall, AsyncExitStack() as stack:
            await draw(hall, stack)
        async with Hall.open(Path(folder, "film.db")) as hall:
            await film(hall)


asyncio.run(main())
