"""Which seats win or lose together."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Self

from parlour.core.text import listed


class Teams(tuple[tuple[int, ...], ...]):
    """The seats of each team. Every seat is in one, if only by itself.

    >>> teams = Teams([(0, 2), (1, 3)])
    >>> teams.of(3), teams.names("NESW"), teams.places((3, 1, 3, 1))
    ((1, 3), ['N and S', 'E and W'], (2, 1))
    """

    @classmethod
    def alone(cls, players: int) -> Self:
        """Return the teams of a game in which nobody has a partner."""
        return cls((seat,) for seat in range(players))

    @property
    def has_partners(self) -> bool:
        """Whether any team has more than one seat."""
        return any(len(team) > 1 for team in self)

    def number_of(self, seat: int) -> int:
        """Return which team a seat is in, counting from 0."""
        return next(number for number, team in enumerate(self) if seat in team)

    def of(self, seat: int) -> tuple[int, ...]:
        """Return a seat's team, with that seat in it."""
        return self[self.number_of(seat)]

    def names(self, names: Sequence[str]) -> list[str]:
        """Return what to call each team, given what to call each seat."""
        return [listed(names[seat] for seat in team) for team in self]

    def places(self, ranks: Sequence[int]) -> tuple[int, ...]:
        """Return each team's place, given each seat's. Partners take up one place between them."""
        own = [ranks[team[0]] for team in self]
        if not self.has_partners:
            return tuple(own)
        return tuple(1 + sum(other < rank for other in own) for rank in own)

    def place_of(self, seat: int, ranks: Sequence[int]) -> int:
        """Return the place of a seat's team."""
        return self.places(ranks)[self.number_of(seat)]

    def rotated(self, steps: int) -> list[int]:
        """Return who has each seat once all have moved on. Equal teams stay together.

        >>> Teams.alone(3).rotated(1), Teams([(0, 1), (2, 3)]).rotated(1)
        ([1, 2, 0], [2, 3, 1, 0])
        """
        ring = [seat for seats in zip_longest(*self) for seat in seats if seat is not None]
        return [ring[(ring.index(seat) + steps) % len(ring)] for seat in range(len(ring))]
