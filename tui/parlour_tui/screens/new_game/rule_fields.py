"""A form's field for each rule that a game describes, and reading those fields back."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.core.errors import RuleError
from parlour.core.options import Choice, Flag, Layout, Number, Numbers, Option, Text, layouts
from parlour.core.preset import Preset
from parlour.games.catalog import find_listing
from parlour_tui.widgets.fields import Field, Picker, TextBox

_MOST_PICKED = 100
"""A number with more values than this is typed."""


@dataclass(frozen=True, slots=True)
class OwnBoard:
    """Stands in a picker for one of the player's own boards."""

    name: str


def rule_fields(preset: Preset, boards: Sequence[str], changed: Mapping[str, Any]) -> list[Field]:
    """Return fields that show a preset's rules, but for those that were `changed`."""
    fields = []
    for option in preset.game.options:
        value = changed.get(option.key, preset.usual(option))
        control: TextBox | Picker
        if _is_typed(option):
            control = TextBox(_as_text(value))
        elif choices := _choices(option, preset, boards):
            control = Picker(choices, value)
        else:
            continue
        fields.append(Field(option.key, option.label, control, option.help))
    return fields


def changed_rules(preset: Preset, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the rules that differ from the preset's and have a say, as their fields hold them."""
    idle = idle_rules(preset, values)
    return {
        option.key: values[option.key]
        for option in preset.game.options
        if option.key in values.keys() - idle
        and values[option.key] not in (preset.usual(option), _as_text(preset.usual(option)), "")
    }


def idle_rules(preset: Preset, values: Mapping[str, Any]) -> set[str]:
    """Return the rules that only shape a random board, if another board is chosen."""
    return {
        key
        for option in layouts(preset.game.options)
        if values.get(option.key) != option.default
        for key in option.shaped_by
    }


def read_typed(preset: Preset, changed: Mapping[str, Any]) -> dict[str, Any]:
    """Return the rules with typed numbers and lists read, or raise `RuleError`."""
    rules = dict(changed)
    for option in preset.game.options:
        if not isinstance(text := rules.get(option.key), str):
            continue
        if isinstance(option, Numbers):
            words = re.findall(r"[^\s,;\[\]]+", text)
            if not all(word.isdecimal() for word in words):
                raise RuleError(f"Type numbers, such as {option.low}, {option.high}.", option.key)
            rules[option.key] = [int(word) for word in words]
        elif isinstance(option, Number):
            if not re.fullmatch(r"-?\d+([ ,_]\d{3})*", text.strip()):
                raise RuleError(f"Type {option.expects}.", option.key)
            rules[option.key] = int(re.sub(r"[ ,_]", "", text))
    return rules


def _is_typed(option: Option) -> bool:
    if isinstance(option, Number):
        return option.high - option.low >= _MOST_PICKED
    return isinstance(option, Numbers | Text)


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _choices(option: Option, preset: Preset, boards: Sequence[str]) -> dict[Any, str]:
    choices: dict[Any, str] = {}
    if isinstance(option, Flag):
        choices = {False: "no", True: "yes"}
    elif isinstance(option, Number):
        choices = {number: str(number) for number in range(option.low, option.high + 1)}
    elif isinstance(option, Choice):
        choices = {value: value for value in option.values}
    if isinstance(option, Layout) and find_listing(preset.game.key).workshop:
        choices |= {OwnBoard(name): f"yours: {name}" for name in boards}
    return {None: "as usual", **choices} if choices and preset.usual(option) is None else choices
