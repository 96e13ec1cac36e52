"""What a person at an 80 × 24 terminal presses and clicks to make a move."""

from functools import cache
from itertools import product

from parlour import new_match
from parlour.games.checkers.position import cell_of
from parlour.games.chess.state import SQUARES
from parlour_tui.boards.chess.picture import to_square
from parlour_tui.boards.squares import Squares
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in

ROOM = 60, 21


def inputs(match, seat, rng):
    """Return the keys or clicks of a random move, each of which changes the board."""
    if match.preset.startswith("ladders"):
        return [" "]
    if match.preset == "battleship" and match.ply < 2:
        return ["\r"]
    move = rng.choice(match.game.moves(match.state, seat))
    match match.preset:
        case "connect-four":
            return [move]
        case "tic-tac-toe":
            return [str("abc".index(move[0]) + 1 + 3 * (int(move[1]) - 1))]
        case "chess" | "chess960":  # A second click on the last square chooses the queen.
            names = [move[:2], *[move[2:4]] * (len(move) - 3)]
            squares = [to_square(SQUARES.index(name)) for name in names]
        case "checkers":
            squares = [cell_of(int(each)) for each in move.replace("x", "-").split("-")]
        case "backgammon":
            return [f"{move}\r"]
        case _:
            return [_clicks(match.preset, seat)[move]]
    board = Squares(5, 2, is_flipped=seat == match.preset.startswith("chess"))
    left, top = _corner(match.preset)
    return [_click(left + x + 2, top + y) for x, y in map(board.corner, squares)]


@cache
def _clicks(preset, seat):
    """Ask a real board which click makes each move."""
    match = new_match(preset, seed=1)
    if preset == "battleship":
        for _ in range(2):
            match.play("random")
    view, scene = _view(match), Scene(match.state, (seat,), own_seats=(seat,))
    view.paint(scene, *ROOM)
    left, top = _corner(preset)
    moves = {(x, y): view.click(scene, x, y) for x, y in product(*map(range, ROOM))}
    return {move.text: _click(left + x, top + y) for (x, y), move in moves.items() if move}


@cache
def _corner(preset):
    match = new_match(preset)
    canvas = _view(match).paint(Scene(match.state, own_seats=(0,)), *ROOM)
    return (ROOM[0] - canvas.width) // 2, (ROOM[1] - canvas.height) // 2 + 1


def _view(match):
    return view_for(match.game, Look(built_in()), match.names)


def _click(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"
