"""The arguments that ask for a game, and the words for them: "chess level 3 5+3 second"."""

import re
from typing import Annotated, Any

from msgspec import Meta

from parlour.core.errors import RuleError
from parlour.core.options import read_rules
from parlour.core.preset import Preset
from parlour.core.text import quoted
from parlour.core.time_control import TimeControl
from parlour.games.catalog import presets
from parlour.hall import First, Refused
from parlour_tui.commands.arguments import Fields, Group
from parlour_tui.launch import Play, read_bot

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


class Game(Group, kw_only=True):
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


class Leaderboard(Game, kw_only=True):
    """A game, and a page of its leaders: "chess page 2"."""

    page: Annotated[int, Meta(ge=1, le=10_000)] = 1

    @classmethod
    def read(cls, words: str) -> Fields:
        if found := re.fullmatch(r"(.*) page ([0-9]{1,9})", words, re.IGNORECASE):
            return super().read(found[1]) | {"page": int(found[2])}
        return super().read(words)


class Stakes(Game, kw_only=True):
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
    bots: tuple[str | int, ...] = ()
    private: bool = False
    first: First = First.ME
    timer: float | None = None
    wait: bool = False

    def play(self, against: str | None = None) -> Play:
        """Return the table that they describe."""
        return Play(
            preset=self.preset,
            players=self.players,
            bots=[read_bot(level, self.preset) for level in self.bots],
            against=against,
            rules=self.rules,
            own_board=self.own_board,
            clock=self.time_control,
            is_rated=bool(self.rated),
            first=self.first,
            is_public=not self.private,
            turn_seconds=self.timer,
            starts_when_full=not self.wait,
        )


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
