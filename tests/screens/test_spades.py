"""Spades in the real app."""

from parlour.core.player import Level
from parlour.hall import Pace
from parlour_tui.launch import Play
from tests.pictures.luck import fix_luck
from tests.screens.steps import table_of
from tests.screens.terminal import ENTER, RIGHT


async def test_a_match_is_played_to_its_end_by_taps_typing_and_keys(arrive, monkeypatch):
    fix_luck(monkeypatch)
    play = Play(preset="spades", bots=[Level.SMART], rules={"target": 1}, pace=Pace.INSTANT)
    alice = await arrive("alice", launch=play)
    await alice.see("Your bid?")
    alice.type(f"14{ENTER}")
    await alice.see('"14" is not a bid. Type 1 to 13 tricks, or 0 for nil.')
    alice.click(" 13 ")
    for trick in range(13):
        await alice.until(lambda n=trick: table_of(alice).to_play and _played(alice) == n)
        view = table_of(alice)
        typed = view.game.moves(view.state, 0)[0].lower().replace("t", "10")
        alice.type(typed if trick % 2 else RIGHT, ENTER)
    await alice.see("You lose", "Smart bot and", "/rematch plays again")


def _played(terminal):
    deal = table_of(terminal).state.deal
    return None if deal.is_bidding else 13 - deal.count(0)
