"""The entries of a log that are no game's own. Logs are for people, so they count seats from 1."""

from typing import TypeVar

from parlour.core.game import Game

S = TypeVar("S")

AGREED_DRAW = "draw agreed"
_LEAVE, _OUT_OF_TIME = "leave ", "out of time "


def leave_move(seat: int) -> str:
    """Write a seat's leaving as a move."""
    return f"{_LEAVE}{seat + 1}"


def out_of_time_move(seat: int) -> str:
    """Write a seat's running out of time as a move."""
    return f"{_OUT_OF_TIME}{seat + 1}"


def is_interruption(move: str) -> bool:
    """Whether an entry is one of these, which may come whoever's turn it is."""
    return move == AGREED_DRAW or move.startswith((_LEAVE, _OUT_OF_TIME))


def interruptions(game: Game[S], state: S) -> list[str]:
    """Return those that an unfinished match can take."""
    live = game.live_seats(state)
    draws = [AGREED_DRAW] if game.players == 2 else []
    return [*map(leave_move, live), *map(out_of_time_move, live), *draws]


def late_seat(move: str) -> int | None:
    """Return the seat that an entry says ran out of time, if it says that."""
    return int(move.removeprefix(_OUT_OF_TIME)) - 1 if move.startswith(_OUT_OF_TIME) else None


def leaver(move: str) -> int | None:
    """Return the seat that an entry takes out of the match, by leaving or on time, if it does."""
    return int(move.removeprefix(_LEAVE)) - 1 if move.startswith(_LEAVE) else late_seat(move)


def follow(game: Game[S], state: S, move: str) -> S:
    """Return the state after any entry that has been checked."""
    if not is_interruption(move):
        return game.play(state, move)
    if move == AGREED_DRAW:
        return state
    if (seat := late_seat(move)) is not None:
        return game.run_out_of_time(state, seat)
    return game.leave(state, int(move.removeprefix(_LEAVE)) - 1)
