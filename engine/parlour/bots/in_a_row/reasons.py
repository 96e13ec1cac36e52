"""The few words with which a hint explains a move."""

from parlour.bots.in_a_row.tracker import LineTracker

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


def purpose(tracker: LineTracker, cell: int) -> str:
    """Say what a move plainly does, when nothing is proven about it."""
    seat, *rivals = tracker.seats
    threatened = _can_fork(tracker, rivals)
    tracker.place(cell, seat)
    fours = tracker.wins(seat).bit_count()
    stopped = threatened and not _can_fork(tracker, rivals)
    tracker.lift()
    if fours > 1:
        return "makes a fork"
    if stopped:
        return "stops an open three" if tracker.lines.length == 5 else "stops a fork"
    return UNPROVEN


def _can_fork(tracker: LineTracker, seats: list[int]) -> bool:
    playable = tracker.playable
    return any(
        playable >> cell & 1 and (needs & playable).bit_count() > 2
        for seat in seats
        for cell, needs in tracker.forks(seat).items()
    )
