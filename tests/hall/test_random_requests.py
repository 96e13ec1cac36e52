"""JSON lines at random. To fuzz for longer, set PARLOUR_FUZZ_LINES to a larger number."""

import asyncio
import json
import os
from random import Random

import msgspec

from parlour.games.catalog import presets
from parlour_tui.api import conversation
from parlour_tui.api.requests import REQUESTS

VERBS = {each.name: each.arguments.struct for each in REQUESTS}
LINES = int(os.environ.get("PARLOUR_FUZZ_LINES", "400"))
ODD = [
    *(None, True, 0, -1, 2**31, 2**63, -(2**70), 1e308, 0.5, [], {}, [[]], [None], {"": {}}),
    *("", " ", "\0", "a\0b", "\x1b[2J", "\u202e", "٣", "²", "9" * 5000, "[b]", "%s", "'", "nan"),
]
USUAL = {
    "clock": ["5+3", "3d", "0.1+0", "180+60", "15d", "1e3+0", "٣d", "+"],
    "first": ["me", "other", "random"],
    "name": ["alice", "bob", "nobody"],
    "players": [1, 2, 2, 3, 16],
    "bots": [[], ["basic"], [1], ["basic", 2]],
    "rated": [True, False],
    "private": [True, False],
    "text": ["hello"],
    "note": ["", "hello"],
    "move": ["a1", "4", "roll", "random", "e2e4", "11-15", "d3", "leave 1"],
    "ply": [0, 1],
    "reason": ["rude"],
    "line": [1, 2],
}


def request(rng, tables):
    """Mostly sound, so that the odd field is reached."""
    verb, preset = rng.choice([*VERBS, *["move"] * 8]), rng.choice(presets())
    table = rng.choice(tables[-5:]) if tables else {"code": "4AU65XNJ", "ply": 0, "legal": []}
    keys = [option.key for option in preset.game.options] or ["size"]
    choices = {
        **USUAL,
        "preset": [preset.name],
        "rules": [{}, {rng.choice(keys): rng.choice([*ODD, 3, 10, [1, 6], {"2": 9}])}],
        "code": [table["code"]],
        **({"move": table["legal"], "ply": [table["ply"]]} if table["legal"] else {}),
    }
    fields = {"do": verb, "id": rng.choice(ODD)} if rng.random() < 0.1 else {"do": verb}
    for field in msgspec.structs.fields(VERBS[verb]):
        if field.required or rng.random() < 0.3:
            usual = choices.get(field.name, ["hello"])
            fields[field.encode_name] = rng.choice(usual if rng.random() < 0.85 else ODD)
    line = bytearray(json.dumps(fields).encode())
    while rng.random() < 0.1:
        at = rng.randrange(len(line))
        line[at : at + rng.randrange(2)] = rng.choice([rng.randbytes(1), b"[" * 3000, b"\\ud800"])
    return bytes(line).replace(b"\n", b"?") + b"\n"


async def test_every_line_gets_one_reply_and_none_is_a_fault(room, monkeypatch):
    monkeypatch.setattr(conversation, "_BURST", LINES)
    rng, tables, replies, readers, tasks = Random(LINES), [], asyncio.Queue(), [], []

    async def hear(line):
        message = json.loads(line)
        tables.extend([message["table"]] if "table" in message else [])
        if "event" not in message:
            replies.put_nowait(message)

    for name in ("alice", "bob"):
        readers.append(asyncio.StreamReader())
        talk = conversation.Conversation(await room.enter(name), readers[-1], hear)
        tasks.append(asyncio.create_task(talk.run()))
    causes = set()
    for _ in range(LINES):
        rng.choice(readers).feed_data(line := request(rng, tables))
        reply = await asyncio.wait_for(replies.get(), 60)
        causes.add(reply.get("error"))
        assert reply.get("error") not in ("failed", "unavailable"), line
        assert len(reply.get("message", "")) < 2000, line
    for reader in readers:
        reader.feed_eof()
    await asyncio.gather(*tasks)
    assert replies.empty()
    assert causes >= {None, "invalid", "not_found", "not_now"}
