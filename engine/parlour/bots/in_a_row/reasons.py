"""The few words with which a hint explains a move."""

from parlour.bots.in_a_row.field import Field

RANDOM = "a random move"
UNPROVEN = "best found, unproven"
DRAWS = "holds the draw"
RESISTS = "resists longest in a lost game"


def wins_in(moves: int | None) -> str:
    """Announce a forced win, counting the winner's moves if that is known."""
    if moves is None:
        return "wins with best play"
    return "wins now" if moves == 1 else f"wins in {moves}"


def blocks(move: str) -> str:
    """Name the rival's winning move that this one takes away."""
    return f"blocks column {move}" if move.isdigit() else f"blocks {move}"


def purpose(field: Field, cell: int) -> str:
    """Say what a move plainly does, when nothing is proven about it."""
    seat, *rivals = field.seats
    threatened = _can_fork(field, rivals)
    field.place(cell, seat)
    fours = field.wins(seat).bit_count()
    stopped = threatened and not _can_fork(field, rivals)
    field.lift()
    if fours > 1:
        return "makes a fork"
    if stopped:
        return "stops an open three" if field.lines.length == 5 else "stops a fork"
    return UNPROVEN


def _can_fork(field: Field, seats: list[int]) -> bool:
    playable = field.playable
    return any(
        playable >> cell & 1 and (needs & playable).bit_count() > 2
        for seat in seats
        for cell, needs in field.forks(seat).items()
    )
