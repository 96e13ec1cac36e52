"""What the browser's door refuses."""

import asyncio

import aiohttp
import pytest

from parlour_tui.web import connection, credentials, guard, wire
from parlour_tui.web.credentials import login_of, ticket_for
from tests.ssh.rig import HOST, PATIENCE, eventually
from tests.ssh.steps import LOGIN

FULL = "There are too many connections from your address."


@pytest.mark.parametrize("origin", ["", "null", "https://elsewhere.example", f"http://{HOST}:1"])
async def test_another_site_can_neither_open_a_session_nor_set_the_cookie(site, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await site.tab({"Origin": origin})
    answer = await site.fetch("/remember", "POST", Origin=origin, Parlour_Key="a" * 64)
    assert (answer.status, answer.content_text, answer.cookies) == (403, guard.OTHER_SITE, {})


async def test_a_name_that_is_not_the_halls_is_refused(open_site):
    site = await open_site(config={"web_address": "https://games.example.org"})
    for host in ("elsewhere.example", "localhost.example", "a@localhost", "localhost:99999", "[:]"):
        answer = await site.fetch("/", Host=host, X_Forwarded_For="192.0.2.1")
        assert (answer.status, answer.content_text) == (421, guard.UNKNOWN_HOST)
    for host in ("games.example.org", "LOCALHOST:1234", "[::1]:80"):
        assert (await site.fetch("/", Host=host)).status == 200


async def test_every_answer_has_the_policy_and_no_path_leaves_the_static_files(site):
    paths = ("/", "/static/xterm.js", "/game/ABCDEFGH", "/static/..%2Fsite.py", "/socket")
    answers = [await site.fetch(path) for path in paths]
    assert [each.status for each in answers] == [200, 200, 404, 404, 403]
    for answer in answers:
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in answer.headers["Content-Security-Policy"]


@pytest.mark.parametrize(("is_behind_proxy", "address"), [(False, HOST), (True, "192.0.2.7")])
async def test_a_forwarded_address_is_believed_only_behind_a_proxy(
    open_site, is_behind_proxy, address
):
    site = await open_site(is_behind_proxy=is_behind_proxy)
    alice = await site.member("alice")
    await (await site.tab({"X-Forwarded-For": "198.51.100.1, 192.0.2.7"})).log_in("alice")
    _, login = await alice.account.sessions()
    assert (login.client, login.address) == ("browser", address)


async def test_a_proxy_that_speaks_in_clear_is_refused(open_site):
    site = await open_site(is_behind_proxy=True)
    headers = {"Host": "games.example.org", "X_Forwarded_For": "192.0.2.7"}
    answer = await site.fetch("/", X_Forwarded_Proto="http", **headers)
    assert (answer.status, answer.content_text) == (403, guard.IN_CLEAR)
    assert (await site.fetch("/", X_Forwarded_Proto="https", **headers)).status == 200
    assert (await site.fetch("/", Host="games.example.org")).status == 421


async def test_a_session_takes_one_of_the_places_that_ssh_has(open_site):
    site = await open_site(max_per_address=1)
    async with site.door.shared.admission(HOST):
        refusal = await (await site.tab()).hear("end")
    assert refusal == {"type": "end", "text": FULL, "retries": True}
    await (await site.tab()).see(LOGIN)


async def test_too_many_requests_are_refused(open_site, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS_A_SECOND", 0.001)
    site = await open_site(max_per_address=1)
    statuses = [(await site.fetch("/")).status for _ in range(guard.REQUESTS_A_PLACE + 1)]
    assert statuses == [200] * guard.REQUESTS_A_PLACE + [429]


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHo", b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", b"\x00\r\n"],
)
async def test_an_idle_socket_is_closed(site, monkeypatch, sent):
    monkeypatch.setattr(connection, "IDLE_SECONDS", 0.05)
    reader, writer = await asyncio.open_connection(HOST, site.door.port)
    writer.write(sent)
    await asyncio.wait_for(asyncio.gather(reader.read(), return_exceptions=True), PATIENCE)
    writer.close()
    await eventually(lambda: not site.door.site.connections)


@pytest.mark.parametrize(
    "messages",
    [
        [b"x" * (wire.LONGEST_MESSAGE + 1)],
        [b""] * 10 * wire.BURST,
        ['{"type": "file", "data": "%s"}' % ("A" * 60_000)] * 50,
        ["[" * 50_000],
        ['{"type": "resize", "columns": -1, "rows": 1e9}'],
    ],
    ids=["long", "many", "unasked", "deep", "absurd"],
)
async def test_a_page_that_breaks_a_limit_is_hung_up_on(site, messages):
    tab = await site.tab()
    await tab.see(LOGIN)
    sends = (
        (tab.socket.send_str if isinstance(each, str) else tab.socket.send_bytes)(each)
        for each in messages
    )
    await asyncio.gather(*sends, return_exceptions=True)
    await tab.closed()
    await eventually(lambda: not site.door.shared.running)


def test_a_ticket_cannot_be_forged_and_runs_out(monkeypatch):
    ticket = ticket_for("abc123", b"ours")
    login, until, signature = ticket.split(".")
    assert login_of(ticket, b"ours") == "abc123"
    forgeries = (f"abc124.{until}.{signature}", f"{login}.{int(until) + 1}.{signature}", "é", "")
    assert {login_of(each, b"ours") for each in (*forgeries, ticket_for(login, b"x"))} == {None}
    monkeypatch.setattr(credentials, "TICKET_SECONDS", -1)
    assert login_of(ticket_for(login, b"ours"), b"ours") is None
