"""What a moderator sees: the queue of reports, and one form for acting on a player."""

from textual.content import Content

from parlour.core.durations import lasting, read_period
from parlour.hall import REASON_LENGTH, Report, SanctionKind
from parlour_tui.commands import TOPICS, moderating
from parlour_tui.screens.context import Room
from parlour_tui.widgets.fields import Field, Picker, TextBox
from parlour_tui.widgets.form import Form, Values
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording import times

_COMMANDS = {each.name: each for each in TOPICS["moderating"]}
_ACTS = {"silence": "silence", "kick": "kick", "ban": "ban", "ban_address": "ban, with the address"}
_LIFTS = {SanctionKind.SILENCE: "unsilence", SanctionKind.BAN: "unban"}
_PERIODS = {each: lasting(read_period(each)) for each in ("10m", "1h", "1d", "7d", "30d")}


async def open_queue(room: Room) -> None:
    """Go through the reports that wait."""
    while reports := await room.context.session.moderation.queue():
        labels = {r: f"{r.subject}, by {r.reporter} {times.ago(r.made_at)}" for r in reports}
        if (report := await room.ask(Menu("Reports", labels))) is None:
            return
        await moderate(room, report.subject, report)
    room.tell("No report is waiting.")


async def moderate(room: Room, name: str, report: Report | None = None) -> None:
    """Act on a player, or dismiss the `report` about them."""
    sanctions = await room.context.session.moderation.sanctions(name)
    lines = [Content(f"Now {words}") for words in sanctions.values()]
    acts = _ACTS | {"purge": "purge their lines"} | {_LIFTS[k]: f"lift the {k}" for k in sanctions}
    if report:
        acts["dismiss"] = "dismiss the report"
        lines.append(Content(f"{report.reporter} says: {report.reason or '(no reason)'}"))
        for quote in report.context:
            mark, style = (">", "bold") if quote.is_reported else (" ", "")
            lines.append(Content.styled(f"{mark} {quote.name}: {quote.text}", style))
    fields = [
        Field("act", "Do", Picker(acts, "silence")),
        Field("period", "How long", Picker(_PERIODS | {"forever": lasting(None)}, "1h")),
        Field("purge", "Their lines", Picker({False: "stay", True: "are purged"}, False)),
        Field("reason", "Tell them", TextBox(longest=REASON_LENGTH)),
    ]

    async def act(values: Values) -> str:
        chosen, purges = _COMMANDS[values.pop("act")], values.pop("purge", False)
        whom = {"report": report.id} if report and chosen.name == "dismiss" else {"name": name}
        lines = [*(await chosen.run(room.context, values | whom)).lines]
        return " ".join([*lines, await moderating.purge(room.context, name)] if purges else lines)

    form = Form(
        f"Moderate {name}", "Do it", fields, act, about=Content("\n").join(lines), idle=_idle
    )
    if done := await room.ask(form):
        room.tell(done)


def _idle(values: Values) -> set[str]:
    taken = {word.field for word in _COMMANDS[values["act"]].arguments.words}
    return {"period", "reason", "purge"} - taken - ({"purge"} if "reason" in taken else set())
