"""Solving puzzles, and choosing the next."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import PRESETS, Difficulty, Puzzle
from parlour.core.text import counted
from parlour.games.catalog import find_preset
from parlour_tui.boards.view import KeyHint
from parlour_tui.screens.context import Room
from parlour_tui.screens.study.screen import Keys, StudyScreen
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.menu import Menu

_REPLY_SECONDS = 0.7
_ABOUT = (
    "The side to move has a proven win. Find it move by move; a wrong move can be tried again.",
    "A puzzle counts unless you ask for its answer. Solve each day's to keep a streak going.",
)


async def open_puzzles(room: Room) -> None:
    """Show today's puzzle unless it is solved, and then as many more as are asked for."""
    daily = await room.context.session.puzzles.daily()
    puzzle = await _choose(room, None) if daily.is_solved else daily.puzzle
    while puzzle:
        screen = PuzzleScreen(room, puzzle, puzzle == daily.puzzle)
        await room.ask(screen)
        puzzle = screen.following


async def _choose(room: Room, last: Puzzle | None) -> Puzzle | None:
    puzzles = room.context.session.puzzles
    kinds: dict[Puzzle | tuple[str, Difficulty | None], str] = {
        (preset, each): f"{find_preset(preset).title}, {each}"
        for preset in PRESETS
        for each in Difficulty
    }
    if missed := await puzzles.missed():
        # One that has just been given up on goes to the back.
        own = missed[(missed.index(last) + 1) % len(missed) if last in missed else 0]
        kinds = {own: f"A win that you missed ({len(missed)} to find)"} | kinds
    like = (last.preset, last.difficulty) if last else None
    match await room.ask(Menu("More puzzles", kinds, like)):
        case (preset, Difficulty() as difficulty):
            return await puzzles.another(preset, difficulty)
        case Puzzle() as chosen:
            return chosen
    return None


class PuzzleScreen(StudyScreen):
    """One puzzle. Whoever looks at the others and takes none comes back to it as it stood."""

    def __init__(self, room: Room, puzzle: Puzzle, is_daily: bool) -> None:
        self.following: Puzzle | None = None
        self._room, context = room, room.context
        attempt = self._attempt = Attempt(puzzle)
        self._is_daily = is_daily
        attempt.match.players = tuple(
            replace(player, name=context.session.user.name if seat == attempt.seat else "Rival")
            for seat, player in enumerate(attempt.match.players)
        )
        kind = "Today's" if is_daily else (puzzle.difficulty or "your own").capitalize()
        super().__init__(context, attempt.match, f"{kind} puzzle")

    @property
    def is_asking(self) -> bool:
        return self._attempt.is_asking

    def about(self) -> Sequence[str]:
        return _ABOUT

    def own_keys(self) -> Keys:
        keys: Keys = {KeyHint("I", "answer"): self._show} if self.is_asking else {}
        return keys | {KeyHint("P", "more puzzles"): lambda: self._room.attempt(self._more())}

    def on_mount(self) -> None:
        title = find_preset(self._attempt.puzzle.preset).title
        self.tell(f"{title}: find the move that forces a win, however far off")

    def take(self, move: str) -> None:
        if not self._attempt.play(move):
            self.tell("That is not the winning move. Try another.", Mood.BAD)
            return
        self.hint = None
        self.tell("Right.", Mood.GOOD)
        self.meanwhile(self._go_on())

    async def _more(self) -> None:
        self.following = await _choose(self._room, self._attempt.puzzle)
        if self.following:
            self.dismiss()

    def _show(self) -> None:
        self.hint = self._attempt.show()
        self.tell(f"The move is {self.hint}. Play it to go on")

    async def _go_on(self) -> None:
        attempt, puzzles = self._attempt, self.context.session.puzzles
        words = "That wins." if attempt.is_done else "Right. Now find the next"
        if attempt.is_solved:
            await puzzles.hand_in(attempt)
            streak = (await puzzles.daily()).streak if self._is_daily else 0
            words = f"Solved! Your streak is {counted(streak, 'day')}." if streak else "Solved!"
        while True:
            if attempt.is_done or attempt.is_asking:
                self.tell(words, Mood.GOOD if attempt.is_done else Mood.CALLING)
            await asyncio.sleep(_REPLY_SECONDS * self.context.pace.factor * (not attempt.is_asking))
            if not attempt.go_on():
                return
