"""Backgammon in the real app: typed, tapped, doubled, reviewed and analysed."""

from parlour_tui.launch import Join, Play
from tests.games.backgammon.positions import logged
from tests.screens.steps import table_of
from tests.screens.terminal import ENTER, ESCAPE, RIGHT, command

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:2:10"


async def test_a_match_is_typed_in_steps_doubled_by_premove_and_dropped(arrive, looks_right):
    alice = await arrive("alice", launch=Play(preset="backgammon", rules={"position": START}))
    await alice.see("Waiting for 1 player")
    bob = await arrive("bob", size=(40, 24), launch=Join(table_of(alice).code))
    await bob.see("Waiting for alice")
    bob.type("double", ENTER)
    await bob.see("premove")
    alice.type("6/5", ENTER, "8/4", ENTER, ESCAPE, ESCAPE, "13/12", ENTER)
    await alice.see("The 12-point is blocked.")
    alice.type(ESCAPE, "6/5", ENTER, "8/")
    await alice.see("<8>", "(5)", "166 pips")
    await looks_right(alice, "a-step-at-a-time")
    alice.type("5", ENTER)
    await alice.see("[Done]")
    alice.click("[Done]")
    await alice.see("31: 8/5 6/5", "Doubled to 2", "Take")
    alice.type(ENTER, RIGHT, ENTER)
    await alice.see("bob leads 1–0", "The Crawford game")


async def test_a_review_shows_luck_and_its_position_is_analysed_with_other_dice(
    arrive, hall, monkeypatch
):
    async def in_process(function, argument, owner):
        return function(argument)

    # Reviews have the lowest priority, so a busy machine is slow to start their process.
    for name in ("run", "search"):
        monkeypatch.setattr(hall.compute.reviews, name, in_process)
    alice = await arrive("alice", size=(120, 40))
    log = "5+6", "24/18 18/13", "3+1", "6/3 3/2", "leave 1"
    room = alice.app.screen
    room.do(room.open_match(logged(*log), is_review=True))
    await alice.see("Accuracy", "luck +", "31: 6/2??")
    alice.type(ENTER)
    await alice.see("ann: 6/2 is a blunder (-", "Better: 8/5 6/5", "*8*")
    alice.type(command("analyse"))
    await alice.see("Best for ann is 8/5 6/5")
    alice.type("4+2", ENTER)
    await alice.see("Best for ann is 8/4 6/4")
    alice.type(",")
    await alice.see("Best for bob is")
