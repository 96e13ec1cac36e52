"""Playing a `Record` through the rules, to make a match of it."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from parlour.core import log
from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.parsing import KB
from parlour.core.player import Player
from parlour.core.preset import Preset
from parlour.core.record import DRAW, GAME_LIMIT, Format, Record, RecordError
from parlour.core.text import clean
from parlour.core.timing import MoveTime, Timing
from parlour.core.turn import Over, name_result
from parlour.games import catalog

MOST_MOVES = 4000

_NAME_LIMIT = 40


class Opened(NamedTuple):
    """A match from a file, with what its reader should be told: what was chosen or assumed."""

    match: Match[Any]
    notes: tuple[str, ...] = ()


def replay(form: Format, text: str) -> Opened:
    """Read one game's text and play it, or raise `RecordError` or `RuleError`."""
    if len(text) > GAME_LIMIT:
        raise RecordError(f"The game is too long. The limit is {GAME_LIMIT // KB} KB.")
    record, preset = form.read(text), catalog.find_preset(form.preset)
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
    if any(len(clean(name).strip()) > _NAME_LIMIT for name in record.names):
        notes.append(f"Names are cut to {_NAME_LIMIT} characters.")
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
    times, unplayed = {}, 0
    for index, move in enumerate(record.moves):
        _make_forced_moves(match, unless=move.text)
        if match.is_over:
            unplayed = len(record.moves) - index
            break
        if move.time != MoveTime():
            times[match.ply] = move.time
        try:
            match.apply(move.text if move.is_logged else match.read_move(move.text))
        except IllegalMove as error:
            mover = "chance" if match.seat is None else match.names[match.seat]
            raise RecordError(f"move {move.place} by {mover}: {error}") from None
    _make_forced_moves(match)
    by_ply = tuple(times.get(ply, MoveTime()) for ply in range(max(times, default=-1) + 1))
    match.timing = Timing(record.date, record.clock, by_ply)
    return match, unplayed


def _make_forced_moves(match: Match[Any], unless: str = "") -> None:
    while not match.is_over and (move := match.game.forced_move(match.state)) and move != unless:
        match.apply(move)


def _contradicts(record: Record, match: Match[Any]) -> bool:
    return match.is_over and record.ranks not in (None, match.ranks)


def _ending(match: Match[Any], ranks: tuple[int, ...], is_on_time: bool) -> str:
    """Return the entry of the log that cuts a match short with these places."""
    if ranks != DRAW:
        return (log.out_of_time_move if is_on_time else log.leave_move)(ranks.index(max(ranks)))
    # In chess, running out of time draws if the other side could not have mated.
    game, mover = match.game, match.seat or 0
    for seat in (mover, 1 - mover) if is_on_time else ():
        if game.turn(game.run_out_of_time(match.state, seat)) == Over(DRAW):
            return log.out_of_time_move(seat)
    return log.AGREED_DRAW


def _conclude(match: Match[Any], record: Record, ranks: tuple[int, ...]) -> Iterator[str]:
    """End the match as the record says, and yield a note wherever that is in doubt."""
    result = name_result(ranks, match.names)
    if record.is_problem:
        yield f"The record has no moves, so the game is left open. Its result is: {result}."
        return
    if not match.is_over:
        match.apply(_ending(match, ranks, record.is_on_time))
        if record.may_be_cut:
            yield "No result follows the last move, so the record may be cut short."
    if match.ranks != ranks:
        yield f"The moves do not lead to the result that the record gives: {result}."
