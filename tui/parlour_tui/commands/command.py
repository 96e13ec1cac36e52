"""What a command is, and how one is declared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import IntEnum, auto
from functools import cache, cached_property
from inspect import isawaitable
from typing import Any, TypeAlias, TypeVar

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.match import Match
from parlour.core.text import quoted
from parlour.hall import Action, Homework, Refused, TableHandle, TournamentView
from parlour_tui.commands.arguments import Arguments

F = TypeVar("F", bound=Callable[..., object])


class Shown(IntEnum):
    """How much room the app gives a command while it applies."""

    FIRST = auto()
    """It is what the moment asks for, so it leads the key line."""
    OFTEN = auto()
    """It is on the key line, if there is room."""
    LISTED = auto()
    """It is in the command line's list."""
    ON_REQUEST = auto()
    """It joins that list once its name is begun, since the screen shows as much already."""


def often_if(condition: Callable[[Any], object]) -> Callable[[Any], Shown]:
    """Put a command on the key line while something holds of its subject, and else list it."""
    return lambda subject: Shown.OFTEN if condition(subject) else Shown.LISTED


IN_THE_LOBBY = often_if(lambda context: context.table is None)


@dataclass(frozen=True)
class Reply:
    """What a command gives back. Each client takes the parts that it has a use for."""

    lines: Sequence[str] = ()
    """Words for people."""
    fields: Mapping[str, object] = field(default_factory=dict)
    """Data for programs."""
    table: TableHandle | None = None
    """The table to turn to."""
    closed: str | None = None
    """The code of a table that has been put away."""
    replay: Match[Any] | None = None
    """A finished match to show."""
    tournament: TournamentView | None = None
    """A tournament to show."""
    puzzle: Puzzle | None = None
    """A puzzle to try."""
    homework: Homework | None = None
    """The homework that the puzzle is part of, or that has been set."""
    is_lobby: bool = False
    """Whether to turn to the lobby."""


Outcome: TypeAlias = Reply | TableHandle | str | list[str] | None
"""What a command's function may return: a `Reply`, or just its table or its lines."""


@dataclass(frozen=True, eq=False)
class Command:
    """A function that a player can call by name. Its docstring's first line is its help.

    The function's first parameter is its subject: a `Context`, or the screen whose method it is.
    """

    function: Callable[..., Any]
    name: str
    aliases: tuple[str, ...]
    keys: tuple[str, ...]
    label: str
    shown: Shown | Callable[[Any], Shown]
    action: Action | None
    when: Callable[[Any], object] | None
    question: str
    gives: str

    @cached_property
    def help(self) -> str:
        """What it does, in a few words."""
        return (self.function.__doc__ or "").partition("\n")[0].removesuffix(".")

    @property
    def title(self) -> str:
        """Its name, as a heading or a button has it."""
        return self.name.replace("_", " ").capitalize()

    @cached_property
    def arguments(self) -> Arguments:
        """What it takes."""
        return Arguments(self.name, self.function)

    @property
    def usage(self) -> str:
        """Its name, with capitals for what must follow and brackets for what may."""
        return " ".join((self.name, *(each.usage for each in self.arguments.words)))

    @cached_property
    def highest(self) -> Shown:
        """The most room that it ever gets."""
        return self.shown if isinstance(self.shown, Shown) else Shown.FIRST

    def shown_for(self, subject: object) -> Shown:
        """Return how much room it gets just now."""
        return self.shown if isinstance(self.shown, Shown) else self.shown(subject)

    def applies(self, subject: Any) -> bool:
        """Whether it is worth offering now. One that is not may still be tried, and refused."""
        if self.action or self.arguments.needs_table:
            view = subject.view
            if view is None or (self.action and self.action not in view.actions):
                return False
        return self.when is None or bool(self.when(subject))

    async def run(self, subject: Any, given: Mapping[str, object]) -> Reply:
        """Check the `given` fields and call the function, or raise a `ParlourError`."""
        outcome = self.function(subject, **await self.arguments.bind(subject, given))
        match outcome := await outcome if isawaitable(outcome) else outcome:
            case Reply():
                return outcome
            case TableHandle():
                return Reply(table=outcome)
        return Reply([outcome] if isinstance(outcome, str) else outcome or ())


def command(
    *keys: str,
    aliases: tuple[str, ...] = (),
    label: str = "",
    shown: Shown | Callable[[Any], Shown] = Shown.LISTED,
    action: Action | None = None,
    when: Callable[[Any], object] | None = None,
    question: str = "",
    gives: str = "",
) -> Callable[[F], F]:
    """Declare a function as a command, named as it is but for any underscores around it.

    - `keys` run it in the app. A letter does so only where no move can be typed.
    - `label` stands beside its key on the key line, where its name would not do.
    - `action` is what a table must allow, and `when` what must hold of the subject, for it to be
      offered.
    - `question` is what the app asks first, for something that cannot be undone.
    - `gives` names the fields of its reply, for the manual.
    """

    def declare(function: F) -> F:
        name = function.__name__.strip("_")
        vars(function)["command"] = Command(
            function, name, aliases, keys, label or name, shown, action, when, question, gives
        )
        return function

    return declare


@cache
def declared_in(home: object) -> tuple[Command, ...]:
    """Return the commands of a module, or of a class and then its bases, as they are written."""
    members = (each for part in getattr(home, "__mro__", [home]) for each in vars(part).values())
    found = (getattr(each, "command", None) for each in members if callable(each))
    return tuple(each for each in found if isinstance(each, Command))


def find(name: str, commands: Iterable[Command]) -> Command | None:
    """Return the first of `commands` that has a name, in either case."""
    name = name.lower().replace("-", "_")
    return next((each for each in commands if name in (each.name, *each.aliases)), None)


def nearest(name: str, commands: Iterable[Command]) -> str | None:
    """Return the name of the command that `name` looks like a slip for, if there is one."""
    return next(iter(get_close_matches(name.lower(), [c.name for c in commands], 1, 0.75)), None)


def unknown(name: str, commands: Iterable[Command], advice: str) -> Refused:
    """Return the refusal of a name that no command has. It offers the nearest, or else `advice`."""
    advice = f"Did you mean {close}?" if (close := nearest(name, commands)) else advice
    return Refused(f"There is no command {quoted(name)}. {advice}")


def split_line(line: str) -> tuple[str, str]:
    """Return a typed line's name, without any slash, and the words that follow it."""
    name, _, words = " ".join(line.strip().removeprefix("/").split()).partition(" ")
    return name, words
