"""`/tournament/CODE`, as somebody with no account and no script gets it."""

import pytest

from parlour.core.time_control import TimeControl
from parlour.hall import SignUp, TournamentFormat, TournamentRequest
from parlour_tui.web import pages, tournament_page
from tests.hall.room import FIRST_SEAT_WINS, take_turns, until
from tests.web.test_game_page import words

NAME = "<script>alert(1)</script>"


@pytest.fixture(autouse=True)
def _no_gap(monkeypatch):
    monkeypatch.setattr(pages, "GAP_SECONDS", 0)
    monkeypatch.setattr(tournament_page, "FRESH_SECONDS", 1e-6)


async def test_it_has_standings_pairings_and_every_board_but_no_chat(site, monkeypatch):
    monkeypatch.setattr(tournament_page, "BOARDS_DRAWN", 1)
    players = {name: await site.member(name) for name in ("alice", "bob", "carol")}
    organiser, format = players["alice"].tournaments, TournamentFormat.ROUND_ROBIN
    request = TournamentRequest(
        preset="tic-tac-toe", format=format, clock=TimeControl(days=3), name=NAME
    )
    code = (await organiser.open(request)).code
    for each in players.values():
        await each.tournaments.join(code)
    await organiser.say(code, "a private word")
    assert f'href="/join/{code}"' in (await site.fetch(f"/tournament/{code.lower()}")).content_text

    await organiser.start(code)
    await until(lambda: all(len(each.tables.all) == 2 for each in players.values()))
    game = (await organiser.view(code)).games[0]
    await take_turns(
        [await players[name].tables.join(game.code) for name in game.names], FIRST_SEAT_WINS
    )
    page = await site.fetch(f"/tournament/{code}")
    assert words(page).endswith(
        f"{NAME} Tic-Tac-Toe round robin, casual 3d. Under way"
        " Place Player Points Tie-break 1 bob 1 0 2 alice 0 0 2 carol 0 0"
        " alice v bob carol v alice Round 3 carol v alice Round 2 alice v bob Round 1 bob 1-0 carol"
    )
    text = page.content_text
    assert [text.count(each) for each in ("<svg", "<img", NAME, "private word")] == [1, 1, 0, 0]


async def test_a_wrong_code_is_not_found_and_a_closed_hall_shows_strangers_nothing(open_site):
    assert (await (await open_site()).fetch("/tournament/ABCDEFGHJ")).status == 404
    closed = await open_site(config={"sign_up": SignUp.CLOSED})
    assert (await closed.fetch("/tournament/ABCDEFGHJ")).status == 403
