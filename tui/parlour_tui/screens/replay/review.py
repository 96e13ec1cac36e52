"""What a review adds to a replay: its chart, its marks, and the better moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from parlour.bots.review import MoveReview, Review
from parlour.bots.strategy import Forecast
from parlour.core.story import Step
from parlour.hall import Session
from parlour_tui.boards.view import Scene
from parlour_tui.screens.replay.chances import WinChances
from parlour_tui.screens.replay.steps import Steps
from parlour_tui.screens.table.scoreboard import Scoreboard
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.wording.verdicts import MARKS, luck, verdict


class Reviewed(WinChances):
    """A replay's review.

    A move is judged at the step before it, where the better one can be shown on the board.
    """

    def __init__(self, steps: Steps, session: Session) -> None:
        super().__init__(steps, session.forecast)
        self.review = Review.begin(steps.match)
        self._follow = session.reviews.follow

    async def work(self, on_news: Callable[[], object]) -> None:
        match, steps = self.review.match, self._steps
        if ranks := match.ranks:
            first = (1 + ranks[1] - ranks[0]) / 2
            last = max(self.review.plies, default=-1)
            for step in range(steps.first_from(last + 1), steps.last + 1):
                self.known[step] = Forecast((first, 1 - first), exact=True)
        async for review in self._follow(match):
            self.review = review
            for ply, move in review.moves.items():
                self.known[step := steps.first_from(ply)] = _forecast(move)
                if step and match.turn_at(steps.ply(step - 1)) is None:  # A ruling is not judged.
                    self.known[step - 1] = self.known[step]
            self.is_exact = all(each.exact for each in self.known.values())
            on_news()

    def fault_from(self, step: int, way: int) -> int | None:
        """Return the next step before a marked move, forwards or back, and round from the end."""
        marked = [self._steps.first_from(move.ply) for move in self.review.faults][::way]
        return next((each for each in marked if (each - step) * way > 0), next(iter(marked), None))

    def scene(self, scene: Scene[Any], step: int) -> Scene[Any]:
        """Mark the better move, where the next was a fault."""
        move = self.review.moves.get(self._steps.ply(step))
        if move and move.is_fault and scene.before is None:
            return replace(scene, hint=move.best.move)
        return scene

    def story(self, story: Sequence[Step]) -> list[Step]:
        """Put each fault's mark after its move."""
        marks = {ply + 1: MARKS[move.grade] for ply, move in self.review.moves.items()}
        return [
            replace(s, notation=s.notation and s.notation + marks.get(s.ply, "")) for s in story
        ]

    def scoreboard(self, scoreboard: Scoreboard, scores: Sequence[str]) -> Scoreboard:
        """Give each side's accuracy, or until that is known, the progress."""
        review = self.review
        if review.progress < 1:
            return scoreboard._replace(heading=f"Reviewing: {review.progress:.0%}", is_result=False)
        details = [f"{each} {luck(review.luck(n))}".strip() for n, each in enumerate(scores)]
        standings = [
            each._replace(figures=f"{review.accuracy(seat):.0f}%", detail=details[seat])
            for seat, each in enumerate(scoreboard.standings)
        ]
        return Scoreboard("Accuracy", tuple(standings), near=scoreboard.near)

    def status(self, step: int, room: int) -> StatusLine | None:
        """Judge the move that comes next. With dice, in as many clauses as there is room for."""
        match, move = self.review.match, self.review.moves.get(self._steps.ply(step))
        if move is None or not (step or move.is_fault):
            return None
        mood = Mood.CALLING if move.is_fault else Mood.CALM
        name, words = match.names[move.seat], verdict(match, move)
        if not match.game.has_dice:
            return StatusLine(f"Next, {words}", mood, name)
        text = f"{name}: {words}"  # Seats do not simply take turns, so the name must not be cut.
        while len(text) > room and ", " in text:
            text = text.rpartition(", ")[0]
        return StatusLine(text, mood, luck(move.luck))


def _forecast(move: MoveReview) -> Forecast:
    chances = move.best.chance, 1 - move.best.chance
    return Forecast(chances[::-1] if move.seat else chances, move.is_settled)
