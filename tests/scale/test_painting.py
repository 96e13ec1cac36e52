from functools import partial

from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in
from parlour_tui.widgets.styled_app import StyledApp
from parlour_tui.widgets.surface import Surface
from tests.screens.terminal import SMALL, Terminal, _Wire


class Sign(Surface):
    DEFAULT_CSS = "Sign { height: 1; }"

    def __init__(self, text):
        super().__init__()
        self.text = text

    def paint(self, width, height):
        canvas = Canvas(width, height, self.look.plain)
        canvas.text(0, 0, self.text, self.look.plain)
        return canvas


async def test_a_surface_that_has_moved_is_painted_whole():
    terminal, above, below = Terminal(SMALL), Sign("above"), Sign("look here")
    above.display = False
    app = terminal.app = StyledApp(Look(built_in()), driver_class=partial(_Wire, terminal))
    app.compose = lambda: [above, below]
    async with app.run_test(headless=False, size=SMALL) as pilot:
        await terminal.see("look here")
        await pilot.pause()
        above.display = True
        # In this state, asking for a region lays the screen out again and repaints nothing.
        app.screen._compositor._full_map_invalidated = True
        below.text = "look HERE"
        below.update()
        await terminal.see("above", "look HERE")
