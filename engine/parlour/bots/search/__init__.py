"""One alpha-beta search for two-player games of skill, and bots of any level on it."""

from parlour.bots.effort import Effort
from parlour.bots.search.alphabeta import Line, Search
from parlour.bots.search.strategy import SearchStrategy
from parlour.bots.search.tree import Tree

__all__ = ["Effort", "Line", "Search", "SearchStrategy", "Tree"]
