"""Writing a game in PGN's grammar, which `movetext` reads."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from parlour.core.match import Match
from parlour.core.record import DRAW, FIRST_WINS, SECOND_WINS, ended_on_time
from parlour.core.text import clean
from parlour.core.timing import MoveTime

_RESULTS: dict[object, str] = {FIRST_WINS: "1-0", SECOND_WINS: "0-1", DRAW: "1/2-1/2"}
_LINE_WIDTH = 79


def write_game(
    match: Match[Any],
    sides: Iterable[str],
    tags: Mapping[str, str],
    moves: Mapping[int, str],
    first: tuple[int, int] = (1, 0),
    end: str | None = None,
) -> str:
    """Write a game, whose `first` move has that number and is that seat's.

    `moves` are by their ply in the log. `end` follows them, if the result is not to.
    """
    result, (number, seat) = _RESULTS.get(match.ruling or match.ranks, "*"), first
    date = ".".join([*(match.timing.date or "????").split("-"), "??", "??"][:3])
    heading = {"Event": "?", "Site": "?", "Date": date, "Round": "?"}
    heading |= {**dict(zip(sides, match.names, strict=True)), "Result": result, **tags}
    if clock := match.timing.clock:
        seconds = round(clock.seconds)
        heading["TimeControl"] = f"{seconds}+{clock.increment}" if clock.is_live else f"1/{seconds}"
    if match.ruling:
        heading["Termination"] = "adjudication"
    elif match.is_over:
        heading["Termination"] = "time forfeit" if ended_on_time(match) else "normal"
    words: list[str] = []
    for place, (ply, move) in enumerate(moves.items(), seat):
        if place % 2 == 0:
            move = f"{number + place // 2}. {move}"
        elif not words or words[-1].startswith("{"):
            move = f"{number + place // 2}... {move}"
        words += filter(None, (move, _comment(match.timing.at(ply))))
    lines = (f'[{key} "{_escape(value)}"]' for key, value in heading.items())
    return "\n".join([*lines, "", *_wrap([*words, end or result]), ""])


def with_tags(text: str, tags: Mapping[str, str]) -> str:
    """Fill in tags that `write_game` has left as unknown. Text of any other kind is unchanged."""
    for key, value in tags.items():
        text = text.replace(f'[{key} "?"]', f'[{key} "{_escape(value)}"]', 1)
    return text


def _comment(time: MoveTime) -> str:
    times = {"clk": time.left, "emt": time.spent}
    commands = [f"[%{key} {_duration(value)}]" for key, value in times.items() if value is not None]
    return f"{{{' '.join(commands)}}}" if commands else ""


def _duration(seconds: float) -> str:
    """Write hours, minutes and seconds.

    >>> _duration(300), _duration(3661.25)
    ('0:05:00', '1:01:01.25')
    """
    minutes, milliseconds = divmod(max(round(seconds * 1000), 0), 60_000)
    fraction = f".{milliseconds % 1000:03}".rstrip("0").rstrip(".")
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds // 1000:02}{fraction}"


def _wrap(words: Iterable[str]) -> Iterator[str]:
    """Break lines only between words, though those may hold spaces."""
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > _LINE_WIDTH:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


def _escape(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", clean(value))
