"""The test for secrets: two matches that differ only in a secret must look the same.

One match is played at random. At each move a twin takes another, and where a viewer is told the
same of both, the two go on side by side for as long as that stays so.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from random import Random
from typing import Any, TypeAlias

from parlour.core import log
from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.preset import Preset
from parlour.core.text import listed
from parlour.core.turn import SealedTurn, Shuffle, movers
from parlour.testing.play import random_entry, require_short, start, viewers

Revealed: TypeAlias = Callable[[Any, int | None], object]
"""From a whole state and a viewer, what the rules tell that viewer beyond the moves."""

_TRIES = 8
_TWINS_A_MATCH = 6
_MOVES_FOLLOWED = 150
_MOVES_PROBED = 4
_DRAWN_EVERY = 32
"""Diagrams are slow, so after this many moves only two in this many are compared."""
_ADVICE = "If the rules do tell them this, return it from `revealed`."


@dataclass(frozen=True)
class _Step:
    """A match, and the state before its last entry."""

    match: Match[Any]
    before: Any

    @classmethod
    def of(cls, match: Match[Any], entry: str) -> "_Step":
        after = match.branch()
        after.apply(entry)
        return cls(after, match.state)

    @property
    def tells_all(self) -> bool:
        return self.match.is_over or self.match.game.is_between_deals(self.match.state)

    def move_for(self, viewer: int | None) -> str:
        move = self.match.moves[-1]
        is_open = log.is_interruption(move)
        return move if is_open else self.match.game.redact_move(self.before, move, viewer)

    def state_for(self, viewer: int | None) -> Any:
        return self.match.game.redact(self.match.state, viewer)


def check_secrets(preset: Preset, revealed: Revealed | None = None, matches: int = 8) -> None:
    """Fail if a seat or a watcher can tell apart two matches of which they were told the same.

    A viewer is told each move as `redact_move` gives it, and whatever `revealed` returns for the
    state that follows, such as the answer to a shot. The end of a deal or the match may tell all.
    """
    rng, twins_found, has_secrets = Random(0), 0, False
    for _ in range(matches):
        match, twins = start(preset, rng), []
        has_secrets = match.game.has_secrets
        while not match.is_over:
            require_short(match)
            step = _Step.of(match, random_entry(match, rng))
            if has_secrets or isinstance(match.turn, SealedTurn):
                _check_redacted_state_serves(match)
                twins += _fork(match, step, rng)
            match = step.match
        for one, other, viewer in rng.sample(twins, min(len(twins), _TWINS_A_MATCH)):
            _follow(one, other, viewer, revealed or (lambda *_: None), rng)
        twins_found += len(twins)
    assert twins_found or not (has_secrets or revealed), (
        "The game should have secrets, but `redact_move` hides no move from anyone."
    )


def _check_redacted_state_serves(match: Match[Any]) -> None:
    game, state = match.game, match.state
    for viewer in viewers(match):
        seen = game.redact(state, viewer)
        assert (game.turn(seen), game.live_seats(seen)) == (match.turn, game.live_seats(state)), (
            f"`redact` changes the turn or the live seats for {_name(viewer)}."
        )
        if viewer is not None and viewer in movers(match.turn):
            assert list(game.moves(seen, viewer)) == list(game.moves(state, viewer)), (
                f"A secret reaches {_name(viewer)} through the legal moves, which `redact` changes."
            )
            guess = game.guess_secrets(seen, viewer, Random(0))
            assert guess is seen or game.redact(guess, viewer) == seen, (
                f"`guess_secrets` changes what {_name(viewer)} knows."
            )


def _fork(match: Match[Any], one: _Step, rng: Random) -> list[tuple[_Step, _Step, int | None]]:
    """Make another move than `one` did, and pair the two for each viewer who is not told which."""
    entries = (_rival_entry(match, one.match.moves[-1], rng) for _ in range(_TRIES))
    entry = next((each for each in entries if each != one.match.moves[-1]), None)
    if entry is None:
        return []
    other, mover = _Step.of(match, entry), match.seat
    if one.tells_all or other.tells_all:
        return []
    unaware = [each for each in viewers(match) if one.move_for(each) == other.move_for(each)]
    is_sealed = isinstance(match.turn, SealedTurn) and len(match.turn.seats) > 1
    differ = one.match.state != other.match.state
    for viewer in viewers(match):
        if viewer in unaware or (viewer is not None and viewer == mover):
            continue
        leak = f"A secret reaches {_name(viewer)} through the move {entry!r}"
        assert not is_sealed, f"{leak}, which is sealed."
        assert viewer is not None or not unaware, f"{leak}, which a seat could learn by watching."
        assert not (differ and one.state_for(viewer) == other.state_for(viewer)), (
            f"{leak}, which `redact` hides and `redact_move` does not."
        )
    return [(one, other, viewer) for viewer in unaware]


def _rival_entry(match: Match[Any], entry: str, rng: Random) -> str:
    """Return another move. Another shuffle swaps two cards, so that some hands stay the same."""
    if not isinstance(match.turn, Shuffle):
        return random_entry(match, rng)
    cards = entry.split(" ")
    one, other = rng.randrange(len(cards)), rng.randrange(len(cards))
    cards[one], cards[other] = cards[other], cards[one]
    return " ".join(cards)


def _follow(one: _Step, other: _Step, viewer: int | None, revealed: Revealed, rng: Random) -> None:
    def is_told_the_same(one: _Step, other: _Step) -> bool:
        if one.tells_all or other.tells_all:
            return False
        this, that = ((s.move_for(viewer), revealed(s.match.state, viewer)) for s in (one, other))
        return this == that

    pair = (one, other) if is_told_the_same(one, other) else None
    while pair and pair[0].match.ply <= one.match.ply + _MOVES_FOLLOWED:
        _compare(*pair, viewer, rng)
        onward = (_step_both(pair[0].match, pair[1].match, rng) for _ in range(_TRIES))
        pair = next((each for each in onward if is_told_the_same(*each)), None)


def _step_both(one: Match[Any], other: Match[Any], rng: Random) -> tuple[_Step, _Step]:
    live = one.game.live_seats(one.state)
    is_leaving = len(live) > 2 and rng.random() < 0.05
    entry = log.leave_move(rng.choice(live)) if is_leaving else random_entry(one, rng)
    try:
        twin = _Step.of(other, entry)
    except IllegalMove:
        twin = _Step.of(other, random_entry(other, rng))
    return _Step.of(one, entry), twin


def _compare(one: _Step, other: _Step, viewer: int | None, rng: Random) -> None:
    # A refusal is worked out from the whole state, so it could tell what a rival holds.
    played = sorted({*one.match.moves, *other.match.moves})
    secret = sorted(set(one.match.moves) ^ set(other.match.moves))
    if len(secret) == 2 and " " in secret[0]:  # Of two shuffles, the cards that changed places.
        pairs = zip(*map(str.split, secret), strict=False)
        secret[:0] = [this for this, that in pairs if this != that][:2]
    probes = [*secret[:_MOVES_PROBED], *rng.choices(played, k=_MOVES_PROBED)]
    this, that = _view(one, viewer, probes), _view(other, viewer, probes)
    leaks = [channel for channel in this if this[channel] != that.get(channel)]
    if leaks:
        field, mine, theirs = next(_differences(leaks[0], this[leaks[0]], that.get(leaks[0])))
        raise AssertionError(
            f"A secret reaches {_name(viewer)} through the {listed(leaks)}. {_ADVICE}\n"
            f"`{field}` is {mine!r} in one match, and {theirs!r} in the other.\n"
            f"Their moves were {one.match.moves}\nand {other.match.moves}."
        )


def _differences(field: str, one: Any, other: Any) -> Iterator[tuple[str, object, object]]:
    """Yield the smallest parts in which two values differ, each with its name."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            yield from _differences(f"{field}.{key}", one[key], other[key])
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from _differences(f"{field}[{index}]", *pair)
    elif one != other:
        yield field, one, other


def _view(step: _Step, viewer: int | None, probes: Sequence[str]) -> dict[str, object]:
    """Return all that a table would give a viewer, by the way in which it reaches them."""
    match, game, names = step.match, step.match.game, step.match.names
    seen = step.state_for(viewer)
    view: dict[str, object] = {
        "state": _contents(seen),
        "turn": (match.turn, game.live_seats(match.state)),
        "remarks": list(game.narrate(seen, names)),
        "scores": [game.score(match.state, seat) for seat in range(game.players)],
    }
    if match.ply < _DRAWN_EVERY or match.ply % _DRAWN_EVERY < 2:
        view["diagram"] = list(game.diagram(seen, names)), list(game.grids(seen, names))
    if (turn := match.turn_at(match.ply - 1)) and movers(turn):
        before = game.redact(step.before, viewer)
        view["notation"] = game.notate(before, step.move_for(viewer), seen)
    if viewer is not None and viewer in movers(match.turn):
        view["legal moves"] = list(game.moves(match.state, viewer))
        view["refusals"] = [_answer(match, viewer, text) for text in probes]
    return view


def _answer(match: Match[Any], seat: int, text: str) -> str:
    try:
        move = match.game.read_move(match.state, seat, text, Random(0))
        match.game.check_move(match.state, seat, move)
    except IllegalMove as refusal:
        return str(refusal)
    return move


def _contents(value: object) -> object:
    """Open up dataclasses, since a field that `==` skips still reaches boards and bots."""
    if isinstance(value, str | int | None):
        return value
    if is_dataclass(value):
        return {field.name: _contents(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple) and (names := getattr(value, "_fields", None)):
        return dict(zip(names, map(_contents, value), strict=True))
    return [*map(_contents, value)] if isinstance(value, tuple | list) else value


def _name(viewer: int | None) -> str:
    return "a watcher" if viewer is None else f"seat {viewer}"
