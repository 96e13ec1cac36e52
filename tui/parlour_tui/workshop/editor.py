"""The screen on which a board is designed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal

from parlour.core.errors import ParlourError
from parlour.core.text import counted
from parlour.games.ladders.board import Board
from parlour.games.ladders.generator import Length
from parlour.hall import Refused
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands.command import Shown, command
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.shell import Presented
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.styled_app import is_narrow
from parlour_tui.workshop import questions, wording
from parlour_tui.workshop.design import Design
from parlour_tui.workshop.editor_input import EditorInput
from parlour_tui.workshop.keeping import free_name, keep_form
from parlour_tui.workshop.pane import BoardPane
from parlour_tui.workshop.purpose import Purpose
from parlour_tui.workshop.questions import Parting
from parlour_tui.workshop.screen import WorkshopScreen
from parlour_tui.workshop.trial import Trial, best_trial, jumps_in_words


def _is_for_a_table(editor: "Editor") -> bool:
    return editor.purpose.rules is not None


class Editor(WorkshopScreen):
    """The editor. If it is closed over the player's head, it keeps their work."""

    about = wording.GUIDE

    def __init__(
        self, context: UserContext, purpose: Purpose, trial: Trial, *, is_kept: bool
    ) -> None:
        self.design = Design(trial.board)
        super().__init__(context, BoardPane(trial.board, self.design))
        self.purpose = purpose
        self.has_kept = False
        self._input = EditorInput(self.design)
        self._trial = trial
        self._is_kept = is_kept
        self._safe = trial.board
        """The board as it was opened, kept or knowingly given up."""
        self._length = Length.MEDIUM
        self._shows_heat = False

    @property
    def trial(self) -> Trial:
        if self._trial.board != self.design.board:
            self._trial = Trial(self.design.board, self._trial.rules)
        return self._trial

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.pane, self.report.add_class("side"))
        yield self.footer

    def show_board(self) -> Presented:
        design, trial, figures = self.design, self.trial, self.odds.figures
        board = design.board
        state = "not kept yet" if board != self._safe or not self._is_kept else "kept"
        self.set_heading(
            board.name, state if is_narrow(*self.size) else f"{jumps_in_words(board)} · {state}"
        )
        visits = figures.visits if figures and self._shows_heat and not trial.faults else ()
        self.pane.show(
            design.resting, trial.faults, visits if len(visits) == board.goal + 1 else None
        )
        settings = [
            KeyHint("/size", f"{board.size} × {board.size}"),
            KeyHint("/heat", "on" if self._shows_heat else "off"),
            KeyHint(
                "" if _is_for_a_table(self) else "/rules", trial.unusual_rules or "usual rules"
            ),
        ]
        self.report.show(trial, settings)
        status = wording.status(design, self._input.typed, self._input.cells)
        if design.grip or self._input.typed:
            keys = [KeyHint("Enter", "place"), KeyHint("Del", "remove"), KeyHint("Esc", "cancel")]
            keys += [KeyHint("/jump", "hold another")] if design.has_other_grips else []
            return Presented(status, keys, has_commands=False)
        return Presented(status, [KeyHint("Enter", "move" if design.pointed_at else "add")])

    # Input

    def take_key(self, event: events.Key) -> bool:
        self.pane.follow()
        if event.key == "escape" and (self.design.grip or self._input.typed):
            self._input.let_go()
        elif event.key == "enter" or (event.key == "space" and not self._input.typed):
            self._input.enter()
        else:
            return self._input.press(event.key, event.character)
        return True

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self.pane.cell_at(event.screen_x, event.screen_y):
            if event.button == 1:
                self._answer(lambda: self._input.push(cell))
            elif event.button == 3 and self.design.grip:
                self._answer(self._input.let_go)
            elif event.button == 3:
                self.design.go_to(cell)
                self.do(self.obey("remove"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell, design = self.pane.cell_at(event.screen_x, event.screen_y), self.design
        if cell and design.grip and cell != design.cursor:
            self._answer(lambda: design.go_to(cell))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if (cell := self.pane.cell_at(event.screen_x, event.screen_y)) and self._input.drags(cell):
            self._answer(lambda: self._input.push(cell))

    @on(events.Unmount)
    async def _rescue(self) -> None:
        if (board := self.design.board) != self._safe:
            with suppress(ParlourError):  # Nobody is left to tell.
                name = await free_name(self.boards, board.name, " (rescued)")
                await self.boards.keep(replace(board, name=name))

    def _answer(self, act: Callable[[], object]) -> None:
        self.tell("")
        try:
            act()
        except ParlourError as error:
            self.tell(str(error), Mood.BAD)

    # Commands

    @command("Del", shown=Shown.OFTEN, when=lambda e: e.design.pointed_at or e.design.grip)
    def _remove(self) -> str:
        """Delete the jump under the cursor."""
        self._input.go_to_typed()
        return f"The {wording.named(self.design.delete())} is gone. < brings it back."

    @command("<", shown=Shown.OFTEN)
    def _undo(self) -> None:
        """Undo."""
        self._input.let_go()
        self.design.undo()

    @command()
    def _redo(self) -> None:
        """Do again what was undone."""
        self._input.let_go()
        self.design.redo()

    @command(shown=Shown.OFTEN)
    async def _random(self) -> str | None:
        """Lay the board out at random."""
        if (length := await self.ask(questions.length_menu(self._length))) is None:
            return None
        self._input.let_go()
        self._length = length
        self.design.change(await self.trial.scatter(length))
        return "Laid out at random. /random tries again, and < brings back what was there."

    @command(shown=Shown.OFTEN, when=lambda editor: not _is_for_a_table(editor))
    async def _play(self) -> None:
        """Play on it against a bot."""
        await self._use("play")

    @command(shown=Shown.OFTEN, when=_is_for_a_table)
    async def _propose(self) -> None:
        """Put it on the table, for everyone to see."""
        await self._use("propose")

    @command("Esc", shown=Shown.FIRST)
    async def _back(self) -> None:
        """Leave the editor."""
        if await self._may_leave("leave"):
            self._part(is_done=False)

    @command("Ctrl+S", label="keep", aliases=("keep",), shown=Shown.OFTEN)
    async def _save(self) -> None:
        """Keep the board among your own."""
        if not self._is_kept:
            return await self._rename()
        await self.boards.keep(board := self.design.board, replace=True)
        return self._note_kept(board)

    @command()
    async def _rename(self) -> None:
        """Name the board, and keep it."""
        board = self.design.board
        old_name = board.name if self._is_kept else ""
        if kept := await self.ask(keep_form(self.boards, board, old_name=old_name)):
            self.design.board = kept
            self._note_kept(kept)

    @command()
    def _jump(self) -> None:
        """Go to the next jump, or hold another here."""
        if self.design.grip:
            return self.design.change_grip()
        at_fault = [cell for fault in self.trial.faults for cell in fault.cells]
        return self.design.go_to_next(at_fault or self.design.board.ends)

    @command()
    def _clear(self) -> None:
        """Clear the board."""
        self._input.let_go()
        self.design.change(Board(self.design.board.goal))

    @command()
    async def size_(self) -> None:
        """Change the size."""
        design, old = self.design, self.design.board
        if size := await self.ask(questions.size_form(old.size, self.purpose.smallest)):
            self._input.let_go()
            design.resize(size)
            if lost := len(old.jumps) - len(design.board.jumps):
                self.tell(f"That left no room for {counted(lost, 'jump')}. < undoes it.", Mood.BAD)

    @command(when=lambda editor: not _is_for_a_table(editor))
    async def _rules(self) -> None:
        """See the odds under other rules."""
        if _is_for_a_table(self):
            raise Refused("The table has settled the rules.")
        if trial := await self.ask(questions.rules_form(self.trial)):
            self._trial = trial

    @command()
    def _heat(self) -> str | None:
        """Show or hide the heat map of landings."""
        self._shows_heat = not self._shows_heat
        is_held_up = self._shows_heat and self.trial.faults
        return "The heat map shows once the board has no problems." if is_held_up else None

    def _note_kept(self, board: Board) -> None:
        self._safe, self._is_kept, self.has_kept = board, True, True
        self.tell(f"Kept as {board.name}{', with its problems' if self.trial.faults else ''}.")

    async def _use(self, verb: str) -> None:
        if verb != self.purpose.verb:
            raise Refused(f"This board is being made to {self.purpose.verb}.")
        if faults := self.trial.faults:
            is_mendable = not (_is_for_a_table(self) or best_trial(self.trial.board).faults)
            advice = " /rules changes the rules." if is_mendable else ""
            raise Refused(faults[0].message + advice)
        if await self._may_leave(verb):
            await self.purpose.use(self.trial)
            self._part(is_done=True)

    async def _may_leave(self, verb: str) -> bool:
        if self.design.board != self._safe:
            parting = await self.ask(questions.parting_menu(verb))
            if parting is not Parting.KEEP:
                return parting is Parting.DROP
            await self._save()
        return self.design.board == self._safe

    def _part(self, *, is_done: bool) -> None:
        self._safe = self.design.board
        self.close(is_done)
