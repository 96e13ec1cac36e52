"""Who acts next: one seat, several unseen, chance, every live seat at once, or nobody."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from parlour.core.teams import Teams
from parlour.core.text import listed


@dataclass(frozen=True, slots=True)
class SeatTurn:
    """One seat picks a move."""

    seat: int


@dataclass(frozen=True, slots=True)
class SealedTurn:
    """These seats each pick a move, in any order, and none sees another's.

    The log takes the moves one at a time, in the order of `seats`. So `Game.play` is given the
    first seat's, and then answers with a `SealedTurn` of the rest, until none is left.
    """

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ChanceTurn:
    """Dice fall or food appears."""


@dataclass(frozen=True, slots=True)
class Shuffle(ChanceTurn):
    """Chance puts these cards in a random order. Its move is all of them, joined by spaces."""

    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Tick:
    """These seats move at the same instant: one move each, in order, joined by spaces."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Over:
    """The match has ended. `ranks` holds each seat's place: 1 is best, and ties are equal.

    Partners have the same place.
    """

    ranks: tuple[int, ...]


Turn: TypeAlias = SeatTurn | SealedTurn | ChanceTurn | Tick | Over


def movers(turn: Turn) -> tuple[int, ...]:
    """Return the seats that have a move to pick."""
    match turn:
        case SeatTurn(seat):
            return (seat,)
        case SealedTurn(seats) | Tick(seats):
            return seats
    return ()


def ranks_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Turn comparable merits into places, the highest first.

    >>> ranks_by([5, 9, 5, 1])
    (2, 1, 2, 4)
    """
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def name_result(ranks: Sequence[int], names: Sequence[str], teams: Teams | None = None) -> str:
    """Say who won: "alice wins", "alice and carol win", "Draw", or "alice and bob draw"."""
    best = [seat for seat, rank in enumerate(ranks) if rank == min(ranks)]
    who = listed(names[seat] for seat in best)
    if len(best) == 1:
        return f"{who} wins"
    if teams and len(best) == len(teams.of(best[0])):
        return f"{who} win"
    return "Draw" if len(best) == len(names) else f"{who} draw"
