"""Arguments for any command, which mostly make sense, and whose every free text can be traced."""

from contextlib import suppress
from itertools import count

from parlour import new_match
from parlour.core.player import Level, Player
from parlour.hall import Refused, Status
from tests.hall.facts import NAMES
from tests.hall.room import PASSWORD

SEATING = ("open", "seek", "join", "challenge", "invite", "load", "accept", "rematch", "guest")
SAME = {
    "level": "basic",
    "period": "1h",
    "to": "toml",
    "count": 3,
    "due": "7d",
    "game": "reversi",
    "who": "anyone",
    "sheet": "members",
    "row": "1",
    **dict.fromkeys(("cell", "column", "piece", "start"), "a1"),
    **dict.fromkeys(("old", "password", "again"), PASSWORD),
}
RULES = {
    "tic-tac-toe": [{"size": 4}, {"gravity": True}],
    "connect-four": [{"gravity": None}, {"gravity": False}, {"k": None}, {"k": 4}],
    "ladders": [{"extra_turn": False}, {"board": "starter"}],
}


class RandomArguments:
    """A source of arguments. `mark` gives a word to put wherever a player can write."""

    def __init__(self, rng, mark):
        self._rng, self._mark, self._numbers = rng, mark, count()

    async def draw(self, session, command, facts):
        """Return a command's fields for a program, and its words for a person."""
        rng, me = self._rng, session.user.name
        wanted = command.arguments.struct.__struct_fields__
        record = self._table(me, command, facts)
        usual = {
            "code": record.code if record else "4AU65XNJ",
            "name": rng.choice([*NAMES, "alice", "pest"]),
            "move": rng.choice(["a1", "a2", "b1", "b2", "c1", "c3", "1", "4", "roll"]),
            "answer": rng.choice(["yes", "no"]),
            "report": min(facts.reports, default="none"),
            **SAME,
        }
        usual["opponent"] = rng.choice(NAMES)
        if command.name.startswith("tournament_"):
            usual["code"] = rng.choice(facts.tournaments or ["4AU65XNJK"])
        fields = {key: usual[key] for key in wanted if key in usual}
        spoken = [each.field for each in command.arguments.words if each.field != "preset"]
        for key in (*spoken, *(["note"] if "note" in wanted else [])):
            if key not in fields:  # Whatever else a command takes is taken for free text.
                fields[key] = self._mark(me, _may_read(me, key))
        if command.name == "say" and rng.random() < 0.5:
            del fields["code"]
        with suppress(Refused):  # An outcast may not get as far as keeping a file.
            if command.name == "load":
                fields["name"] = await self._keep_save(session, fields["name"])
            if command.name == "propose":
                fields["board"] = await self._keep_board(session)
        words = [str(fields[key]) for key in spoken]
        if "preset" in wanted:
            terms, more = await self._terms(session, wanted)
            fields, words = fields | terms, words + more
        if command.name == "tournament_open":
            fields = {"preset": "tic-tac-toe", "format": "round_robin", "clock": "3d"}
            fields["name"] = self._mark(me)
            words = ["tic-tac-toe round robin 3d called", fields["name"]]
        return fields, words

    def _table(self, me, command, facts):
        """Pick a table, mostly one where the command could do something."""
        records = list(facts.tables.values())[-25:]
        if command.name in ("join", "sit", "accept", "decline"):
            apt = [t for t in records if t.status is Status.WAITING and me not in t.names]
            shunned = {name for pair in facts.mutes if me in pair for name in pair}
            apt = [t for t in apt if shunned.intersection(t.names)] or apt
        else:
            status = {"rematch": Status.OVER, "move": Status.PLAYING, "resign": Status.PLAYING}
            wanted = Status.WAITING if command.name in (*SEATING, "propose") else None
            wanted = status.get(command.name, wanted)
            apt = [t for t in records if me in t.names and wanted in (None, t.status)]
        return self._rng.choice((self._rng.random() < 0.9 and apt) or records or [None])

    async def _terms(self, session, wanted):
        rng = self._rng
        preset = rng.choice([*RULES])
        fields, words = {"preset": preset}, [preset]
        if "clock" in wanted and rng.random() < 0.6:
            fields |= {"clock": "3d", "rated": True}
            words += ["3d", "rated"]
        if "rules" in wanted and rng.random() < 0.4:
            fields["rules"] = rules = rng.choice(RULES[preset])
            words += [f"{key}={value}".lower() for key, value in rules.items()]
        if "players" in wanted and rng.random() < 0.3:
            fields["players"] = 3
            words.append("3 players")
        if "own_board" in wanted and preset == "ladders" and rng.random() < 0.5:
            with suppress(Refused):
                fields["own_board"] = await self._keep_board(session)
                words.append(f"own_board={fields['own_board']}")
        return fields, words

    async def _keep_save(self, session, target):
        """Keep a save that names another player, and whose bot and board say something."""
        me = session.user.name
        bot = Player(2, self._mark(me), Level.BASIC)
        board = {"name": self._mark(me), "size": 10, "ladders": {"8": 31}}
        match = new_match("ladders", [me, target, bot], board=board)
        await session.library.saves.save(name := f"save{next(self._numbers)}", match)
        return name

    async def _keep_board(self, session):
        text = f'name = "{self._mark(session.user.name)}"\n[ladders]\n8 = 31\n'
        boards = session.library.boards
        return await boards.keep((await boards.read(text.encode(), "board")).board)


def _may_read(sender, field):
    """A report's reason is for the moderator, and a sanction's for anyone, muted or not."""
    if field != "reason":
        return ()
    return NAMES if sender == "maud" else ["maud"]
