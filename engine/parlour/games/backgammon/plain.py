"""The board for players who see no picture. Points are numbered for whoever is to decide."""

from collections.abc import Iterator, Sequence

from parlour.core.grid import Grid, Square
from parlour.games.backgammon import words
from parlour.games.backgammon.identifiers import write_xgid
from parlour.games.backgammon.notation import point_name, roll_name
from parlour.games.backgammon.position import BAR, OFF, Position, pips
from parlour.games.backgammon.state import Phase, State

SIGNS = "OX"

_TOP, _BOTTOM = range(13, BAR), range(12, OFF, -1)
_TALLEST = 5


def grid_of(state: State, names: Sequence[str]) -> Grid:
    """Return the two rows of points. The title tells all that is not on them."""
    seat, position = state.mover, state.seen_by(state.mover)

    def square(point: int) -> Square:
        holder, count = _stack(position, seat, point)
        if not count:
            return Square(str(point), ".")
        return Square(str(point), f"{SIGNS[holder]}{count}", f"{names[holder]} has {count}")

    rows = [[square(point) for point in row] for row in (_TOP, _BOTTOM)]
    return Grid(rows, title=". ".join(_facts(state, names)))


def diagram(state: State, names: Sequence[str]) -> Iterator[str]:
    """Draw the board. A tall stack ends in its count. The last line is for programs."""
    seat, position = state.mover, state.seen_by(state.mover)

    def line(cells: list[str], edge: str = "|") -> str:
        left, right = ("".join(f"{each:>2} " for each in half) for half in (cells[:6], cells[6:]))
        return edge.join(["", left, right, ""]).rstrip()

    def cell(point: int, height: int) -> str:
        holder, count = _stack(position, seat, point)
        if count < height:
            return "." if height == 1 else ""
        return str(count) if count > height == _TALLEST else SIGNS[holder]

    heights = range(1, _TALLEST + 1)
    yield line([*map(point_name, _TOP)], " ")
    yield from (line([cell(point, height) for point in _TOP]) for height in heights)
    yield line([""] * len(_TOP))
    yield from (line([cell(point, height) for point in _BOTTOM]) for height in heights[::-1])
    yield line([*map(point_name, _BOTTOM)], " ")
    signed = [f"{name} ({sign})" for name, sign in zip(names, SIGNS, strict=True)]
    yield from (f"{fact}." for fact in _facts(state, signed))
    if not state.win:
        yield write_xgid(state)


def _stack(position: Position, seat: int, point: int) -> tuple[int, int]:
    """Return who is on a point, and with how many."""
    own = position.own[point]
    return (seat, own) if own else (1 - seat, position.rivals_on(point))


def _facts(state: State, names: Sequence[str]) -> Iterator[str]:
    mover = names[state.mover]
    if state.phase is Phase.PLAY:
        yield f"{mover} has {roll_name(state.dice)} to play"
    elif state.phase is Phase.DOUBLED:
        yield f"{mover} is doubled to {2 * state.cube}"
    yield f"Points are numbered for {mover}"
    for name, chequers in zip(names, state.seen_by(0), strict=True):
        places = {"on the bar": chequers[BAR], "off": chequers[OFF], "pips to go": pips(chequers)}
        yield f"{name} has " + ", ".join(f"{n} {place}" for place, n in places.items() if n)
    if state.points > 1:
        yield f"{words.score(state, names)}, in a match to {state.points}"
    if state.is_crawford and not state.win:
        yield "This is the Crawford game"
    if state.owner is not None:
        yield f"{names[state.owner]} owns the cube at {state.cube}"
