"""Whatever is pressed, and however fast, the app stays up."""

from random import Random

import pytest

from tests.screens.terminal import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, command

PAGE_UP, PAGE_DOWN, HOME, END, DELETE = (f"\x1b[{number}~" for number in (5, 6, 1, 4, 3))
KEYS = [
    *"abcdefghijklmnopqrstuvwxyz 12479[]?+-é美/<>!@,.",
    *(UP, DOWN, LEFT, RIGHT, ENTER, ENTER, ESCAPE) * 2,
    *(TAB, BACKSPACE, PAGE_UP, PAGE_DOWN, HOME, END, DELETE),
]


async def mash(terminal, rng, bursts):
    for _ in range(bursts):
        terminal.type(*rng.choices(KEYS, k=rng.randint(1, 8)))
        if rng.random() < 0.3:
            terminal.click_at(rng.randrange(80), rng.randrange(24))
        await terminal.until(lambda: not terminal.app._backlog, "the keys to be taken")


@pytest.mark.parametrize("first", [*"bnoru/", command("history")])
async def test_paging_a_list_that_is_still_opening(arrive, first):
    terminal = await arrive("alice")
    terminal.type(first, PAGE_DOWN, PAGE_UP, END, ESCAPE, "c")
    await terminal.see("Table's code")


@pytest.mark.parametrize("seed", range(2))
async def test_mashing_the_keyboard(arrive, seed):
    terminal = await arrive("alice", saves_folder=None)
    await mash(terminal, Random(seed), bursts=25)
    assert terminal.app.is_running
