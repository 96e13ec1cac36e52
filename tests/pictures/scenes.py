"""A walk through every screen and game of the real app, for pictures and for tests of layout.

Each walk is a generator. It yields a scene's name while the terminal shows that scene.
"""

import asyncio
from contextlib import suppress
from pathlib import Path

from parlour import load_match
from parlour.core.player import Level, Player
from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset, presets, sample
from parlour.hall import Host, Role, Score, TableRequest, TournamentFormat, TournamentRequest
from tests.screens.steps import PASSWORD
from tests.screens.terminal import ENTER, ESCAPE, LEFT, PAGE_UP, RIGHT, TAB, command

SIZES = ((40, 24), (48, 46), (80, 24), (120, 40))
RECORDED = Path(__file__).parents[1] / "fixtures" / "recorded"
ROLLS = 16
PATIENCE_TRIES = 30


async def guest(hall, name):
    return await hall.enter(await hall.accounts.register(name, PASSWORD))


async def seat(terminal, bob, name, clock="30+0", moves=None):
    """Show alice a game against bob, some way in, and return both their handles."""
    alice, preset = terminal.app.session, find_preset(name)
    terms = {} if preset.keeps_own_time else {"clock": TimeControl.parse(clock), "is_rated": True}
    rules = {"board": "classic"} if name == "ladders" else {}
    seats = [alice.user, None][: preset.seats[0]]
    own = await alice.start.table(TableRequest(preset=name, seats=seats, rules=rules, **terms))
    handles = [own, await bob.tables.join(own.code)][: len(seats)]
    if moves is None:
        # The samples of these games need the luck that they were played with.
        has_dice = own.view.game.has_dice
        first_legal = [None] * (ROLLS if has_dice else 4 if name == "chess960" else 0)
        moves = () if preset.keeps_own_time else first_legal or preset.sample
    for move in moves:
        handle = next(each for each in handles if each.view.to_play)
        view, (mover, *_) = handle.view, handle.view.to_play
        await handle.play(mover, move or view.game.moves(view.state, mover)[0], view.revision)
    terminal.app.screen.show(own)
    return handles


async def put_away(terminal, handle):
    await handle.resign()
    terminal.type(command("close"))
    await terminal.see("Play a bot")


async def games(terminal, hall):
    bob = await guest(hall, "bob")
    for preset in (each for each in presets() if each.seats[0] <= 2):
        own, *_ = await seat(terminal, bob, preset.name)
        await terminal.lose("Play a bot")
        yield preset.name
        await put_away(terminal, own)
    alice = terminal.app.session
    seats, clock = [alice.user, *[Level.BASIC] * 3], TimeControl.parse("30+0")
    request = TableRequest(preset="ladders", seats=seats, clock=clock, rules={"board": "classic"})
    terminal.app.screen.show(await alice.start.table(request))
    await terminal.see("Your turn")
    yield "four-players"
    match = sample(find_preset("spades"))
    match.players = tuple(Player(n, "alice", Level.SMART if n else None) for n in range(4))
    terminal.app.screen.show(await alice.start.from_save(match.branch(match.ply - 5)))
    await terminal.see("Your turn", "needs")
    yield "spades"


async def table(terminal, hall):
    bob = await guest(hall, "bob")
    _, theirs = await seat(terminal, bob, "chess", moves=find_preset("chess").sample[:-1])
    async for name in visit(
        terminal,
        ("typing", "N", "Enter"),
        ("refused", "Ke5" + ENTER, "cannot"),
        ("looking-back", PAGE_UP, "Looking back"),
        ("commands", TAB, "/say TEXT"),
        ("help", "?", "Cursor"),
        ("resigning", command("resign"), "Resign?"),
        ("table-chat", "@", "Say"),
        ("save", command("save"), "Save this game"),
    ):
        yield name
    await theirs.draw()
    await terminal.see("offers a draw")
    yield "offer"
    await theirs.resign()
    await terminal.see("You win!")
    yield "result"
    terminal.type(command("open gomoku"))
    await terminal.see("Waiting for 1 player")
    yield "waiting"
    async for name in visit(terminal, ("bots", command("bot"), "open seat")):
        yield name


async def lobby(terminal, hall):
    await terminal.see("puzzle")
    yield "lobby"
    alice = terminal.app.session
    bob, carol = await guest(hall, "bob"), await guest(hall, "carol")
    await Host(hall).set_role("alice", Role.MODERATOR)
    for name in ("reversi", "connect-four", "chess", "checkers", "gomoku", "battleship"):
        own, theirs = await seat(terminal, bob, name, "3d")
        if name == "reversi":
            await alice.library.saves.save("Sunday", await own.match())
            await theirs.resign()
    for name, clock in (("chess", "3d"), ("gomoku", "1d"), ("reversi", "7d")):
        await carol.start.seek(name, TimeControl.parse(clock), True)
    await bob.tables.join((await carol.start.seek("checkers", None, False)).code)
    await bob.lobby.say("Good evening, all. Chess, anyone?")
    await carol.reports.send("bob", "He is too cheerful")
    terminal.type(command("lobby"))
    await terminal.see("3 online")
    yield "busy-lobby"
    async for name in visit(
        terminal,
        ("chat", "t", "Say"),
        ("new-table", "n", "Opponent 1"),
        ("seek", "f", "Stakes"),
        ("challenge", command("challenge bob"), "Challenge bob"),
        ("who", "m", "Who is here"),
        ("profile", command("profile bob"), "Here now"),
        ("join", "c", "Table's code"),
        ("saves", "o", "Sunday"),
        ("history", command("history"), "Finished games"),
        ("leaders", "r", "Leaderboard"),
        ("settings", "e", "Theme"),
        ("account", "u", "Log out"),
        ("reports", "q", "Reports"),
        ("puzzle", "p", "Rival"),
        ("lesson", command("learn chess"), "A rook moves"),
        ("analysis", command("analyse tic-tac-toe a1 b1 b2"), "Best for"),
    ):
        yield name
    terminal.type("q", ENTER)
    await terminal.see("Moderate bob")
    yield "moderate"


async def study(terminal, hall):
    room = terminal.app.screen
    for name, is_review in (("ladders", False), ("tic-tac-toe", True)):
        room.do(room.open_match(load_match(RECORDED / f"{name}.toml"), is_review=is_review))
        await terminal.see("Esc close")
        terminal.type("5", ENTER)
        await terminal.until(lambda: all(terminal.app.screen._chances.across(200)), "the chart")
        yield "review" if is_review else "replay"
        terminal.type(ESCAPE)
        await terminal.see("Play a bot")
    terminal.type("b")
    await terminal.see("32.80")
    yield "workshop"
    terminal.type(ENTER)
    await terminal.see("My Classic", "32.80")
    yield "editor"


async def club(terminal, hall):
    alice, others = terminal.app.session, [await guest(hall, n) for n in ("bob", "carol", "dave")]
    await Host(hall).set_role("alice", Role.MODERATOR)
    clock, format = TimeControl.parse("3d"), TournamentFormat.ROUND_ROBIN
    request = TournamentRequest(preset="chess", format=format, clock=clock, name="Spring cup")
    code = (await alice.tournaments.open(request)).code
    for each in others:
        await each.tournaments.join(code)
    await alice.tournaments.start(code)
    await alice.friends.set_followed("carol", True)
    await others[0].friends.send("alice", "When is the homework due?")
    terminal.type(command("homework_puzzles gomoku 1 7d"))
    await terminal.see("is set")
    await terminal.until(lambda: len(others[2].tables.all) == 2)
    async for name in visit(
        terminal,
        ("new-tournament", command("tournament_open"), "Pairing"),
        ("members", command("members"), "Solved"),
        ("seating", command("seat bob carol"), "Seat them"),
        ("homework", command("homework"), "0 of 3 done"),
        ("friends", command("friends"), "playing Chess"),
        ("messages", command("messages bob"), "homework due?"),
        ("contest", command("contest"), "one try"),
    ):
        yield name
    terminal.type(command(f"watch {code}"), LEFT)
    await terminal.see("♚")
    yield "wall"
    for game in range(3):
        await alice.tournaments.correct(code, game, Score.DRAW if game else Score.FIRST_WINS)
    for name, sign in (("podium", "1st"), ("pairings", "Round 1"), ("crosstable", "Pts")):
        terminal.type(RIGHT)
        await terminal.see(sign)
        yield name


async def visit(terminal, *steps):
    """Press each step's keys, wait for its sign, and come back with Esc."""
    for name, keys, sign in steps:
        terminal.type(keys)
        await terminal.see(sign)
        yield name
        terminal.type(ESCAPE)


async def refreshed(app):
    """Wait for a refresh. A screen that closes meanwhile never has one, so ask the next."""
    for _ in range(PATIENCE_TRIES):
        with suppress(TimeoutError):
            return await asyncio.wait_for(app.screen.wait_for_refresh(), 2)
    raise AssertionError(f"{app.screen} was never refreshed")


async def show_at(terminal, size):
    """Change the terminal's size, and wait until the whole screen has been painted afresh."""
    app = terminal.app
    terminal.resize(size)
    await terminal.until(lambda: app.screen.size == size)
    for _ in range(2):
        await refreshed(app)
    terminal.clear()
    app.redraw()
    await terminal.until(lambda: terminal.text.strip())
    await refreshed(app)


WALKS = (games, table, lobby, study, club)
