"""Snake & Ladder in plain English."""

from collections.abc import Iterator, Sequence

from parlour.core.game import Remark, Tone
from parlour.core.text import counted, listed, ordinal
from parlour.games.ladders.movement import SUM, Chains, Leg, Movement, Way
from parlour.games.ladders.state import Left, Moved, Phase, State


def narrate(movement: Movement, state: State, names: Sequence[str]) -> Sequence[Remark]:
    """Tell what led to `state`, in remarks short enough for a narrow log."""
    match state.event:
        case Moved() as moved:
            return list(_tell_move(movement, state, moved, names[moved.seat]))
        case Left(seat):
            place = ordinal(state.places[seat])
            return [Remark(f"{names[seat]} leaves, in {place} place", seat, Tone.BAD)]
        case None if state.phase is Phase.PICK:
            return [Remark(f"{names[state.seat]} rolls {listed(state.roll)}", state.seat)]
    return ()


def explain(movement: Movement, to_last_place: bool) -> Sequence[str]:
    """Teach the game under these rules."""
    goal = movement.board.goal
    chains = {
        Chains.FORBID: "",
        Chains.ONCE: " Where a jump ends on the start of another, you stop there.",
        Chains.FOLLOW: " Where a jump ends on the start of another, you take that too.",
    }[movement.chains]
    ending = (
        "The others play on for their places."
        if to_last_place
        else "That ends the game, and the others rank by how far they have come."
    )
    return (
        f"Race your token from off the board to cell {goal}. {_explain_dice(movement)}",
        f"Land on a ladder's foot to climb it. Land on a snake's head and you slide down.{chains}",
        *_explain_house_rules(movement),
        f"The first to land exactly on {goal} wins: a move that would pass it is not made."
        f" {ending}",
    )


def summary(movement: Movement) -> str:
    """Name the board, and the dice where they are not the usual one."""
    board = movement.board
    parts = [f"{board.name} {board.size} × {board.size}"]
    if movement.dice == 2:
        parts.append("ordered dice" if movement.ordered else "2 dice")
    if movement.faces != 6:
        parts.append(counted(movement.faces, "face"))
    return ", ".join(parts)


def _tell_move(movement: Movement, state: State, moved: Moved, name: str) -> Iterator[Remark]:
    goal, seat, route = movement.board.goal, moved.seat, moved.route
    if moved.pick is None:
        opening = f"{name} rolls {'+'.join(map(str, state.roll))}"
    else:
        opening = f"{name} takes {'the sum' if moved.pick == SUM else moved.pick}"

    # Two plain steps read best as one.
    if [leg.way for leg in route[:2]] == [Way.WALK, Way.WALK]:
        route = route[1:]
    for index, leg in enumerate(route):
        if leg.way is Way.LADDER:
            yield Remark(f"{name} found a ladder! Climbs up to {leg.end}", seat, Tone.GOOD)
        elif leg.way is Way.SNAKE:
            yield Remark(f"{name} met a snake! Slides down to {leg.end}", seat, Tone.BAD)
        elif index == 0:
            tone = Tone.BAD if leg.way is Way.CANCEL else Tone.PLAIN
            yield Remark(_tell_first_step(movement, opening, leg), seat, tone)
        elif leg.way is Way.WALK:
            yield Remark(f"{name} goes on to {leg.end}", seat)
        else:
            yield Remark(f"{name} has no room for the other die", seat)

    if moved.again:
        risky = movement.cancels(movement.top_roll, state.streak)
        warning = f" Another {_top_roll(movement)} cancels the turn" if risky else ""
        yield Remark(f"{name} rolls again!{warning}", seat, Tone.GOOD)
    elif route[-1].end == goal:
        place = state.places[seat]
        cheer = "and wins!" if place == 1 else f"in {ordinal(place)} place"
        yield Remark(f"{name} is home {cheer}", seat, Tone.GOOD)


def _tell_first_step(movement: Movement, opening: str, leg: Leg) -> str:
    match leg.way:
        case Way.OVERSHOOT:
            return f"{opening} but needs exactly {movement.board.goal - leg.start}"
        case Way.NO_ENTRY:
            return f"{opening} but needs {_a(listed(movement.entry, 'or'))} to start"
        case Way.CANCEL:
            return f"{opening} a third time! Back to {leg.end or 'the start'}"
        case _:
            return f"{opening} and moves to {leg.end}"


def _explain_dice(movement: Movement) -> str:
    faces = "" if movement.faces == 6 else f" of {movement.faces} faces"
    if movement.dice == 1:
        return f"Roll one die{faces} and move that many cells."
    how = ", then pick how to move them" if movement.ordered else " and move their sum"
    return f"Roll two dice{faces}{how}. On {movement.board.goal - 1} you roll only one."


def _explain_house_rules(movement: Movement) -> Iterator[str]:
    if movement.ordered:
        yield (
            "Move the sum in one step, or one die and then the other. Each step takes its snake"
            " or ladder, so the order matters, and a step that would pass the goal is skipped."
            " When every pick ends on the same cell, you are not asked."
        )
    if movement.entry:
        either = " on either die" if movement.dice == 2 else ""
        yield f"To get onto the board, you must roll {_a(listed(movement.entry, 'or'))}{either}."
    if movement.extra_turn:
        again = f"Roll {_a(_top_roll(movement))} and you roll again."
        if movement.triple_cancel:
            again += " But a third in a row sends you back to where your turn began, and ends it."
        yield again


def _top_roll(movement: Movement) -> str:
    return f"{'double ' if movement.dice == 2 else ''}{movement.faces}"


def _a(words: str) -> str:
    """Put "a" or "an" before words that may start with a die's face."""
    return f"an {words}" if words.startswith(("8", "11", "18")) else f"a {words}"
