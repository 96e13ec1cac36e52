"""Homework: a pupil's own list, and for a moderator, setting it and seeing who has done it."""

import asyncio

from parlour.bots.puzzles.puzzle import PRESETS, lessons
from parlour.core.player import Level
from parlour.games.catalog import find_preset, presets
from parlour.hall import HomeworkReport, Refused, Role
from parlour_tui.commands import COMMANDS, club
from parlour_tui.commands.command import find
from parlour_tui.screens.club.exporting import export_sheet
from parlour_tui.screens.context import Room
from parlour_tui.widgets.fields import Field, Picker, TextBox
from parlour_tui.widgets.form import Form, Values
from parlour_tui.widgets.row_list import Row
from parlour_tui.widgets.sheet import Page, Sheet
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
                Sheet("Your homework", {"Task": 0, "Due": 7, "": 9}, rows, about=about)
            )
        ):
            return
        await room.follow(reply := await club.homework_do(context, id))
        if reply.table:
            return


async def open_reports(room: Room) -> None:
    """List the homework that has been set, and set more."""
    context, news = room.context, ""

    async def read() -> Page:
        rows = [
            Row(
                (
                    words.task(r.homework),
                    times.date(r.homework.due_at, context.zone),
                    words.done_by(r),
                ),
                r.homework.id,
            )
            for r in await context.session.club.homework()
        ]
        return Page(rows, news or ("" if rows else "No homework has been set yet."))

    columns, buttons = {"Task": 0, "Due": 7, "": 13}, {"set": "Set homework", "export": "Export"}
    while True:
        rows, about = await read()
        sheet = Sheet("Homework", columns, rows, about=about, verbs=buttons, reread=read)
        chosen, news = await room.ask(sheet), ""
        if chosen is None:
            return
        if chosen == "set":
            news = await _set_homework(room) or ""
        elif chosen == "export":
            await export_sheet(room, "homework")
        else:
            await _open_report(room, chosen)


async def _open_report(room: Room, id: str) -> None:
    async def find_report() -> HomeworkReport:
        for report in await room.context.session.club.homework():
            if report.homework.id == id:
                return report
        raise Refused("That homework has been taken back.")

    def page_of(report: HomeworkReport) -> Page:
        homework = report.homework
        rows = [
            Row((pupil.name, words.standing(homework, effort), words.tries(effort)), pupil.name)
            for pupil, effort in report.pupils
        ]
        return Page(rows, f"{words.done_by(report)}, {words.due(homework, room.context.zone)}.")

    async def read() -> Page:
        return page_of(await find_report())

    rows, about = page_of(first := await find_report())
    columns, buttons = {"Pupil": 0, "": 9, "Tries": 9}, {" drop": "Take back"}
    sheet = Sheet(
        words.task(first.homework), columns, rows, about=about, verbs=buttons, reread=read
    )
    if await room.ask(sheet) == " drop":
        await room.obey(f"homework_drop {id}")


def _lessons() -> dict[str, str]:
    """Return a label for each game's whole course and for each lesson, by their names."""
    found = {}
    for preset in presets():
        if course := [each.name for each in lessons(preset.name)]:
            found[",".join(course)] = f"{preset.title}, all {len(course)}"
            found |= {name: f"{preset.title}, number {n}" for n, name in enumerate(course, 1)}
    return found


async def _set_homework(room: Room) -> str | None:
    """Ask what to set, and return a sentence on what was."""
    context = room.context
    games = {name: title_of(name) for name in PRESETS if not find_preset(name).obstacle}
    saves = {each.name: each.name for each in await context.saves.entries()} or {"": "none yet"}
    saving = "Play up to the position at any table, and save the game. The pupil is to move."
    levels = {each.value: f"level {each.number}" for each in Level}
    fields = [
        Field("kind", "Task", Picker(_KINDS, "puzzles")),
        Field("game", "Game", Picker(games, context.preset)),
        Field("count", "How many", Picker({n: str(n) for n in range(1, club.MOST_DRAWN + 1)}, 5)),
        Field("lesson", "Lesson", Picker(await asyncio.to_thread(_lessons), "")),
        Field("save", "Your save", Picker(saves, ""), saving),
        Field("level", "Against", Picker(levels, Level.THREE)),
        Field(
            "due",
            "Due",
            TextBox("7d", longest=20),
            "A wait such as 7d, or a day such as 2027-01-31.",
        ),
        Field("name", "For", TextBox(longest=2000), "Some names, or none for everyone."),
    ]

    async def set_it(values: Values) -> str:
        if values.get("save") == "":
            raise Refused("Save a game at the position first.", "save")
        chosen, values["pupils"] = (
            find(f"homework_{values.pop('kind')}", COMMANDS),
            values.pop("name"),
        )
        homework = chosen and (await chosen.run(context, values)).homework
        assert homework
        return f"The homework, {words.task(homework)}, {words.due(homework, context.zone)}, is set."

    return await room.ask(Form("Set homework", "Set it", fields, set_it, idle=_idle))


def _idle(values: Values) -> set[str]:
    return {key for kind, keys in _FIELDS.items() if kind != values["kind"] for key in keys}
