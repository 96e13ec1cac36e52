"""A glimpse of the game under the cursor, where the terminal has room for one."""

from functools import lru_cache
from string import ascii_uppercase

from parlour.bots.bot import make_bot
from parlour.core.game import TimedGame
from parlour.core.options import Layout
from parlour.core.player import Level
from parlour.games.catalog import find_preset, new_match
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look
from parlour_tui.widgets.surface import Surface

_MOVES, _TICKS = 12, 250


class Preview(Surface):
    """Shows a short game between bots, the same one every time."""

    DEFAULT_CLASSES = "fill"

    preset: str | None = None

    def paint(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, self.look.plain)
        if self.preset:
            board = _sample(self.preset, self.look, width, height)
            canvas.paste((width - board.width) // 2, (height - board.height) // 2, board)
        return canvas


@lru_cache(maxsize=32)
def _sample(preset: str, look: Look, width: int, height: int) -> Canvas:
    options, names = (
        find_preset(preset).game.options,
        ascii_uppercase[: find_preset(preset).seats[0]],
    )
    boards = {
        o.key: o.values[:2][-1] for o in options if isinstance(o, Layout)
    }  # Not a random one.
    match, bot = new_match(preset, names, 7, **boards), make_bot(Level.BASIC, seed=7)
    for _ in range(_TICKS if isinstance(match.game, TimedGame) else _MOVES):
        if not match.is_over:
            match.play(bot.choose(match))
    view = view_for(match.game, look, match.names)
    return view.paint(Scene(match.state), width, height)
