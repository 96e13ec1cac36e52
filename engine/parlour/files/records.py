"""Opening and writing a game in any format: a save, or another program's record.

This knows no game. Each game's `Listing` names its formats.
"""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from parlour.core.errors import FileError, RuleError
from parlour.core.match import Match
from parlour.core.parsing import decode, file_error, read_text, require_within
from parlour.core.preset import Preset
from parlour.core.record import GAME_LIMIT, Format, RecordError
from parlour.core.sgf import declared_encoding
from parlour.core.text import clean, counted, listed, quoted
from parlour.files.recognising import choose_format, format_of_game, formats_of, marked_formats
from parlour.files.replaying import Opened, replay
from parlour.files.saves import SAVE_LIMIT, dump_match, looks_like_save, parse_match
from parlour.games import catalog

SUFFIXES = (".toml", ".pgn", ".pdn", ".psq", ".sgf", ".ggf", ".mat", ".txt")
"""How such files are usually named. Reading goes by their content alone."""
SAVE = "toml"
"""The name of Parlour's own format, which holds one game of any kind."""


class Written(NamedTuple):
    """The text of a file, with what it does not keep of the match."""

    text: str
    notes: tuple[str, ...] = ()


def read_match(
    data: bytes, source: str, preset: str | None = None, game: int | None = None
) -> Match[Any]:
    """Return the match that `open_match` opens, and give its notes as warnings."""
    match, notes = open_match(data, source, preset, game)
    for note in notes:
        warnings.warn(f"{source}: {note}", stacklevel=2)
    return match


def open_match(
    data: bytes,
    source: str,
    preset: str | None = None,
    game: int | None = None,
    encoding: str | None = None,
) -> Opened:
    """Replay a save or a record through the rules, or raise `FileError`.

    `preset` is for a bare list of moves, and `game` picks among several, from 1. A save may end on
    chance's turn.
    """
    file = GameFile.read(data, source, preset, encoding, game or 1)
    with _blaming(source):
        text, has_more = _pick(file.games(), game or 1)
    match, notes = file.open(text, game or (1 if has_more else None))
    if has_more and not game:
        notes = ("This is the first of several games in the file. --game N picks another.", *notes)
    return Opened(match, (*file.notes, *notes))


@dataclass(frozen=True)
class GameFile:
    """A save, or a record of any number of games, whose format is known."""

    source: str
    text: str
    form: Format | None
    """None for a save."""
    wanted: Preset | None
    notes: tuple[str, ...]
    """What was assumed of the whole file."""

    @classmethod
    def read(
        cls, data: bytes, source: str, preset: str | None, encoding: str | None, game: int = 1
    ) -> "GameFile":
        """Tell a file's format, or raise a `FileError` with advice that would open that `game`."""
        wanted = catalog.find_preset(preset) if preset else None
        require_within(data, SAVE_LIMIT, source)
        declared = None if encoding or data.isascii() else declared_encoding(data)
        text, notes = read_text(data, source, encoding or declared)
        if declared and not declared.lower().startswith("utf"):
            notes = (f"The text is read as {declared}, as the file says.",)
        with _blaming(source):
            form = choose_format(text, wanted, looks_like_save(text.encode()), game)
        return cls(source, text, form, wanted, notes)

    def games(self) -> Iterator[str]:
        """Yield each game's text, reading no further than is asked."""
        with _blaming(self.source):
            yield from self.form.split(self.text) if self.form else [self.text]

    def open(self, text: str, number: int | None = None) -> Opened:
        """Replay one of `games`, or raise a `FileError` that gives it that `number`."""
        if self.form is None:
            return Opened(self._open_save())
        with _blaming(f"{self.source}, game {number}" if number else self.source):
            return replay(format_of_game(text, self.form, self.wanted), text)

    def _open_save(self) -> Match[Any]:
        match, wanted = parse_match(self.text.encode(), self.source), self.wanted
        if wanted and (
            match.game.key != wanted.game.key or match.preset not in (None, wanted.name)
        ):
            kind = match.preset or match.game.key
            raise file_error(self.source, f"this is a save of {kind}, not of {wanted.name}.")
        return match


def looks_like_match(data: bytes) -> bool:
    """Whether `data` is meant as a save, or as a record that says which game it is of."""
    with suppress(FileError):
        if marked_formats(decode(data, "")):
            return True
    return looks_like_save(data)


def format_names(match: Match[Any]) -> list[str]:
    """Return the formats that can hold a match, with other programs' usual one first."""
    return [*_formats_for(match), SAVE]


def write_match(match: Match[Any], name: str) -> Written:
    """Write a match in the format called `name`, or raise `FileError`."""
    if name == SAVE:
        return Written(dump_match(match))
    forms = _formats_for(match)
    if name not in forms:
        choices = listed([SAVE, *forms], "or")
        raise FileError(f"This game cannot be written as {quoted(name)}. Choose {choices}.")
    text = forms[name].write(match)
    # Reading it back is the sure way to learn what the format has dropped.
    try:
        kept = replay(forms[name], text).match
    except (RecordError, RuleError):
        raise FileError(
            f"As {quoted(name)}, this game could not be read back. Choose {SAVE}."
        ) from None
    if kept.game != match.game:
        return Written(text, (f"The format does not keep these rules: {match.game.summary()}.",))
    if not match.ruling and kept.result_for(match.names) != match.result:
        return Written(text, (f"The format does not keep the result: {match.result}.",))
    return Written(text)


def write_position(match: Match[Any]) -> str | None:
    """Return the position as a FEN or the like, in a game that has such a notation."""
    writers = (form.write_position for form in formats_of(catalog.find_listing(match.game.key)))
    return next((write(match) for write in writers if write), None)


def stay_apart(texts: Sequence[str], match: Match[Any], name: str) -> bool:
    """Whether games that are written one after another, with `match` last, read back as so many."""
    return sum(1 for _ in _formats_for(match)[name].split("\n".join(texts))) == len(texts)


def _formats_for(match: Match[Any]) -> dict[str, Format]:
    forms = formats_of(catalog.find_listing(match.game.key))
    return {form.name: form for form in forms if form.holds(match.game)}


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except (RecordError, RuleError) as error:
        if str(error).startswith(("move ", "line ")):
            raise FileError(clean(f"{source}, {error}")) from None
        raise file_error(source, str(error)) from None


def _pick(games: Iterable[str], number: int) -> tuple[str, bool]:
    """Return one game's text, and whether another follows. The rest of the file is not read."""
    count, text, rest = 0, "", iter(games)
    for count, text in enumerate(rest, 1):
        if count == number:
            return text, next(rest, None) is not None
    if len(text) > GAME_LIMIT:  # Readers stop at an overlong game, so there may be more.
        raise RecordError(f"Game {count} is too long to look beyond.")
    raise RecordError(f"There is no game {number}: the file holds {counted(count, 'game')}.")
