"""Keeping a search to its time, or to an amount of work."""

from math import inf
from time import monotonic


class OutOfBudget(Exception):
    """Unwinds a search that has used up its time or its nodes."""


class Budget:
    """What a search may still use: `seconds` from now, and a number of `nodes`, or positions."""

    def __init__(self, seconds: float = inf, nodes: float = inf) -> None:
        self.nodes_left = nodes
        self._deadline = monotonic() + seconds
        self._whole: Budget | None = None

    @property
    def seconds_left(self) -> float:
        """The time that remains, which is never quite none."""
        return max(self._deadline - monotonic(), 1e-6)

    @property
    def is_spent(self) -> bool:
        """Whether the search must stop. With no limit on time, this reads no clock."""
        return self.nodes_left < 1 or (self._deadline < inf and monotonic() >= self._deadline)

    def share(self, share: float) -> "Budget":
        """Return a `share` of what is left. The nodes that it spends are spent here too."""
        part = Budget(self.seconds_left * share, self.nodes_left * share)
        part._whole = self if self.nodes_left < inf else None
        return part

    def spend(self, nodes: int) -> None:
        """Count nodes that have been searched."""
        self.nodes_left -= nodes
        if self._whole:
            self._whole.spend(nodes)

    def check(self) -> None:
        """Count the node that is about to be searched, or raise `OutOfBudget`."""
        if self.is_spent:
            raise OutOfBudget
        self.spend(1)
