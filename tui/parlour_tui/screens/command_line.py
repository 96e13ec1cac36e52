"""The command line: a list of what applies now, which narrows as one types."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from textual import events
from textual.geometry import Region

from parlour.core.text import JOINERS, clean
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands.command import Command, Shown, find, split_line
from parlour_tui.commands.terms import CHOICES
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.lettering import wrap
from parlour_tui.widgets.footer import Footer, press_key
from parlour_tui.widgets.surface import Surface

KEYS = (
    KeyHint("↑↓", "pick"),
    KeyHint("Tab", "add words"),
    KeyHint("Enter", "do it"),
    KeyHint("Esc", "back"),
)

_LONGEST_LINE = 1000
_MOST_ROWS = 9
_USAGE_WIDTH = 21
_STEPS = {"up": -1, "down": 1, "pageup": -_MOST_ROWS, "pagedown": _MOST_ROWS}
_UNFIT = 3
_CHOICES = " [CHOICES]"


class CommandLine:
    """The text of a command that is being typed, and the commands that it could mean."""

    def __init__(
        self, offered: Mapping[Command, str | None], known: Collection[Command], text: str
    ) -> None:
        """`offered` has those of the `known` commands that apply, each with its key, if any."""
        self.offered = offered
        self._known = known
        self.place = 0
        self._set(text)

    @cached_property
    def fitting(self) -> list[Command]:
        """The commands whose names begin as typed, and then those whose help has the word."""
        name, has_words = self._name, " " in self.text.lstrip()
        ranks = {each: _rank(each, name, has_words=has_words) for each in self.offered}
        if 0 not in ranks.values() and self.is_known:
            return []  # It does not apply now. The player should hear why.
        return sorted((each for each in ranks if ranks[each] < _UNFIT), key=ranks.__getitem__)

    @property
    def is_known(self) -> bool:
        """Whether the line begins with a command's whole name."""
        return bool(find(self._name, self._known))

    @property
    def chosen(self) -> Command | None:
        """The command under the cursor."""
        return self.fitting[self.place] if self.fitting else None

    @property
    def meant(self) -> str:
        """The line, with the chosen command's whole name."""
        name, words = split_line(self.text)
        return f"{self.chosen.name if self.chosen else name} {words}".strip()

    def take(self, event: events.Key | events.Paste) -> None:
        """Type or paste something, erase it, or move through the list."""
        if isinstance(event, events.Paste):
            self._set(self.text + clean(" ".join(event.text[:_LONGEST_LINE].split())))
        elif event.key in _STEPS:
            self.place = max(min(self.place + _STEPS[event.key], len(self.fitting) - 1), 0)
        elif event.key == "tab" and self.chosen and not split_line(self.text)[1]:
            self._set(f"{self.chosen.name} ")
        elif event.key in ("backspace", "ctrl+u"):
            self._set(self.text[:-1] if event.key == "backspace" else "")
        elif (char := event.character) and (event.is_printable or char in JOINERS):
            self._set(self.text + char)

    def _set(self, text: str) -> None:
        self.text, self.place = text[:_LONGEST_LINE], 0
        self._name = split_line(self.text.lower().replace("-", "_"))[0]
        vars(self).pop("fitting", None)


class CommandList(Surface):
    """A command line's list. It lies over the foot of a screen, so that the board stays in view."""

    def __init__(self, footer: Footer, close: Callable[[], object]) -> None:
        super().__init__()
        self._footer = footer
        self._close = close
        self._line = CommandLine({}, (), "")
        self._title = ""
        self._area = Region()

    def show(self, line: CommandLine, title: str) -> None:
        """List what a line could mean, in no more rows than that takes."""
        self._line, self._title, foot = line, title, self._footer.region
        rows = min(1 + len(self._rows(foot.width)), foot.y if self._has_choices else 1 + _MOST_ROWS)
        self._move(Region(0, foot.y - rows, foot.width, rows))
        self.update()

    def hide(self) -> None:
        """Uncover the screen."""
        self._move(Region())

    def paint(self, width: int, height: int) -> Canvas:
        look, palette, top = self.look, self.look.palette, self._top
        canvas = Canvas(width, height, Pen(palette.text, palette.surface))
        canvas.fill(0, 0, width, 1, Pen(palette.accent, palette.surface), "─")
        if (more := len(self._line.fitting) - top - _MOST_ROWS) > 0:
            canvas.text(width - 12, 0, f" {more:2} more ↓ ", Pen(palette.muted))
        canvas.text(1, 0, f" {self._title} ", Pen(palette.accent, bold=True), width - 2)
        rows = self._rows(width)[top : top + height - 1]
        column = max([_USAGE_WIDTH, *(len(usage) for usage, about, _ in rows if about)]) + 2
        for y, (usage, about, key) in enumerate(rows, 1):
            pen = Pen(palette.text, palette.surface)
            pen = (
                look.chip(palette.accent)
                if self._line.chosen and top + y - 1 == self._line.place
                else pen
            )
            canvas.fill(0, y, width, 1, pen)
            canvas.text(1, y, usage, pen, width - 2)
            canvas.text(column, y, about, pen, max(width - column - len(key) - 2, 0))
            canvas.text(width - len(key) - 1, y, key, pen)
        return canvas

    def on_click(self, event: events.Click) -> None:
        if event.y < 0:
            self._close()
        elif event.y >= self._area.height:
            self._footer.click(event.x, event.y - self._area.height)
        elif event.y == 0:  # Its heading turns the page.
            press_key(self.app, "PgDn")
        elif (place := self._top + event.y - 1) < len(self._line.fitting):
            self._line.place = place
            press_key(self.app, "Enter")

    def on_mouse_scroll_up(self) -> None:
        press_key(self.app, "↑")

    def on_mouse_scroll_down(self) -> None:
        press_key(self.app, "↓")

    @property
    def _top(self) -> int:
        """The first row in view. It turns a page at a time."""
        return max(
            min(self._line.place // _MOST_ROWS * _MOST_ROWS, len(self._line.fitting) - _MOST_ROWS),
            0,
        )

    @property
    def _has_choices(self) -> bool:
        line = self._line
        return " " in line.text and bool(line.chosen and line.chosen.usage.endswith(_CHOICES))

    def _rows(self, width: int) -> list[tuple[str, str, str]]:
        """Return each command's usage, its help if there is room, and its key."""
        line, is_narrow = self._line, self.app.has_class("-narrow")
        rows = [
            (
                f"/{c.usage.removesuffix(_CHOICES)}",
                "" if is_narrow else c.help,
                line.offered[c] or "",
            )
            for c in line.fitting
        ]
        if not (rows or line.is_known):
            return [("No command fits that.", "", "")]
        if self._has_choices:
            rows[1:] = ((part, "", "") for each in CHOICES for part in wrap(each, width - 2))
        return rows

    def _move(self, area: Region) -> None:
        if area != self._area:
            self.screen.refresh(self._area, area, layout=True)
            # It is hidden by its height, since Textual repaints all when a widget comes or goes.
            self._area, self.styles.offset, self.styles.height = area, area.offset, area.height


def _rank(command: Command, typed: str, *, has_words: bool) -> int:
    names = (command.name, *command.aliases)
    if typed in names:
        return 0
    if any(name.startswith(typed) for name in names):
        return 1 if typed or command.shown is not Shown.ON_REQUEST else _UNFIT
    is_in_help = len(typed) > 2 and f" {typed}" in f" {command.help.lower()}"
    return 2 if is_in_help and not has_words else _UNFIT
