"""A board under one set of rules, and the search for rules under which a board plays."""

import asyncio
from collections.abc import Mapping
from functools import cached_property
from random import SystemRandom
from typing import Any

from parlour.core.options import check_rules
from parlour.core.text import counted, listed
from parlour.games.ladders.board import Board
from parlour.games.ladders.checks import Fault, find_faults
from parlour.games.ladders.generator import Length, random_board, usual_count
from parlour.games.ladders.movement import Chains, Movement
from parlour.games.ladders.setup import PLAY_OPTIONS, read_movement

_REMEDIES: tuple[Mapping[str, Any], ...] = tuple(
    {"dice": dice, "chains": chains.value}
    for dice in (1, 2)
    for chains in (Chains.FORBID, Chains.FOLLOW, Chains.ONCE)
)
"""The usual rules, and then the least changes that can make a faulty board sound."""


class Trial:
    """The board may be faulty, but rules that contradict each other raise `RuleError`."""

    def __init__(self, board: Board, rules: Mapping[str, Any]) -> None:
        self.board = board
        self.rules = rules
        self.movement = read_movement(board, check_rules(PLAY_OPTIONS, rules))

    @cached_property
    def faults(self) -> list[Fault]:
        """What keeps the board from being played."""
        return find_faults(self.movement)

    @property
    def unusual_rules(self) -> str:
        """How the rules differ from the usual ones, such as "two dice and chained jumps"."""
        rules = self.movement
        phrases = {
            "two dice in any order" if rules.ordered else "two dice": rules.dice == 2,
            f"{rules.faces} faces": rules.faces != Movement.faces,
            "no extra roll": not rules.extra_turn,
            "a third six cancelled": rules.triple_cancel,
            f"{listed(rules.entry, 'or')} to enter": rules.entry,
            "chained jumps": rules.chains is Chains.FOLLOW,
            "one jump at a time": rules.chains is Chains.ONCE,
        }
        return listed(phrase for phrase, applies in phrases.items() if applies)

    async def scatter(self, length: Length) -> Board:
        """Return a random board of this size that suits these rules."""
        count = usual_count(self.board.size)
        return await asyncio.to_thread(
            random_board, self.movement, count, count, length, SystemRandom()
        )


def best_trial(board: Board) -> Trial:
    """Return a board under the plainest rules that it plays with, or else the usual ones."""
    trials = [Trial(board, rules) for rules in _REMEDIES]
    return next((trial for trial in trials if not trial.faults), trials[0])


def jumps_in_words(board: Board) -> str:
    """Count a board's jumps in words."""
    return f"{counted(len(board.snakes), 'snake')}, {counted(len(board.ladders), 'ladder')}"
