"""The screen on which a board is designed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from parlour.core.errors import ParlourError
from parlour.core.text import counted
from parlour.games.ladders.board import Board
from parlour.games.ladders.generator import Length
from parlour.hall import Refused
from parlour_tui.boards.view import KeyHint
from parlour_tui.screens.context import Room
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.workshop import questions, wording
from parlour_tui.workshop.design import Design
from parlour_tui.workshop.editor_input import EditorInput
from parlour_tui.workshop.keeping import KeepDialog, free_name
from parlour_tui.workshop.pane import BoardPane
from parlour_tui.workshop.purpose import Purpose
from parlour_tui.workshop.questions import Parting
from parlour_tui.workshop.screen import Tool, WorkshopScreen
from parlour_tui.workshop.trial import Trial, best_trial, jumps_in_words


class Editor(WorkshopScreen):
    """If it is closed over the player's head, as by a lost connection, it keeps their work."""

    def __init__(self, room: Room, purpose: Purpose, trial: Trial, *, is_kept: bool) -> None:
        self._design = Design(trial.board)
        super().__init__(room, BoardPane(trial.board, self._design))
        self.has_kept = False
        self._input = EditorInput(self._design)
        self._boards = room.context.session.library.boards
        self._purpose = purpose
        self._trial = trial
        self._is_kept = is_kept
        self._safe = trial.board
        """The board as it was opened, kept or knowingly given up."""
        self._length = Length.MEDIUM
        self._shows_heat = False

    @property
    def trial(self) -> Trial:
        if self._trial.board != self._design.board:
            self._trial = Trial(self._design.board, self._trial.rules)
        return self._trial

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.pane, self.report.add_class("side"))
        yield self.footer

    def guide(self) -> Sequence[str]:
        return wording.GUIDE

    def tools(self) -> Sequence[Tool]:
        design, keys, purpose = self._design, self._input, self._purpose
        delete = Tool("X", "delete", "Delete the jump under the cursor", self._delete)
        if design.grip or keys.typed:
            swap = Tool("Tab", "another", "Hold another jump, or a new one", design.change_grip)
            return [
                Tool("Enter", "place", "Put the jump down", keys.enter),
                *([swap] if design.has_other_grips else []),
                delete,
                Tool("Esc", "cancel", "Leave things as they were", keys.let_go),
            ]
        rules = Tool("O", "", "See the odds under other rules", self._choose_rules)
        return [
            Tool("Enter", "move" if design.pointed_at else "add", "Add or move a jump", keys.enter),
            delete,
            Tool("U", "undo", "Undo", design.undo),
            Tool("Y", "", "Redo", design.redo),
            Tool("Tab", "", "Go to the next problem, or the next jump", self._go_to_next),
            Tool("R", "random", "Lay the board out at random", self._randomise),
            Tool("C", "", "Clear the board", lambda: design.change(Board(design.board.goal))),
            Tool("Z", "", "Change the size", self._resize),
            *([rules] if purpose.rules is None else []),
            Tool("M", "", "Show or hide the heat map of landings", self._switch_heat),
            Tool("V", "keep", "Keep the board among your own", self._keep),
            Tool("N", "", "Name the board, and keep it", self._name_and_keep),
            Tool("P", purpose.verb, purpose.help, self._use),
            Tool("Esc", "back", "Leave the editor", self._leave),
        ]

    def present(self) -> StatusLine:
        design, trial, figures = self._design, self.trial, self.odds.figures
        board = design.board
        state = "not kept yet" if board != self._safe or not self._is_kept else "kept"
        self.entitle(board.name, f"{jumps_in_words(board)} · {state}")
        visits = figures.visits if figures and self._shows_heat and not trial.faults else ()
        self.pane.show(
            design.resting, trial.faults, visits if len(visits) == board.goal + 1 else None
        )
        settings = [
            KeyHint("Z", f"Size: {board.size} × {board.size}"),
            KeyHint("M", f"Heat map: {'on' if self._shows_heat else 'off'}"),
            KeyHint("O" if self._purpose.rules is None else "", wording.rules_line(trial)),
        ]
        self.report.show(trial, settings, wording.MORE_KEYS)
        return wording.status(design, self._input.typed, self._input.cells)

    def press(self, event: events.Key) -> bool:
        self.pane.follow()
        return self._input.press(event.key, event.character) or super().press(event)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self.pane.cell_at(event.screen_x, event.screen_y):
            with self.answering():
                if event.button == 1:
                    self._input.push(cell)
                elif event.button == 3 and self._design.grip:
                    self._input.let_go()
                elif event.button == 3:
                    self._design.go_to(cell)
                    self._delete()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell, design = self.pane.cell_at(event.screen_x, event.screen_y), self._design
        if cell and design.grip and cell != design.cursor:
            with self.answering():
                design.go_to(cell)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if (cell := self.pane.cell_at(event.screen_x, event.screen_y)) and self._input.drags(cell):
            with self.answering():
                self._input.push(cell)

    async def on_unmount(self) -> None:
        if (board := self._design.board) != self._safe:
            with suppress(ParlourError):  # Nobody is left to tell.
                name = await free_name(self._boards, board.name, " (rescued)")
                await self._boards.keep(replace(board, name=name))

    def _delete(self) -> None:
        self._input.go_to_typed()
        self.tell(f"The {wording.named(self._design.delete())} is gone. U brings it back.")

    def _go_to_next(self) -> None:
        at_fault = [cell for fault in self.trial.faults for cell in fault.cells]
        self._design.go_to_next(at_fault or self._design.board.ends)

    def _switch_heat(self) -> None:
        self._shows_heat = not self._shows_heat
        if self._shows_heat and self.trial.faults:
            self.tell("The heat map shows once the board has no problems.", Mood.CALM)

    async def _randomise(self) -> None:
        if length := await self.ask(questions.length_menu(self._length)):
            with self.room.holding_keys():
                self._length = length
                self._design.change(await self.trial.scatter(length))
            self.tell("Laid out at random. R tries again, and U brings back what was there.")

    async def _resize(self) -> None:
        design, old = self._design, self._design.board
        if size := await self.ask(questions.SizeDialog(old.size, self._purpose.smallest)):
            design.resize(size)
            if lost := len(old.jumps) - len(design.board.jumps):
                self.tell(f"That left no room for {counted(lost, 'jump')}. U undoes it.", Mood.BAD)

    async def _choose_rules(self) -> None:
        if trial := await self.ask(questions.RulesDialog(self.trial)):
            self._trial = trial

    async def _keep(self) -> bool:
        if not self._is_kept:
            return await self._name_and_keep()
        board = self._design.board
        with self.room.holding_keys():
            await self._boards.keep(board, replace=True)
        self._note_kept(board)
        return True

    async def _name_and_keep(self) -> bool:
        board = self._design.board
        old_name = board.name if self._is_kept else ""
        if kept := await self.ask(KeepDialog(self._boards, board, old_name=old_name)):
            self._design.board = kept
            self._note_kept(kept)
        return bool(kept)

    def _note_kept(self, board: Board) -> None:
        self._safe, self._is_kept, self.has_kept = board, True, True
        self.tell(f"Kept as {board.name}{', with its problems' * bool(self.trial.faults)}.")

    async def _use(self) -> None:
        if faults := self.trial.faults:
            other = best_trial(self.trial.board)
            if self._purpose.rules is None and not other.faults:
                raise Refused(f"{faults[0].message} O changes the rules.")
            raise Refused(faults[0].message)
        if await self._may_leave(self._purpose.verb):
            with self.room.holding_keys():
                await self._purpose.use(self.trial)
            self._part(is_done=True)

    async def _leave(self) -> None:
        if await self._may_leave("leave"):
            self._part(is_done=False)

    async def _may_leave(self, verb: str) -> bool:
        if self._design.board == self._safe:
            return True
        parting = await self.ask(questions.parting_menu(verb))
        return await self._keep() if parting is Parting.KEEP else parting is Parting.DROP

    def _part(self, *, is_done: bool) -> None:
        self._safe = self._design.board
        self.close(is_done)
