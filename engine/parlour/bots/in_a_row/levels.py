"""The players, from the beginner to the expert."""

from collections.abc import Callable
from functools import cached_property
from math import inf
from random import Random
from typing import TYPE_CHECKING

from parlour.bots.budget import Budget
from parlour.bots.effort import Effort, GradedStrategy
from parlour.bots.in_a_row import judging, planning, reasons
from parlour.bots.in_a_row.lines import cells_in, find_lines, mask_of, playable_cells
from parlour.bots.in_a_row.proofs import SMALL
from parlour.bots.in_a_row.tracker import LineTracker
from parlour.bots.monte_carlo import Search
from parlour.bots.strategy import Advice, Judgement
from parlour.games.in_a_row.board import EMPTY
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.state import State

if TYPE_CHECKING:
    from parlour.bots import connect_four

_SEARCH_SHARE = 0.9
"""The rest of the time is for unwinding the search and freeing its tables."""
_NODES_TO_ONE_OF_GOMOKU = 8
"""Gomoku's own search sees so much more in a position, and its levels must still climb gently."""


class Beginner(GradedStrategy[InARow, State]):
    """Takes a win in one, and otherwise plays what catches its eye, through its noise."""

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        game = self.game
        if move := _winning_move(game, state, seat):
            return Advice(move, reasons.wins_in(1))
        if game.length is None:
            return Advice(self.rng.choice(game.moves(state, seat)), reasons.RANDOM)
        return _advice(
            game, *planning.beginner_move(_track(game, state), self.rng, self.effort.noise)
        )


class Basic(Beginner):
    """A beginner whose noise drowns nearly everything."""

    instant = True
    effort = Effort(depth=1, noise=8.0)


class Smart(GradedStrategy[InARow, State]):
    """Wins, blocks, and makes and stops forks, by looking a move and a reply ahead."""

    _plan: Callable[[LineTracker, Random, Budget], tuple[int, str]] = staticmethod(
        planning.casual_move
    )
    _samples: float = 300
    effort = Effort(nodes=20_000)

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        # A host's own win rule may be of any speed, so only time can bound it.
        budget = self.effort.budget(seconds) if self.game.length else Budget(seconds)
        if move := _winning_move(self.game, state, seat):
            return Advice(move, reasons.wins_in(1))
        # A later player's win could be left to the seats in between, but they may not see it.
        for rival in state.live[1:]:
            if move := _winning_move(self.game, state, rival):
                return Advice(move, reasons.blocks(move))
        return self._think(state, budget)

    def _think(self, state: State, budget: Budget) -> Advice:
        game, budget = self.game, budget.share(_SEARCH_SHARE)
        if game.length is None:
            return Search(game, state, state.seat, self.rng, budget).run(self._samples)
        return _advice(game, *self._plan(_track(game, state), self.rng, budget))


class Planner(Smart):
    """Proves what it can, and looks as far ahead as its effort allows."""

    _plan = staticmethod(planning.best_move)

    def _think(self, state: State, budget: Budget) -> Advice:
        game, board = self.game, state.board
        is_gomoku = (game.length, game.players, game.gravity, game.exact) == (5, 2, False, False)
        # The first stones are placed for variety, and the last can be solved.
        if not is_gomoku or not SMALL < board.cells.count(EMPTY) < len(board.cells) - 1:
            return super()._think(state, budget)
        from parlour.bots.gomoku import Thinker  # Its tables are for that game alone.

        stones = [
            (*divmod(index, game.width), int(seat != state.seat))
            for index, seat in enumerate(board.cells)
            if seat != EMPTY
        ]
        thinker, turn = Thinker((game.width, game.height), stones), budget.share(_SEARCH_SHARE)
        nodes = self.effort.nodes
        verdict = thinker.think(Budget(nodes=nodes // _NODES_TO_ONE_OF_GOMOKU) if nodes else turn)
        if verdict is None:
            return super()._think(state, budget)
        tracker, cell = _track(game, state), verdict.cell[0] * game.width + verdict.cell[1]
        if verdict.is_winning and (win := planning.forced_win(tracker, turn)):
            return _advice(game, win[0], reasons.wins_in(win[1]))
        return _advice(game, cell, reasons.purpose(tracker, cell))


class Expert(Planner):
    """Plays perfectly where the game can be solved in its time, and else by timed search."""

    _samples = inf
    effort = Effort()

    @cached_property
    def _connect_four(self) -> "connect_four.Expert":
        from parlour.bots import connect_four  # Its book and table are for that game alone.

        return connect_four.Expert()

    def judge(self, state: State, seat: int, seconds: float) -> list[Judgement]:
        if self.game.length is None or len(state.live) != 2:
            return []
        return judging.judge(self.game, state, _track(self.game, state), seconds)

    def _think(self, state: State, budget: Budget) -> Advice:
        game = self.game
        set_up = (game.width, game.height, game.length, game.gravity, game.players)
        if set_up != (7, 6, 4, True, 2) or game.exact:
            return super()._think(state, budget)
        expert = self._connect_four
        verdict = expert.decide([column for _, column in state.placed], budget.seconds_left)
        if verdict.outcome is None:
            reason = reasons.UNPROVEN
        elif verdict.outcome > 0:
            reason = reasons.wins_in(verdict.moves_left)
        else:
            reason = reasons.RESISTS if verdict.outcome < 0 else reasons.DRAWS
        return Advice(write_move((0, verdict.column), gravity=True), reason)


def _track(game: InARow, state: State) -> LineTracker:
    assert game.length
    lines = find_lines(game.width, game.height, game.length, game.exact)
    return LineTracker(lines, game.gravity, state)


def _advice(game: InARow, cell: int, reason: str) -> Advice:
    return Advice(write_move(divmod(cell, game.width), game.gravity), reason)


def _winning_move(game: InARow, state: State, seat: int) -> str | None:
    """Return a move that would win at once if it were the seat's turn."""
    board = state.board
    playable = playable_cells(mask_of(board, EMPTY), game.width, game.gravity)
    if game.length:
        # Asking the rule about every cell of a large board would take milliseconds.
        others = ~mask_of(board, seat)
        masks = find_lines(game.width, game.height, game.length, game.exact).masks
        playable &= sum({gaps for mask in masks if (gaps := mask & others).bit_count() == 1})
    for index in cells_in(playable):
        cell = divmod(index, game.width)
        if list(game.win_rule.winning_cells(board.place(seat, *cell), *cell) or ()):
            return write_move(cell, game.gravity)
    return None
