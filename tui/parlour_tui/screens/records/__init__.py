"""What has been played: a player's history, and the leaderboards."""

from parlour_tui.screens.records.history import open_history
from parlour_tui.screens.records.leaderboard import open_leaderboard

__all__ = ["open_history", "open_leaderboard"]
