"""The position that stands for a game."""

from functools import lru_cache

from parlour.games.catalog import find_preset, presets, sample
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.lettering import wrap
from parlour_tui.drawing.look import Look
from parlour_tui.widgets.surface import Surface


class Preview(Surface):
    """Shows the first game, to judge a theme by."""

    DEFAULT_CLASSES = "fill"

    def paint(self, width: int, height: int) -> Canvas:
        return paint_sample(presets()[0].name, self.look, width, height)


@lru_cache(maxsize=64)
def paint_sample(name: str, look: Look, width: int, height: int) -> Canvas:
    """Paint a preset's sample in the middle of so much room, or say why it cannot be played."""
    canvas, preset = Canvas(width, height, look.plain), find_preset(name)
    for y, line in enumerate(wrap(preset.obstacle, width), height // 3):
        canvas.centre(y, line, look.plain)
    if not preset.obstacle:
        match = sample(preset)
        view = view_for(match.game, look, match.names)
        board = view.paint(Scene(match.state), width, height)
        canvas.paste((width - board.width) // 2, (height - board.height) // 2, board)
    return canvas
