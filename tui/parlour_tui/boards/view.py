"""What a game provides in order to be shown and played on screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from parlour.core.game import Game
from parlour_tui.drawing.canvas import Canvas, Colour
from parlour_tui.drawing.look import Look

G = TypeVar("G", bound=Game[Any])
S = TypeVar("S")

DIRECTIONS = {
    key: step
    for step, keys in {
        (0, -1): ("up", "w", "k"),
        (0, 1): ("down", "s", "j"),
        (-1, 0): ("left", "a", "h"),
        (1, 0): ("right", "d", "l"),
    }.items()
    for key in keys
}
"""The step across and down that each movement key makes."""


@dataclass(frozen=True, slots=True)
class Scene(Generic[S]):
    """One moment to show."""

    state: S
    seats: tuple[int, ...] = ()
    """The seats that this keyboard may move now. Empty when it waits or only watches."""
    hint: str | None = None
    """A suggested move to mark."""
    before: S | None = None
    """During an animation, the state one move earlier."""
    progress: float = 1.0
    """During an animation, how much of the way from `before` to `state` is done."""
    own_seats: tuple[int, ...] = ()
    """The seats that this keyboard plays, whoever's turn it is. A board may face the first."""
    sealed: str | None = None
    """In a `SealedTurn`, the move that this keyboard has made while others still choose."""
    typed: str = ""
    """The text in the move line. While there is any, a board hides its cursor."""
    candidates: tuple[str, ...] = ()
    """The legal moves, as the log spells them, that `typed` could mean. None out of turn."""
    premove: str | None = None
    """The move that waits for this keyboard's turn, as it was typed or as the board gave it."""
    is_premove: bool = False
    """Whether input comes out of turn, so that its move will wait. `seats` then has the mover."""


class Move(NamedTuple):
    """What a key or click asks of the hall."""

    seat: int
    text: str


class KeyHint(NamedTuple):
    """A key and what it does, such as ("Space", "roll")."""

    key: str
    action: str


class BoardView(ABC, Generic[G, S]):
    """Paints one match and turns input into moves.

    Each tab has its own, so it may keep a cursor. It is painted after every key and move, so it
    should cache what stands still. Letters and digits go to the move line, so a board does no
    typing. In a game with secrets, a scene holds only what its viewer may know.
    """

    can_flip: ClassVar[bool] = False
    """Whether the board heeds `is_flipped`."""
    is_flipped: bool = False
    """Whether the player has asked to see the board from the other side."""

    def __init__(self, game: G, look: Look, names: Sequence[str]) -> None:
        self.game = game
        self.look = look
        self.names = tuple(names)

    @abstractmethod
    def paint(self, scene: Scene[S], width: int, height: int) -> Canvas:
        """Paint the board as large as fits, or a part that follows the action.

        The table centres a smaller canvas. An 80 × 24 terminal leaves 60 × 21.
        """

    def paint_panel(self, scene: Scene[S], width: int, height: int) -> Canvas | None:
        """Paint what belongs beside the board, such as dice, on the `surface` colour.

        At 80 × 24 it may take up to 18 × 8. It should keep one height throughout a match.
        """
        return None

    def duration(self, before: S, after: S) -> float:
        """Return the seconds that one move's animation takes at normal pace."""
        return 0.0

    @abstractmethod
    def press(self, scene: Scene[S], key: str) -> Move | None:
        """Answer a key, named as Textual names it: "space", "enter", "left", "1".

        WASD and hjkl come only in games whose moves have no letters. A digit comes only while
        the move line is empty, and is typed there unless it gives a move.
        """

    def claims(self, scene: Scene[S], key: str) -> bool:
        """Whether `press` gets a key just now, such as "escape", before the table does.

        Claim Escape only while there is a selection to drop, since it also leads to the lobby.
        """
        return False

    def enter(self, scene: Scene[S], text: str) -> Move | None:
        """Answer a typed move. A board that takes moves in parts may keep one, and give None."""
        return Move(next(iter(scene.seats), 0), text)

    def click(self, scene: Scene[S], x: int, y: int) -> Move | None:
        """Answer the button going down on the canvas that `paint` last returned."""
        return None

    def drag(self, scene: Scene[S], x: int, y: int) -> None:
        """Follow the pointer while the button is down. Some terminals never report this."""
        return

    def drop(self, scene: Scene[S], x: int, y: int) -> Move | None:
        """Answer the button coming up, after a `click` that gave no move."""
        return None

    def click_panel(self, scene: Scene[S], x: int, y: int) -> Move | None:
        """Answer a click on the canvas that `paint_panel` last returned."""
        return None

    @abstractmethod
    def keys(self, scene: Scene[S]) -> Sequence[KeyHint]:
        """Return the two or three keys that play, for a scene with a seat to move."""

    def example(self, scene: Scene[S]) -> str:
        """Return a move as one would type it, such as "Nf3", or "" if moves are not typed."""
        return ""

    def token(self, seat: int) -> str:
        """Return the character that stands for a seat on the board, one cell wide."""
        return chr(ord("A") + seat)

    def seat_colour(self, seat: int) -> Colour:
        """Return the colour of a seat's pieces, which marks its name too."""
        return self.look.palette.seat(seat)

    def standing(self, scene: Scene[S], seat: int) -> str:
        """Return up to four characters on how a seat is doing, such as its cell or score."""
        return ""

    def holdings(self, scene: Scene[S], seat: int) -> str | None:
        """Return a line for under a seat's name, such as its captures, or None for no line."""
        return None


def view_for(game: Game[Any], look: Look, names: Sequence[str]) -> BoardView[Any, Any]:
    """Return a new view of any listed game."""
    from parlour.games.catalog import find_listing  # The login screen waits for no game.

    view: BoardView[Any, Any] = resolve_name(find_listing(game.key).board)(game, look, names)
    return view
