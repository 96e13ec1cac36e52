"""The grammar that PGN lent to other games: tags, numbered moves, comments and variations.

python-chess has a reader for it, which passes over whatever it does not know. So it takes the
German "Sf3" for a pawn's move, and a blank line for the end of the game.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from parlour.core.record import (
    DRAW,
    FIRST_WINS,
    GAME_LIMIT,
    SECOND_WINS,
    Record,
    RecordedMove,
    RecordError,
    clock_of,
)
from parlour.core.text import quoted
from parlour.core.time_control import TimeControl
from parlour.core.timing import MoveTime, read_date

_TOKEN = re.compile(
    r"""
      \s++
    | (?P<tag>     \[ [ ]*+ (?P<key>\w++) [^\S\n]*+ "(?P<value>(?>\\.|.){0,2000}?)" [^\S\n]*+ \] )
    | (?P<aside>   \{[^}]*+\} | ;.* | ^%.* | \$[0-9]+ | e\.p\. | \([!?]++\) )
    | (?P<damage>  \{[^}]*+ | \[.* )
    | (?P<bracket> [()] )
    | (?P<result>  (?: [12][-–]0 | 0[-–][12] | 1-1 | 1/2[ ]?[-–][ ]?1/2 | ½[-–]½ | \* ) (?![\w-]) )
    | (?P<number>  [0-9]{1,4}+ ) (?: [ ]?[.…]++ | (?! [^\s{] | [ ]++[-–x:] ) )
    | (?P<word>    [0-9]++ (?: [ ]*+[-–x:][ ]*+[0-9]++ )++ [^\s(){}\[;$]*+ | [^\s(){}\[;$]++ | \S )
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG_LINE = re.compile(r'^[ \t]*+\[ *+\w++[ \t]++["“]', re.MULTILINE)
_FIRST_NUMBER = re.compile(r"(?<![\w.])1 ?\.")
_JUDGEMENT = re.compile(r"(?!--$)[-+=/!?#.…,±∓⩲⩱∞]+")
_SCORE = re.compile(r"([0-9]{1,2}) ?[-–] ?([0-9]{1,2})")
_ON_TIME = re.compile(r"time forfeit|on time|time ?out|^time$", re.IGNORECASE)
_CLOCK = re.compile(r"(1/)?([0-9]{1,7})(?:\+([0-9]{1,2}))?")
_TIME = re.compile(r"\[%(clk|emt)\s++([0-9]{1,4}):([0-9]{1,2}):([0-9]{1,2}(?:\.[0-9]{1,6})?)\s*+\]")


@dataclass(slots=True)
class TaggedGame:
    """One game's tags, by their names in lower case, and its main line."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[RecordedMove] = field(default_factory=list)
    result: str = ""
    """The mark that ended the moves."""

    def record(self, sides: Iterable[str], **rest: Any) -> Record:
        """Return it as a record. `sides` are the tags that name the players, by seat."""
        tagged, marked = read_result(self.tags.get("result", "")), read_result(self.result)
        if tagged and marked and tagged != marked:
            raise RecordError(
                f"The Result tag says {quoted(self.tags['result'])},"
                f" but the moves end with {quoted(self.result)}."
            )
        return Record(
            moves=self.moves,
            names=[self.tags.get(side.lower(), "").strip("? ") or side for side in sides],
            ranks=tagged or marked,
            is_on_time=bool(_ON_TIME.search(self.tags.get("termination", ""))),
            is_problem=not self.moves and "fen" in self.tags and "termination" not in self.tags,
            date=read_date(self.tags.get("date", "")) or read_date(self.tags.get("utcdate", "")),
            clock=_read_clock(self.tags.get("timecontrol", "")),
            may_be_cut=not self.result,
            **rest,
        )


def read_result(text: str) -> tuple[int, int] | None:
    """Return the places that a result gives, which has the first seat's points first.

    >>> read_result("0-1"), read_result("32-32"), read_result("*")
    ((2, 1), (1, 1), None)
    """
    if text.startswith(("1/2", "½")):
        return DRAW
    first, second = map(int, found.groups()) if (found := _SCORE.fullmatch(text)) else (0, 0)
    if not (first or second):
        return None
    return DRAW if first == second else FIRST_WINS if first > second else SECOND_WINS


def split_games(text: str) -> Iterator[str]:
    """Yield each game of a file, without any title or footer that stands between tagged games."""
    has_tags = bool(_TAG_LINE.search(text, 0, GAME_LIMIT))
    unread = 0
    for part in _parts(text):
        unread += len(part)
        is_game = not has_tags or _TAG_LINE.search(part) or _FIRST_NUMBER.search(part)
        if is_game or unread > GAME_LIMIT:  # The search for the next game has a limit too.
            unread = 0
            yield part


def read_game(text: str) -> TaggedGame:
    """Read one game, or raise `RecordError`."""
    game = TaggedGame()
    _fill(game, text)
    return game


@lru_cache(maxsize=1)  # Each game that uses this grammar asks in turn.
def preview(text: str) -> TaggedGame | None:
    """Return a file's first game as far as it can be read, or None if it is not in this grammar."""
    if not (_TAG_LINE.search(text) or _FIRST_NUMBER.search(text)):
        return None
    game = TaggedGame()
    with suppress(RecordError):
        _fill(game, next(split_games(text), ""))
    return game


def _read_clock(text: str) -> TimeControl | None:
    found = _CLOCK.fullmatch(text)
    return found and clock_of(int(found[2]), int(found[3] or 0), is_each_move=bool(found[1]))


def _read_time(comment: str, time: MoveTime) -> MoveTime:
    """Add to a move's times those in a comment, such as "{[%clk 0:04:58] [%emt 0:00:02]}"."""
    for kind, hours, minutes, seconds in _TIME.findall(comment):
        value = round(int(hours) * 3600 + int(minutes) * 60 + float(seconds), 3)
        time = time._replace(left=value) if kind == "clk" else time._replace(spent=value)
    return time


def _parts(text: str) -> Iterator[str]:
    """Cut after each result, and before tags that follow moves. An overlong part is the last."""
    start, depth, has_tags, has_moves = 0, 0, False, False
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        is_tag = kind == "tag" or (kind == "damage" and token[0][0] == "[")
        if is_tag and has_moves and (kind == "tag" or not has_tags):
            yield text[start : token.start()]
            start, depth, has_moves = token.start(), 0, False
        if token.end() - start > GAME_LIMIT:
            yield text[start : start + GAME_LIMIT + 1]
            return
        has_tags |= is_tag
        has_moves |= kind in ("number", "word")
        if kind == "bracket":
            depth += 1 if token[0] == "(" else -1
        elif kind == "result" and depth <= 0:
            yield text[start : token.end()]
            start, depth, has_tags, has_moves = token.end(), 0, False, False
    if has_tags or has_moves:
        yield text[start:]


def _fill(game: TaggedGame, text: str) -> None:
    depth, number = 0, ""
    for token in _TOKEN.finditer(text):
        kind, word = token.lastgroup, token[0]
        if kind == "tag":
            game.tags[token["key"].lower()] = re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
        elif kind == "damage" and word[0] == "[":
            raise RecordError(
                f'The tag {quoted(word)} is damaged. Write [Name "value"], in straight quotes.'
            )
        elif kind == "damage":
            raise RecordError(f'The comment {quoted(word)} has no closing "}}".')
        elif kind == "bracket":
            depth += 1 if word == "(" else -1
            if depth < 0:
                raise RecordError(f'A ")" after move {number or 0} closes no variation.')
        elif depth:
            continue
        elif kind == "aside" and game.moves:
            game.moves[-1] = game.moves[-1]._replace(time=_read_time(word, game.moves[-1].time))
        elif kind == "result":
            game.result = word
        elif kind == "number":
            number = token["number"]
        elif kind == "word" and not _JUDGEMENT.fullmatch(word):
            place = number or str(len(game.moves) // 2 + 1)
            game.moves.append(RecordedMove(word.rstrip("!?*,"), place))
    if depth:
        raise RecordError(f'A variation at move {number or 1} has no closing ")".')
