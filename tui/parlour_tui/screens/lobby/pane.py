"""The first tab: what waits for the player, what they can play, and who is here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pkgutil import resolve_name

from textual import events

from parlour.bots.puzzles.puzzle import lessons
from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.games.catalog import find_listing, find_preset
from parlour.hall import Daily, Progress, Rating, Refused, Unavailable
from parlour_tui.boards.view import DIRECTIONS, KeyHint
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.finding import close, play
from parlour_tui.commands.terms import Terms
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.chat.log import Reader
from parlour_tui.screens.context import Room
from parlour_tui.screens.help import Guide
from parlour_tui.screens.lobby import club_rows, picture, rows
from parlour_tui.screens.lobby.cursor import Cursor, Section
from parlour_tui.screens.shell import Presented
from parlour_tui.widgets.footer import StatusLine
from parlour_tui.widgets.surface import Surface
from parlour_tui.wording.tables import rating_text

_PAGES = {"pageup": -10, "pagedown": 10, "home": -9999, "end": 9999}
_CLICKED = {"+ -": "harder", "F": "seek", "N": "open", "I": "lessons"}
_ABOUT = (
    "Pick a game, and press Enter to play a bot at your level, or F to find a person.",
    "The arrows also reach your own games at the top, and others' tables at the right. Each game"
    " that you open gets a tab, and a dot on a tab means that it waits for you.",
)


class LobbyPane(Surface):
    """The lobby. It follows the hall only while it is in view."""

    DEFAULT_CLASSES = "fill"

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._player, self._session = room.context, room.context.session
        self._cursor = Cursor()
        self._progress: dict[str, Progress] = {}
        self._ratings: dict[str, Rating] = {}
        self._daily: Daily | None = None
        self._new_games: set[str] = set()
        self._picked: dict[str, Level] = {}
        """The levels that the player prefers, for now, to those suggested."""
        self._unsubscribe: Callable[[], object] | None = None

    def enter(self) -> None:
        """Begin to follow the hall, and read how the player stands."""
        self._unsubscribe = self._unsubscribe or self._session.lobby.subscribe(self._room.wake)
        self._room.do_in_background(self._read())

    def leave(self) -> None:
        """Stop following it."""
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = None

    def on_unmount(self) -> None:
        self.leave()

    def present(self) -> Presented:
        """Repaint, and return what goes below."""
        self._fill_lists()
        self.update()
        cursor, chosen = self._cursor, self._cursor.section.chosen
        aside = ""
        if cursor.section is cursor.games and len(self.preset.levels) > 1:
            aside = f"Bot: {self.preset.levels[self._level].lower()}"
        status = StatusLine(chosen.about if chosen else "", aside=aside)
        return Presented(status, [KeyHint("Enter", chosen.verb if chosen else "play")])

    def guide(self) -> Guide:
        """Return how the lobby works."""
        keys = (
            KeyHint("Arrows", "Choose a game or a table"),
            KeyHint("Enter", "Play it, or go there"),
        )
        return Guide("The lobby", _ABOUT, keys)

    def steer(self, key: str) -> None:
        """Move the cursor, or open what is under it."""
        self._room.wake()
        self._fill_lists()
        key, cursor = key.lower(), self._cursor
        if key in DIRECTIONS or key in _PAGES:
            cursor.move(*DIRECTIONS.get(key, (0, _PAGES.get(key, 0))))
            self._fill_lists()
        elif key in ("enter", "space") and cursor.section.chosen:
            self._room.do(self._open(cursor.section.chosen.key))

    @property
    def own_table(self) -> str | None:
        """The code under the cursor, while that is among the player's own games."""
        own = self._cursor.own
        key = own.chosen.key if own.chosen and self._cursor.section is own else "/"
        return None if key.startswith("/") else key

    @command("+", "=")
    def _harder(self) -> None:
        """Meet a harder bot."""
        self._change_level(1)

    @command("-")
    def _easier(self) -> None:
        """Meet an easier bot."""
        self._change_level(-1)

    @command("I", when=lambda pane: lessons(pane.preset.name))
    async def _lessons(self) -> None:
        """Learn this game's rules by playing them."""
        await self._room.obey(f"learn {self.preset.name}")

    @command("X", "Del", label="put away", shown=Shown.FIRST, when=lambda pane: pane.own_table)
    async def _remove(self) -> Reply:
        """Put away the game under the cursor, or turn it down."""
        if (code := self.own_table) is None:
            raise Refused("Move the cursor to one of your games first.")
        return await close(self._player, code)

    @command("B", when=lambda pane: find_listing(pane.preset.game.key).workshop)
    async def _workshop(self) -> None:
        """Design boards for this game."""
        if (workshop := find_listing(self.preset.game.key).workshop) is None:
            raise Refused(f"{self.preset.title} has no boards to design.")
        await resolve_name(workshop)(self._room)

    def on_click(self, event: events.Click) -> None:
        areas, cursor = picture.lay_out(*self.size), self._cursor
        for section, area in zip(cursor.sections, areas, strict=False):
            if area.contains_point(event.offset):
                self._click_list(section, area.height - 1, event.y - area.y - 1)
        if areas.game.contains_point(event.offset):
            cursor.go_to(cursor.games, cursor.games.place)
            keys, row = self._game_keys(), event.y - areas.game.bottom
            name = _CLICKED.get(keys[row].key) if -row <= len(keys) else None
            self._room.do(self._room.obey(name)) if name else self.steer("enter")
        elif areas.chat.contains_point(event.offset):
            self._room.talk()
        self._room.wake()

    def _click_list(self, section: Section, rows: int, row: int) -> None:
        cursor, top = self._cursor, section.top(rows)
        if row < 0:  # Its heading turns the page.
            cursor.go_to(section, top + rows if top + rows < len(section.entries) else 0)
        elif top + row < len(section.entries) and section.entries[top + row].key:
            # A game is looked at first, and played on a second click.
            is_open = section is not cursor.games or top + row == section.place
            cursor.go_to(section, top + row)
            self.steer("enter" if is_open else "")

    def on_mouse_scroll_up(self) -> None:
        self.steer("up")

    def on_mouse_scroll_down(self) -> None:
        self.steer("down")

    def paint(self, width: int, height: int) -> Canvas:
        look, cursor, lobby = self.look, self._cursor, self._session.lobby.latest
        canvas, areas = Canvas(width, height, look.plain), picture.lay_out(width, height)
        cursor.abreast = 2 if areas.today.x else 1
        for section, area, (title, remark) in zip(
            cursor.sections, areas, self._words(), strict=False
        ):
            top = section.top(area.height - 1)
            shown = tuple(section.entries[top : top + area.height - 1])
            shown = shown[:-1] if shown and not shown[-1].key else shown
            if section is cursor.games:
                title = find_preset(next((e.key for e in shown if e.key), self.preset.name)).group
            heading = title, _beyond(section.entries, top, top + len(shown))
            has_focus = section is cursor.section
            place = section.place - top if has_focus or section is cursor.games else None
            part = picture.paint_list(
                look, area.size, heading, shown, place, remark, has_focus=has_focus
            )
            canvas.paste(*area.offset, part)
        context, preset = self._player, self.preset
        heading, keys = (preset.title, self._standing()), self._game_keys()
        part = picture.paint_game(look, areas.game.size, heading, preset.name, keys)
        canvas.paste(*areas.game.offset, part)
        reader = Reader(self._session.user, context.zone, context.preferences.chat_read)
        part = picture.paint_chat(look, areas.chat.size, lobby.chat, reader)
        canvas.paste(*areas.chat.offset, part)
        return canvas

    @property
    def preset(self) -> Preset:
        """The game that was last under the cursor."""
        return find_preset(self._player.preset)

    @property
    def _level(self) -> Level:
        progress = self._progress.get(self._player.preset)
        suggested = progress.suggested if progress else self.preset.nearest_level(Level.TWO)
        return self._picked.get(self._player.preset, suggested)

    def _fill_lists(self) -> None:
        cursor, session, lobby = self._cursor, self._session, self._session.lobby.latest
        cursor.games.show(rows.game_entries(lobby))
        self._player.preset = cursor.games.entries[cursor.games.place].key
        tables, tournaments = session.tables, session.tournaments.current
        waiting = rows.own_entries(tables.calling, tables.all, session.now())
        waiting += club_rows.own_entries(session, tournaments, self._player.zone)
        cursor.own.show(sorted(waiting, key=lambda entry: not entry.is_calling))
        today = rows.today_entries(self._daily, lobby, session.user.name, cursor.own.entries)
        cursor.today.show([*today, *club_rows.today_entries(session, lobby)])
        own = frozenset(entry.key for entry in cursor.own.entries if entry.key in lobby.hosts)
        public = rows.public_entries(lobby, self._player.preset, own)
        others = club_rows.public_entries(session, tournaments)
        cursor.tables.show([*others, *public] if others else public)
        for each in (cursor.own, cursor.today, cursor.tables):
            each.go_to(each.place if each is cursor.section else 0)

    def _words(self) -> list[tuple[str, str]]:
        """Return each list's title, and a remark for any room that it leaves."""
        cursor, bulletin = self._cursor, self._session.bulletin
        welcome = "Nothing waits for you. Turns, challenges and results show here."
        nobody = "None yet. Find someone, and play a bot while you wait."
        news = " · ".join(filter(None, (bulletin.announcement, bulletin.motd)))
        return [
            ("Your games", news or ("" if cursor.own.entries else welcome)),
            (f"Today at {bulletin.name}" if bulletin.name else "Today", ""),
            ("", ""),
            ("Open tables", "" if cursor.tables.entries else nobody),
        ]

    def _standing(self) -> str:
        name = self._player.preset
        progress, rating = self._progress.get(name), self._ratings.get(name)
        parts = [f"beat level {progress.beaten.number}"] if progress and progress.beaten else []
        parts += [rating_text(rating.points, rating.is_provisional)] if rating else []
        return " · ".join(parts)

    def _game_keys(self) -> tuple[KeyHint, ...]:
        preset, waiting = self.preset, self._session.lobby.latest.waiting[self._player.preset]
        offer = [KeyHint("I", "Learn the rules")] if preset.name in self._new_games else []
        if preset.seats[-1] == 1:
            return *offer, KeyHint("Enter", "Play")
        return (
            *offer,
            KeyHint("Enter", f"Play a bot: {self._level.label.lower()}"),
            KeyHint("+ -", "Harder or easier"),
            KeyHint("F", f"Find someone: {waiting} waiting" if waiting else "Find someone"),
            KeyHint("N", "Choose a clock or rules"),
        )

    def _change_level(self, step: int) -> None:
        self._picked[self.preset.name] = self.preset.level_after(self._level, step) or self._level

    async def _open(self, key: str) -> None:
        if key.startswith("/"):
            await self._room.obey(key)
        elif self._cursor.section is self._cursor.games:
            picked = self._picked.get(key)
            bots = (picked.value,) if picked and self.preset.seats[0] > 1 else ()
            self._room.show(await play(self._player, Terms(preset=key, bots=bots)))
        else:
            self._room.show(await self._session.tables.go_to(key, sits=True))

    async def _read(self) -> None:
        session = self._session
        with suppress(Unavailable):  # The hall says so when the database is back.
            await session.lobby.view()
            old, self._progress = self._progress, await session.records.progress()
            self._ratings, self._daily = (
                await session.records.ratings(),
                await session.puzzles.daily(),
            )
            self._new_games = await session.puzzles.to_learn()
            for name in (name for name in old if old[name] != self._progress[name]):
                self._picked.pop(name, None)
        self._room.wake()


def _beyond(entries: Sequence[rows.Entry], top: int, end: int) -> str:
    """Say how many entries are out of view. A click there turns the page."""
    below = sum(bool(entry.key) for entry in entries[end:])
    return f"{below:,} more ↓" if below else "back to the top ↑" if top else ""
