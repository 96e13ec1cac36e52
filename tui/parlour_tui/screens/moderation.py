"""What a moderator sees: the queue of reports, and the form for acting on a player."""

from collections.abc import Awaitable, Callable, Mapping

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from parlour.core.durations import lasting
from parlour.hall import REASON_LENGTH, Moderation, Report, SanctionKind
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, Picker, TextBox
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording import times

_PERIODS = (600, 3600, 86_400, 7 * 86_400, 30 * 86_400, None)
_Act = Callable[[Moderation, str, float | None, str], Awaitable[object]]
_ACTS: dict[str, _Act] = {
    "silence": Moderation.silence,
    "kick": lambda m, name, _, reason: m.kick(name, reason),
    "ban": Moderation.ban,
    "ban, with the address": lambda m, *terms: m.ban(*terms, by_address=True),
    "purge their lines": lambda m, name, *_: m.purge(name),
    "lift the silence": lambda m, name, *_: m.unsilence(name),
    "lift the ban": lambda m, name, *_: m.unban(name),
}


async def moderate(room: Room, name: str, report: Report | None = None) -> None:
    """Act on a player, or dismiss the `report` about them."""
    moderation = room.context.session.moderation
    dialog = SanctionDialog(moderation, name, await moderation.sanctions(name), report)
    if done := await room.ask(dialog):
        room.tell(done)


async def open_queue(room: Room) -> None:
    """Go through the reports that wait."""
    while reports := await room.context.session.moderation.queue():
        labels = {r: f"{r.subject}, by {r.reporter} {times.ago(r.made_at)}" for r in reports}
        if (report := await room.ask(Menu("Reports", labels))) is None:
            return
        await moderate(room, report.subject, report)
    room.tell("No report is waiting.")


class SanctionDialog(Dialog[str]):
    """The form for a ban or a silence. It closes with a sentence on what was done."""

    def __init__(
        self,
        moderation: Moderation,
        name: str,
        sanctions: Mapping[SanctionKind, str],
        report: Report | None,
    ) -> None:
        super().__init__(f"Moderate {name}", "↑↓ field · ←→ change · Enter do it · Esc back")
        self._moderation = moderation
        self._subject = name
        self._sanctions = sanctions
        self._report = report

    def compose_body(self) -> ComposeResult:
        lines = [Content(f"Now {words}") for words in self._sanctions.values()]
        if report := self._report:
            lines.append(Content(f"{report.reporter} says: {report.reason or '(no reason)'}"))
            lines += [
                Content.styled(f"> {q.name}: {q.text}", "bold")
                if q.is_reported
                else Content(f"  {q.name}: {q.text}")
                for q in report.context
            ]
        if lines:
            yield VerticalScroll(Static(Content("\n").join(lines)), classes="about")
        lifts = {f"lift the {kind}" for kind in SanctionKind if kind not in self._sanctions}
        yield Field("act", "Do", Picker({act: act for act in _ACTS if act not in lifts}, "silence"))
        yield Field("seconds", "How long", Picker({each: lasting(each) for each in _PERIODS}, 3600))
        yield Field("purge", "Their lines", Picker({False: "stay", True: "are purged"}, False))
        yield Field("reason", "Tell them", TextBox(longest=REASON_LENGTH))

    def actions(self) -> list[Action]:
        dismiss = [Action("Dismiss report", "drop_report")] if self._report else []
        return [Action("Do it", "submit"), *dismiss, Action("Back", "cancel")]

    def on_mount(self) -> None:
        self.set_focus(self.query(Picker).first())

    async def submit(self) -> None:
        values = self.values()
        act, name = values["act"], self._subject
        await _ACTS[act](self._moderation, name, values["seconds"], values["reason"])
        if values["purge"]:
            await self._moderation.purge(name)
        self.close(f"Done to {name}: {act}.")

    async def action_drop_report(self) -> None:
        async def dismiss() -> None:
            await self._moderation.dismiss(self._report.id if self._report else "")
            self.close("That report is dismissed.")

        await self.do(dismiss)
