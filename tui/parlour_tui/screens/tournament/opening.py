"""The list of tournaments, and the form for a new one."""

from contextlib import suppress

from parlour.core.durations import duration
from parlour.core.text import counted
from parlour.games.catalog import find_preset
from parlour.hall import TOURNAMENT_NAME_LENGTH, Refused, Role, TournamentFormat, TournamentView
from parlour_tui.commands.tournaments import TournamentChoices, tournament_open
from parlour_tui.screens.context import Room
from parlour_tui.screens.new_game.terms_fields import clock_field, game_field, stakes_field
from parlour_tui.screens.tournament.screen import open_tournament
from parlour_tui.widgets.fields import Field, Picker, TextBox
from parlour_tui.widgets.form import Form, Values
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording import tournaments as words

_FORMATS = {each: each.label for each in TournamentFormat}
_ABOUT_FORMATS = "A Swiss has a few rounds, in a round robin all play all, and an arena is timed."
_MINUTES = (10, 15, 20, 30, 45, 60, 90, 120)
_PAUSES = (15, 60, 300, 3600, 86_400, 7 * 86_400)
_BOTS = {
    (): "none",
    (1,): "level 1",
    (1, 2, 3): "levels 1 to 3",
    (3, 4, 5): "levels 3 to 5",
    (1, 2, 3, 4, 5): "levels 1 to 5",
    (2, 3, 4, 5, 6, 7, 8): "levels 2 to 8",
}


async def open_list(room: Room) -> None:
    """Choose a tournament to look at, or open one."""
    session = room.context.session
    found = await session.tournaments.latest()
    labels = {t.code: f"{t.name} · {words.stage(t, session.now())}" for t in found}
    code = await room.ask(Menu("Tournaments", {"": "Open a new tournament", **labels}))
    if code:
        await room.obey(f"tournament_view {code}")
    elif code is not None:
        await open_form(room)


async def open_form(room: Room) -> None:
    """Ask what kind of tournament to open, and show it."""
    context = room.context
    plays = context.session.account.role is not Role.MODERATOR
    pausing = "It comes between rounds, and you can always cut it short."
    naming = "A title such as Friday cup. You can leave it empty."
    starting = "Leave it empty to start it yourself, or give a wait such as 10m or a time."
    fields = [
        game_field(context.preset),
        Field("format", "Pairing", Picker(_FORMATS, TournamentFormat.SWISS), _ABOUT_FORMATS),
        Field("rounds", "Rounds", Picker({n: counted(n, "round") for n in range(1, 21)}, 5)),
        Field("minutes", "Lasts", Picker({n: duration(60 * n) for n in _MINUTES}, 30)),
        clock_field("5+3"),
        stakes_field(False),
        Field("pause", "Pause", Picker({n: duration(n) for n in _PAUSES}, _PAUSES[0]), pausing),
        Field("bots", "Bots", Picker(_BOTS, ()), "Games against bots are never rated."),
        Field("plays", "You", Picker({True: "play too", False: "only run it"}, plays)),
        Field("private", "Open to", Picker({False: "everyone", True: "by code"}, False)),
        Field("name", "Name", TextBox(longest=TOURNAMENT_NAME_LENGTH), naming),
        Field("starts", "Starts", TextBox(longest=20), starting),
    ]

    async def open_it(values: Values) -> TournamentView:
        plays, values["clock"] = values.pop("plays"), values.get("clock") or None
        view = (await tournament_open(context, TournamentChoices(**values))).tournament
        assert view
        with suppress(Refused):  # It is open all the same, and its screen lets them try again.
            view = await context.session.tournaments.join(view.code) if plays else view
        return view

    if view := await room.ask(Form("New tournament", "Open", fields, open_it, idle=_idle)):
        await open_tournament(room, view)


def _idle(values: Values) -> list[str]:
    applies = {
        "rounds": values["format"] is TournamentFormat.SWISS,
        "minutes": values["format"] is TournamentFormat.ARENA,
        "pause": values["format"] is not TournamentFormat.ARENA,
        "clock": not find_preset(values["preset"]).keeps_own_time,
    }
    return [key for key in applies if not applies[key]]
