"""Help, a little at a time, since a listener cannot skim."""

import re

from parlour.core.text import listed, quoted
from parlour.hall import Refused
from parlour_tui.plain.commands import COMMANDS, TOPICS, Command

_FIRST_STEPS = (
    "Type games to hear the games, and play with a game's name to meet a bot.",
    "At a table, type your move. Type board for the position, and moves for your choices.",
    "Type quit to leave. Your games are kept.",
    f"For more, type help and then {listed([*TOPICS, 'choices'], 'or')}.",
)
_CHOICES = (
    "After a game's name, add any of these, in any order.",
    "A bot's level: 1 to 8, basic, smart or expert.",
    "A clock: 5+3 is 5 minutes plus 3 seconds a move, and 3d is 3 days a move.",
    "When you move: first, second or random.",
    "The words rated or private, a number such as 3 players, or a rule such as size=9.",
)


def help_on(subject: str) -> tuple[str, ...]:
    """Return the help on a topic or a command, or with neither, the first steps."""
    if subject in TOPICS:
        return tuple(map(usage, TOPICS[subject]))
    if subject in COMMANDS:
        return (usage(COMMANDS[subject]),)
    if subject not in ("", "choices"):
        raise Refused(f"There is no help on {quoted(subject)}. {_FIRST_STEPS[-1]}")
    return _CHOICES if subject else _FIRST_STEPS


def usage(command: Command) -> str:
    """Say how to use a command, without the brackets that would not be heard.

    >>> usage(COMMANDS["play"])
    'play, then game, and choices if you like: starts a game against a bot.'
    """
    name, *parts = command.usage.lower().split()
    needed = [part for part in parts if "[" not in part]
    words = [name, *([f"then {listed(needed)}"] if needed else [])]
    words += [f"and {part} if you like" for part in re.findall(r"\[(\w+)\]", " ".join(parts))]
    return f"{', '.join(words)}: {command.help}."
