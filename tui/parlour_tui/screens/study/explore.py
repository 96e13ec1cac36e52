"""Trying a position again, or a line of one's own, with each move judged."""

from collections.abc import Sequence
from typing import Any

from parlour.core.match import Match
from parlour_tui.boards.view import KeyHint
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.study.screen import Keys, StudyScreen
from parlour_tui.screens.study.verdicts import verdict
from parlour_tui.widgets.footer import Mood

_ABOUT = ("Move for both sides. Each move is judged, and the game itself stays as it was.",)


class ExploreScreen(StudyScreen):
    """It never goes back beyond the position that it began from."""

    def __init__(self, context: UserContext, match: Match[Any]) -> None:
        super().__init__(context, match, "Your own line")
        self._start = match.ply
        self._reply: str | None = None

    def about(self) -> Sequence[str]:
        return _ABOUT

    def own_keys(self) -> Keys:
        keys: Keys = {KeyHint("I", "best reply"): self._show} if self._reply else {}
        return keys | ({KeyHint("U", "undo"): self._undo} if self.match.ply > self._start else {})

    def on_mount(self) -> None:
        self._ask()

    def take(self, move: str) -> None:
        self.match.play(move)
        self.hint = self._reply = None
        self.tell("Judging…", Mood.CALM)
        self.meanwhile(self._judge(self.match.branch()))

    async def _judge(self, line: Match[Any]) -> None:
        move = await self.context.session.reviews.judge(line)
        if line.moves == self.match.moves:
            self._reply = move.reply.move if move.reply else None
            self.tell(
                verdict(line, move, tells_better=False), Mood.BAD if move.is_fault else Mood.GOOD
            )

    def _show(self) -> None:
        self.hint = self._reply
        self.obey(None)

    def _undo(self) -> None:
        self.match.undo()
        self.hint = self._reply = None
        self._ask()

    def _ask(self) -> None:
        self.tell(f"Try a move for {self.match.names[self.match.seat or 0]}")
