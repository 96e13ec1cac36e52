"""An app that wears a `Look`: its theme's colours, reduced to what its terminal can show."""

from base64 import b64encode
from functools import lru_cache
from typing import Any, ClassVar, cast

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.theme import Theme

from parlour.core.text import clean
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import reduce_colour, to_ascii
from parlour_tui.drawing.palette import Palette, ink_on
from parlour_tui.terminal import kinds
from parlour_tui.terminal.terminal import TerminalDriver
from parlour_tui.widgets.ordered_keys import REPAINT_KEY, OrderedKeysApp

_LONGEST_TITLE = 200
_WIDE_FROM = 70
_TALL_FROM = 32


def is_narrow(width: int, height: int) -> bool:
    """Whether things go above one another in so much room, as on a phone, and not side by side."""
    return width < _WIDE_FROM or 3 * height > 2 * width + 30


class StyledApp(OrderedKeysApp):
    """Many may run in one process, each with a look of its own."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(REPAINT_KEY, "repaint", priority=True)]

    def __init__(self, look: Look, *, term: str = "unknown", **arguments: Any) -> None:
        self.look = look
        self._term = term
        self._terminal_title = ""
        super().__init__(**arguments)
        self.console.no_color = self.no_color = False
        self.animation_level = "none"
        self._dress()
        self.stylesheet.set_variables(self.get_css_variables())

    def on_ready(self) -> None:
        if isinstance(self.driver, TerminalDriver):
            self.driver.terminal.begin_input(self.redraw)

    def on_resize(self, event: events.Resize) -> None:
        self._shape(*event.size)

    def on_mount(self) -> None:
        self._shape(*self.size)

    def action_repaint(self) -> None:
        # Whatever spoiled the screen may also have left it in another character set.
        self.write_now("\x0f\x1b(B\x1b[0m\x1b[2J")
        self.redraw()

    def set_look(self, look: Look) -> None:
        """Change the look of every screen."""
        if look != self.look:
            self.look = look
            self._dress()
            self.redraw()

    def redraw(self) -> None:
        """Paint everything again."""
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()
            screen.refresh()

    def get_css_variables(self) -> dict[str, str]:
        # Textual would work out hundreds of shades, four times for each app.
        self.theme_variables = _variables(self.look.palette)
        return self.theme_variables

    def get_line_filters(self) -> list[LineFilter]:
        is_exact = self.look.depth is Depth.TRUE and not self.look.ascii
        return [] if is_exact else [_filter(self.look)]

    def set_terminal_title(self, text: str) -> None:
        """Name the terminal's window or tab. It gets its old title back when the app ends."""
        text = clean(text)[:_LONGEST_TITLE]
        if text != self._terminal_title:
            self._terminal_title = text
            self._tell_window(f"2;{text}")

    def send_notice(self, text: str) -> None:
        """Ask the terminal for a notification on the desktop."""
        # Some terminals would take a notice that begins with a number for a command.
        self._tell_window(f"9;{self.title}: {clean(text)[:_LONGEST_TITLE]}", is_for_desktop=True)
        if kinds.is_multiplexer(self._term):  # As they come, they pass on nothing but the bell.
            self.bell()

    def copy_to_clipboard(self, text: str) -> None:
        self._tell_window(f"52;c;{b64encode(text.encode()).decode()}", is_for_desktop=True)

    def _tell_window(self, command: str, *, is_for_desktop: bool = False) -> None:
        if kinds.has_window(self._term):
            if self.look.ascii:
                command = to_ascii(command).encode("ascii", "replace").decode()
            self.write_now(kinds.window_command(self._term, command, is_for_desktop=is_for_desktop))

    def _shape(self, width: int, height: int) -> None:
        if narrow := is_narrow(width, height):
            self.set_class(height >= _TALL_FROM, "-tall")
        self.set_class(narrow, "-narrow")

    def _dress(self) -> None:
        theme = _theme(self.look.palette)
        self.register_theme(theme)
        self.theme = theme.name
        self.set_class(not self.look.coloured, "-colourless")


def styled(node: DOMNode) -> StyledApp:
    """Return a widget's app."""
    return cast("StyledApp", node.app)


class _Reduce(LineFilter):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        look = self._look
        return [
            Segment(to_ascii(text) if look.ascii else text, style and _reduce(style, look))
            for text, style, _ in segments
        ]


@lru_cache(maxsize=64)
def _filter(look: Look) -> LineFilter:
    return _Reduce(look)


@lru_cache(maxsize=2048)
def _reduce(style: Style, look: Look) -> Style:
    ink, paper = (each and each.get_truecolor().hex for each in (style.color, style.bgcolor))
    # Without colour, whatever a solid background would have picked out is shown in reverse.
    is_solid = not look.coloured and paper in (look.palette.accent, look.palette.text)
    return Style(
        color=reduce_colour(ink, look) if ink and look.coloured else None,
        bgcolor=reduce_colour(paper, look) if paper and look.coloured else None,
        # Many 16-colour terminals would turn bold black into grey.
        bold=style.bold and not (look.depth is Depth.BASIC and ink == "#000000"),
        underline=style.underline,
        reverse=style.reverse or is_solid,
        meta=style.meta,
    )


@lru_cache(maxsize=64)
def _variables(palette: Palette) -> dict[str, str]:
    theme = _theme(palette)
    return theme.to_color_system().generate() | theme.variables


@lru_cache(maxsize=64)
def _theme(palette: Palette) -> Theme:
    on_accent = ink_on(palette.accent)
    return Theme(
        name=f"theme-{hash(repr(palette)) & 0xFFFFFFFF:x}",
        primary=palette.accent,
        accent=palette.accent,
        warning=palette.warning,
        error=palette.bad,
        success=palette.good,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.panel,
        dark=palette.dark,
        # Textual would work these out as blends, and 16 colours cannot follow a blend.
        variables={
            "accent": palette.accent,
            "error": palette.bad,
            "success": palette.good,
            "surface": palette.surface,
            "panel": palette.panel,
            "foreground": palette.text,
            "text-muted": palette.muted,
            "text-disabled": palette.muted,
            "block-cursor-background": palette.accent,
            "block-cursor-foreground": on_accent,
            "input-cursor-background": palette.text,
            "input-cursor-foreground": palette.background,
            "input-selection-background": palette.accent,
            "input-selection-foreground": on_accent,
            **{f"scrollbar{state}": palette.muted for state in ("", "-hover", "-active")},
            **{
                f"scrollbar-background{state}": palette.panel for state in ("", "-hover", "-active")
            },
        },
    )
