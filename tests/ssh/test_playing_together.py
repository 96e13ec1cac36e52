import asyncio
import re

from tests.ssh.rig import PASSWORD, enrol, new_key, run
from tests.ssh.steps import LOBBY, LOGIN, RESULT, code_of, moves_at, take_turns


async def test_two_players_finish_a_game_before_a_spectator(server, alice, bob, arrive):
    (carol,) = await enrol(server.database, "carol#")
    first = await arrive(server, alice, "play connect-four --pace instant")
    code = await code_of(first)
    second = await arrive(server, bob, f"join {code.lower()}")
    await first.see("Your turn")
    watcher = await arrive(server, carol, f"join {code}")
    await watcher.see(f"Waiting for {alice.name}")

    watcher.type("7\r@cheers\r")
    await first.see("cheers")
    await take_turns([first, second], "1212121")

    for client in (first, second, watcher):
        await client.see(f"{alice.name} wins")
    assert await moves_at(server, carol, code) == list("1212121")
    second.type("/close\r")
    await second.see(LOBBY)
    _, listing, _ = await run(server.port, "games", bob.key)
    assert (listing[:8], listing.endswith(f"{alice.name} wins\n")) == (code, True)


async def test_a_duel_is_finished_on_few_bytes_a_tick(server, alice, bob, arrive):
    first = await arrive(server, alice, "play snake-duel", env={"COLORTERM": "truecolor"})
    code = await code_of(first)
    second = await arrive(server, bob, f"join {code}")
    await second.see("You steer")
    second.type("\x1b[A")

    results = [(await client.see(RESULT))[0] for client in (first, second)]
    ticks = [move for move in await moves_at(server, alice, code) if " " in move]
    assert (results[0], ticks[-1]) == (results[1], "right up")
    for client in (first, second):
        # All that follows the board's first drawing counts, the countdown and the result too.
        drawn = client.received.rindex(b"Ready in")
        start = next(end for end in client.packet_ends if end > drawn)
        assert 0 < (len(client.received) - start) / len(ticks) < 400


async def test_a_dropped_player_keeps_their_seat_at_any_number_of_terminals(
    server, alice, bob, arrive
):
    first = await arrive(server, alice, "play connect-four --pace instant")
    second = await arrive(server, bob, f"join {await code_of(first)}")
    await take_turns([first], "4")
    first.drop()
    await take_turns([second], "3")

    terminals = [await arrive(server, alice), await arrive(server, alice)]
    for terminal in terminals:
        await terminal.see(re.compile(r"1\. 4 +3"))
    terminals[0].type("5")
    for client in (terminals[1], second):
        await client.see("2. 5")


async def test_chat_is_shown_as_text_and_never_obeyed(server, alice, bob, arrive):
    speaker, listener = await arrive(server, alice), await arrive(server, bob)
    listener.type("t")
    await listener.see("Enter send")
    speaker.type("t[/x] [b]\x1b[200~\x1b]0;title\x07\x1b[5m\u202e\x9b2J\x1b[201~ end\r")

    for client in (speaker, listener):
        await client.see(re.compile(rf"{alice.name}: \[/x\] \[b\].* end"))
        for code in ("\x1b]0", "title\x07", "\x1b[5m", "\u202e", "\x9b"):
            assert code.encode() not in client.received


async def test_a_newcomer_registers_and_their_key_is_remembered_until_forgotten(server, arrive):
    key = new_key()
    newcomer = await arrive(server, key)
    newcomer.type(f"zoë\r{PASSWORD}\r{PASSWORD}\r")  # In one packet, before the first screen.
    await newcomer.see(key.get_fingerprint())
    newcomer.type("y")
    await newcomer.see("Your key is remembered")
    assert PASSWORD.encode() not in newcomer.received

    again = await arrive(server, key)
    await again.see(re.compile(r"Lobby +zoë"))
    assert LOGIN.encode() not in again.received
    again.type("u")
    await again.see("Forget key")
    again.type("\x1b[F\ry")
    await again.see("That key or browser is forgotten")
    assert (await run(server.port, "games", key))[0] == 1

    assert "zoë logged in from 127.0.0.1" in server.log
    assert PASSWORD not in server.log


async def test_an_idle_connection_is_sent_nothing_but_keep_alives(open_worker, arrive, monkeypatch):
    monkeypatch.setattr("parlour_tui.ssh.transport.KEEP_ALIVE_SECONDS", 0.2)
    worker = await open_worker()
    (member,) = await enrol(worker.shared.settings.database, "idle")
    at_table = await arrive(worker, member, "play connect-four")
    await code_of(at_table)
    in_lobby, at_login = await arrive(worker, member), await arrive(worker)
    await in_lobby.see("Connect Four")
    in_lobby.type("\x1b")
    await in_lobby.see("1 online")
    await at_login.see(LOGIN)
    clients, pings = (at_table, in_lobby, at_login), []
    monkeypatch.setattr(
        type(at_login.connection),
        "_process_keepalive_at_openssh_dot_com_global_request",
        lambda connection, _: (pings.append(connection), connection._report_global_response(True)),
    )

    # The last frames may still be on their way. A cursor or a clock would never fall silent.
    for _ in range(10):
        before = [len(client.received) for client in clients]
        await asyncio.sleep(2.2)
        if before == [len(client.received) for client in clients]:
            break
    else:
        raise AssertionError("An idle screen is still being drawn.")
    assert set(pings) == {client.connection for client in clients}
    assert not any(client.is_closed for client in clients)
