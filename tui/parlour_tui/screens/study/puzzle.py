"""Solving puzzles, and choosing the next."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import Puzzle, lessons
from parlour.hall import Homework, PuzzleTask, Refused
from parlour_tui.commands.command import Shown, command
from parlour_tui.commands.records import named_puzzle
from parlour_tui.screens.context import Asker, Room, UserContext
from parlour_tui.screens.study.screen import StudyScreen
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording.puzzles import solved, task, wrong_move
from parlour_tui.wording.story import notated
from parlour_tui.wording.tables import title_of

_REPLY_SECONDS = 0.7
_ABOUT = (
    "The side to move can force a win. Play it out, move by move. A wrong move can be tried again.",
    "Only a first try counts for your puzzle rating, and for your streak of daily puzzles.",
)


async def open_puzzles(room: Room, name: str = "") -> None:
    """Show the puzzle that is named, or today's unless it is solved, and as many more as wanted."""
    daily = await room.context.session.puzzles.daily()
    if name:
        await go_through(room, await named_puzzle(room.context, name))
    else:
        await go_through(room, await _choose(room, None) if daily.is_solved else daily.puzzle)


async def open_lessons(room: Room, preset: str = "") -> None:
    """Show a game's lessons, from the first that is unsolved."""
    await go_through(room, await room.context.session.puzzles.lesson(preset or room.context.preset))


async def go_through(room: Room, puzzle: Puzzle | None, homework: Homework | None = None) -> None:
    """Show a puzzle, and each that it leads to. One of some `homework` leads to the rest."""
    while puzzle:
        daily = await room.context.session.puzzles.daily()
        screen = PuzzleScreen(room.context, puzzle, puzzle == daily.puzzle, homework)
        await room.ask(screen)
        puzzle = screen.following


async def _choose(room: Asker, last: Puzzle | None) -> Puzzle | None:
    puzzles = room.context.session.puzzles
    kinds: dict[Puzzle | str, str] = {
        preset: f"{title_of(preset)}, at your rating of {rating}"
        for preset, rating in (await puzzles.ratings()).items()
    }
    if missed := await puzzles.missed():
        # One that has just been given up on goes to the back.
        own = missed[(missed.index(last) + 1) % len(missed) if last in missed else 0]
        kinds = {own: f"A win that you missed ({len(missed)} to find)"} | kinds
    chosen = await room.ask(Menu("More puzzles", kinds, last.preset if last else None))
    return await puzzles.another(chosen) if isinstance(chosen, str) else chosen


class PuzzleScreen(StudyScreen):
    """One puzzle. Whoever looks at the others and takes none comes back to it as it stood."""

    def __init__(
        self,
        context: UserContext,
        puzzle: Puzzle,
        is_daily: bool = False,
        homework: Homework | None = None,
    ) -> None:
        self.following: Puzzle | None = None
        attempt = self._attempt = Attempt(puzzle)
        named = [f"This one is called {puzzle.name}."] if puzzle.rating or puzzle.task else []
        self.about = [*([puzzle.task] if puzzle.task else _ABOUT), *named]
        called = dict.fromkeys(attempt.match.teams.of(attempt.seat), "Partner")
        called[attempt.seat] = context.session.user.name
        attempt.match.players = tuple(
            replace(player, name=called.get(seat, "Rival"))
            for seat, player in enumerate(attempt.match.players)
        )
        kind = "Today's" if is_daily else (puzzle.difficulty or "your own").capitalize()
        course = lessons(puzzle.preset) if puzzle.task else ()
        self._later = course[course.index(puzzle) + 1 :] if puzzle in course else ()
        lesson = f"Lesson {len(course) - len(self._later)} of {len(course)}"
        heading = lesson if course else f"{kind} puzzle"
        names = homework.task.names if homework and isinstance(homework.task, PuzzleTask) else ()
        self._homework = homework if puzzle.name in names else None
        if self._homework:
            heading = f"Homework {names.index(puzzle.name) + 1} of {len(names)}"
        super().__init__(context, attempt.match, heading)

    @property
    def is_asking(self) -> bool:
        return self._attempt.is_asking

    @property
    def is_done(self) -> bool:
        """Whether nothing more is asked."""
        return self._attempt.is_done

    def on_mount(self) -> None:
        self.say(task(self._attempt.puzzle))

    def take(self, move: str) -> None:
        self.do(self._try(self.match.read_move(move)))

    @command("!", label="answer", shown=Shown.FIRST, when=lambda screen: screen.is_asking)
    async def _hint(self) -> None:
        """Show the answer, so that it does not count."""
        self.hint = await self.context.session.puzzles.show(self._attempt)
        move = notated(self.match.game, self.match.state, self.hint)
        self.say(f"The move is {move}. Play it to go on")

    @command("Enter", label="next", shown=Shown.FIRST, when=lambda screen: screen.is_done)
    async def _another(self) -> None:
        """Go on to the next lesson or puzzle."""
        puzzle = self._attempt.puzzle
        if not self.is_done:
            raise Refused("Finish this one first, or choose another with /more.")
        if self._homework:
            with suppress(Refused):  # It is all done, or has been taken back.
                begun = await self.context.session.practice.begin_homework(self._homework.id)
                self.following = begun if isinstance(begun, Puzzle) else None
        elif puzzle.rating:
            self.following = await self.context.session.puzzles.another(puzzle.preset)
        else:
            self.following = next(iter(self._later), None)
        self.close()

    @command(shown=Shown.OFTEN)
    async def _more(self) -> None:
        """Choose another puzzle."""
        self.following = await _choose(self, self._attempt.puzzle)
        if self.following:
            self.close()

    async def _try(self, move: str) -> None:
        if not await self.context.session.puzzles.play(self._attempt, move):
            self.say(wrong_move(self._attempt.puzzle), Mood.BAD)
            return
        self.hint = None
        self.say("Right.", Mood.GOOD)
        self.do_in_background(self._go_on())

    async def _go_on(self) -> None:
        attempt, puzzles = self._attempt, self.context.session.puzzles
        words = "That wins." if attempt.is_done else "Right. Now find the next"
        if attempt.puzzle.task:
            words = "That is it." if attempt.is_done else attempt.puzzle.task
        if attempt.is_solved:
            words = solved(attempt.puzzle, await puzzles.daily(), await puzzles.ratings())
        elif attempt.is_done:
            words += " It does not count, since the answer was shown."
            words += " Enter tries again." if self._homework else ""
        while True:
            if attempt.is_done or attempt.is_asking:
                self.say(words, Mood.GOOD if attempt.is_done else Mood.CALLING)
            if not attempt.is_asking:
                await asyncio.sleep(_REPLY_SECONDS * self.context.pace.factor)
            if not attempt.go_on():
                return
            self.wake()
