"""Homework and members, in words and as sheets."""

import time
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, tzinfo

from parlour.core.text import counted
from parlour.files.sheets import write_sheet
from parlour.hall import Homework, HomeworkReport, Member, PositionTask, PupilEffort
from parlour_tui.wording import times
from parlour_tui.wording.tables import title_of


def task(homework: Homework) -> str:
    """Say what is to be done: "5 Chess puzzles"."""
    asked, title = homework.task, title_of(homework.task.preset)
    if isinstance(asked, PositionTask):
        return f"{title}: beat level {asked.level.number} from a position"
    kind = "lesson" if all("-lesson-" in name for name in asked.names) else "puzzle"
    return counted(homework.size, f"{title} {kind}")


def standing(homework: Homework, effort: PupilEffort) -> str:
    """Say how far a pupil has come: "done", "done late", "2 of 5", "not done" or "not begun"."""
    if effort.done >= homework.size:
        return "done late" if (effort.last_done_at or 0) > homework.due_at else "done"
    if not effort.tries:
        return "not begun"
    return f"{effort.done} of {homework.size}" if homework.size > 1 else "not done"


def tries(effort: PupilEffort) -> str:
    """Give "1 try" or "3 tries"."""
    return f"{effort.tries:,} {'try' if effort.tries == 1 else 'tries'}"


def due(homework: Homework, zone: tzinfo | None) -> str:
    """Give "due 08 Jan"."""
    day = times.date(homework.due_at, zone)
    return f"due {day}" if homework.due_at > time.time() else f"was due {day}"


def done_by(report: HomeworkReport) -> str:
    """Give "3 of 24 done"."""
    done = sum(effort.done >= report.homework.size for _, effort in report.pupils)
    return f"{done} of {len(report.pupils)} done"


def ratings(member: Member) -> str:
    """Give "Chess 1040 +40, Gomoku 990 -10"."""
    return ", ".join(f"{title_of(p)} {r.points} {r.change:+}" for p, r in member.ratings.items())


def members_sheet(members: Sequence[Member], zone: tzinfo | None) -> str:
    """Return a row of CSV for each member, with two columns for each rated game."""
    presets = sorted({preset for each in members for preset in each.ratings})

    def rows() -> Iterator[Sequence[object]]:
        rated = (f"{preset} {what}" for preset in presets for what in ("rating", "change"))
        yield "name", "role", "games", "puzzles", "last seen", *rated
        for each in members:
            cells = (cell for preset in presets for cell in each.ratings.get(preset, (None, None)))
            yield each.name, each.role, each.games, each.puzzles, _day(each.seen_at, zone), *cells

    return write_sheet(rows())


def homework_sheet(reports: Sequence[HomeworkReport], zone: tzinfo | None) -> str:
    """Return a row of CSV for each pupil's part in each piece of homework."""

    def rows() -> Iterator[Sequence[object]]:
        yield "set", "due", "game", "kind", "name", "done", "out of", "tries", "finished", "late"
        for homework, pupils in reports:
            kind = "position" if isinstance(homework.task, PositionTask) else "puzzles"
            about = (
                _day(homework.set_at, zone),
                _day(homework.due_at, zone),
                homework.task.preset,
                kind,
            )
            for pupil, effort in pupils:
                finished_at = effort.last_done_at if effort.done >= homework.size else None
                late = "yes" if (finished_at or time.time()) > homework.due_at else "no"
                counts = effort.done, homework.size, effort.tries
                yield *about, pupil.name, *counts, _day(finished_at, zone), late

    return write_sheet(rows())


def _day(moment: float | None, zone: tzinfo | None) -> date | None:
    return datetime.fromtimestamp(moment, zone or UTC).date() if moment else None
