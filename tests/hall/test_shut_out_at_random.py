"""Every command, at random and by every way in, from players who are shut out and from others.

To go on for longer, or with another seed, set PARLOUR_FUZZ_ROUNDS or PARLOUR_FUZZ_SEED.
"""

import dataclasses
import os
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from parlour.games.catalog import find_preset
from parlour.hall import Host, Limits, Rate, Refused, Role, SanctionKind
from parlour.store import sanctions, users
from parlour.store.sanctions import Sanction
from parlour_tui.commands import COMMANDS, TOPICS
from tests.hall.facts import NAMES, Facts
from tests.hall.random_arguments import SEATING, RandomArguments
from tests.hall.room import PASSWORD
from tests.hall.ways_in import App, JsonLines, PlainMode

ROUNDS = int(os.environ.get("PARLOUR_FUZZ_ROUNDS", "1"))
SEED = int(os.environ.get("PARLOUR_FUZZ_SEED", "0"))

WAYS = (JsonLines, PlainMode, App)
OFTEN = (*SEATING, *SEATING, "say", "move", "move", "resign", "report", "propose")
OFTEN += ("msg", "tournament_open", "tournament_join", "tournament_join")
MARK = re.compile(r"zq\d+x")


class Evening:
    """A hall with all of `NAMES` in it, whose every step is held to the rules."""

    def __init__(self, hall, rng):
        self.faults = {}
        """Each rule that was broken, with the step that broke it."""
        self.seen = Counter()
        """How often each rule had something to judge."""
        self._hall, self._host = hall, Host(hall)
        self._arguments = RandomArguments(rng, self._mark)
        self._clients, self._marks, self._outcasts = {}, {}, ()
        self._facts = self._step = None

    async def arrange(self):
        """Give everyone their part again, since random commands may have undone it."""
        alice, bob, _, pest, silent, *_ = [await self._let_in(name) for name in NAMES]
        await self._host.set_role("maud", Role.MODERATOR)
        write = self._hall.database.write
        for each in (alice, bob):
            await write(users.set_muted, each, pest, True)
        await write(users.set_settings, alice, {"challengers": "nobody"})
        await write(sanctions.put, silent, Sanction(SanctionKind.SILENCE, "", None, False))
        await self._look()

    async def cast_out(self):
        """Ban one and delete one, as if the news were slow to reach their sessions."""
        banned = await self._let_in("banned")
        for name in ("banned", "deleted"):
            for way in WAYS:
                (await self._client(name, way)).session._show_out = lambda *_: None
        self._outcasts = "banned", "deleted"
        ban = Sanction(SanctionKind.BAN, "", None, is_hosts=True)
        await self._hall.database.write(sanctions.put, banned, ban)
        await self._host.remove("deleted")
        await self._look()

    async def step(self, name, way, command):
        client, before = await self._client(name, way), self._facts
        fields, words = await self._arguments.draw(client.session, command, before)
        self._step = f"{name} by {way.__name__}: {command.name} {fields}"
        await client.give(command.name, fields, words)
        await self._look()
        self._check_seats(before, self._facts)
        self._check_invitations(name, before, self._facts)
        self._check_rated(self._facts)
        self._check_reports(name, before, self._facts)
        self._excuse_boards(name, fields.get("code"), before, self._facts)
        self._check_text()

    async def close(self):
        for client in reversed(self._clients.values()):
            await client.closing.aclose()

    # The rules

    def _check_seats(self, before, after):
        for name, code in after.keyboards.keys() - before.keyboards.keys():
            self._require(name not in before.out, f"{name} sat down at {code}")
            for other, at in after.keyboards:
                if at == code and not after.share_a_keyboard(name, other, code):
                    self.seen["seated together"] += 1
                    is_shut_out = {(name, other), (other, name)} & before.mutes
                    self._require(not is_shut_out, f"{name} sat down with {other}")

    def _check_invitations(self, sender, before, after):
        unwilling = before.deaf_to(sender) | before.no_challenges
        for name, code in after.invitations - before.invitations:
            self.seen["invited"] += 1
            self._require(name not in unwilling, f"{name} was invited to {code}")

    def _check_rated(self, facts):
        for record in (each for each in facts.tables.values() if each.is_rated):
            self.seen["rated"] += 1
            usual = usual_rules(record.preset, len(record.seats)) | {"board": None}
            is_built_in = isinstance(record.asked.get("board", "random"), str)
            is_usual = is_built_in and record.rules | {"board": None} == usual
            self._require(is_usual, f"{record.code} is rated with {record.asked}")

    def _check_reports(self, name, before, after):
        self.seen["reported"] += len(after.reports - before.reports)
        if before.reports - after.reports:
            is_dealt_with = name == "maud" and after.dealt_with > before.dealt_with
            self._require(is_dealt_with, "a report left the queue")

    def _excuse_boards(self, name, code, before, after):
        """A board's name is not sent to someone who goes to look, or whom a third player brings."""
        for mark, (sender, deaf) in self._marks.items():
            for at in (at for at, record in after.tables.items() if mark in record.summary):
                deaf -= {each for each in NAMES if after.share_a_keyboard(each, sender, at)}
                # One session may still be looking at a table that is off its player's list.
                for (reader, _), client in self._clients.items():
                    if at in client.session.tables.handles and (reader, at) not in after.members:
                        deaf.discard(reader)
                if name != sender:
                    deaf -= {each for each, to in after.members - before.members if to == at}
                    deaf -= {name} if at == code else set()

    def _check_text(self):
        for (reader, way), client in self._clients.items():
            for mark in MARK.findall(client.news()):
                sender, deaf = self._marks.get(mark, (reader, ()))
                self.seen["heard"] += sender != reader
                fault = f"{reader} was sent {mark} from {sender}, by {way.__name__}"
                self._require(reader not in deaf, fault)

    def _require(self, holds, fault):
        if not holds:
            self.faults.setdefault(fault, self._step)

    # Keeping up

    def _mark(self, sender, but_for=()):
        """Return a word that shows wherever it goes, and note who must never see it."""
        mark = f"zq{len(self._marks)}x"
        self._marks[mark] = sender, self._facts.deaf_to(sender) - set(but_for)
        return mark

    async def _look(self):
        old, new = self._facts, await self._hall.database.read(Facts.read)
        self._facts = new
        # What was hidden may show once its mute or sanction has gone, as with an account.
        gone = old.accounts - new.accounts if old else ()
        for sender, deaf in self._marks.values():
            deaf &= set() if sender in gone else new.deaf_to(sender)
        if old and (old.mutes, old.out, old.dealt_with) != (new.mutes, new.out, new.dealt_with):
            for client in self._clients.values():
                await client.session.refresh()

    async def _let_in(self, name):
        if name in self._outcasts:
            return None
        if not await self._hall.database.read(users.find, name):
            await self._host.add({name: PASSWORD})
        with suppress(Refused):
            await self._host.moderation.unban(name)
        return await self._hall.accounts.find(name)

    async def _client(self, name, way):
        if client := self._clients.get((name, way)):
            await client.session.refresh()
            if client.session.is_open:
                return client
            await self._clients.pop((name, way)).closing.aclose()
        await (client := way()).start(self._hall, await self._let_in(name))
        self._clients[name, way] = client
        await self._look()
        return client


@cache
def usual_rules(preset, seats):
    return find_preset(preset).build(seats, {}, Random(0)).rules()


def plan(rng):
    """Return every command by every way in, and more of those that bring people together."""
    often = [next(each for each in COMMANDS if each.name == name) for name in OFTEN]
    steps = [(way, each) for way in WAYS for each in COMMANDS]
    steps += [(way, each) for way in (JsonLines, JsonLines, PlainMode) for each in often * 3]
    rng.shuffle(steps := steps * ROUNDS)
    for way, command in steps:
        is_mauds = command in TOPICS["moderating"] and rng.random() < 0.7
        yield "maud" if is_mauds else rng.choice(NAMES), way, command


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
async def test_no_command_by_any_way_in_gets_round_a_mute_a_sanction_or_a_report(room):
    rates = (each.name for each in dataclasses.fields(Limits) if isinstance(each.default, Rate))
    hall = await room.hall(**dict.fromkeys(rates, Rate(10**6, 0.001)))
    evening, steps = Evening(hall, Random(SEED)), list(plan(Random(SEED)))
    try:
        for number, step in enumerate(steps):
            if number % 40 == 0:
                await evening.arrange()
            if number == len(steps) // 3:
                await evening.cast_out()
            await evening.step(*step)
    finally:
        await evening.close()
    assert not evening.faults, "\n".join(map(", after ".join, evening.faults.items()))
    assert set(+evening.seen) == {"seated together", "invited", "rated", "reported", "heard"}
