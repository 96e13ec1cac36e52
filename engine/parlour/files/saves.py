"""Matches as TOML that a person can read and type.

The moves come last, in one list, so a file that is cut short anywhere lacks the list or its
closing bracket, and cannot pass for a shorter game.
"""

import datetime
import json
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec
import tomli_w

from parlour.core.errors import FileError, IllegalMove, RuleError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.parsing import (
    MB,
    decode,
    file_error,
    parse_toml,
    read_text,
    require_version,
    require_within,
)
from parlour.core.player import Level, Player
from parlour.core.text import clean, quoted
from parlour.core.time_control import TimeControl
from parlour.core.timing import MoveTime, Timing, read_date
from parlour.files import disk
from parlour.files.disk import AnyPath
from parlour.games.catalog import find_listing, find_preset

SAVE_VERSION = 2
"""It adds a match's `Timing`. A match that has none is still written as version 1."""
SAVE_LIMIT = 8 * MB

_NAME_LIMIT = 40
_RESULT_LIMIT = 200
_ID_LIMIT = 64
_LINE_WIDTH = 78
_UNKNOWN_TIME = -1
_Milliseconds = Annotated[int, msgspec.Meta(ge=_UNKNOWN_TIME, le=10**12)]
_SAVE_MARK = re.compile(
    r"(?m)^[ \t]*+(?:\[\[?(?:log|seats|rules)[\].]|(?:seats|preset)[ \t]*+=)|\A# A game saved by"
)


@dataclass(frozen=True, slots=True)
class SaveHeading:
    """What a list of saves shows about one. It is the file's own word, not a replay's."""

    id: str | None
    game: str
    preset: str | None
    players: tuple[Player, ...]
    moves: int
    result: str | None


class _Seat(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    bot: str | None = None


class _Log(msgspec.Struct, forbid_unknown_fields=True):
    moves: list[str | int]
    spent_ms: list[_Milliseconds] = []
    left_ms: list[_Milliseconds] = []


class _Save(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    seats: list[_Seat]
    log: _Log
    id: str | None = None
    game: str | None = None
    preset: str | None = None
    date: Any = None
    clock: str | None = None
    result: str | None = None
    rules: dict[str, Any] | None = None


def save_match(match: Match[Any], path: AnyPath) -> Path | None:
    """Save a match, replacing any earlier save of it at `path`, or raise `FileError`.

    Anything else at `path` is kept under a free name, which is returned and warned of.
    """
    text = dump_match(match)
    require_within(text.encode(), SAVE_LIMIT, path)
    kept = None if _may_replace(path, match) else disk.keep_aside(path)
    try:
        disk.write_atomically(path, text)
    except FileError:
        if kept:
            with suppress(OSError):
                kept.unlink()
        raise
    if kept:
        warnings.warn(f"{path} held something else, which is now {kept}.", stacklevel=2)
    return kept


def load_match(path: AnyPath) -> Match[Any]:
    """Load a saved match, ready for a player's move, or raise `FileError`."""
    match = parse_match(data := disk.read_limited(path, SAVE_LIMIT), str(path))
    for note in read_text(data, str(path)).notes:
        warnings.warn(f"{path}: {note}", stacklevel=2)
    match.settle()
    return match


def dump_match(match: Match[Any]) -> str:
    """Return the text of a match's save."""
    timing = match.timing
    heading = {
        "version": 1 if timing == Timing() else SAVE_VERSION,
        "id": match.id,
        "game": match.game.key,
        "preset": match.preset,
        "date": timing.date,
        "clock": timing.clock and str(timing.clock),
        "result": match.result and _tidy(match.result, _RESULT_LIMIT),
    }
    seats = (_dump_seat(player) for player in match.players)
    return "\n".join(
        [
            "# A game saved by Parlour. Open it with `parlour load`.",
            tomli_w.dumps({key: value for key, value in heading.items() if value is not None}),
            *("seats = [", *seats, "]", ""),
            _dump_rules(match.game),
            "[log]",
            *_dump_times("spent_ms", [time.spent for time in timing.moves]),
            *_dump_times("left_ms", [time.left for time in timing.moves]),
            *("moves = [", *_wrap(map(_string, match.moves)), "]", ""),
        ]
    )


def parse_match(data: bytes, source: str) -> Match[Any]:
    """Replay a save through the rules, or raise `FileError`. It may end on chance's turn."""
    save = _read(data, source)
    try:
        heading = _heading(save)
        match = Match(_build(save), heading.players, preset=heading.preset, id=heading.id)
        match.timing = _timing(save)
    except RuleError as error:
        raise file_error(source, str(error)) from None
    for number, move in enumerate(save.log.moves, 1):
        try:
            # Equal moves share one string, so a long match is small and quick to pickle.
            match.apply(sys.intern(move if isinstance(move, str) else quoted(move)))
        except IllegalMove as error:
            raise file_error(source, f"move {number} is illegal. {error}") from None
    return match


def describe_save(data: bytes, source: str) -> SaveHeading:
    """Say what a save holds without replaying it, or raise `FileError`."""
    save = _read(data, source)
    try:
        return _heading(save)
    except RuleError as error:
        raise file_error(source, str(error)) from None


def describe_match(match: Match[Any]) -> SaveHeading:
    """Say what a match's save would hold."""
    return SaveHeading(
        match.id, match.game.key, match.preset, match.players, match.ply, match.result
    )


def looks_like_save(data: bytes) -> bool:
    """Whether `data` is meant as a saved game, even if it is damaged."""
    try:
        return bool(_SAVE_MARK.search(decode(data, "")))
    except FileError:
        return bool(_SAVE_MARK.search(data.decode(errors="replace")))


def _may_replace(path: AnyPath, match: Match[Any]) -> bool:
    try:
        data = disk.read_limited(path, SAVE_LIMIT)
        return not data or describe_save(data, str(path)).id == match.id
    except FileError as error:
        # Where the folder is missing too, writing is what says so.
        return isinstance(error.__cause__, FileNotFoundError)


def _dump_seat(player: Player) -> str:
    bot = f', bot = "{player.bot}"' if player.bot else ""
    return f"  {{ name = {_string(_tidy(player.name, _NAME_LIMIT))}{bot} }},"


def _dump_rules(game: Game[Any]) -> str:
    try:
        text = tomli_w.dumps({"rules": game.rules()})
    except (RuleError, TypeError) as error:
        raise FileError(f"This game's rules cannot be written to a file. {error}") from error
    # tomli_w gives each number of a list a line of its own.
    return re.sub(
        r"(?m)\[\n((?: +\d+,\n)+) *\]", lambda m: f"[{' '.join(m[1].split())[:-1]}]", text
    )


def _dump_times(key: str, seconds: list[float | None]) -> list[str]:
    if all(each is None for each in seconds):
        return []
    numbers = (_UNKNOWN_TIME if each is None else max(round(each * 1000), 0) for each in seconds)
    return [f"{key} = [", *_wrap(map(str, numbers)), "]"]


def _wrap(values: Iterable[str]) -> Iterator[str]:
    line = " "
    for value in values:
        item = f" {value},"
        if len(line) + len(item) > _LINE_WIDTH and line.strip():
            yield line
            line = " "
        line += item
    if line.strip():
        yield line


def _string(text: str) -> str:
    """Write printable text as TOML does, which for such text is as JSON does."""
    return json.dumps(text, ensure_ascii=False)


def _tidy(text: str, limit: int) -> str:
    return clean(text).strip()[:limit].rstrip()


def _read(data: bytes, source: str) -> _Save:
    require_within(data, SAVE_LIMIT, source)
    document = parse_toml(decode(data, source), source)
    if not document:
        raise file_error(source, "the file is empty, or cut short.")
    if "version" in document:
        require_version(document["version"], SAVE_VERSION, source)
    if not document.keys() & {"game", "preset", "id", "seats", "log"}:
        raise file_error(source, "this is not a saved game: it has no game, seats or moves.")
    try:
        return msgspec.convert(document, _Save)
    except msgspec.ValidationError as error:
        raise file_error(source, _explain(error)) from None


def _explain(error: msgspec.ValidationError) -> str:
    """Put msgspec's "Expected `str`, got `int` - at `$.id`" into a player's words."""
    problem, _, place = str(error).partition(" - at `$.")
    place = f" in {place[:-1][:60]}" if place else ""
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", problem):
        return f'the save is cut short or damaged: "{missing[1]}" is missing{place}.'
    if unknown := re.fullmatch(r"(?s)Object contains unknown field `(.*)`", problem):
        return f"a save has no key {quoted(unknown[1])}{place}. Correct it or remove it."
    problem = problem.replace("`", "").replace(" | null", "").lower()[:80]
    return f"the save is damaged{place}: {problem}."


def _heading(save: _Save) -> SaveHeading:
    if save.preset is not None:
        key = find_preset(save.preset).game.key
        if save.game not in (None, key):
            raise RuleError(f'The preset "{save.preset}" is not of the game {quoted(save.game)}.')
    elif save.game is not None:
        key = save.game
    else:
        raise RuleError('The save names no game. Add a line such as preset = "ladders".')
    most = max(preset.seats[-1] for preset in find_listing(key).presets)
    if not 1 <= len(save.seats) <= most:
        raise RuleError(f"The save has {len(save.seats):,} seats, and the game has 1 to {most}.")
    players = tuple(
        Player(
            seat,
            _tidy(each.name, _NAME_LIMIT) or f"Player {seat + 1}",
            None if each.bot is None else Level.named(each.bot),
        )
        for seat, each in enumerate(save.seats)
    )
    return SaveHeading(
        id=_tidy(save.id or "", _ID_LIMIT) or None,
        game=key,
        preset=save.preset,
        players=players,
        moves=len(save.log.moves),
        result=_tidy(save.result or "", _RESULT_LIMIT) or None,
    )


def _timing(save: _Save) -> Timing:
    date = save.date.isoformat() if isinstance(save.date, datetime.date) else save.date
    if date is not None and not (isinstance(date, str) and (date := read_date(date))):
        raise RuleError(f'The date must be like "2026-12-30", not {quoted(save.date)}.')
    # Whoever shortens a game by hand cuts only its moves.
    pairs = islice(zip_longest(save.log.spent_ms, save.log.left_ms), len(save.log.moves))
    moves = tuple(MoveTime(*map(_seconds, pair)) for pair in pairs)
    return Timing(date, None if save.clock is None else TimeControl.parse(save.clock), moves)


def _seconds(milliseconds: int | None) -> float | None:
    return None if milliseconds is None or milliseconds == _UNKNOWN_TIME else milliseconds / 1000


def _build(save: _Save) -> Game[Any]:
    rng = Random(0)
    unused = rng.getstate()
    # A game's own rules are whole. A preset only fills in for a person who typed less.
    if save.game and (save.rules is not None or not save.preset):
        game = find_listing(save.game).game.from_rules(len(save.seats), save.rules or {}, rng)
    else:
        game = find_preset(save.preset or "").build(len(save.seats), save.rules or {}, rng)
    if rng.getstate() != unused:
        raise RuleError("The rules leave the board to luck, so the moves cannot be replayed on it.")
    return game
