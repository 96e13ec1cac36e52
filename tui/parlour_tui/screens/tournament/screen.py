"""One tournament's screen, and what its entrants and its organiser can do there."""

from functools import partial

from textual.app import ComposeResult

from parlour.hall import EntrantState, Place, Refused, Status, TournamentGame, TournamentView
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands import tournaments as shared
from parlour_tui.commands.command import Shown, command, find, often_if, split_line
from parlour_tui.screens.club.conversation import Conversation
from parlour_tui.screens.club.exporting import export_tournament
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.help import Guide
from parlour_tui.screens.shell import Presented, Shell
from parlour_tui.screens.tournament.pane import TournamentPane
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording import tournaments as words

_ABOUT = (
    "Each game opens by itself when you are paired. Make your first move in time, or you forfeit"
    " and are not paired again until you join again.",
    "Among the results, + is a point without a game, - a forfeit and * a game under way. In a"
    " crosstable, +4a is a win against the player in row 4 from the first seat, and b the second."
    " A result with ! has been corrected.",
)


async def open_tournament(room: Room, view: TournamentView) -> None:
    """Show a tournament, and go wherever it leads."""
    if line := await room.ask(TournamentScreen(room.context, view)):
        await room.obey(line)


def _is_to_start(screen: "TournamentScreen") -> bool:
    view = screen.tournament
    return view.may_manage and (view.status is Status.WAITING or view.next_round_at is not None)


def _is_managed(screen: "TournamentScreen") -> bool:
    return screen.tournament.may_manage and not screen.tournament.is_ended


class TournamentScreen(Shell[str]):
    """A tournament's screen. It closes with any command that is for the room to carry out."""

    gives_way = True
    """A game to which the player is called takes its place."""

    def __init__(self, context: UserContext, view: TournamentView) -> None:
        super().__init__(context)
        self.pane = TournamentPane(self, view)
        self._chat: Conversation | None = None

    def compose(self) -> ComposeResult:
        yield from (self.pane, self.footer)

    def on_mount(self) -> None:
        self.on_closing.callback(
            self.context.session.tournaments.follow(self.tournament, self._take_in)
        )
        self.do_in_background(self._read_again())

    @property
    def tournament(self) -> TournamentView:
        """As it is shown."""
        return self.pane.tournament

    @property
    def has_letter_keys(self) -> bool:
        return True

    def present(self) -> Presented:
        view = self.tournament
        if self._chat:
            self._chat.show(view.chat)
        self.pane.catch_up()
        mood = Mood.CALLING if view.own_state is EntrantState.ABSENT else Mood.CALM
        status = StatusLine(words.advice(view, self.context.session.user), mood)
        return Presented(status, [KeyHint("←→", "pages")])

    def guide(self) -> Guide:
        keys = KeyHint("←→", "Turn to another page"), KeyHint("↑↓", "Choose a player or a game")
        return Guide(self.tournament.name, [f"{words.terms(self.tournament)}.", *_ABOUT], keys)

    def steer(self, key: str) -> bool:
        return self.pane.steer(key)

    def _take_in(self, view: TournamentView) -> None:
        self.pane.tournament = view
        self.wake()

    async def _read_again(self) -> None:
        self._take_in(await self.context.session.tournaments.view(self.tournament.code))

    # Commands

    @command("Enter", shown=Shown.FIRST, when=lambda screen: screen.pane.table_code)
    def _watch(self) -> None:
        """Go to the chosen game."""
        if (code := self.pane.table_code) is None:
            raise Refused("Choose a game first, on the page of games or of boards.")
        self.close(f"watch {code}")

    @command(
        "Enter", shown=Shown.FIRST, when=lambda s: s.tournament.may_enter and not s.pane.table_code
    )
    async def _join(self) -> None:
        """Enter this tournament, or return to it."""
        reply = await shared.tournament_join(self.context, self.tournament.code)
        self.tell(" ".join(reply.lines[2:]), Mood.BAD)
        await self._read_again()

    @command(shown=Shown.FIRST, when=_is_to_start)
    async def _start(self) -> None:
        """Start it, or its next round, now."""
        self._take_in(await self.context.session.tournaments.start(self.tournament.code))

    @command("T", "@", aliases=("talk",), label="talk", shown=Shown.OFTEN)
    async def _say(self) -> None:
        """Talk to everyone in this tournament."""
        session, code = self.context.session, self.tournament.code
        send, report = (
            partial(session.tournaments.say, code),
            partial(session.reports.send, code=code),
        )
        self._chat = Conversation(
            self.context, self.tournament.name, self.tournament.chat, send, report
        )
        try:
            line = await self.ask(self._chat)
        finally:
            self._chat = None
        if line and (line.startswith("watch ") or not find(split_line(line)[0], self.commands())):
            self.close(line)
        elif line:
            await self.obey(line)

    @command(
        when=lambda s: (
            s.tournament.own_state in (EntrantState.IN, EntrantState.ABSENT)
            and not s.tournament.is_ended
        ),
        question=shared.LEAVING,
    )
    async def _leave(self) -> None:
        """Be paired no more."""
        self._take_in(await self.context.session.tournaments.leave(self.tournament.code))

    @command("X", shown=often_if(lambda s: isinstance(s.pane.chosen, Place)), when=_is_managed)
    async def _remove(self) -> None:
        """Take the chosen player out."""
        if not isinstance(place := self.pane.chosen, Place):
            raise Refused("Choose a player in the standings first.")
        if await self.ask(Confirm(f"Remove {place.name}?", shared.REMOVING, "Remove")):
            self._take_in(
                await self.context.session.tournaments.remove(self.tournament.code, place.name)
            )

    @command(
        shown=often_if(lambda s: isinstance(s.pane.chosen, TournamentGame)),
        when=lambda s: s.tournament.may_manage,
    )
    async def _correct(self) -> None:
        """Correct the chosen game's result."""
        if not (isinstance(game := self.pane.chosen, TournamentGame) and len(game.names) == 2):
            raise Refused("Choose a game first, on the page of games or of boards.")
        labels = {score: text.format(*game.names) for score, text in words.RESULTS.items()}
        if score := await self.ask(Menu("The result is", labels, game.score)):
            tournaments = self.context.session.tournaments
            self._take_in(await tournaments.correct(self.tournament.code, game.number, score))

    @command(shown=often_if(lambda screen: screen.tournament.is_ended))
    async def _export(self, to: str = "") -> None:
        """Get the standings or the games as a file."""
        await export_tournament(self, to, code=self.tournament.code)

    @command()
    def _share(self) -> str:
        """Copy the link to its page, or its code."""
        address, code = self.context.client.web_address, self.tournament.code
        self.context.room.app.copy_to_clipboard(
            text := f"{address}/tournament/{code}" if address else code
        )
        return f"Copied, if your terminal allows it: {text}"

    @command(when=_is_managed, question=shared.CANCELLING)
    async def _cancel(self) -> None:
        """Cancel this tournament."""
        self._take_in(await self.context.session.tournaments.cancel(self.tournament.code))

    @command("Esc", label="close", shown=Shown.OFTEN)
    def _back(self) -> None:
        """Close this page. You stay in."""
        self.close()
