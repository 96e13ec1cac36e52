"""The arguments that ask for a game, and the words for them: "chess level 3 5+3 second"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from parlour.bots.engines.engine import PRESETS
from parlour.core.errors import RuleError
from parlour.core.options import layouts, read_rules
from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.core.text import counted, quoted
from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset, presets
from parlour.hall import EngineName, First, Occupant, Pace, Refused, TableHandle, TableRequest, User
from parlour_tui.commands.arguments import Fields, Group
from parlour_tui.commands.context import Context

CHOICES = (
    "After a game's name, add any of these, in any order.",
    "A bot's level: 1 to 8, basic, smart or expert.",
    "A clock: 5+3 is 5 minutes plus 3 seconds a move, and 3d is 3 days a move.",
    "When you move: first, second or random.",
    "The words rated, casual or private, or wait, to start the game yourself.",
    "A number such as 3 players, a rule such as size=9, timer=30, or own_board=NAME.",
)

_WORD = re.compile(r"\d{1,2} players|[\d.]+ ?\+ ?\d+|\S+", re.IGNORECASE)
_MEANINGS: dict[str, Fields] = {
    "first": {"first": First.ME},
    "second": {"first": First.OTHER},
    "random": {"first": First.RANDOM},
    "rated": {"rated": True},
    "casual": {"rated": False},
    "private": {"private": True},
    "wait": {"wait": True},
    "level": {},
}


class GameChoice(Group, kw_only=True):
    """A game, by its name or its title."""

    preset: str

    @classmethod
    def read(cls, words: str) -> Fields:
        preset, rest = _read_preset(words)
        fields: Fields = {"preset": preset.name}
        for word in _WORD.findall(rest):
            meaning = _read_choice(word, fields)
            if not meaning.keys() <= set(cls.__struct_fields__):
                raise Refused(f"{quoted(word)} is no choice here. To choose that, use open.")
            fields |= meaning
        return fields


class Leaderboard(GameChoice, kw_only=True):
    """A game, and a page of its leaders: "chess page 2"."""

    page: Annotated[int, Meta(ge=1, le=10_000)] = 1

    @classmethod
    def read(cls, words: str) -> Fields:
        if found := re.fullmatch(r"(.*) page ([0-9]{1,9})", words, re.IGNORECASE):
            return super().read(found[1]) | {"page": int(found[2])}
        return super().read(words)


class Stakes(GameChoice, kw_only=True):
    """A game, its clock, and whether it is rated."""

    clock: str | None = None
    rated: bool | None = None

    @property
    def time_control(self) -> TimeControl | None:
        """The clock, or `RuleError`."""
        return None if self.clock is None else TimeControl.parse(self.clock)


class Terms(Stakes, kw_only=True):
    """All that can be chosen about a new table."""

    players: int | None = None
    rules: dict[str, Any] = {}  # noqa: RUF012 (msgspec makes a new one each time)
    own_board: str | None = None
    bots: Sequence[str | int] = ()
    private: bool = False
    first: First = First.ME
    timer: float | None = None
    wait: bool = False

    async def open(
        self, context: Context, against: str | None = None, pace: Pace | None = None
    ) -> TableHandle:
        """Open the table, as a challenge if it is `against` somebody."""
        context.require_playable(self.preset)
        session, request = (
            context.session,
            self.request(context.session.user, pace or context.pace, against),
        )
        if self.own_board:
            board = await session.library.boards.load(self.own_board)
            options = find_preset(self.preset).game.options
            key = next((each.key for each in layouts(options)), "board")
            request = replace(request, rules={**self.rules, key: board})
        if against is not None:
            return await session.start.challenge(against, request)
        handle = await session.start.table(request)
        if self._has_autopilot(len(request.seats)):
            await handle.set_autopilot(0, Level.named(self.bots[0]))
        return handle

    def request(self, user: User, pace: Pace, against: str | None) -> TableRequest:
        """Seat the player and then the bots, unless those fill the table. Other seats wait."""
        seats = self.seats(against)
        bots = [] if self._has_autopilot(seats) else [read_bot(b, self.preset) for b in self.bots]
        has_partners = find_preset(self.preset).game.teams_for(seats).has_partners
        if has_partners and len(bots) == 1 and self.players is None:  # It stands for all of them.
            bots *= seats - 1 - bool(against)
        taken: list[Occupant] = [*bots] if len(bots) == seats else [user, *bots]
        return TableRequest(
            preset=self.preset,
            seats=[*taken, *[None] * (seats - len(taken))],
            rules=self.rules,
            clock=self.time_control,
            is_rated=bool(self.rated),
            first=self.first,
            pace=pace,
            is_public=not self.private,
            turn_seconds=self.timer,
            starts_when_full=not self.wait,
        )

    def seats(self, against: str | None = None) -> int:
        """Return how many will play, or raise `RuleError` if that leaves the bots no room."""
        preset, seats = find_preset(self.preset), self.players
        if seats is None:
            wanted = 1 + len(self.bots) + bool(against)
            seats = min(max(wanted, preset.seats[0]), preset.seats[-1])
        if len(self.bots) > seats > 0:
            bots = counted(len(self.bots), "bot")
            raise RuleError(f"There is no room for {bots} in {counted(seats, 'seat')}.", "players")
        preset.require_seats(seats)
        return seats

    def _has_autopilot(self, seats: int) -> bool:
        return seats == len(self.bots) == 1 and find_preset(self.preset).game.has_autopilot


def read_bot(name: str | int, preset: str) -> Level | EngineName:
    """Return a level, or in a game that engines play, what may be the name of the host's."""
    try:
        return Level.named(name)
    except RuleError:
        if preset not in PRESETS.values() or str(name).isdigit():
            raise
        return EngineName(str(name))


def _read_preset(text: str) -> tuple[Preset, str]:
    """Return the game that `text` begins with, and the rest."""
    words = text.split()
    named = {_bare(name): each for each in presets() for name in (each.title, each.name)}
    for length in range(min(len(words), 6), 0, -1):
        if preset := named.get(_bare("".join(words[:length]))):
            return preset, " ".join(words[length:])
    raise Refused(f"There is no game {quoted(text)}. The command games lists them.")


def _read_choice(word: str, so_far: Fields) -> Fields:
    if "=" in word:
        rules = read_rules([word])
        own: Fields = {key: rules.pop(key) for key in ("timer", "own_board") if key in rules}
        return own or {"rules": so_far.get("rules", {}) | rules}
    if (word := word.lower()) in _MEANINGS:
        return _MEANINGS[word]
    if word.endswith(" players"):
        return {"players": int(word.split()[0])}
    if "+" in word or re.fullmatch(r"\d+d", word):
        return {"clock": str(TimeControl.parse(word))}
    try:
        read_bot(word, so_far["preset"])
    except RuleError:
        if not word.isdigit():
            raise Refused(f"{quoted(word)} is not a level, a clock or another choice.") from None
        raise
    return {"bots": [*so_far.get("bots", ()), word]}


def _bare(name: str) -> str:
    return re.sub(r"\W", "", name.lower().replace("&", "and"))
