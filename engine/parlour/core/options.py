"""The rules that a game lets people set.

A game describes each rule once. The command line, the new-game form and the save reader all
check values against that description.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.core.errors import FileError, RuleError
from parlour.core.parsing import parse_toml
from parlour.core.text import listed, quoted


@dataclass(frozen=True, kw_only=True)
class Option(ABC):
    """One rule. A `default` of None means that it may be left unset."""

    key: str
    label: str
    help: str
    default: Any = None
    advanced: bool = True
    """Whether forms keep it folded away."""

    @property
    @abstractmethod
    def expects(self) -> str:
        """What a good value is, to finish the sentence "It must be ..."."""

    @abstractmethod
    def allows(self, value: object) -> bool:
        """Whether `value` is a good value."""

    def is_standard(self, value: object, usual: object) -> bool:
        """Whether a match with `value`, where its preset has `usual`, can be rated."""
        return value == usual


@dataclass(frozen=True, kw_only=True)
class Flag(Option):
    """On or off."""

    @property
    def expects(self) -> str:
        return "true or false"

    def allows(self, value: object) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    """A whole number from `low` to `high`."""

    low: int
    high: int

    @property
    def expects(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def allows(self, value: object) -> bool:
        return type(value) is int and self.low <= value <= self.high


@dataclass(frozen=True, kw_only=True)
class Numbers(Option):
    """A list of whole numbers from `low` to `high`."""

    low: int
    high: int

    @property
    def expects(self) -> str:
        return f"a list of numbers from {self.low} to {self.high}, such as [{self.low}]"

    def allows(self, value: object) -> bool:
        return isinstance(value, list | tuple) and all(
            type(item) is int and self.low <= item <= self.high for item in value
        )

    def is_standard(self, value: Any, usual: Any) -> bool:
        return set(value) == set(usual or ())


@dataclass(frozen=True, kw_only=True)
class Text(Option):
    """A line of text, which the game makes sense of."""

    longest: int

    @property
    def expects(self) -> str:
        return f"text of at most {self.longest} characters"

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= self.longest


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    """One of a few words."""

    values: tuple[str, ...]

    @property
    def expects(self) -> str:
        return listed(map(quoted, self.values), "or")

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and value in self.values


@dataclass(frozen=True, kw_only=True)
class Layout(Choice):
    """A built-in board by name, or a board of the player's own, which the game checks."""

    shaped_by: tuple[str, ...] = ()
    """The rules that shape a random board, and that another board therefore replaces."""

    def allows(self, value: object) -> bool:
        return not isinstance(value, str) or value in self.values

    def is_standard(self, value: object, usual: object) -> bool:
        return isinstance(value, str)


def layouts(options: Iterable[Option]) -> list[Layout]:
    """Return those of a game's options that choose a board. Most games have none."""
    return [option for option in options if isinstance(option, Layout)]


@dataclass(frozen=True, kw_only=True)
class Plugin(Option):
    """An object of class `base` that a program passes in. Forms do not show it."""

    base: type

    @property
    def expects(self) -> str:
        return f"a {self.base.__name__}"

    def allows(self, value: object) -> bool:
        return isinstance(value, self.base)


def check_rules(options: Sequence[Option], rules: Mapping[str, object]) -> dict[str, Any]:
    """Return a value for every option: the one in `rules`, checked, or else the default."""
    by_key = {option.key: option for option in options}
    checked = {option.key: option.default for option in options}
    for key, value in rules.items():
        option = by_key.get(key)
        if option is None:
            known = f"The rules are {listed(by_key)}." if by_key else "This game has none to set."
            raise RuleError(f"There is no rule {quoted(key)}. {known}")
        if value is None:
            continue
        if not option.allows(value):
            raise RuleError(f"{key} must be {option.expects}, not {quoted(value)}.", key)
        checked[key] = value
    return checked


def read_rules(pairs: Sequence[str]) -> dict[str, object]:
    """Read `KEY=VALUE` pairs. A value is TOML, and a bare word is text."""
    rules: dict[str, object] = {}
    for pair in pairs:
        key, _, text = (part.strip() for part in pair.partition("="))
        if not key or not text:
            raise RuleError(f"A rule is KEY=VALUE, such as dice=2, not {quoted(pair)}.")
        try:
            document = parse_toml(f"value = {text}", "--rule")
        except FileError:
            document = {}
        value = document["value"] if len(document) == 1 else text
        if rules.setdefault(key, value) != value:
            raise RuleError(f"The rule {quoted(key)} is given two values. Keep one.", key)
    return rules
