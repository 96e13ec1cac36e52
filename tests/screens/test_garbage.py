"""What a busy server drops all the time is freed without a full collection, which stops it."""

import gc
import sys
import weakref

import pytest

from parlour import new_match
from parlour_tui.boards.backgammon.draft import Draft
from tests.screens.steps import against_bot
from tests.screens.terminal import command


@pytest.fixture(autouse=True)
def without_the_collector():
    gc.disable()
    yield
    gc.enable()


async def test_a_closed_tab_is_freed_at_once(arrive):
    alice = await arrive("alice", launch=against_bot("tic-tac-toe"))
    await alice.see("Your turn")
    tab = weakref.ref(alice.app.screen.tabs.current)
    alice.type(command("close"))
    await alice.until(lambda: tab() is None, "the tab to be freed")


async def test_a_painted_row_does_not_keep_itself(arrive):
    alice = await arrive("alice")
    await alice.see("Open tables")
    footer = alice.app.screen.footer
    row = footer.render_lines(footer.size.region.grow((0, -3, 0, 0)))[0]
    references = sys.getrefcount(row)
    assert row.divide([row.cell_length]) == [row]
    assert sys.getrefcount(row) == references
    assert [part.cell_length for part in row.divide([5, row.cell_length])] == [5, 72]


def test_a_backgammon_play_that_was_tried_is_freed_at_once():
    match = new_match("backgammon", seed=1)
    match.settle()
    draft = Draft.begin(match.state)
    assert draft.onward[0].earlier == draft
    first = weakref.ref(draft)
    del draft
    assert first() is None
