"""Snake in plain English."""

from collections.abc import Sequence

from parlour.core.game import Remark, Tone
from parlour.core.text import counted
from parlour.games.snake.state import Cause, State

FULL = Remark("The board is full!", tone=Tone.GOOD)
TIME_UP = Remark("Time is up.")

_MILESTONE = 5
"""Meals come every second or two, so only one in this many is worth a line."""

_FATES = {
    Cause.WALL: "{name} hits the wall.",
    Cause.ITSELF: "{name} bites their own body.",
    Cause.RIVAL: "{name} runs into {rival}.",
    Cause.HEAD_ON: "{name} meets {rival} head on.",
    Cause.LEFT: "{name} leaves.",
}


def narrate(state: State, names: Sequence[str]) -> list[Remark]:
    """Tell who reached a round score and who went out in the move that led to `state`."""
    remarks = []
    if (eater := state.eater) is not None and state.snakes[eater].score % _MILESTONE == 0:
        text = f"{names[eater]} reaches {state.snakes[eater].score:,}."
        remarks.append(Remark(text, eater, Tone.GOOD))
    for seat in state.fallen:
        if fate := state.snakes[seat].fate:
            rival = None if fate.rival is None else names[fate.rival]
            text = _FATES[fate.cause].format(name=names[seat], rival=rival)
            remarks.append(Remark(text, seat, Tone.BAD))
    return remarks


def explain(players: int, tick_limit: int | None, *, listed_food: bool) -> Sequence[str]:
    """Teach the game under these rules."""
    food = "Food follows a set list, until that runs out." if listed_food else "More then appears."
    paragraphs = [
        "Your snake never stops. Steer it onto the food: each piece scores one, and makes you one"
        f" cell longer. {food}",
        "A wall is fatal, and so is any snake's body, your own included. The very tip of a tail is"
        " safe, because it moves on as you arrive, unless that snake eats on the same step.",
        "You cannot reverse, but two turns are remembered, so two quick keys make a U-turn.",
    ]
    if players > 1:
        paragraphs.append(
            "All snakes move at once, and heads that meet both die. A dead snake leaves the board."
            " The last one alive wins, and those that die together are ranked by score."
        )
    elif not listed_food:
        paragraphs.append("Fill the whole board to win.")
    if tick_limit is not None:
        ranking = ", and those still alive are ranked by score" if players > 1 else ""
        paragraphs.append(f"The game ends after {counted(tick_limit, 'step')}{ranking}.")
    return paragraphs


def solo_result(name: str, score: int, *, filled: bool) -> str:
    """Name the result of a game with no rival."""
    return f"{name} wins: a full board, scoring {score:,}" if filled else f"{name} scores {score:,}"
