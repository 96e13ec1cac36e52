"""Finding puzzles in games that are too large to prove: a search shows that only one move is good.

A bot plays itself. At each turn it tries the moves that look sound at a glance, and a puzzle is
whatever punishes one of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any, ClassVar, Generic

from parlour.bots.puzzles.puzzle import Puzzle, difficulty_of
from parlour.bots.search import Effort, Line, Search, SearchStrategy
from parlour.bots.search.alphabeta import DECIDED
from parlour.bots.strategy import S
from parlour.games.catalog import new_match

# Leads are in units of the tree's scale, where 1 is a score of 73%.
_PLAUSIBLE, _NOISE = 0.55, 0.05
_WINNING, _NOT_WINNING, _LEAST_GAP = 0.85, 0.35, 1.0
_PLIES = range(8, 80)
_ASKED = range(2, 5)
_PLAIN_RATING, _RATING_A_MOVE = 800, 220


class TacticFinder(ABC, Generic[S]):
    """What one game knows about its tactics."""

    preset: ClassVar[str]
    strategy: ClassVar[type[SearchStrategy[Any, Any, Any, Any]]]
    depth: ClassVar[int]
    """How far each move is looked into."""
    nodes: ClassVar[tuple[int, ...]]
    """The sizes of the searches that must each find a puzzle sound."""
    lopsided: ClassVar[float]
    """The lead at which a game is given up."""
    hardness: ClassVar[dict[str, int]]
    """What a theme adds to a puzzle's rating."""

    def __init__(self, rng: Random) -> None:
        self.game = new_match(self.preset).game
        self._rng = rng
        self._bot = self.strategy(self.game, rng)

    @abstractmethod
    def fen(self, state: S) -> str:
        """Return the rule that starts a game at a state."""

    @abstractmethod
    def cashes_in(self, start: S, before: S, after: S) -> bool:
        """Whether the solver's move from `before` to `after` shows the gain, and so may be last."""

    @abstractmethod
    def themes(self, states: Sequence[S]) -> Iterator[str]:
        """Name what a solution does, given its first state and the one after each move."""

    def puzzles_in_a_game(self) -> Iterator[Puzzle]:
        """Play one game, and yield its puzzles. No two of them begin with the same move."""
        state, scale, tried = self.game.start(), self._bot.tree.scale, set[object]()
        for ply in range(_PLIES.stop):
            search = self._search(state, Effort(depth=1))
            lines = search.judge()
            if abs(lead := lines[0].score / scale) > self.lopsided:
                return
            # For a side that is losing already, the only blunder is to allow the end.
            lost = -DECIDED if lead < -_WINNING else -round(_WINNING * scale)
            least = (lead if lead < -_WINNING else 0) - _PLAUSIBLE
            for line in lines if ply in _PLIES else ():
                if line.score < least * scale or search.beats(line.move, self.depth, lost):
                    continue
                answer = next(search.replies(line.move, 1), None)
                blunder = self._bot.write_move(state, line.move)
                if answer not in tried and (puzzle := self._puzzle_after(state, blunder)):
                    tried.add(answer)
                    yield puzzle
            line = max(lines, key=lambda each: self._rng.gauss(each.score, _NOISE * scale))
            state = self.game.play(state, self._bot.write_move(state, line.move))
            if not self.game.live_seats(state):
                return

    def _puzzle_after(self, before: S, blunder: str) -> Puzzle | None:
        if not self.game.live_seats(start := self.game.play(before, blunder)):
            return None
        for nodes in self.nodes:
            if (found := self._solve(start, nodes)) is None:
                return None
        assert found
        solution, states = found
        themes = tuple(dict.fromkeys(self.themes(states)))
        rating = _PLAIN_RATING + _RATING_A_MOVE * (len(solution) // 2 + 1 - _ASKED.start)
        rating += sum(self.hardness.get(theme, 0) for theme in themes)
        return Puzzle(
            self.preset,
            difficulty_of(rating),
            (blunder,),
            solution,
            rating=rating,
            rules={"fen": self.fen(before)},
            themes=themes,
        )

    def _solve(self, start: S, nodes: int) -> tuple[tuple[str, ...], list[S]] | None:
        """Return the moves and states up to the last gain to which only one way leads."""
        game, moves, states, end = self.game, list[str](), [start], 0
        is_mate = False
        while len(moves) // 2 + 1 < _ASKED.stop:
            best, *others = self._search(states[-1], Effort(nodes=nodes)).judge(most=2)
            is_mate = is_mate if moves else bool(best.plies_to_end)
            if not (self._is_only(best, others) and (others or moves)):
                break
            if is_mate != bool(best.plies_to_end):
                break
            for move in (best.move, *best.replies[:1]):
                moves.append(self._bot.write_move(states[-1], move))
                states.append(game.play(states[-1], moves[-1]))
                is_own = len(moves) % 2 == 1
                is_over = not game.live_seats(states[-1])
                if is_own and (is_over or (not is_mate and self.cashes_in(start, *states[-2:]))):
                    end = len(moves)
            if is_over or not best.replies or (end and end // 2 + 1 in _ASKED):
                break
        return (tuple(moves[:end]), states[: end + 1]) if end and end // 2 + 1 in _ASKED else None

    def _is_only(self, best: Line[Any], others: Sequence[Line[Any]]) -> bool:
        if plies := best.plies_to_end:  # Any move that ends the game at once is accepted.
            rivals = (each.plies_to_end or inf for each in others if each.score > 0)
            return best.score > 0 and (plies == 1 or all(each > plies for each in rivals))
        lead, *seconds = (each.score / self._bot.tree.scale for each in (best, *others))
        return lead >= _WINNING and all(e <= min(_NOT_WINNING, lead - _LEAST_GAP) for e in seconds)

    def _search(self, state: S, effort: Effort) -> Search[Any, Any]:
        self._bot.effort = effort
        return self._bot.search(state, inf)
