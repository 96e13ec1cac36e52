"""Backgammon in plain English."""

from collections.abc import Iterator, Sequence

from parlour.core.game import Remark, Tone
from parlour.core.text import counted
from parlour.games.backgammon.notation import roll_name, shorten
from parlour.games.backgammon.position import BAR
from parlour.games.backgammon.state import BACKGAMMON, GAMMON, Event, Phase, State, Win

KINDS = {1: "the game", GAMMON: "a gammon", BACKGAMMON: "a backgammon"}


def explain(points: int) -> list[str]:
    """Teach the rules of one game, or of a match."""
    game = [
        "Move your chequers from 24 down to your home, points 6 to 1. Once all are home, bear them"
        " off. The first to bear off all 15 wins.",
        "Each die moves one chequer, and a double is played four times. You must play both dice if"
        " you can, and otherwise the higher. Type a play as 13/8 6/5, bar/22 or 6/off.",
        "Two or more chequers block a point. One alone can be hit, and goes to the bar. It must"
        " enter again, at the far end, before any other moves.",
    ]
    match = [
        f"The first to {points} points wins the match. A game is worth 1, or 2 (a gammon) if the"
        " loser has borne off none, or 3 if one is also on the bar or in the winner's home.",
        "Before you roll you may double the stakes. Your rival drops, and loses the old stake, or"
        " takes, and alone may double next. When a player first comes within a point of the match,"
        " one game has no doubling: the Crawford game.",
    ]
    return game if points == 1 else game + match


def why_no_double(state: State) -> str:
    """Say why a player who has dice to play cannot double."""
    if state.points == 1:
        return "A single game has no cube."
    if state.is_crawford:
        return "The Crawford game has no doubling."
    if state.owner == 1 - state.seat:
        return "Your rival owns the cube."
    return "A double comes before the roll." if state.may_double else "You need no higher stake."


def narrate(state: State, names: Sequence[str]) -> Iterator[Remark]:
    """Tell what led to `state`."""
    roller, other = state.seat, 1 - state.seat
    match state.event:
        case Event.OPENED:
            if state.is_crawford:
                yield Remark("The Crawford game has no doubling")
            yield Remark(f"{names[roller]} starts with {roll_name(state.dice)}", roller)
        case Event.ROLLED:
            yield Remark(f"{names[roller]} rolls {roll_name(state.dice)}", roller)
        case Event.PLAYED if state.last and state.last.steps:
            _, steps, before = state.last
            yield Remark(f"{names[other]} plays {shorten(before, steps)}", other)
            if hits := state.position.own[BAR] - before.other[BAR]:
                twice = {1: "", 2: " twice"}.get(hits, f" {hits} times")
                yield Remark(f"{names[roller]} is hit{twice}", other)
        case Event.PLAYED:
            yield Remark(f"{names[other]} cannot move", other)
        case Event.DOUBLED:
            yield Remark(f"{names[roller]} doubles to {2 * state.cube}", roller, Tone.GOOD)
        case Event.TOOK:
            yield Remark(f"{names[other]} takes, and owns the cube at {state.cube}", other)
        case Event.DROPPED:
            yield Remark(f"{names[other]} drops", other)
    if state.win:
        yield from _ending(state, state.win, names)


def _ending(state: State, win: Win, names: Sequence[str]) -> Iterator[Remark]:
    winner, loser = win.seat, 1 - win.seat
    if state.event is Event.LEFT:
        yield Remark(f"{names[loser]} leaves the game", loser, Tone.BAD)
        return
    if state.event is Event.CONCEDED:
        yield Remark(f"{names[loser]} concedes", loser, Tone.BAD)
    worth = "" if state.points == 1 else f", for {counted(win.kind * state.cube, 'point')}"
    yield Remark(f"{names[winner]} wins {KINDS[win.kind]}{worth}", winner, Tone.GOOD)
    if state.phase is Phase.OPENING:
        yield Remark(score(state, names))


def score(state: State, names: Sequence[str]) -> str:
    """Give "alice leads 3–1" or "The score is 2–2"."""
    most, least = max(state.scores), min(state.scores)
    leader = f"{names[state.scores.index(most)]} leads" if most > least else "The score is"
    return f"{leader} {most}–{least}"
