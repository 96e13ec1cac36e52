"""Coming back without a password, and all that ends that."""

import base64
import json

import pytest

from parlour.files.saves import SAVE_LIMIT
from parlour.hall import BROWSER, Hall, Host, SignUp
from parlour_tui.server.shared import CLOSING
from parlour_tui.web.session import LEFT
from tests.ssh.rig import PASSWORD, eventually
from tests.ssh.steps import LOBBY, LOGIN


async def remembered(site):
    """Log alice in and have her remembered. Return the tab, and the header of her cookie."""
    tab = await site.tab()
    await tab.log_in("alice", remembers=True)
    key = (await tab.hear("remember"))["key"]
    answer = await site.fetch("/remember", "POST", Origin=site.address, Parlour_Key=key)
    (cookie,) = answer.cookies.values()
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    return tab, {"Cookie": f"{cookie.key}={cookie.value}"}


async def test_a_ticket_carries_a_session_on_once(site):
    await site.member("alice")
    first = await site.tab()
    ticket = await first.log_in("alice")
    assert "remember" not in first.told
    await (await site.tab(ticket=ticket)).see(LOBBY)
    assert (await first.hear("end"))["text"] == "This session has gone on in another tab."
    await (await site.tab(ticket=ticket)).see(LOGIN)


@pytest.mark.parametrize("ending", ["quit", "log out", "end", "password"])
async def test_a_ticket_ends_with_its_session(site, ending):
    alice, tab = await site.member("alice"), await site.tab()
    ticket = await tab.log_in("alice")
    if ending == "log out":
        tab.type("/logout\r")
        await tab.see("You have logged out.")
        assert tab.told["ticket"]["ticket"] == ""
    elif ending == "quit":
        tab.type("\x11")
        assert (await tab.hear("end"))["text"] == LEFT
    elif ending == "end":
        await alice.account.end_session((await alice.account.sessions())[1].id)
        await tab.hear("end")
    await tab.socket.close()
    await eventually(lambda: not site.door.shared.running)
    if ending == "password":
        await alice.account.change_password(PASSWORD, "quite another phrase", keep_keys=True)
    await (await site.tab(ticket=ticket)).see(LOGIN)


async def test_a_remembered_browser_is_listed_among_the_sessions_and_ends_there(open_site):
    site = await open_site(config={"sign_up": SignUp.CLOSED})
    alice, _ = await site.game("tic-tac-toe", [])
    _, cookie = await remembered(site)
    assert (await site.fetch(f"/game/{alice.code}", **cookie)).status == 200
    invited = await site.fetch(f"/join/{alice.code}", Sec_Fetch_Site="cross-site", **cookie)
    assert "app.js" not in invited.content_text

    tab = await site.tab(cookie)
    await tab.see(LOBBY)
    tab.type("/account\r")
    await tab.see("Forget a browser, in use now")
    tab.type("\x1b[F\ry")
    await tab.see("That key or browser is forgotten.")
    await (await site.tab(cookie)).see(LOGIN)
    assert (await site.fetch(f"/game/{alice.code}", **cookie)).status == 403


@pytest.mark.parametrize("ending", ["log out", "password"])
async def test_a_browser_is_forgotten_with_a_log_out_or_a_new_password(site, ending):
    alice = await site.member("alice")
    tab, cookie = await remembered(site)
    if ending == "log out":
        tab.type("/logout\r")
        await tab.see("You have logged out.")
    else:
        await Host(site.hall).set_password(alice.user, "quite another phrase")
    await (await site.tab(cookie)).see(LOGIN)


async def test_a_closing_server_tells_its_pages_to_come_back(site):
    tab = await site.tab()
    await tab.see(LOGIN)
    await site.door.close()
    assert await tab.hear("end") == {"type": "end", "text": CLOSING, "retries": True}


async def test_an_upload_past_the_limit_is_refused_by_name(site):
    await site.member("alice")
    tab = await site.tab()
    await tab.log_in("alice")
    tab.type("/saves\r")
    await tab.see("[ Upload ]")
    tab.type("\t\t\t\r")
    assert (await tab.hear("upload"))["limit"] == SAVE_LIMIT
    data = base64.b64encode(bytes(32 * 1024)).decode()
    part = {"type": "file", "name": "big.pgn", "data": data, "is_last": False}
    for _ in range(SAVE_LIMIT // (32 * 1024) + 1):
        await tab.socket.send_json(part)
    await tab.see("big.pgn: the file is too big. The limit is 8 MB.")


async def test_all_that_is_a_players_own_is_downloaded(site):
    await site.member("alice")
    tab = await site.tab()
    await tab.log_in("alice")
    tab.type("/account\r")
    await tab.see("Export all that is yours")
    tab.type("\x1b[B" * 3 + "\r")
    await tab.hear("downloaded")
    assert tab.told["download"]["name"] == "all-of-alice.jsonl"
    assert all(json.loads(line) for line in tab.told["part"]["text"].splitlines())


async def test_a_login_is_replaced_once_on_each_database(location):
    async with Hall.open(location, runs_tables=False) as hall:
        alice = await hall.register("alice", PASSWORD)
        ids = []
        for client in (BROWSER, "app"):
            session = await hall.enter(alice, client=client)
            ids.append(session.account.login_id)
            await session.close()
        assert [await hall.replace_login(id) for id in ids * 2] == [alice, None, None, None]
