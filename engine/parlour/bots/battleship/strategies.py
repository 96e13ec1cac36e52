"""Three ways to choose a shot. All place their fleets at random, which leaves no habit to learn."""

from abc import abstractmethod

from parlour.bots.battleship.chances import hit_chances
from parlour.bots.strategy import Advice, Strategy
from parlour.games.battleship.fleet import LENGTHS, RANDOM, SIDE, name_of
from parlour.games.battleship.game import Battleship
from parlour.games.battleship.state import Sea, State

_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_REASONS = ("narrows the search", "is next to a hit", "follows a line of hits")
"""By the length of the line of hits that leads to a cell."""
_NET_BONUS = 1.3
"""Always taking the likeliest cell leaves gaps that are slow to clear, and costs half a shot."""


class Gunner(Strategy[Battleship, State]):
    """What the levels share."""

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        if state.is_placing:
            return Advice(RANDOM, "has no pattern to guess")
        cell, reason = self.aim(state.seas[1 - seat])
        return Advice(name_of(cell), reason)

    @abstractmethod
    def aim(self, sea: Sea) -> tuple[int, str]:
        """Return an untried cell, and the reason for it."""


class Basic(Gunner):
    """Fires anywhere until it hits, and then all round the hits."""

    instant = True

    def aim(self, sea: Sea) -> tuple[int, str]:
        if leads := _leads(sea):
            return self.rng.choice(list(leads)), _REASONS[1]
        return self.rng.choice(sea.untried), "is a guess"


class Smart(Gunner):
    """Searches diagonals that the shortest ship must cross, and follows a line of hits."""

    instant = True

    def aim(self, sea: Sea) -> tuple[int, str]:
        if leads := _leads(sea):
            longest = max(leads.values())
            cell = self.rng.choice([cell for cell, run in leads.items() if run == longest])
            return cell, _REASONS[min(longest, 2)]
        return self.rng.choice(_net(sea, sea.untried)), _REASONS[0]


class Expert(Gunner):
    """Fires where a ship is likeliest, and leans to cells that also shorten the search."""

    def aim(self, sea: Sea) -> tuple[int, str]:
        chances, leads = hit_chances(sea), _leads(sea)
        net = set() if leads else set(_net(sea, [cell for cell in chances if chances[cell]]))

        def worth(cell: int) -> tuple[float, float]:
            return round(chances[cell] * (_NET_BONUS if cell in net else 1), 9), self.rng.random()

        cell = max(chances, key=worth)
        return cell, f"{_REASONS[min(leads.get(cell, 0), 2)]}, about {chances[cell]:.0%} to hit"


def _net(sea: Sea, cells: list[int]) -> list[int]:
    """Return the fewest of `cells` on diagonals that even the shortest ship must cross."""
    shortest = LENGTHS[sea.afloat[-1]]
    nets = [
        [cell for cell in cells if (cell // SIDE + slope * (cell % SIDE)) % shortest == offset]
        for slope in (1, -1)
        for offset in range(shortest)
    ]
    return min(nets, key=len)


def _leads(sea: Sea) -> dict[int, int]:
    """Return the untried cells next to a wounded ship, with the longest line of hits to each."""
    wounds = {divmod(cell, SIDE) for cell in sea.wounds}
    untried = {divmod(cell, SIDE) for cell in sea.untried}
    leads: dict[int, int] = {}
    for start in sorted(wounds):
        for down, across in _STEPS:
            (row, column), run = start, 0
            while (row, column) in wounds:
                row, column, run = row + down, column + across, run + 1
            if (row, column) in untried:
                cell = row * SIDE + column
                leads[cell] = max(leads.get(cell, 0), run)
    return leads
