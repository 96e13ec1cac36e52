"""Reading TOML into typed sections, in which every key is optional and a typo is named."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import inspect

from parlour.core.errors import FileError
from parlour.core.parsing import file_error, parse_toml
from parlour.core.text import listed, quoted

_EXPECTED = {
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.StrType: "text in quotes",
    inspect.DictType: "a table, such as { Threads = 1 }",
    inspect.VarTupleType: 'a list, such as ["one", "two"]',
}


class Section(msgspec.Struct, frozen=True):
    """Each field is a key: a value, a `Section`, or a `dict` of sections by name.

    A value's `msgspec.Meta` may have a `description`, which finishes the sentence "It must be".
    """


S = TypeVar("S", bound=Section)


def read_sections(kind: type[S], text: str, source: str) -> S:
    """Return what a TOML text holds, or raise a `FileError` that names the key and its line."""

    def error(path: tuple[str, ...], cause: str) -> FileError:
        return file_error(source, cause, _line_of(path, text))

    def read(wanted: Any, value: object, path: tuple[str, ...]) -> Any:
        name = ".".join(path)
        is_named = get_origin(wanted) is dict and _is_section(get_args(wanted)[1])
        if not (_is_section(wanted) or is_named):
            try:
                return msgspec.convert(value, wanted)
            except msgspec.ValidationError:
                cause = f"{name} must be {_expected(wanted)}, not {quoted(value)}."
                raise error(path, cause) from None
        if not isinstance(value, dict):
            raise error(path, f"{name} is a section. Begin it with the line [{name}].")
        if not _is_section(wanted):
            return {key: read(get_args(wanted)[1], value[key], (*path, key)) for key in value}
        fields = {field.name: field for field in msgspec.structs.fields(wanted)}
        for key in value:
            if key not in fields:
                advice = _advice(kind, list(fields), key)
                raise error((*path, key), f"there is no key {quoted(key)} here. {advice}")
        for key, field in fields.items():
            if field.required and key not in value:
                raise error(path, f"[{name}] needs the key {key}.")
        return wanted(**{key: read(fields[key].type, value[key], (*path, key)) for key in value})

    found: S = read(kind, parse_toml(text, source), ())
    return found


def _is_section(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Section)


def _expected(kind: Any) -> str:
    info = inspect.type_info(kind)
    if isinstance(info, inspect.Metadata):
        return str((info.extra_json_schema or {})["description"])
    if isinstance(info, inspect.EnumType):
        return listed((quoted(each.value) for each in info.cls), "or")
    return _EXPECTED.get(type(info), "of another kind")


def _advice(root: type[Section], keys: list[str], key: str) -> str:
    if place := dict(_places(root, "at the top, before any [section]")).get(key):
        return f"It belongs {place}."
    close = get_close_matches(key[:40].lower(), keys, 1)
    return f"Did you mean {close[0]}?" if close else f"Use {listed(keys, 'or')}."


def _places(kind: type[Section], place: str) -> Iterator[tuple[str, str]]:
    for field in msgspec.structs.fields(kind):
        yield field.name, place
        if _is_section(field.type):
            yield from _places(field.type, f"under [{field.name}]")


def _line_of(path: tuple[str, ...], text: str) -> int | None:
    """Find each part of a key in turn, since tomllib keeps no places."""
    end = 0
    for part in path:
        key = re.compile(rf"""(?m)^[^#=\n]*?(?<![\w-]){re.escape(part)}["']?[ \t]*[=.\]]""")
        if not (found := key.search(text, text.rfind("\n", 0, end) + 1)):
            return None
        end = found.end()
    return text.count("\n", 0, end) + 1
