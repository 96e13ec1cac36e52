"""Chess on screen."""

from collections.abc import Sequence

from parlour.games.chess import Chess, State
from parlour_tui.boards.view import BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas


class ChessView(BoardView[Chess, State]):
    """Shows the position in letters."""

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        canvas = Canvas(17, 9, self.look.plain)
        for y, line in enumerate(self.game.diagram(scene.state, self.names)):
            canvas.text(0, y, line, self.look.plain)
        return canvas

    def press(self, scene: Scene[State], key: str) -> Move | None:
        return None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        return ()
