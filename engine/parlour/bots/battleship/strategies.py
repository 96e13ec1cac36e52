"""Three ways to choose a shot. All place their fleets at random, which leaves no habit to learn."""

from abc import abstractmethod

from parlour.bots.battleship.chances import hit_chances
from parlour.bots.strategy import Advice, Strategy
from parlour.games.battleship.fleet import LENGTHS, RANDOM, SIDE, name_of
from parlour.games.battleship.game import Battleship
from parlour.games.battleship.state import Sea, State

_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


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
            cell = self.rng.choice(list(leads))
            return cell, "is next to a hit"
        return self.rng.choice(sea.untried), "is a guess"


class Smart(Gunner):
    """Searches diagonals that the shortest ship must cross, and follows a line of hits."""

    instant = True

    def aim(self, sea: Sea) -> tuple[int, str]:
        if leads := _leads(sea):
            longest = max(leads.values())
            cell = self.rng.choice([cell for cell, run in leads.items() if run == longest])
            return cell, "follows a line of hits" if longest > 1 else "is next to a hit"
        shortest = LENGTHS[sea.afloat[-1]]
        diagonals: list[list[int]] = [[] for _ in range(shortest)]
        for cell in sea.untried:
            diagonals[sum(divmod(cell, SIDE)) % shortest].append(cell)
        return self.rng.choice(min(diagonals, key=len)), "narrows the search"


class Expert(Gunner):
    """Fires where a ship is likeliest."""

    def aim(self, sea: Sea) -> tuple[int, str]:
        chances = hit_chances(sea)
        cell = max(chances, key=lambda each: (round(chances[each], 9), self.rng.random()))
        run = _leads(sea).get(cell, 0)
        why = ("has most room for a ship", "is next to a hit", "follows a line of hits")[
            min(run, 2)
        ]
        return cell, f"{why}, about {chances[cell]:.0%} to hit"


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
