"""What has been played: a player's history, and the leaderboards."""
