"""Solving puzzles, and choosing the next."""

import asyncio
from dataclasses import replace

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import PRESETS, Difficulty, Puzzle
from parlour.core.text import counted
from parlour.games.catalog import find_preset
from parlour.hall import Refused
from parlour_tui.commands.command import Shown, command
from parlour_tui.screens.context import Asker, Room, UserContext
from parlour_tui.screens.study.screen import StudyScreen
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
        screen = PuzzleScreen(room.context, puzzle, puzzle == daily.puzzle)
        await room.ask(screen)
        puzzle = screen.following


async def _choose(room: Asker, last: Puzzle | None) -> Puzzle | None:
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

    about = _ABOUT

    def __init__(self, context: UserContext, puzzle: Puzzle, is_daily: bool) -> None:
        self.following: Puzzle | None = None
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

    def on_mount(self) -> None:
        title = find_preset(self._attempt.puzzle.preset).title
        self.say(f"{title}: find the move that forces a win, however far off")

    def take(self, move: str) -> None:
        if not self._attempt.play(move):
            self.say("That is not the winning move. Try another.", Mood.BAD)
            return
        self.hint = None
        self.say("Right.", Mood.GOOD)
        self.do_in_background(self._go_on())

    @command("!", label="answer", shown=Shown.FIRST, when=lambda screen: screen.is_asking)
    def _hint(self) -> None:
        """Show the answer, so that it does not count."""
        if not self.is_asking:
            raise Refused("No move is asked for just now.")
        self.hint = self._attempt.show()
        self.say(f"The move is {self.hint}. Play it to go on")

    @command(shown=Shown.OFTEN)
    async def _more(self) -> None:
        """Choose another puzzle."""
        self.following = await _choose(self, self._attempt.puzzle)
        if self.following:
            self.close()

    async def _go_on(self) -> None:
        attempt, puzzles = self._attempt, self.context.session.puzzles
        words = "That wins." if attempt.is_done else "Right. Now find the next"
        if attempt.is_solved:
            await puzzles.hand_in(attempt)
            streak = (await puzzles.daily()).streak if self._is_daily else 0
            words = f"Solved! Your streak is {counted(streak, 'day')}." if streak else "Solved!"
        while True:
            if attempt.is_done or attempt.is_asking:
                self.say(words, Mood.GOOD if attempt.is_done else Mood.CALLING)
            if not attempt.is_asking:
                await asyncio.sleep(_REPLY_SECONDS * self.context.pace.factor)
            if not attempt.go_on():
                return
            self.wake()
