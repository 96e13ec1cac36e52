"""Homework: a pupil's own list, and for a moderator, setting it and seeing who has done it."""

import asyncio
from collections.abc import Mapping, Sequence

from textual.app import ComposeResult

from parlour.bots.puzzles.puzzle import PRESETS, lessons
from parlour.core.player import Level
from parlour.games.catalog import find_preset, presets
from parlour.hall import HomeworkReport, Refused, Role
from parlour_tui.commands import club
from parlour_tui.commands.command import declared_in, find
from parlour_tui.screens.club.exporting import export_sheet
from parlour_tui.screens.club.sheet import Sheet
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, Picker, TextBox
from parlour_tui.widgets.row_list import Row
from parlour_tui.wording import club as words
from parlour_tui.wording import times
from parlour_tui.wording.tables import title_of

_KINDS = {"puzzles": "puzzles", "lesson": "a lesson", "position": "a position to win"}
_FIELDS = {"puzzles": ("game", "count"), "lesson": ("lesson",), "position": ("save", "level")}


async def open_homework(room: Room) -> None:
    """Let a pupil go through their homework. A moderator sees everyone's."""
    context, agenda = room.context, room.context.session.agenda
    if context.session.account.role is Role.MODERATOR:
        await open_reports(room)
        return
    while True:
        await agenda.refresh()
        rows = [
            Row(
                (
                    words.task(each),
                    times.date(each.due_at, context.zone),
                    words.standing(each, effort),
                ),
                each.id,
            )
            for each, effort in sorted(
                agenda.homework, key=lambda pair: pair[1].done >= pair[0].size
            )
        ]
        about = "" if rows else "You have no homework."
        if not (
            id := await room.ask(
                Sheet("Your homework", {"To do": 0, "Due": 7, "": 9}, rows, about=about)
            )
        ):
            return
        await room.follow(reply := await club.homework_do(context, id))
        if reply.table:
            return


async def open_reports(room: Room) -> None:
    """List the homework that has been set, and set more."""
    context = room.context
    news: str | None = None
    while True:
        reports = await context.session.club.homework()
        rows = [
            Row(
                (
                    words.task(r.homework),
                    times.date(r.homework.due_at, context.zone),
                    words.done_by(r),
                ),
                r.homework.id,
            )
            for r in reports
        ]
        about, news = news or ("" if rows else "No homework has been set yet."), None
        buttons = {"set": "Set homework", "export": "Export"}
        match await room.ask(
            Sheet("Homework", {"Task": 0, "Due": 7, "": 13}, rows, about=about, buttons=buttons)
        ):
            case "set":
                saves = [each.name for each in await context.saves.entries()]
                news = await room.ask(
                    HomeworkDialog(context, saves, await asyncio.to_thread(_lessons))
                )
            case "export":
                await export_sheet(room, "homework")
            case str(id):
                for report in await context.session.club.homework():  # Pupils work on meanwhile.
                    if report.homework.id == id:
                        await _open_report(room, report)
            case None:
                return


async def _open_report(room: Room, report: HomeworkReport) -> None:
    homework = report.homework
    rows = [
        Row((pupil.name, words.standing(homework, effort), words.tries(effort)), pupil.name)
        for pupil, effort in report.pupils
    ]
    about = f"{words.done_by(report)}, {words.due(homework, room.context.zone)}."
    sheet = Sheet(
        words.task(homework),
        {"Pupil": 0, "": 9, "Tries": 9},
        rows,
        about=about,
        buttons={" drop": "Take back"},
    )
    if await room.ask(sheet) == " drop":
        await room.obey(f"homework_drop {homework.id}")


def _lessons() -> dict[str, str]:
    """Return a label for each game's whole course and for each lesson, by their names."""
    found = {}
    for preset in presets():
        if course := [each.name for each in lessons(preset.name)]:
            found[",".join(course)] = f"{preset.title}, all {len(course)}"
            found |= {name: f"{preset.title}, number {n}" for n, name in enumerate(course, 1)}
    return found


class HomeworkDialog(Dialog[str]):
    """The form for homework. It closes with a sentence on what was set."""

    CSS_PATH = "club.tcss"

    def __init__(
        self, context: UserContext, saves: Sequence[str], lessons: Mapping[str, str]
    ) -> None:
        super().__init__("Set homework", "↑↓ field · ←→ change · Enter set · Esc back")
        self._user_context = context
        self._lessons = lessons
        self._saves = {name: name for name in saves} or {"": "none yet"}

    def compose_body(self) -> ComposeResult:
        saving = "Play up to the position at any table, and save the game. The pupil is to move."
        yield Field("kind", "Task", Picker(_KINDS, "puzzles"))
        yield Field(
            "game",
            "Game",
            Picker(
                {p: title_of(p) for p in PRESETS if not find_preset(p).obstacle},
                self._user_context.preset,
            ),
        )
        yield Field(
            "count", "How many", Picker({n: str(n) for n in range(1, club.MOST_DRAWN + 1)}, 5)
        )
        yield Field("lesson", "Lesson", Picker(self._lessons, ""))
        yield Field("save", "Your save", Picker(self._saves, ""), saving)
        yield Field(
            "level",
            "Against",
            Picker({each.value: f"level {each.number}" for each in Level}, Level.THREE),
        )
        yield Field(
            "due",
            "Due",
            TextBox("7d", longest=20),
            "A wait such as 7d, or a day such as 2027-01-31.",
        )
        yield Field("name", "For", TextBox(longest=2000), "Some names, or none for everyone.")

    def actions(self) -> list[Action]:
        return [Action("Set it", "submit"), Action("Back", "cancel")]

    def on_mount(self) -> None:
        self.on_picker_changed()

    def on_picker_changed(self) -> None:
        others = {
            key for kind, keys in _FIELDS.items() if kind != self.values()["kind"] for key in keys
        }
        for field in self.query(Field):
            field.display = field.key not in others

    async def submit(self) -> None:
        values = self.values()
        if values["kind"] == "position" and not values["save"]:
            raise Refused("Save a game at the position first.", "save")
        chosen = find(f"homework_{values['kind']}", declared_in(club))
        assert chosen
        given = {key: values[key] for key in (*_FIELDS[values["kind"]], "due")}
        reply = await chosen.run(self._user_context, given | {"pupils": values["name"]})
        assert reply.homework
        task, due = words.task(reply.homework), words.due(reply.homework, self._user_context.zone)
        self.close(f"The homework, {task}, {due}, is set.")
