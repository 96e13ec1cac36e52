"""A board's odds for a lone token, solved from the rules."""

from dataclasses import dataclass

import numpy as np

from parlour.bots.ladders.finishes import finishes_from_start
from parlour.bots.ladders.policy import Policy, make_policy
from parlour.bots.ladders.rolls import Floats, Ints, add_up
from parlour.core.player import Level
from parlour.games.ladders.checks import require_sound
from parlour.games.ladders.movement import Movement


@dataclass(frozen=True)
class Odds:
    """What one player can expect. Extra rolls belong to the turn that earned them."""

    expected_turns: float
    """Infinite where the only way home is down a snake that the smart bot always dodges."""
    fewest_turns: int
    """The shortest game that the rules allow, with perfect luck and picks."""
    lengths: tuple[float, ...]
    """`lengths[t]` is the chance of finishing on turn t, so `lengths[0]` is 0.

    It stops when under one game in a billion is left, or after 16,000 turns.
    """
    visits: tuple[float, ...]
    """`visits[cell]` is the expected landings there in one game.

    Both ends of a jump count, and so does the cell between ordered dice. Staying put does not.
    """


def solve(movement: Movement, level: Level = Level.EXPERT) -> Odds:
    """Return the odds of a player who picks as `level` does, or raise `BoardError`."""
    require_sound(movement)
    policy = make_policy(movement, Level(level))
    return Odds(
        expected_turns=float(policy.turns_left[0]),
        fewest_turns=policy.table.fewest_turns(),
        lengths=tuple(finishes_from_start(policy.turn)),
        visits=tuple(_visits(policy).tolist()),
    )


def _visits(policy: Policy) -> Floats:
    table = policy.table
    count = len(table.cells)
    walks = np.zeros(count)

    def tally(cells: Ints, picks: Ints, rolls: Ints, times: Floats) -> None:
        for walked in table.walked:
            walks[:] += add_up(walked[picks, cells, rolls], times * table.chance, count)

    # `turns` counts the turns that start on each cell, and `made` the rolls made from it.
    turns = policy.chain.stays()
    rolls = np.arange(policy.picks.shape[1])
    if table.movement.triple_cancel:
        streak = [(cells, chance * turns) for cells, chance in policy.streak()]
        made = sum((add_up(cells, times, count) for cells, times in streak), np.zeros(count))
        tally(table.cells[:, None], policy.picks[:, :-1], rolls[:-1], made[:, None])
        tally(table.cells, policy.picks[:, -1], rolls[-1:], turns)
        tally(streak[1][0], policy.second_picks, rolls[-1:], streak[1][1])
        # A third top roll is cancelled, but beside the goal no roll counts as one.
        third, times = streak[2]
        tally(third, policy.picks[third, -1], rolls[-1:], times * ~table.again[third])
    else:
        made, onward, chance = turns, policy.ends[:, -1], table.extra_chance
        while chance.any():
            made = made + add_up(onward, made * chance, count)
            onward, chance = onward[onward], chance * chance[onward]
        tally(table.cells[:, None], policy.picks, rolls, made[:, None])

    walks[0] = 0
    visits = walks.copy()
    for start in table.movement.board.ends:
        for leg in table.movement.jumps_from(start):
            visits[leg.end] += walks[start]
    return visits
