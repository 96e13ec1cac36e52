"""A moderator's table of all members, and what can be done for each."""

import re
from functools import partial

from textual.app import ComposeResult

from parlour.core.options import read_rules
from parlour.core.text import counted
from parlour.games.catalog import presets
from parlour.hall import RATING_CHANGE_DAYS, Member
from parlour_tui.commands.club import Seating, seat
from parlour_tui.screens.club.exporting import export_sheet
from parlour_tui.screens.club.homework import open_reports
from parlour_tui.screens.club.sheet import Sheet
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.new_game.terms_fields import clock_field, stakes_field
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, Picker, TextBox
from parlour_tui.widgets.menu import Menu
from parlour_tui.widgets.prompt import Prompt
from parlour_tui.widgets.row_list import Row
from parlour_tui.wording import club as words
from parlour_tui.wording import times

_COLUMNS = {
    "Member": 13,
    "Played": 10,
    "Solved": 11,
    "Seen": 5,
    f"Ratings, in {RATING_CHANGE_DAYS} days": 0,
}
_BUTTONS = {" homework": "Homework", " export": "Export"}
"""Their keys begin with a space, as no name can."""
_DEEDS = {
    "seat": "Seat them with another player",
    "reset_password": "Give them a one-time password",
    "messages": "Write to them",
    "profile": "See their profile",
}


async def open_members(room: Room) -> None:
    """Show all the members, and do what is chosen there."""
    context = room.context
    found, online = await context.session.club.members(), set(context.session.lobby.online)
    rows = [_row(each, each.name in online) for each in found]
    match await room.ask(Sheet("Your club", _COLUMNS, rows, buttons=_BUTTONS)):
        case " homework":
            await open_reports(room)
        case " export":
            await export_sheet(room, "members")
        case str(name) if deed := await room.ask(Menu(name, _DEEDS)):
            await room.obey(f"{deed} {name}")


async def open_seating(room: Room, name: str = "", opponent: str = "") -> None:
    """Ask for two players and a game, and seat them."""
    session, names = room.context.session, [name, opponent]
    everyone, online = await session.club.members(), set(session.lobby.online)
    for number, title in enumerate(("Who moves first", "Who plays them")):
        others = sorted(
            (m.name for m in everyone if m.name not in names), key=lambda n: n not in online
        )
        offers = {each: f"{each} (here)" if each in online else each for each in others}
        if not names[number]:
            if (
                found := await room.ask(
                    Prompt(title, "Name", session.records.profile, offers=offers)
                )
            ) is None:
                return
            names[number] = found.user.name
    if done := await room.ask(SeatDialog(room.context, *names)):
        room.tell(done)


def _row(member: Member, is_online: bool) -> Row[str]:
    seen = "here" if is_online else times.stamp(member.seen_at, None) if member.seen_at else "never"
    counts = counted(member.games, "game"), counted(member.puzzles, "puzzle")
    return Row((member.name, *counts, seen, words.ratings(member)), member.name)


class SeatDialog(Dialog[str]):
    """The form for a game between two players. It closes with a sentence on what was done."""

    CSS_PATH = "club.tcss"

    def __init__(self, context: UserContext, name: str, opponent: str) -> None:
        super().__init__(
            f"Seat {name} and {opponent}", "↑↓ field · ←→ change · Enter seat · Esc back"
        )
        self._preset = context.preset
        self._seat = partial(seat, context, name, opponent)

    def compose_body(self) -> ComposeResult:
        games = {
            each.name: each.title for each in presets() if 2 in each.seats and not each.obstacle
        }
        yield Field("preset", "Game", Picker(games, self._preset))
        yield from (clock_field(""), stakes_field(False))
        yield Field("rules", "Rules", TextBox(), "Any changes to the usual ones, such as size=9.")

    def actions(self) -> list[Action]:
        return [Action("Seat them", "submit"), Action("Back", "cancel")]

    async def submit(self) -> None:
        values = self.values()
        rules = read_rules(
            re.split(r"\s+(?=\w+=)", text) if (text := values["rules"].strip()) else []
        )
        terms = Seating(
            preset=values["preset"],
            clock=values["clock"] or None,
            rated=values["rated"],
            rules=rules,
        )
        self.close((await self._seat(terms)).lines[0])
