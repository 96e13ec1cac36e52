"""Look-ahead for three players or more, where each is taken to play for themselves."""

from collections.abc import Iterator

from parlour.bots.in_a_row.clock import Clock
from parlour.bots.in_a_row.field import Field

_WIDTH = 4


class Melee:
    """Max-n search. A position's value is each seat's share of the win, in `Field.seats` order."""

    def __init__(self, field: Field, clock: Clock) -> None:
        self._field = field
        self._clock = clock

    def deepen(self, moves: list[int], deepest: int) -> Iterator[int]:
        """Yield the best of `moves` so far, looking ever further ahead."""
        for depth in range(deepest):
            shares = {cell: self._after(cell, 0, depth)[0] for cell in moves}
            yield max(moves, key=shares.__getitem__)

    def _after(self, cell: int, turn: int, depth: int) -> list[float]:
        field = self._field
        field.place(cell, field.seats[turn])
        shares = self._shares((turn + 1) % len(field.seats), depth)
        field.lift()
        return shares

    def _shares(self, turn: int, depth: int) -> list[float]:
        field, seats = self._field, self._field.seats
        self._clock.check()
        if field.wins(seats[turn]):
            # The losers keep a little, and more the later it comes, so that they resist.
            rest = 0.001 / field.free.bit_count()
            return [1 - rest if each == turn else rest for each in range(len(seats))]
        if not field.free:
            return [1 / len(seats)] * len(seats)
        if blocks := self._duty(turn):
            return self._after(blocks.bit_length() - 1, turn, max(depth - 1, 0))
        if not depth:
            strengths = [0.01 + field.strength(seat) for seat in seats]
            total = sum(strengths)
            return [strength / total for strength in strengths]
        moves = field.promising(seats[turn], _WIDTH)
        return max((self._after(cell, turn, depth - 1) for cell in moves), key=lambda s: s[turn])

    def _duty(self, turn: int) -> int:
        """Return the wins to block now, there being too many to leave to the seats in between."""
        seats, threats = self._field.seats, 0
        for between in range(len(seats) - 1):
            threats |= self._field.wins(seats[(turn + 1 + between) % len(seats)])
            if threats.bit_count() > between:
                return threats
        return 0
