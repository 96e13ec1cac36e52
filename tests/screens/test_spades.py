"""Spades in the real app."""

import re

from parlour.core.player import Level, Player
from parlour.hall import Pace
from parlour_tui.launch import Load, Play
from tests.games.spades.deals import dealt
from tests.pictures.luck import fix_luck
from tests.screens.steps import PASSWORD, table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, RIGHT, command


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


async def test_a_double_click_plays_one_card_and_leaves_no_premove(arrive, hall, monkeypatch):
    monkeypatch.setattr("parlour_tui.screens.move_line._HABIT_SECONDS", 600)
    bob = await hall.enter(await hall.accounts.register("bob", PASSWORD))
    match = dealt("4 4 0 3")
    names = "alice", "bob", "S", "W"
    match.players = tuple(Player(n, names[n], Level.BASIC if n > 1 else None) for n in range(4))
    alice = await arrive("alice", launch=Load(match))
    await alice.see("Waiting for bob")
    await bob.tables.join(table_of(alice).code)
    await alice.see("Your turn")
    alice.click_at(40, 20)
    await alice.see("Waiting for bob")
    alice.click_at(40, 20)
    alice.type("?")
    await alice.see("Your partner sits opposite")
    assert (table_of(alice).ply, table_of(alice).premove) == (6, None)


async def test_a_friend_who_is_challenged_is_a_partner_and_a_bid_stays_out_of_chat(arrive):
    alice, bob = await arrive("alice"), await arrive("bob")
    alice.type(DOWN * 11)
    await alice.until(lambda: alice.text.count("Spades") == 2)
    alice.type(command("challenge bob"))
    await alice.until(lambda: re.search("Partner +‹ bob ›", alice.text))
    alice.type(ENTER)
    await bob.see("invites you")
    bob.type(">", command("accept"))
    await alice.see("Your bid?")
    assert table_of(alice).names == ("alice", "Level 2 bot", "bob", "Level 2 bot 2")
    alice.type("@", "bid 4", ENTER)
    await alice.see("That is a move. To play it, press Esc first. To say it, Enter.")
    alice.type(ESCAPE, "bid 4", ENTER)
    await bob.see("alice bids 4")
    assert "alice:" not in bob.text


def _played(terminal):
    deal = table_of(terminal).state.deal
    return None if deal.is_bidding else 13 - deal.count(0)
