"""Help, a little at a time, since a listener cannot skim."""

import re

from parlour.core.text import listed, quoted
from parlour.hall import Refused
from parlour_tui.commands import COMMANDS, TOPICS
from parlour_tui.commands.command import Command, find
from parlour_tui.commands.terms import CHOICES

_FIRST_STEPS = (
    "Type games to hear the games, and play with a game's name to meet a bot.",
    "At a table, type your move. Type board for the position, and moves for your choices.",
    "Type quit to leave. Your games are kept.",
    f"For more, type help and then {listed([*TOPICS, 'choices'], 'or')}.",
)


def help_on(subject: str) -> tuple[str, ...]:
    """Return the help on a topic or a command, or with neither, the first steps."""
    if subject in TOPICS:
        return tuple(map(usage, TOPICS[subject]))
    if found := find(subject, COMMANDS):
        return (usage(found),)
    if subject not in ("", "choices"):
        raise Refused(f"There is no help on {quoted(subject)}. {_FIRST_STEPS[-1]}")
    return CHOICES if subject else _FIRST_STEPS


def usage(command: Command) -> str:
    """Say how to use a command, without the brackets that would not be heard.

    >>> usage(find("play", COMMANDS))
    'play, then game, and choices if you like: play a bot, at your level or another.'
    """
    name, *parts = command.usage.lower().split()
    needed = [part for part in parts if "[" not in part]
    words = [name, *([f"then {listed(needed)}"] if needed else [])]
    words += [f"and {part} if you like" for part in re.findall(r"\[(\w+)\]", " ".join(parts))]
    return f"{', '.join(words)}: {command.help[:1].lower()}{command.help[1:]}."
