"""A moderator's table of all members, and what can be done for each."""

import re

from parlour.core.options import read_rules
from parlour.core.text import counted
from parlour.hall import RATING_CHANGE_DAYS, Member
from parlour_tui.commands.club import Seating, seat
from parlour_tui.commands.command import Reply
from parlour_tui.screens.club.exporting import export_sheet
from parlour_tui.screens.club.homework import open_reports
from parlour_tui.screens.context import Room
from parlour_tui.screens.new_game.terms_fields import clock_field, game_field, stakes_field
from parlour_tui.widgets.fields import Field, TextBox
from parlour_tui.widgets.form import Form, Values
from parlour_tui.widgets.menu import Menu
from parlour_tui.widgets.row_list import Row
from parlour_tui.widgets.sheet import Sheet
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
    session = room.context.session
    found, online = await session.club.members(), set(session.lobby.online)
    rows = [_row(each, each.name in online) for each in found]
    while chosen := await room.ask(Sheet("Your club", _COLUMNS, rows, verbs=_BUTTONS)):
        if chosen == " homework":
            return await open_reports(room)
        if chosen == " export":
            return await export_sheet(room, "members")
        if deed := await room.ask(Menu(chosen, _DEEDS)):
            return await room.obey(f"{deed} {chosen}")
    return None


async def open_seating(room: Room, name: str = "", opponent: str = "") -> None:
    """Ask for two players and a game, and seat them."""
    context, online = room.context, set(room.context.session.lobby.online)
    everyone = sorted(
        (m.name for m in await context.session.club.members()), key=lambda n: n not in online
    )
    offers = {each: f"{each} (here)" if each in online else each for each in everyone}
    fields = [
        Field("name", "Moves first", TextBox(name), offers=offers),
        Field("opponent", "Against", TextBox(opponent), offers=offers),
        game_field(context.preset),
        clock_field(""),
        stakes_field(False),
        Field("rules", "Rules", TextBox(), "Any changes to the usual ones, such as size=9."),
    ]

    async def seat_them(values: Values) -> Reply:
        names, text = (
            (name or values["name"], opponent or values["opponent"]),
            values["rules"].strip(),
        )
        rules = read_rules(re.split(r"\s+(?=\w+=)", text) if text else [])
        terms = Seating(
            preset=values["preset"],
            clock=values["clock"] or None,
            rated=values["rated"],
            rules=rules,
        )
        return await seat(context, *names, terms)

    title = f"Seat {name or 'a player'} and {opponent or 'another'}"
    asked = fields[bool(name) + bool(opponent) :]
    if reply := await room.ask(Form(title, "Seat them", asked, seat_them)):
        room.tell(reply.lines[0])


def _row(member: Member, is_online: bool) -> Row[str]:
    seen = "here" if is_online else times.stamp(member.seen_at, None) if member.seen_at else "never"
    counts = counted(member.games, "game"), counted(member.puzzles, "puzzle")
    return Row((member.name, *counts, seen, words.ratings(member)), member.name)
