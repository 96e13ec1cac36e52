"""Plays as text: as logs spell them, as books print them, and as people type them."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from parlour.core.errors import IllegalMove
from parlour.core.refusals import typed, with_choices
from parlour.core.text import counted, listed
from parlour.games.backgammon.position import (
    BAR,
    HOME,
    OFF,
    Dice,
    Play,
    Position,
    Step,
    plays,
    shift,
)

PASS, NO_MOVE = "pass", "no move"
"""Logs have the first. Players say that of a dropped cube, so they are shown the second."""

_POINT = r"(?:bar|off|b|o|[01]?[0-9]|2[0-5])\*?"
_PATH = re.compile(rf"({_POINT}(?:/{_POINT}){{1,4}})(?:\(([1-4])\))?")
_DICE = re.compile("^[1-6][-+]?[1-6]:")
_NAMES = {BAR: "bar", OFF: "off"}
_NUMBERS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}


def point_name(point: int) -> str:
    """Give "13", "bar" or "off"."""
    return _NAMES.get(point, str(point))


def roll_name(dice: Dice) -> str:
    """Give "5-2"."""
    return "-".join(map(str, dice))


def spell(play: Play) -> str:
    """Write a play as logs do, with one step for each die."""
    return " ".join("/".join(map(point_name, step)) for step in play) or PASS


def steps_of(move: str) -> Play:
    """Return the steps of a play that `spell` wrote."""
    return () if move == PASS else tuple(read_hops(move))


def shorten(position: Position, play: Play) -> str:
    """Write a play as books do: "24/13", "bar/22*", "13/7(2)"."""
    paths: list[list[str]] = []
    for step in play:
        start, end = map(point_name, step)
        landing = f"{end}*" if position.rivals_on(step.end) else end
        path = next((each for each in paths if each[-1].rstrip("*") == start), None)
        if path is None:
            paths.append([start, landing])
        else:
            path[-1:] = [path[-1], landing] if path[-1].endswith("*") else [landing]
        position = position.after([step])
    alike: dict[str, list[str]] = {}
    for text in map("/".join, paths):
        alike.setdefault(text.replace("*", ""), []).append(text)
    words = (f"{same[0]}({len(same)})" if same[1:] else same[0] for same in alike.values())
    return " ".join(words) or NO_MOVE


def read_hops(text: str) -> list[Step]:
    """Return each stretch that a text names, which may take several dice, or raise `IllegalMove`.

    >>> [tuple(hop) for hop in read_hops("Bar-22*/16, 6/off (2)")]
    [(25, 22), (22, 16), (6, 0), (6, 0)]
    """
    tidy = re.sub(" ?[-–/] ?", "/", " ".join(_DICE.sub("", text.strip().lower()).split()))
    hops: list[Step] = []
    for word in tidy.replace(" (", "(").replace(",", " ").split():
        if not (found := _PATH.fullmatch(word)):
            raise IllegalMove(f"{typed(word)} is no step. Type one as 13/8, bar/22 or 6/off.")
        names = found[1].replace("*", "").split("/")
        points = [_NUMBERS[name] if name in _NUMBERS else int(name) for name in names]
        hops += [Step(*pair) for pair in pairwise(points)] * int(found[2] or 1)
    return hops


def find_play(position: Position, dice: Dice, text: str) -> Play:
    """Return the whole play that a text means, or raise `IllegalMove` with the cause."""
    legal = list(plays(position, dice).values())
    if text.strip().lower() in (PASS, NO_MOVE):
        hops: Sequence[Step] = ()
    elif not (hops := read_hops(text)):
        raise IllegalMove(f"Type a play, such as {shorten(position, legal[0])}.")
    if (play := _match(position, legal, hops, text.count("*"))) is not None:
        return play
    cause = _fault(position, hops) or _misfit(dice, hops, len(legal[0]))
    raise IllegalMove(with_choices(cause, [shorten(position, each) for each in legal[:10]]))


def _match(
    position: Position, among: Iterable[Play], hops: Sequence[Step], stars: int = 0
) -> Play | None:
    """Return the play that moves the chequers as the hops do, if there is one.

    It hits on the way only if it has to, or if the text had more `stars` than named hits.
    """
    if _fault(position, hops):
        return None
    named, wanted = _hits(position, hops), shift(hops)
    found = {
        frozenset(hits): play
        for play in among
        if shift(play) == wanted and (hits := _hits(position, play)) >= named
    }
    enough = [hits for hits in found if len(hits) >= stars] or list(found)
    fewest = [hits for hits in enough if len(hits) == min(map(len, enough))]
    if fewest[1:]:
        points = listed(sorted(frozenset.union(*fewest) - named, reverse=True), "or")
        raise IllegalMove(f"That can hit on {points}. Type each step, to say which.")
    return found[fewest[0]] if fewest else None


def _hits(position: Position, hops: Sequence[Step]) -> set[int]:
    return {hop.end for hop in hops if position.rivals_on(hop.end)}


def _fault(position: Position, hops: Sequence[Step]) -> str | None:
    """Say what is wrong with hops whatever the dice."""
    own = list(position.own)
    for start, end in sorted(hops, reverse=True):
        if end >= start:
            return "Chequers move from 24 down to 1."
        if not own[start]:
            return f"You have no chequer on {'the bar' if start == BAR else start}."
        if own[BAR] and start != BAR:
            return "Enter from the bar first."
        if position.rivals_on(end) > 1:
            return f"The {end}-point is blocked."
        own[start] -= 1
        own[end] += 1
    if own[OFF] > position.own[OFF] and any(own[HOME + 1 :]):
        return "Bring every chequer home before you bear off."
    return None


def _misfit(dice: Dice, hops: Sequence[Step], playable: int) -> str:
    """Say why sound hops are no play of these dice."""
    lengths, is_double = [start - end for start, end in hops], dice[0] == dice[1]
    if not hops:
        return "You can move, so you must."
    if is_double and sum(lengths) in range(dice[0], playable * dice[0], dice[0]):
        return f"Play all {playable} moves of {roll_name(dice)}."
    if not is_double and len(hops) == 1 and lengths[0] in dice:
        return "Play both dice." if playable == 2 else f"Play the {dice[0]}, the higher die."
    sums = {dice[0] * times for times in range(1, 5)} if is_double else {*dice, sum(dice)}
    if odd := [hop for hop in hops if hop.end != OFF and hop.start - hop.end not in sums]:
        length = counted(odd[0].start - odd[0].end, "pip")
        return f"{spell((odd[0],))} is {length}, and you rolled {roll_name(dice)}."
    return f"That is no play of {roll_name(dice)}."
