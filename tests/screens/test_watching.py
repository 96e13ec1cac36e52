"""Watchers share one picture, for as long as they would each paint the same."""

from parlour_tui.boards.in_a_row.view import InARowView
from parlour_tui.launch import Join
from tests.screens.steps import seat_two, table_of
from tests.screens.terminal import LARGE, SMALL, command


async def watchers(arrive, player, **kinds):
    join = Join(table_of(player).code)
    terminals = [await arrive(name, launch=join, **kind) for name, kind in kinds.items()]
    for terminal in terminals:
        await terminal.see(f"{len(kinds)} watching")
    return terminals


def board(terminal):
    return [line[:60] for line in terminal.text.split("\n")[1:22]]


async def test_a_move_is_painted_once_for_each_size_and_look(arrive, monkeypatch):
    alice, _ = await seat_two(arrive, "connect-four")
    kinds = {"ann": {}, "ben": {}, "cy": {}, "dee": {"size": LARGE}, "eve": {"ascii": True}}
    terminals = await watchers(arrive, alice, **kinds)
    painted = []

    def note(view, scene, width, height, paint=InARowView.paint):
        if not scene.own_seats and len(scene.state.placed) == 1:
            painted.append((height + 3, view.look.ascii))
        return paint(view, scene, width, height)

    monkeypatch.setattr(InARowView, "paint", note)
    alice.type("4")
    for terminal in terminals:
        await terminal.see("1. 4")
    assert sorted(painted) == [(SMALL[1], False), (SMALL[1], True), (LARGE[1], False)]
    assert board(terminals[0]) == board(terminals[2])
    assert terminals[-1].text.isascii()


async def test_a_watcher_who_turns_the_board_turns_only_their_own(arrive):
    alice, _ = await seat_two(arrive, "chess")
    ann, ben, cy = await watchers(arrive, alice, ann={}, ben={}, cy={})
    ann.type(command("flip"))
    await ann.until(lambda: board(ann) != board(ben))
    alice.type("e2e4\r")
    for terminal in (ann, ben, cy):
        await terminal.see("1. e4")
    assert board(ann) != board(ben) == board(cy)
