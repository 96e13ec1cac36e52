"""A level's pick for every cell and roll, and the search for the best picks."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from parlour.bots.ladders.chain import Chain
from parlour.bots.ladders.rolls import Flags, Floats, Ints, RollTable, add_up
from parlour.core.player import Level
from parlour.games.ladders.game import Ladders
from parlour.games.ladders.movement import CANCEL_ON, Movement
from parlour.games.ladders.state import State

_WORTHWHILE = 1 - 1e-10
"""A policy must shrink some cell's expected turns by this factor to count as better."""


@dataclass(frozen=True, eq=False)
class Policy:
    """One way to play a board."""

    table: RollTable
    picks: Ints
    """The pick for each cell and roll."""
    second_picks: Ints
    """With `triple_cancel`, the pick for a second top roll, by the cell where the turn began.

    It can differ from the usual pick, since a third would send the token back to that cell.
    """

    @classmethod
    def steady(cls, table: RollTable, picks: Ints) -> "Policy":
        """Return the policy that makes `picks` however the turn has gone so far."""
        return cls(table, picks, picks[table.ends[picks[:, -1], table.cells, -1], -1])

    @cached_property
    def ends(self) -> Ints:
        """Where each roll leads from each cell."""
        return np.take_along_axis(self.table.ends, self.picks[None], axis=0).squeeze(0)

    @cached_property
    def turn(self) -> Floats:
        """The chance that a whole turn, extra rolls and all, leads from each cell to each."""
        table, count = self.table, len(self.table.cells)
        closes = np.full(self.ends.shape, table.chance)
        closes[table.again, -1] = 0
        pairs = table.cells[:, None] * count + self.ends
        turn: Floats = add_up(pairs, closes, count**2).reshape(count, count)
        if table.movement.triple_cancel:
            streak = self.streak()
            turn = sum((chance[:, None] * turn[cells] for cells, chance in streak[1:]), turn)
            cells, chance = streak[-1]
            turn[table.cells, table.cells] += chance * table.extra_chance[cells]
            return turn
        # Each pass doubles the run of top rolls covered, until its chance is too small to store.
        onward, chance = self.ends[:, -1], table.extra_chance
        while chance.any():
            turn += chance[:, None] * turn[onward]
            onward, chance = onward[onward], chance * chance[onward]
        return turn

    @cached_property
    def chain(self) -> Chain:
        """The solved journey, in which a step is a turn."""
        return Chain(self.turn)

    @cached_property
    def turns_left(self) -> Floats:
        """The expected turns to finish, for a turn that starts on each cell."""
        return self.chain.steps_left()

    def streak(self) -> list[tuple[Ints, Floats]]:
        """Follow a turn from each cell through its three rolls under `triple_cancel`.

        Returns the cell from which each roll is made, and the chance that it is made at all.
        """
        table = self.table
        second = self.ends[:, -1]
        third = table.ends[self.second_picks, second, -1]
        earned = table.extra_chance
        return [
            (table.cells, np.ones(len(earned))),
            (second, earned),
            (third, earned * earned[second]),
        ]


class Outlook:
    """The turns that a token expects after this one, from any point in a turn."""

    def __init__(self, policy: Policy) -> None:
        table = policy.table
        self.turns_left = policy.turns_left
        self._cancels = table.movement.triple_cancel
        self._chance = table.chance
        self._again: Flags = table.again
        self._top_ends = table.ends[:, :, -1].copy()
        closing = self.turns_left[table.ends].min(axis=0)
        closing[table.again, -1] = 0
        self._closing = closing.mean(axis=1)

    def before_roll(self, cells: Ints, anchors: Ints, streak: int) -> Floats:
        """Value standing on `cells` with `streak` extra rolls earned since leaving `anchors`."""
        if not self._cancels:
            return np.maximum(self.turns_left[cells] - 1, 0)
        if streak == CANCEL_ON - 1:
            after = self.turns_left[anchors]
        else:
            each = [self.before_roll(ends[cells], anchors, streak + 1) for ends in self._top_ends]
            after = np.min(each, axis=0)
        value: Floats = self._closing[cells] + np.where(self._again[cells], after, 0) * self._chance
        return value


def make_policy(movement: Movement, level: Level) -> Policy:
    """Return the picks that the bot of `level` makes."""
    table = RollTable(movement)
    if level is Level.BASIC or not movement.ordered:
        return Policy.steady(table, np.zeros(table.ends.shape[1:], np.intp))
    if level is Level.SMART:
        merit = table.ends - table.meets_snake() * (table.goal + 1)
        alike = (table.ends == table.ends[0]).all(axis=0)
        return Policy.steady(table, np.where(alike, 0, merit.argmax(axis=0)))
    # Policy iteration. It starts from the sum, with which every sound board can be finished.
    policy = Policy.steady(table, np.zeros(table.ends.shape[1:], np.intp))
    while True:
        better = _improve(policy)
        gains = better.turns_left < policy.turns_left * _WORTHWHILE
        # Only rounding can make a policy worse, and then there is nothing left to find.
        if (better.turns_left * _WORTHWHILE > policy.turns_left).any():
            return policy
        if not gains.any():
            return better
        policy = better


def best_pick(game: Ladders, state: State) -> tuple[str, float]:
    """Return the expert's pick for the dice showing, and the turns it expects after this one."""
    outlook, routes = _best_outlook(game.movement), game.picks(state)
    ends = np.array([route[-1].end for route in routes.values()])
    if game.movement.rolls_again(state.roll):
        turns = outlook.before_roll(ends, np.array([state.anchor]), state.streak + 1)
    else:
        turns = outlook.turns_left[ends]
    best = int(turns.argmin())
    return list(routes)[best], float(turns[best])


@lru_cache(maxsize=256)  # An outlook is 4 KB at 10 × 10, and 37 KB at 30 × 30.
def _best_outlook(movement: Movement) -> Outlook:
    return Outlook(make_policy(movement, Level.EXPERT))


def _improve(policy: Policy) -> Policy:
    """Return the policy that makes each pick the best, if `policy` is followed afterwards."""
    table, outlook = policy.table, Outlook(policy)
    cells, top_ends = table.cells, table.ends[:, :, -1]
    picks = outlook.turns_left[table.ends].argmin(axis=0)
    first = outlook.before_roll(top_ends, cells, 1).argmin(axis=0)
    picks[table.again, -1] = first[table.again]
    second = outlook.before_roll(top_ends[:, top_ends[picks[:, -1], cells]], cells, 2)
    return Policy(table, picks, second.argmin(axis=0))
