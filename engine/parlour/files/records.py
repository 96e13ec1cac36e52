"""Opening and writing a game in any format: a save, or another program's record.

This knows no game. Each game's `Listing` names its formats.
"""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pkgutil import resolve_name
from random import Random
from typing import Any, NamedTuple

from parlour.core import log
from parlour.core.errors import FileError, IllegalMove, RuleError
from parlour.core.listing import Listing
from parlour.core.match import Match
from parlour.core.parsing import KB, decode, file_error, require_within
from parlour.core.player import Player
from parlour.core.preset import Preset
from parlour.core.record import DRAW, GAME_LIMIT, Format, Record, RecordError
from parlour.core.text import clean, counted, listed, quoted
from parlour.core.turn import name_result
from parlour.files.saves import SAVE_LIMIT, dump_match, looks_like_save, parse_match
from parlour.games import catalog

SUFFIXES = (".toml", ".pgn", ".pdn", ".psq", ".sgf", ".txt")
"""How such files are usually named. Reading goes by their content alone."""
MOST_MOVES = 4000

_SAVE = "toml"
_NAME_LIMIT = 40


class Opened(NamedTuple):
    """A match from a file, with what its reader should be told: what was chosen or assumed."""

    match: Match[Any]
    notes: tuple[str, ...] = ()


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
    data: bytes, source: str, preset: str | None = None, game: int | None = None
) -> Opened:
    """Replay a save or a record through the rules, or raise `FileError`.

    `preset` is for a bare list of moves, and `game` picks among several, from 1. A save may end on
    chance's turn.
    """
    wanted = catalog.find_preset(preset) if preset else None
    require_within(data, SAVE_LIMIT, source)
    text = decode(data, source)
    try:
        form = _choose(text, wanted, looks_like_save(data))
        if form is None:
            return Opened(_open_save(data, source, wanted, game))
        part, has_more = _pick(form.split(text), game or 1)
        if game or has_more:
            source = f"{source}, game {game or 1}"
        if len(part) > GAME_LIMIT:
            raise RecordError(f"The game is too long. The limit is {GAME_LIMIT // KB} KB.")
        match, notes = _replay(form.read(part), catalog.find_preset(form.preset))
    except (RecordError, RuleError) as error:
        if str(error).startswith("move "):
            raise FileError(clean(f"{source}, {error}")) from None
        raise file_error(source, str(error)) from None
    if has_more and not game:
        notes = ("This is the first of several games in the file. --game N picks another.", *notes)
    return Opened(match, notes)


def looks_like_match(data: bytes) -> bool:
    """Whether `data` is meant as a save, or as a record that says which game it is of."""
    with suppress(FileError):
        start = decode(data, "")[:GAME_LIMIT]
        if any(form.recognises(start) for form in _all_formats() if not form.is_bare):
            return True
    return looks_like_save(data)


def write_match(match: Match[Any], name: str) -> Written:
    """Write a match in the format called `name`, or raise `FileError`."""
    if name == _SAVE:
        return Written(dump_match(match))
    listing = catalog.find_listing(match.game.key)
    forms = {form.name: form for form in _formats(listing) if form.holds(match.game)}
    if name not in forms:
        choices = listed([_SAVE, *forms], "or")
        raise FileError(f"This game cannot be written as {quoted(name)}. Choose {choices}.")
    form = forms[name]
    text, kept = form.write(match), None
    # Reading it back is the sure way to learn what the format has dropped.
    with suppress(RecordError, RuleError):
        kept = _replay(form.read(text), catalog.find_preset(form.preset)).match
    if kept is None or kept.game != match.game:
        return Written(text, (f"The format does not keep these rules: {match.game.summary()}.",))
    if kept.ranks != match.ranks:
        return Written(text, (f"The format does not keep the result: {match.result}.",))
    return Written(text)


def _formats(listing: Listing) -> tuple[Format, ...]:
    return resolve_name(listing.formats) if listing.formats else ()


def _all_formats() -> Iterator[Format]:
    return (form for listing in catalog.listings() for form in _formats(listing))


def _choose(text: str, wanted: Preset | None, is_save: bool) -> Format | None:
    """Return the format of a text, or None to have it read as a save."""
    start = text[:GAME_LIMIT]
    marked = [form for form in _all_formats() if not form.is_bare and form.recognises(start)]
    if not marked and is_save:
        return None
    fitting = marked or [form for form in _all_formats() if form.is_bare and form.recognises(start)]
    if wanted:
        own = [form for form in _all_formats() if form.preset == wanted.name]
        if chosen := [form for form in own if form in fitting]:
            return chosen[0]
        if marked and not any(form.is_bare and form.recognises(start) for form in own):
            title = catalog.find_preset(marked[0].preset).title
            raise RecordError(f"This is a record of {title}, not of {wanted.title}.")
        if not own:
            raise RecordError(
                f"This is not a saved game, and {wanted.title} opens only from a save."
            )
        return own[-1]  # The plainest reader can best say what is wrong with the text.
    if len(marked) == 1:
        return marked[0]
    if fitting:
        options = listed(dict.fromkeys(f"--preset {form.preset}" for form in fitting), "or")
        raise RecordError(f"The text does not say which game it is. Add {options}.")
    if "=" in start or not start.strip():
        return None
    names = listed(sorted({form.name.upper() for form in _all_formats() if not form.is_bare}), "or")
    raise RecordError(
        f"This is not a saved game, nor a record in {names}. For a list of moves, add --preset."
    )


def _open_save(data: bytes, source: str, wanted: Preset | None, game: int | None) -> Match[Any]:
    match = parse_match(data, source)
    if wanted and (match.game.key != wanted.game.key or match.preset not in (None, wanted.name)):
        raise RecordError(
            f"This is a save of {match.preset or match.game.key}, not of {wanted.name}."
        )
    if game not in (None, 1):
        raise RecordError(f"There is no game {game}: a save holds one.")
    return match


def _pick(games: Iterable[str], number: int) -> tuple[str, bool]:
    """Return one game's text, and whether another follows. The rest of the file is not read."""
    count, rest = 0, iter(games)
    for count, text in enumerate(rest, 1):
        if count == number or len(text) > GAME_LIMIT:
            return text, next(rest, None) is not None
    raise RecordError(f"There is no game {number}: the file holds {counted(count, 'game')}.")


def _replay(record: Record, preset: Preset) -> Opened:
    if len(record.moves) > MOST_MOVES:
        raise RecordError(f"The game is too long. The limit is {MOST_MOVES:,} moves.")
    match, unplayed = _play(record, preset, record.rules)
    if record.other_rules and (unplayed or _contradicts(record, match)):
        match, unplayed = min(
            (match, unplayed),
            _play(record, preset, {**record.rules, **record.other_rules}),
            key=lambda tried: (tried[1], _contradicts(record, tried[0])),
        )
    notes = list(record.notes)
    if unplayed:
        place = record.moves[-unplayed].place
        # People play on in a drawn position. Nobody plays on after a win.
        if match.ranks != DRAW:
            raise RecordError(f"move {place}: the game is already over. {match.result}.")
        notes.append(f"The game is drawn before move {place}, so the rest is left out.")
    if record.ranks:
        notes += _conclude(match, record, record.ranks)
    return Opened(match, tuple(notes))


def _play(record: Record, preset: Preset, rules: Mapping[str, object]) -> tuple[Match[Any], int]:
    """Return the match, and how many of the record's moves come after its end."""
    players = [
        Player(seat, clean(name).strip()[:_NAME_LIMIT].rstrip() or f"Player {seat + 1}")
        for seat, name in enumerate(record.names)
    ]
    match = Match(preset.build(len(players), rules, Random(0)), players, preset=preset.name)
    for index, move in enumerate(record.moves):
        _make_forced_moves(match, unless=move.text)
        if match.seat is None:
            return match, len(record.moves) - index
        try:
            match.play(move.text)
        except IllegalMove as error:
            raise RecordError(f"move {move.place} by {match.names[match.seat]}: {error}") from None
    _make_forced_moves(match)
    return match, 0


def _make_forced_moves(match: Match[Any], unless: str = "") -> None:
    while not match.is_over and (move := match.game.forced_move(match.state)) and move != unless:
        match.apply(move)


def _contradicts(record: Record, match: Match[Any]) -> bool:
    return match.is_over and record.ranks not in (None, match.ranks)


def _conclude(match: Match[Any], record: Record, ranks: tuple[int, ...]) -> Iterator[str]:
    """End the match as the record says, and yield a note wherever that is in doubt."""
    result = name_result(ranks, match.names)
    if not record.moves:  # It is a problem, and the result is its answer.
        yield f"The record has no moves, so the game is left open. Its result is: {result}."
        return
    if not match.is_over:
        give_up = log.out_of_time_move if record.is_on_time else log.leave_move
        match.apply(log.AGREED_DRAW if ranks == DRAW else give_up(ranks.index(max(ranks))))
        if record.may_be_cut:
            yield "No result follows the last move, so the record may be cut short."
    if match.ranks != ranks:
        yield f"The moves do not lead to the result that the record gives: {result}."
