"""A glimpse of the game under the cursor, where the terminal has room for one."""

from functools import lru_cache

from parlour.games.catalog import find_preset, sample
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look
from parlour_tui.widgets.surface import Surface


class Preview(Surface):
    """Shows a preset's sample position."""

    DEFAULT_CLASSES = "fill"

    preset: str | None = None

    def paint(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, self.look.plain)
        if self.preset and not find_preset(self.preset).obstacle:
            board = _sample(self.preset, self.look, width, height)
            canvas.paste((width - board.width) // 2, (height - board.height) // 2, board)
        return canvas


@lru_cache(maxsize=32)
def _sample(preset: str, look: Look, width: int, height: int) -> Canvas:
    match = sample(find_preset(preset))
    return view_for(match.game, look, match.names).paint(Scene(match.state), width, height)
