import pytest

from parlour.core.player import Level, Player
from parlour.hall import Refused, Status
from tests.hall.room import PASSWORD, RATED, play, session_of, take_turns, until

REFUSAL = r"^That position is from a rated game that you are still playing\.$"
BOT = Player(1, "Basic bot", Level.BASIC)

pytestmark = pytest.mark.parametrize("location", ["sqlite"], indirect=True)


@pytest.fixture
async def rated(room):
    """alice's session, and her copy of a rated game of ten plies, with a bot in bob's place."""
    tabs = await room.pair("connect-four", apart=True, **RATED)
    await take_turns(tabs, "1234567123")
    copy = await tabs[0].match()
    copy.id, copy.players = "another", (copy.players[0], BOT)
    return session_of(tabs[0]), copy


async def test_a_copy_gets_no_hint_but_its_opening_does(rated):
    alice, copy = rated
    for ply in (8, 10):
        with pytest.raises(Refused, match=REFUSAL):
            await (await alice.start.from_save(copy.branch(ply))).hint()
    assert await (await alice.start.from_save(copy.branch(6))).hint()


async def test_a_line_from_a_copy_is_not_analysed(rated):
    alice, copy = rated
    for move in "5566":
        copy.play(move)
        with pytest.raises(Refused, match=REFUSAL):
            await anext(alice.reviews.analyse(copy))


async def test_a_copy_that_is_given_up_is_not_reviewed(rated):
    alice, copy = rated
    copy.leave(0)
    with pytest.raises(Refused, match=REFUSAL):
        await anext(alice.reviews.follow(copy))


async def test_a_bot_does_not_answer_a_move_that_is_tried_on_a_copy(rated):
    alice, copy = rated
    tab = await alice.start.from_save(copy)
    await play(tab, "4")
    await until(lambda: tab.view.status is Status.PAUSED)
    news = "Paused, since a bot's move here would help in a rated game"
    assert (tab.view.ply, tab.view.news) == (11, news)


async def test_somebody_else_gets_help_unless_the_player_is_their_guest(room, rated, monkeypatch):
    monkeypatch.setattr("parlour.hall.accounts.passwords._verify", lambda _, p: p == PASSWORD)
    carol = await room.enter("carol")
    tab = await carol.start.from_save(rated[1])
    assert await tab.hint()
    await carol.account.add_guest("alice", PASSWORD)
    with pytest.raises(Refused, match=REFUSAL):
        await tab.hint()


async def test_a_copy_has_no_chances_of_winning(room):
    tabs = await room.pair("ladders-choice", rules={"board": "classic"}, **RATED)
    while (view := tabs[0].view).ply < 8:
        await play(tabs[view.to_move[0]], view.game.moves(view.state, view.to_move[0])[0])
    assert await session_of(tabs[0]).forecast(view.game, view.state) is None
    assert await (await room.enter("carol")).forecast(view.game, view.state)
