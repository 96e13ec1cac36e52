"""The one way to enter a move, in every game: by typing it, or by keys and clicks on its board."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, Protocol

from textual import events

from parlour.core.errors import IllegalMove
from parlour.core.game import Game
from parlour.core.text import clean
from parlour.core.turn import movers
from parlour.games.catalog import find_listing
from parlour.hall import Refused
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.screens.table.stage import Stage
from parlour_tui.widgets.footer import StatusLine
from parlour_tui.wording.story import notated

LONGEST_MOVE = 60
_HABIT_SECONDS = 1.0
"""So soon after a move, an Enter or the same click is a habit or a bounce, and not a new move."""
_CANDIDATES_SHOWN = 8


class Playable(Protocol):
    """A position on screen, at which moves may be made."""

    @property
    def board(self) -> BoardView[Any, Any]:
        """Its painter."""

    def scene_for_input(self) -> Scene[Any]:
        """Return the scene that keys and clicks act on."""

    def play(self, move: Move) -> None:
        """Make a move. If a typed one is refused, call `MoveLine.bring_back`."""


class MoveLine:
    """The text of a move that is being typed, and the way that other input reaches the board."""

    def __init__(self, position: Playable) -> None:
        self.text = ""
        self.is_dragging = False
        self._position = position
        self._is_refused = False
        self._sent = ""
        self._typed_at = self._clicked_at = -_HABIT_SECONDS
        self._clicked: object = None
        self._has_steered = False
        self._spelled: tuple[object, dict[str, str]] = None, {}

    # Showing

    def marked(self, scene: Scene[Any]) -> Scene[Any]:
        """Return a scene with the typed text, and what it could mean."""
        if not self.text:
            return scene
        return replace(scene, typed=self.text, candidates=self._candidates(scene, self.text))

    def status(self, scene: Scene[Any], status: StatusLine) -> StatusLine:
        """Return a status line with the typed text, and beside it what that could mean."""
        if not self.text:
            return status
        spellings, found = self._spellings(scene), self._candidates(scene, self.text)
        shown = [spellings[move] for move in found[:_CANDIDATES_SHOWN]]
        gap = ", " if any(" " in each for each in shown) else " "
        aside = gap.join([*shown, "…"] if len(found) > len(shown) else shown)
        return replace(status, typed=self.text, aside=aside)

    def keys(self, scene: Scene[Any]) -> list[KeyHint]:
        """Return the keys that play, for a scene with a seat to move."""
        board = self._position.board
        if self.text:
            verb = "premove" if scene.is_premove else "play"
            return [KeyHint("Enter", verb), KeyHint("Esc", "cancel")]
        example = board.example(scene)
        return [*([KeyHint(example, "type a move")] if example else []), *board.keys(scene)]

    # Keys

    def take_key(self, event: events.Key) -> bool:
        """Type a key, or give it to a board that claims it. Return False for any other."""
        board, scene = self._position.board, self._position.scene_for_input()
        typed_at, self._typed_at = self._typed_at, -_HABIT_SECONDS
        if self.text and self._type_on(scene, event):
            return True
        if self.text:
            return False
        if board.claims(scene, event.key):
            self._offer(board.press(scene, event.key))
            return True
        if event.key == "enter":
            return event.time - typed_at < _HABIT_SECONDS
        char = event.character or ""
        if board.game.timed or not char.isalnum():
            return False
        moves = self._known_moves(scene)
        if char.isalpha() and char.lower() in DIRECTIONS and _has_no_letters(moves):
            return False
        if char.isdecimal():
            numeric = [move for move in moves if move[:1].isdecimal()]
            is_short = all(len(move) == 1 for move in numeric)
            whole = Move(next(iter(scene.seats), 0), char) if numeric else None
            if is_short and (move := board.press(scene, char) or whole):
                self._offer(move)
                self._typed_at = event.time
                return True
            if not (numeric or board.example(scene)):
                return True  # In this game digits are the board's own keys.
        self.text = char
        return True

    def paste(self, text: str) -> None:
        """Add pasted text to the line."""
        if not self._position.board.game.timed:
            kept = "" if self._is_refused else self.text
            self._set((kept + clean(text[:LONGEST_MOVE]).strip())[:LONGEST_MOVE])

    def steer(self, key: str) -> None:
        """Give the board a key that moves its cursor or acts there."""
        board, scene = self._position.board, self._position.scene_for_input()
        has_steered, self._has_steered = self._has_steered, key.lower() in DIRECTIONS
        if not self.text:
            move = board.press(scene, key.lower())
            # Enter also skips animations, so out of turn it has to follow the cursor's moving.
            self._offer(move if has_steered or not scene.is_premove else None)

    def bring_back(self) -> None:
        """Put a typed move that has been refused back in the line, to be mended."""
        if self._sent and not self.text:
            self.text, self._is_refused = self._sent, True

    def _type_on(self, scene: Scene[Any], event: events.Key) -> bool:
        """Answer a key while there is text. A key that is not taken may have emptied the line."""
        key, char = event.key, event.character if event.is_printable else None
        if key == "enter":
            text, self._typed_at = self.text.strip(), event.time
            self._set("")
            self._offer(self._position.board.enter(scene, text), typed=text)
        elif key in ("escape", "backspace"):
            self._set(self.text[:-1] if key == "backspace" else "")
        elif char and self._may_follow(scene, char):
            self._set((self.text + char)[:LONGEST_MOVE])
        elif (char or key in DIRECTIONS) and (self._is_refused or self._is_stray(scene)):
            self._set("")  # What cannot mend a refused move begins the next.
            return False
        elif char and char not in "/?":
            self._set((self.text + char)[:LONGEST_MOVE])
        else:
            return False
        return True

    def _may_follow(self, scene: Scene[Any], char: str) -> bool:
        """Whether a key goes on with the move. The parts of one may be typed in any order."""
        if char == " " or self._candidates(scene, self.text + char):
            return True
        # A slash opens the command line, unless moves have one in such a place.
        last = self.text[-1].lower()
        pair = f"{last}/" if last.isalpha() else "/"
        is_wanted = char == "/" and bool(scene.seats) and not self._is_refused
        return is_wanted and any(pair in move for move in self._known_moves(scene))

    def _is_stray(self, scene: Scene[Any]) -> bool:
        """Whether the line holds a digit that begins no move of this game. 0 may begin castling."""
        is_digit = self.text in tuple("123456789")
        return is_digit and not any(move[:1].isdecimal() for move in self._known_moves(scene))

    # The mouse

    def button_down(self, stage: Stage, event: events.MouseEvent) -> None:
        """Click on the board, or on its part of the panel."""
        board, scene = self._position.board, self._position.scene_for_input()
        self._set("")
        move = stage.click(board, scene, event.x, event.y)
        self.is_dragging = move is None
        if move and not (self._is_again(event) and scene.is_premove):
            self._clicked, self._clicked_at = event.offset, event.time
            self._offer(move)

    def drag(self, stage: Stage, event: events.MouseEvent) -> None:
        """While `is_dragging`, follow the pointer, and let go where the button comes up."""
        board, scene = self._position.board, self._position.scene_for_input()
        x, y = event.offset - stage.board_at
        if isinstance(event, events.MouseUp):
            self.is_dragging = False
            if (move := board.drop(scene, x, y)) and not self._is_again(event):
                self._clicked, self._clicked_at = event.offset, event.time
                self._offer(move)
        else:
            board.drag(scene, x, y)

    def _is_again(self, event: events.MouseEvent) -> bool:
        """Whether this is the second half of a double click, whose first half made a move."""
        return event.offset == self._clicked and event.time - self._clicked_at < _HABIT_SECONDS

    # Reading

    def _offer(self, move: Move | None, typed: str = "") -> None:
        if move:
            self._set("")
            self._sent = typed
            self._position.play(move)

    def _set(self, text: str) -> None:
        self.text, self._is_refused = text, False

    def _candidates(self, scene: Scene[Any], text: str) -> tuple[str, ...]:
        """Return the move that Enter would play, or else those that begin as typed."""
        if not (spellings := self._spellings(scene)):
            return ()
        with suppress(IllegalMove):
            game = self._position.board.game
            if (move := game.read_move(scene.state, scene.seats[0], text, Random(0))) in spellings:
                return (move,)
        start = _loose(text)
        return tuple(
            move
            for move, spelling in spellings.items()
            if _loose(move).startswith(start) or _loose(spelling).startswith(start)
        )

    def _spellings(self, scene: Scene[Any]) -> dict[str, str]:
        """Return the legal moves, each as a list of moves would show it."""
        game, state = self._position.board.game, scene.state
        if not scene.seats or scene.is_premove:
            return {}
        if self._spelled[0] is not state:
            self._spelled = state, {m: notated(game, state, m) for m in self._legal(scene)}
        return self._spelled[1]

    def _legal(self, scene: Scene[Any]) -> Sequence[str]:
        game = self._position.board.game
        return (
            game.moves(scene.state, scene.seats[0]) if scene.seats and not scene.is_premove else ()
        )

    def _known_moves(self, scene: Scene[Any]) -> list[str]:
        """Return enough of the game's moves to tell what they look like, in turn or out of it."""
        return [*_usual_moves(self._position.board.game), *self._legal(scene)]


def flip(board: BoardView[Any, Any]) -> None:
    """Turn a board round, or raise `Refused`."""
    if not board.can_flip:
        raise Refused("This board looks the same from every side.")
    board.is_flipped = not board.is_flipped


@lru_cache(maxsize=64)
def _usual_moves(game: Game[Any]) -> tuple[str, ...]:
    start = game.start()
    opening = [move for seat in movers(game.turn(start))[:1] for move in game.moves(start, seat)]
    samples = [move for preset in find_listing(game.key).presets for move in preset.sample]
    # With dice, one position shows few kinds of move.
    words = [move for move in samples if game.has_dice and move[:1].isalpha()]
    return (*opening, *words) if opening else tuple(samples)


def _has_no_letters(moves: Sequence[str]) -> bool:
    return bool(moves) and not any(move[:1].isalpha() for move in moves)


def _loose(text: str) -> str:
    """Return text without what people vary: its case, a capture's x, and 0 for O."""
    return (text[:1] + text[1:].replace("x", "")).lower().replace("0", "o")
