"""Bots for any game of turns, from its rules alone: Monte Carlo tree search.

It plays random games, and spends most of them on the moves that have done best. Each begins from
a fresh guess at the secrets, so the tree is one of moves, and holds no states.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random
from typing import Any, TypeAlias

from parlour.bots.budget import Budget, OutOfBudget
from parlour.bots.effort import Effort, GradedStrategy
from parlour.bots.strategy import Advice
from parlour.core.chance import pick_outcome
from parlour.core.game import Game
from parlour.core.player import EIGHT_LEVELS
from parlour.core.turn import Over, SeatTurn, Shuffle, movers

Rewards: TypeAlias = Sequence[float]
"""What a sampled game is worth to each seat, from 0 to 1."""

_LONGEST_SAMPLE = 1000
_CURIOSITY = 0.7
_SEARCH_SHARE = 0.9
"""The rest of the time is for freeing the tree."""


@dataclass(slots=True)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    visits: int = 0
    offers: int = 0
    """How often its move was legal, which can hang on a secret."""
    earned: float = 0.0
    """The total won by the seat that moved here."""
    proven: Rewards | None = None
    """What best play leads to, once that is known."""

    def merit(self, seat: int) -> float:
        """Return what its move is thought to be worth, with a doubt about one seldom tried."""
        return self.proven[seat] if self.proven else (self.earned + 0.1) / (self.visits + 2)

    def urgency(self) -> float:
        """Return how much its move deserves another try."""
        if not self.visits:
            return inf
        return self.earned / self.visits + _CURIOSITY * sqrt(log(self.offers) / self.visits)


class Search:
    """One seat's search of one position. With no luck or secrets, it proves what it can."""

    def __init__(self, game: Game[Any], seen: Any, seat: int, rng: Random, budget: Budget) -> None:
        self._game, self._seen, self._seat, self._rng, self._budget = game, seen, seat, rng, budget
        self._teams = game.teams_for(game.players)
        self._scores = [game.score(seen, each) for each in range(game.players)]
        self._largest_lead = 1
        self._root = _Node()

    def run(self, samples: float = inf) -> Advice:
        """Sample so many games, or as many as the budget allows, and return the best move."""
        root, seat = self._root, self._seat
        with suppress(OutOfBudget):
            while root.visits < samples and not root.proven:
                self._visit(root, self._guess())
                root.visits += 1
        tried = [move for move, child in root.children.items() if child.visits]
        if not tried:
            return Advice(self._rng.choice(self._game.moves(self._seen, seat)), "a random move")
        move = max(tried, key=lambda each: root.children[each].merit(seat))
        if proven := root.children[move].proven:
            words = {1.0: "wins by force", 0.0: "loses against best play"}
            return Advice(move, words.get(proven[seat], "holds the draw"))
        return Advice(move, f"did best in {root.visits:,} random games")

    def _guess(self) -> Any:
        """Return a whole state with the seat to move, after any who choose unseen before it."""
        state = self._game.guess_secrets(self._seen, self._seat, self._rng)
        while movers(self._game.turn(state))[0] != self._seat:
            state = self._step(state)
        return state

    def _visit(self, node: _Node, state: Any) -> Rewards:
        """Sample one game from a node, and add one node to the tree."""
        game, turn = self._game, self._game.turn(state)
        if isinstance(turn, Over) and not game.has_secrets and game.players > 1:
            node.proven = self._rewards(state)
        if node is not self._root and (
            not node.visits or isinstance(turn, Over | Shuffle) or game.is_between_deals(state)
        ):
            return node.proven or self._play_out(state)
        if not (seats := movers(turn)):
            outcome = pick_outcome(game, state, self._rng)
            child = node.children.setdefault(outcome, _Node())
            rewards = child.proven or self._visit(child, self._play(state, outcome))
            child.visits += 1
            return rewards
        seat, moves = seats[0], list(game.moves(state, seats[0]))
        self._rng.shuffle(moves)
        children = {move: node.children.setdefault(move, _Node()) for move in moves}
        for child in children.values():
            child.offers += 1
        unproven = [move for move in moves if not children[move].proven] or moves
        move = max(unproven, key=lambda each: children[each].urgency())
        child = children[move]
        rewards = child.proven or self._visit(child, self._play(state, move, seat))
        child.visits += 1
        child.earned += rewards[seat]
        if child.proven and isinstance(turn, SeatTurn):
            best = max(children.values(), key=lambda each: each.merit(seat))
            if best.merit(seat) == 1 or all(each.proven for each in children.values()):
                node.proven = best.proven
        return node.proven or rewards

    def _play_out(self, state: Any) -> Rewards:
        for _ in range(_LONGEST_SAMPLE):
            if self._game.is_between_deals(state) or isinstance(self._game.turn(state), Over):
                break
            state = self._step(state)
        return self._rewards(state)

    def _step(self, state: Any) -> Any:
        if seats := movers(self._game.turn(state)):
            return self._play(state, self._rng.choice(self._game.moves(state, seats[0])), seats[0])
        return self._play(state, pick_outcome(self._game, state, self._rng))

    def _play(self, state: Any, move: str, seat: int | None = None) -> Any:
        self._budget.check()
        # Where a game reads moves in its own way, a listed one such as "random" may stand for many.
        if seat is not None and type(self._game).read_move is not Game.read_move:
            move = self._game.read_move(state, seat, move, self._rng)
        return self._game.play(state, move)

    def _rewards(self, state: Any) -> Rewards:
        """Share a win among the teams that came first. Short of one, go by the points gained."""
        game, teams = self._game, self._teams
        if isinstance(turn := game.turn(state), Over):
            if game.players > 1:
                return [(rank == 1) / teams.places(turn.ranks).count(1) for rank in turn.ranks]
            if not game.keeps_scores:
                return [game.is_completed(state)]
        gains = [game.score(state, seat) - had for seat, had in enumerate(self._scores)]
        leads = [
            gain - max((gains[team[0]] for team in teams if seat not in team), default=0)
            for seat, gain in enumerate(gains)
        ]
        self._largest_lead = max(self._largest_lead, *map(abs, leads))
        return [0.5 + lead / self._largest_lead / 2 for lead in leads]


class MonteCarlo(GradedStrategy[Game[Any], Any]):
    """A player of any game of turns. Its effort's `nodes` are the games that it samples."""

    def advise(self, state: Any, seat: int, seconds: float) -> Advice:
        # Rules may be of any speed, so every level is bound by the clock too.
        search = Search(self.game, state, seat, self.rng, Budget(seconds * _SEARCH_SHARE))
        return search.run(inf if self.effort.nodes is None else self.effort.nodes)


_SAMPLES = 0, 10, 30, 100, 300, 1000, 3000, None
STRATEGIES = MonteCarlo.levels(
    {level: Effort(nodes=samples) for level, samples in zip(EIGHT_LEVELS, _SAMPLES, strict=True)}
)
