"""Reading JSON, YAML, and the maps and lists in a Python or JavaScript program, into plain data.

A program's literals are rewritten as YAML, which they nearly are. `ast.literal_eval` would read
only Python's, and would drop one of two jumps that share a start.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import yaml

from parlour.core.errors import FileError
from parlour.core.parsing import file_error

_DEEPEST = 10
_MOST_VALUES = 20_000
_AS_YAML = {"(": "[", ")": "]", ";": "", ":": ": ", "=>": ": ", "\t": " "}
# A string is matched even if it is unclosed, so that nothing in it is touched or scanned twice.
_CODE = re.compile(
    r"""(?P<text>"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'|^(?:name|title):\ ++\w.*+|(?<=\w)://)
      | (?P<comment>(?://|\#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
      | (?P<target>(?:^|;)[\w\ \t.:<>,\[\]]{1,120}+)=(?!>)
      | \bnew\ \w++(?:\[\])*+ | \bas\ const\b | [();:\t] | =>""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Table:
    """Keys with their values. A dict would drop one of two jumps that share a start."""

    pairs: list[tuple[str, Any]]

    def items(self) -> list[tuple[str, Any]]:
        """Return the pairs, as a dict would."""
        return self.pairs

    def __repr__(self) -> str:
        return "{...}"


def parse_literals(text: str, source: str) -> object:
    """Return the data in `text`, in lists and `Table`s, or raise `FileError`."""
    with suppress(ValueError, RecursionError):  # YAML reads most JSON, but not all.
        return json.loads(text, object_pairs_hook=Table)
    text = _CODE.sub(_rewrite, text)
    nests: list[list[Any]] = [[]]
    try:
        # The parser's events make nothing by themselves, so no tag or alias can take effect.
        for number, event in enumerate(yaml.parse(text, yaml.BaseLoader)):
            if isinstance(event, yaml.AliasEvent):
                raise file_error(source, "the file uses a YAML alias. Write the value out.")
            if len(nests) > _DEEPEST or number > _MOST_VALUES:
                raise file_error(source, "the file is nested too deeply, or holds far too much.")
            if isinstance(event, yaml.CollectionStartEvent):
                nests.append([])
            elif isinstance(event, yaml.ScalarEvent):
                nests[-1].append(None if event.value in ("", "null", "None") else event.value)
            elif isinstance(event, yaml.CollectionEndEvent):
                items = nests.pop()
                is_map = isinstance(event, yaml.MappingEndEvent)
                pairs = zip(map(str, items[::2]), items[1::2], strict=True)
                nests[-1].append(Table([*pairs]) if is_map else items)
    except yaml.MarkedYAMLError as error:
        if not (place := error.problem_mark) or place.index >= len(text.rstrip()):
            raise file_error(source, "the file is cut short, or damaged at its end.") from None
        cause = f"this is not valid JSON, TOML, YAML or code: {error.problem}."
        raise file_error(source, cause, place.line + 1) from None
    except FileError:
        raise
    except (yaml.YAMLError, ValueError, OverflowError):
        raise file_error(source, "the file holds a character that no board can.") from None
    return nests[0][0] if len(nests[0]) == 1 else Table([("board", each) for each in nests[0]])


def _rewrite(found: re.Match[str]) -> str:
    if target := found["target"]:  # Of "const snakes: Jump[]" or "int[][] snakes", only the name.
        name = re.findall(r"\w+(?:\[\d+\])?", target.partition(": ")[0])[-1:]
        return ("\n" if target.startswith(";") else "") + "".join(name) + ": "
    return found["text"] or _AS_YAML.get(found[0], "\n" * found[0].count("\n"))
