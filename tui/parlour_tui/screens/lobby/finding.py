"""Finding a person: whoever fits, or somebody by name."""

from collections import Counter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset
from parlour.hall import Profile, Status, TableHandle
from parlour_tui.screens.chat.muting import others_online
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.new_game.dialog import clock_label, start_new_game
from parlour_tui.screens.profile.commands import open_profile
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.prompt import Prompt
from parlour_tui.widgets.row_list import Row, RowList

_LIVE = tuple(map(TimeControl.parse, ("3+2", "5+3", "15+10")))
_BY_THE_DAY = tuple(map(TimeControl.parse, ("1d", "3d", "7d")))


async def seek(room: Room) -> None:
    """Take a fitting offer, or leave one."""
    context = room.context
    if find_preset(context.preset).seats[-1] == 1:
        room.tell("That game is for one. Press Enter to play it.")
    elif handle := await room.ask(SeekDialog(context)):
        room.show(handle)
        if handle.view.status is Status.WAITING:
            stays = "while you are here" if handle.view.is_live else "even while you are away"
            room.tell(f"Your offer stands {stays}. Press Esc to play a bot meanwhile.")


async def challenge(room: Room) -> None:
    """Ask whom, and then on what terms."""
    about = "Name anyone, online or not. They find the challenge in their lobby."
    if profile := await _ask_who(room, "Challenge a player", about):
        await start_new_game(room, room.context.preset, rival=profile.user)


async def look_up(room: Room) -> None:
    """List who is here, and show anyone's profile."""
    about = "Name or pick a player to see their games, or to challenge, mute or report them."
    if profile := await _ask_who(room, "Who is here", about):
        await open_profile(room, profile.user.name)


async def _ask_who(room: Room, title: str, about: str) -> Profile | None:
    session = room.context.session
    muted = {user.name: f"{user.name} (muted)" for user in session.account.muted}
    offers = others_online(session) | dict(sorted(muted.items()))
    return await room.ask(
        Prompt(title, "Name", session.records.profile, about=about, offers=offers)
    )


class SeekDialog(Dialog[TableHandle]):
    """The cursor starts where most people wait, or in a quiet hall on a game by the day."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("r,R", "switch_stakes")]

    def __init__(self, context: UserContext) -> None:
        self._preset = find_preset(context.preset)
        keys = "Enter find · R rated or casual · Esc back"
        super().__init__(f"Find a person for {self._preset.title}", keys)
        self._user_context = context
        self._is_rated = True
        self._list: RowList[tuple[TimeControl | None]] = RowList(6, 0, 11)

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        waiting, lobby = self._waiting(), self._user_context.session.lobby.latest
        usual = _LIVE[1] if len(lobby.online) > 10 else _BY_THE_DAY[1]
        clocks = self._show()
        best = max(clocks, key=lambda clock: (waiting[clock], clock == usual))
        self._list.highlighted = clocks.index(best)
        self.note("An offer by the day stays open while you are away.")

    def action_switch_stakes(self) -> None:
        self._is_rated = not self._is_rated
        self._show()

    async def on_option_list_option_selected(self) -> None:
        await self.action_submit()

    async def submit(self) -> None:
        context, (clock,) = self._user_context, self._list.chosen or (None,)
        start = context.session.start
        self.close(await start.seek(self._preset.name, clock, self._is_rated, context.pace))

    def _waiting(self) -> Counter[TimeControl | None]:
        session = self._user_context.session
        own = {table.code for table in session.tables.all}
        return Counter(
            table.clock
            for table in session.lobby.latest.open
            if (table.preset, table.is_rated) == (self._preset.name, self._is_rated)
            and table.code not in own
        )

    def _show(self) -> list[TimeControl | None]:
        waiting, stakes = self._waiting(), "rated" if self._is_rated else "casual"
        others = [clock for clock, _ in waiting.most_common(6)]
        clocks: list[TimeControl | None] = [*dict.fromkeys((*_LIVE, *_BY_THE_DAY, *others))]
        clocks = [None] if self._preset.keeps_own_time else clocks
        self._list.show(
            [
                Row(
                    (
                        stakes,
                        clock_label(clock) if clock else "no clock",
                        f"{waiting[clock]} waiting" * bool(waiting[clock]),
                    ),
                    (clock,),
                )
                for clock in clocks
            ]
        )
        return clocks
