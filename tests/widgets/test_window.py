"""The title of the terminal's window, and notices on the desktop."""

import re
from contextlib import asynccontextmanager

import pytest

from parlour_tui.screens.client import Client
from parlour_tui.terminal import kinds
from tests.screens.conftest import hall  # noqa: F401
from tests.screens.terminal import running


@pytest.fixture
def commands(hall):  # noqa: F811
    @asynccontextmanager
    async def commands(**client):
        found = []
        async with running(hall, Client(**client)) as terminal:
            yield terminal.app, found
            terminal.type("done")
            await terminal.see("done")
            found += re.findall(r"\x1b\]([^\a]*)\a", terminal.sent)

    return commands


async def test_a_title_is_sent_once_for_each_change_and_stays_text(commands):
    async with commands(term="xterm") as (app, found):
        for title in ("Zoë", "Zoë", "a\a\x1b]0;b\x9c\n"):
            app.set_terminal_title(title)
        app.send_notice("7;calc\a")
    assert found == ["2;Zoë", "2;a]0;b ", "9;Parlour: 7;calc"]


async def test_a_title_is_ascii_where_the_drawing_is(commands):
    async with commands(term="xterm", ascii=True) as (app, found):
        app.set_terminal_title("Zoë · Parlour")
    assert found == ["2;Zo? . Parlour"]


@pytest.mark.parametrize("term", ["linux", "vt100", "dumb"])
async def test_a_console_is_sent_neither(commands, term):
    async with commands(term=term) as (app, found):
        app.set_terminal_title("Parlour")
        app.send_notice("Your turn")
    assert found == []


@pytest.mark.parametrize(
    ("environment", "is_wrapped", "bells"),
    [
        ({"TERM": "tmux-256color"}, True, 1),
        ({"TERM": "screen", "TMUX": "/tmp/socket,1,0"}, True, 1),
        ({"TERM": "screen-256color"}, False, 1),
        ({"TERM": "xterm", "TMUX": "left over"}, False, 0),
    ],
)
async def test_a_notice_gets_out_of_tmux_and_screen(hall, environment, is_wrapped, bells):  # noqa: F811
    async with running(hall, Client(term=kinds.name_of(environment))) as terminal:
        terminal.app.send_notice("Your turn")
        terminal.type("done")
        await terminal.see("done")
    wrapped = "\x1bPtmux;\x1b\x1b]9;Parlour: Your turn\a\x1b\\"
    assert (wrapped in terminal.sent, terminal.bells) == (is_wrapped, bells)
