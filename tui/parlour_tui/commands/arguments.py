"""A command's arguments, read off its function, and filled from JSON fields or from typed words.

Words are first turned into the fields that a program would send, so both are checked alike.

| a parameter that is | is the field | and in words |
|---|---|---|
| `table: TableHandle` | `code` | the table in view |
| a `Group`, such as `Terms` | each of the group's own | all that is left |
| keyword-only | itself | cannot be given |
| any other | itself | one word, or all that is left if it is the last |
"""

from collections.abc import Callable, Mapping
from inspect import Parameter, isclass, signature
from typing import Annotated, Any, NamedTuple, TypeAlias

import msgspec

from parlour.core.text import quoted
from parlour.hall import Refused, Session, TableHandle
from parlour_tui.commands.context import Context

Fields: TypeAlias = dict[str, Any]


class Group(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Fields that go together. A mistyped one is refused, or it might start the wrong game."""

    @classmethod
    def read(cls, words: str) -> Fields:
        """Return the fields that some words stand for."""
        raise NotImplementedError


class Asked(NamedTuple):
    """How to ask for an argument that is missing. It goes in the parameter's `Annotated`."""

    label: str
    offers: Callable[[Session], Mapping[str, str]] = lambda _: {}
    """Answers that can be picked instead of typed, each with its label."""
    choices: Mapping[Any, str] | None = None
    """The only answers, with the usual one first. A form shows these even for a keyword."""
    is_secret: bool = False
    """Whether it is never taken from the typed line, where it would show."""


def others_online(session: Session) -> dict[str, str]:
    """Return the names to offer, since not everyone can type every script."""
    others = (name for name in session.lobby.online if name != session.user.name)
    muted = {user.name: f"{user.name} (muted)" for user in session.account.muted}
    return {name: session.bulletin.marked(name) for name in others} | dict(sorted(muted.items()))


Name: TypeAlias = Annotated[str, Asked("Name", others_online)]
Password: TypeAlias = Annotated[str, Asked("Password", is_secret=True)]


class Word(NamedTuple):
    """An argument that a person gives."""

    field: str
    asked: Asked
    is_needed: bool
    kind: Any

    @property
    def usage(self) -> str:
        """As help shows it."""
        if _is_group(self.kind):
            return "GAME [CHOICES]"
        return self.field.upper() if self.is_needed else f"[{self.field.upper()}]"

    def read(self, text: Any) -> Fields:
        """Return the fields that its words, or one of its choices, stand for."""
        text = text if self.asked.is_secret or self.asked.choices else text.strip()
        if _is_group(self.kind):
            fields: Fields = self.kind.read(text)
            return fields
        return {self.field: int(text) if self.kind is int and text.isdecimal() else text}


class Arguments:
    """The parameters of one command's function, after its subject."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self._name = name
        self._parameters = list(signature(function).parameters.values())[1:]
        table = next((each for each in self._parameters if each.name == "table"), None)
        self.needs_table = bool(table and table.annotation is TableHandle)
        own = [each for each in self._parameters if each is not table]
        self.askable = [
            word
            for each in own
            if (word := _word(each)).asked.choices or each.kind is not Parameter.KEYWORD_ONLY
        ]
        self.words = [w for w in self.askable if not (w.asked.is_secret or w.asked.choices)]
        """Those that can follow its name on a line."""
        fields = [_field(each) for each in own if not _is_group(each.annotation)]
        groups = [each.annotation for each in own if _is_group(each.annotation)]
        self.struct = msgspec.defstruct(
            name,
            [("code", str | None, None), *fields] if table else fields,
            bases=tuple(groups or [Group]),
            kw_only=True,
        )

    def read(self, words: str) -> Fields:
        """Return the fields that typed words stand for. Some may be missing."""
        if words and not self.words:
            raise Refused(f"Nothing follows {self._name}, so {quoted(words)} is too much.")
        parts = zip(self.words, words.split(maxsplit=len(self.words) - 1), strict=False)
        return {key: value for word, text in parts for key, value in word.read(text).items()}

    def missing(self, given: Mapping[str, object]) -> Word | None:
        """Return the first argument that has still to be asked for."""
        return next((w for w in self.askable if w.is_needed and w.field not in given), None)

    async def bind(self, context: Context, given: Mapping[str, object]) -> Fields:
        """Return what to call the function with, or raise `Refused`."""
        try:
            fields = msgspec.convert(given, self.struct)
        except msgspec.ValidationError as error:
            raise Refused(f"{self._name}: {quoted(str(error), 200)[1:-1]}.") from None
        bound = {
            each.name: fields if _is_group(each.annotation) else getattr(fields, each.name, None)
            for each in self._parameters
        }
        if "table" in bound:
            bound["table"] = context.table
            if isinstance(code := given.get("code"), str):
                bound["table"] = await context.session.tables.look(code)
            elif self.needs_table:
                context.require_table()
        return bound


def _is_group(kind: object) -> bool:
    return isclass(kind) and issubclass(kind, Group)


def _word(parameter: Parameter) -> Word:
    kind = parameter.annotation
    name = kind.__struct_fields__[0] if _is_group(kind) else parameter.name
    (asked,) = getattr(kind, "__metadata__", [Asked(name.capitalize())])
    return Word(name, asked, parameter.default is Parameter.empty, kind)


def _field(parameter: Parameter) -> tuple[str, Any, Any]:
    default = msgspec.NODEFAULT if parameter.default is Parameter.empty else parameter.default
    return parameter.name, parameter.annotation, default
