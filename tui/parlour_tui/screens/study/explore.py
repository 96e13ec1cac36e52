"""Trying a position again, or a line of one's own, with each move judged."""

from typing import Any

from parlour.core.match import Match
from parlour.hall import Refused
from parlour_tui.commands.command import Shown, command
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.study.screen import StudyScreen
from parlour_tui.widgets.footer import Mood
from parlour_tui.wording.verdicts import verdict


class ExploreScreen(StudyScreen):
    """A line of the player's own. It never goes back beyond the position that it began from."""

    about = ("Move for both sides. Each move is judged, and the game itself stays as it was.",)

    def __init__(self, context: UserContext, match: Match[Any]) -> None:
        super().__init__(context, match, "Your own line")
        self.start = match.ply
        self.best_reply: str | None = None
        self._ask_for_move()

    def take(self, move: str) -> None:
        self.match.play(move)
        self.hint = self.best_reply = None
        self.say("Judging…", Mood.CALM)
        self.run_worker(
            self.reporting(self._judge(self.match.branch())), group="judge", exclusive=True
        )

    @command("!", label="best reply", shown=Shown.OFTEN, when=lambda screen: screen.best_reply)
    def _hint(self) -> None:
        """Show the best reply."""
        self.hint = self.best_reply

    @command("<", shown=Shown.OFTEN, when=lambda screen: screen.match.ply > screen.start)
    def _undo(self) -> None:
        """Take back a move."""
        if self.match.ply <= self.start:
            raise Refused("This is where your line begins.")
        self.match.undo()
        self.hint = self.best_reply = None
        self._ask_for_move()

    async def _judge(self, line: Match[Any]) -> None:
        move = await self.context.session.reviews.judge(line)
        if line.moves == self.match.moves:
            self.best_reply = move.reply.move if move.reply else None
            mood = Mood.BAD if move.is_fault else Mood.GOOD
            self.say(verdict(line, move, tells_better=False), mood)

    def _ask_for_move(self) -> None:
        self.say(f"Try a move for {self.match.names[self.match.seat or 0]}")
