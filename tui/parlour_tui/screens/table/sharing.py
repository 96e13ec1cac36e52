"""Handing a table to a friend: by a link, a QR code, an `ssh` line or its code."""

from textual.app import ComposeResult
from textual.widgets import Static

from parlour.hall import Status
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.menu import Menu
from parlour_tui.widgets.surface import Surface

_QR = "Show the link as a QR code"
_BLACK_ON_WHITE = Pen("#000000", "#ffffff")
_HALVES = " ▀▄█"
_MARGIN = 2


async def share(room: Room) -> str | None:
    """Offer the ways to the table in view, and return what to say of the one that is copied."""
    view, client = room.context.require_table().view, room.context.client
    join = f"ssh -t {client.hall_address} join" if client.hall_address else "parlour join"
    choices = [f"{join} {view.code}", view.code]
    path = "join" if view.status is Status.WAITING else "game"
    link = f"{client.web_address}/{path}/{view.code}"
    if client.web_address:
        choices[:0] = [link, _QR] if room.context.look.has_shapes else [link]
    text = await room.ask(Menu("Copy for a friend", {each: each for each in choices}))
    if text == _QR:
        await room.ask(QrDialog(link))
    elif text:
        room.app.copy_to_clipboard(text)
        return f"Copied, if your terminal allows it: {text}"
    return None


class QrDialog(Dialog[None]):
    """A link for a phone's camera. Enter, Esc or a click closes it."""

    DEFAULT_CSS = """
    QrDialog Surface { height: 1fr; }
    QrDialog Static { text-align: center; }
    """
    DEFAULT_CLASSES = "-full"

    def __init__(self, link: str) -> None:
        super().__init__("")
        self._link = link

    def compose(self) -> ComposeResult:
        yield _QrCode(self._link)
        yield Static(f"{self._link}\nEsc back", markup=False)

    async def submit(self) -> None:
        self.close()

    def on_click(self) -> None:  # type: ignore[override]
        self.close()


class _QrCode(Surface):
    def __init__(self, text: str) -> None:
        import segno  # Few ask for a code, so nobody else waits for this.

        super().__init__()
        self._rows = [*segno.make_qr(text, error="l").matrix_iter(border=_MARGIN)]

    def paint(self, width: int, height: int) -> Canvas:
        canvas, rows = Canvas(width, height, self.look.plain), self._rows
        lines = [
            "".join(_HALVES[upper + 2 * lower] for upper, lower in zip(*pair, strict=True))
            for pair in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
        ]
        if len(rows) > width or len(lines) > height:
            canvas.centre(height // 2, "The QR code needs a larger window.", self.look.plain)
            return canvas
        for y, line in enumerate(lines, (height - len(lines)) // 2):
            canvas.centre(y, line, _BLACK_ON_WHITE)
        return canvas
