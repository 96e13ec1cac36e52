"""The form for a new table: the game, who sits where, and every rule."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Static

from parlour.core.player import Level
from parlour.core.text import clean
from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset, presets
from parlour.hall import First, Refused, TableHandle, TableRequest, User
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.login import GuestDialog
from parlour_tui.screens.new_game import rule_fields
from parlour_tui.screens.new_game.rule_fields import OwnBoard
from parlour_tui.screens.new_game.terms_fields import clock_field, stakes_field
from parlour_tui.screens.players import ask_for_player
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, Picker, buttons

_FRIEND = "friend"
_TIMERS = {None: "none", 10: "10 s", 30: "30 s", 60: "1 minute", 300: "5 minutes"}
_SEAT_HELP = "A bot, someone who joins from elsewhere, or a friend who logs in at this keyboard."
_LUCK = "With these rules nobody has a choice, so all bots play alike."


async def open_challenge(room: Room, name: str = "") -> None:
    """Ask whom to challenge, unless they are named, and then on what terms."""
    about = "Name anyone, online or not. They find the challenge in their lobby."
    if profile := await ask_for_player(room, "Challenge a player", name, about):
        await open_new_game(room, profile.user)


async def open_new_game(room: Room, rival: User | None = None) -> None:
    """Show the form, and then the table that it opens. With a `rival`, that is a challenge."""
    preset = room.context.view.preset if room.context.view else room.context.preset
    session = room.context.session
    boards = [item.name for item in await session.library.boards.entries()]
    levels = {name: each.suggested for name, each in (await session.records.progress()).items()}
    if table := await room.ask(NewGameDialog(room.context, preset, boards, levels, rival)):
        room.show(table)
        if rival:
            room.tell(f"{rival.name} is challenged. You will be called when the game begins.")


class NewGameDialog(Dialog[TableHandle]):
    """The form for a new table. Advanced rules stay folded away until they are asked for."""

    AUTO_FOCUS = "Picker"
    DEFAULT_CLASSES = "-hanging"

    def __init__(
        self,
        context: UserContext,
        preset: str,
        boards: Sequence[str],
        levels: Mapping[str, Level],
        rival: User | None,
    ) -> None:
        """`levels` has the bot to suggest for each preset."""
        title = f"Challenge {rival.name}" if rival else "New game"
        self._verb = "send" if rival else "start"
        self._fold = Action("More rules", "fold")
        actions = [self._fold, *buttons({self._verb.capitalize(): "submit"})]
        super().__init__(title, f"↑↓ field · ←→ change · Enter {self._verb} · Esc back", actions)
        self._user_context = context
        self._boards = boards
        self._levels = levels
        self._rival = rival
        self._presets = {p.name: p for p in presets() if p.seats[-1] > 1 or not rival}
        self._preset = self._presets.get(preset) or next(iter(self._presets.values()))
        self._is_unfolded = False
        self._players = Picker({0: ""}, 0)
        self._seats, self._rules = VerticalGroup(), VerticalGroup()
        self._luck = Static(_LUCK, classes="luck")
        self._skill = Action("", "use_skill")

    def compose_body(self) -> ComposeResult:
        games = Picker(
            {name: each.title for name, each in self._presets.items()}, self._preset.name
        )
        listing = Picker({True: "public", False: "private"}, True)
        about = "A public table shows in the lobby. A private one needs its code or an invitation."
        with VerticalGroup(classes="form"):
            yield Field("preset", "Game", games, f"Enter {self._verb}s it as it is set out here.")
            yield Field("players", "Players", self._players, "How many seats, counting yours.")
            yield from (self._seats, self._luck, self._skill)
            yield Field("is_public", "Table", listing, about)
            yield from (clock_field(self._usual_clock()), stakes_field(False))
            yield from (self._rules, *_table_fields())

    async def on_mount(self) -> None:
        await self._lay_out_game(self._preset.name)

    async def on_picker_changed(self, event: Picker.Changed) -> None:
        self.show_problem(None)
        if (name := self.values()["preset"]) != self._preset.name:
            await self._lay_out_game(name)
        elif event.picker is self._players:
            await self._lay_out_seats()
        self._fold_away()
        if isinstance(field := event.picker.parent, Field):
            self.note(field.about)

    async def action_use_skill(self) -> None:
        games = self.query(Picker).first()
        games.pick(self._preset.with_skill)
        self.set_focus(games)

    def action_fold(self) -> None:
        hidden = [field for field in self.query(Field) if not field.display]
        self._is_unfolded = not self._is_unfolded
        self._fold.relabel("Fewer rules" if self._is_unfolded else "More rules")
        self._fold_away()
        if first := next((field for field in hidden if field.display), None):
            self.set_focus(first.control)

    async def submit(self) -> None:
        values, session = self.values(), self._user_context.session
        rules = rule_fields.read_typed(
            self._preset, rule_fields.changed_rules(self._preset, values)
        )
        for key, value in rules.items():
            if isinstance(value, OwnBoard):
                rules[key] = await session.library.boards.load(value.name)
        seats = [session.user, *(field.value for field in self._seats.query(Field))]
        if self._rival and seats.count(self._rival) != 1:
            raise Refused(f"Give {self._rival.name} one of the seats.")
        idle = self._idle_fields()
        clock = "" if "clock" in idle else values["clock"]
        plan = TableRequest(
            preset=self._preset.name,
            seats=seats,
            rules=rules,
            clock=TimeControl.parse(clock) if clock else None,
            is_rated=values["rated"] and "rated" not in idle,
            first=values["first"],
            is_public=values["is_public"],
            starts_when_full=values["starts_when_full"],
            pace=self._user_context.pace,
            is_challenge=bool(self._rival),
            turn_seconds=None if "turn_seconds" in idle else values["turn_seconds"],
        )
        if _FRIEND in seats:  # Nobody should log in for a game that turns out to be unplayable.
            await asyncio.to_thread(plan.build_match)
        while _FRIEND in seats:
            if not (guest := await self.ask(GuestDialog(self._user_context))):
                return
            seats[seats.index(_FRIEND)] = guest
        self.close(await session.start.table(replace(plan, seats=seats)))

    def _usual_clock(self) -> str:
        """Somebody who is away is challenged by the day, so that the challenge can wait."""
        online = self._user_context.session.lobby.online
        return "3d" if self._rival and self._rival.name not in online else ""

    async def _lay_out_game(self, name: str) -> None:
        old, self._preset = self._preset, find_preset(name)
        kept = rule_fields.changed_rules(old, self.values()) if name == old.with_skill else {}
        self._players.offer(
            {n: str(n) for n in self._preset.seats if n > 1 or not self._rival}, self._players.value
        )
        self._skill.relabel(self._preset.skill_offer)
        await self._rules.remove_children()
        await self._rules.mount_all(rule_fields.rule_fields(self._preset, self._boards, kept))
        await self._lay_out_seats(self._levels[old.name])
        self._fold_away()

    async def _lay_out_seats(self, suggested_before: Level | None = None) -> None:
        preset, suggested = self._preset, self._levels[self._preset.name]
        choices: dict[Any, str] = {each: f"{each.label.lower()} bot" for each in preset.levels}
        engines = self._user_context.session.start.engines(preset.name)
        choices |= {each: f"{clean(each.name)} bot" for each in engines}
        choices |= {None: "open seat", _FRIEND: "friend at this keyboard"}
        choices |= {
            guest: f"{guest.name}, here" for guest in self._user_context.session.account.guests
        }
        fields, wanted, rival = list(self._seats.query(Field)), self._players.value - 1, self._rival
        partners, opponents = preset.game.teams_for(wanted + 1).of(0), count(1)
        if rival:
            choices = {rival: rival.name} | (choices if wanted > 1 else {})
        await self._seats.remove_children(fields[wanted:])
        like = fields[-1].value if fields else suggested
        await self._seats.mount_all(
            Field(f"seat {n}", "", Picker(choices, like), "" if rival else _SEAT_HELP)
            for n in range(len(fields) + 1, wanted + 1)
        )
        for number, field in enumerate(self._seats.query(Field), 1):
            field.label.update("Partner" if number in partners else f"Opponent {next(opponents)}")
            seat = field.value
            if rival and number == max(*partners, 1):  # In a game of teams, a friend is a partner.
                seat = rival
            elif rival and seat == rival:
                seat = suggested if partners[1:] else None
            elif isinstance(seat, Level):
                seat = suggested if seat is suggested_before else preset.nearest_level(seat)
            if isinstance(field.control, Picker):
                field.control.offer(choices, seat)

    @property
    def _seated(self) -> set[object]:
        return {field.value for field in self._seats.query(Field)}

    def _idle_fields(self) -> set[str]:
        """Return the table's fields that have no say, as the others stand."""
        idle = set() if self._seated and self._seated <= {None, self._rival} else {"rated"}
        if self._preset.keeps_own_time:
            idle |= {"clock", "turn_seconds"}
        if self._players.value == 1:
            idle |= {"first", "turn_seconds"}
        return idle | {"turn_seconds"} if self.values()["clock"] else idle

    def _fold_away(self) -> None:
        """Show only the fields that are asked for and have a say, and the word on luck."""
        preset, values = self._preset, self.values()
        hidden = rule_fields.idle_rules(preset, values) | self._idle_fields()
        if not self._is_unfolded:
            changed = rule_fields.changed_rules(preset, values)
            hidden |= {o.key for o in preset.game.options if o.advanced and o.key not in changed}
            if not self._seated & {None, self._rival}:
                hidden |= {"turn_seconds", "starts_when_full"}  # These are for people elsewhere.
        for field in self.query(Field):
            field.display = field.key not in hidden
        skill = find_preset(preset.with_skill).rules if preset.with_skill else {}
        levels = self._seated & set(Level)
        is_luck = any(values.get(key) != value for key, value in skill.items())
        self._luck.display = is_luck and bool(levels)
        self._skill.display = is_luck and bool(levels - {Level.BASIC})


def _table_fields() -> list[Field]:
    places = {First.ME: "first", First.OTHER: "last", First.RANDOM: "by lot"}
    about = "At a public rated table, seats are always drawn by lot. Dice may say who starts."
    return [
        Field("first", "You go", Picker(places, First.ME), about),
        Field(
            "turn_seconds",
            "Turn timer",
            Picker(_TIMERS, None),
            "When a player's time runs out, a bot makes that move for them.",
        ),
        Field(
            "starts_when_full",
            "Start",
            Picker({True: "when full", False: "when I say"}, True),
            "Waiting gives everyone time to look at the board, and to propose another.",
        ),
    ]
