"""Copying a game or its position."""

import re
from base64 import b64decode

from tests.screens.steps import seat_two
from tests.screens.terminal import ENTER, command


async def copied(terminal, *keys):
    """Type, and return what that puts on the clipboard."""
    before = len(terminal.sent)
    terminal.type(*keys)
    await terminal.until(lambda: "\x1b]52;" in terminal.sent[before:], "a copy")
    return b64decode(re.search(r"\x1b\]52;c;([^\a]*)", terminal.sent[before:])[1]).decode()


async def test_a_game_or_the_position_on_show_is_copied_at_a_table_and_in_a_replay(
    arrive,
):
    alice, bob = await seat_two(arrive, "chess")
    for terminal, move in ((alice, "e4"), (bob, "e5"), (alice, "Nf3")):
        await terminal.see("Your turn")
        terminal.type(move, ENTER)
    await bob.see("Nf3", "Your turn")
    bob.type(*command("copy"))
    await bob.see("The game, as PGN", "The game, as a save", "This position, as FEN")
    assert re.sub(r"\s*\{.*?\}\s*", " ", await copied(bob, ENTER)).endswith(
        "1. e4 1... e5 2. Nf3 *\n"
    )
    await bob.see("Copied, if your terminal allows it.")
    after_e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    assert await copied(bob, ",", *command("copy fen")) == after_e5

    bob.type(*command("resign"), "y")
    await alice.see("alice wins")
    alice.type(*command("replay"))
    await alice.see("Replay of Chess")
    assert await copied(alice, "2", ENTER, *command("copy FEN")) == after_e5
    assert '[Result "1-0"]' in await copied(alice, *command("copy pgn"))
