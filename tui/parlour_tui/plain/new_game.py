"""Reading the words that ask for a game: "chess level 3 5+3 second"."""

import re
from dataclasses import replace

from parlour.core.errors import RuleError
from parlour.core.options import read_rules
from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.core.text import quoted
from parlour.core.time_control import TimeControl
from parlour.games.catalog import presets
from parlour.hall import First, Refused
from parlour_tui.launch import Play
from parlour_tui.plain.place import require_turns

_FIRST = {"first": First.ME, "second": First.OTHER, "random": First.RANDOM}
_WORD = re.compile(r"\d{1,2} players|[\d.]+ ?\+ ?\d+|\S+", re.IGNORECASE)


def read_preset(text: str) -> tuple[Preset, str]:
    """Return the game that `text` begins with, by its name or its title, and the rest."""
    words = text.split()
    named = {_bare(name): each for each in presets() for name in (each.title, each.name)}
    for length in range(min(len(words), 6), 0, -1):
        if preset := named.get(_bare("".join(words[:length]))):
            return preset, " ".join(words[length:])
    raise Refused(f"There is no game {quoted(text)}. Type games to hear them.")


def read_play(text: str) -> Play:
    """Return the table that `text` asks for. After the game, the words may come in any order."""
    preset, rest = read_preset(text)
    require_turns(preset.name)
    words = _WORD.findall(rest)
    play = Play(preset=preset.name, rules=read_rules([word for word in words if "=" in word]))
    for word in (word.lower() for word in words if "=" not in word):
        if word in _FIRST:
            play = replace(play, first=_FIRST[word])
        elif word in ("rated", "casual"):
            play = replace(play, is_rated=word == "rated")
        elif word == "private":
            play = replace(play, is_public=False)
        elif word.endswith(" players"):
            play = replace(play, players=int(word.split()[0]))
        elif "+" in word or re.fullmatch(r"\d+d", word):
            play = replace(play, clock=TimeControl.parse(word))
        elif word != "level":
            play = replace(play, bots=[*play.bots, _level(word)])
    return play


def _level(word: str) -> Level:
    try:
        return Level.named(word)
    except RuleError:
        if word.isdigit():
            raise
        raise Refused(f"{quoted(word)} is not a choice for a game. Type help choices.") from None


def _bare(name: str) -> str:
    return re.sub(r"\W", "", name.lower().replace("&", "and"))
