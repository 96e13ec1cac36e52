"""How far each player has got against the bots."""

from dataclasses import dataclass

from parlour.core.player import Level
from parlour.store.backend import Transaction


@dataclass(frozen=True, slots=True)
class Progress:
    """One player's standing against one preset's bots."""

    suggested: Level
    """The opponent to play next."""
    beaten: Level | None = None
    """The highest level that they have beaten with no hint, undo or autopilot."""
    run: int = 0
    """Wins in a row since the suggestion last changed, or below zero, losses."""


def of_user(tx: Transaction, user_id: str) -> dict[str, Progress]:
    """Return a user's progress at each preset in which they have any."""
    sql = "SELECT preset, suggested, beaten, run FROM progress WHERE user_id = ?"
    return {
        preset: Progress(Level(suggested), beaten and Level(beaten), run)
        for preset, suggested, beaten, run in tx.rows(sql, user_id)
    }


def put(tx: Transaction, user_id: str, preset: str, new: Progress) -> None:
    """Replace a user's progress at a preset."""
    tx.run("DELETE FROM progress WHERE user_id = ? AND preset = ?", user_id, preset)
    sql = "INSERT INTO progress SELECT id, ?, ?, ?, ? FROM users WHERE id = ?"
    tx.run(sql, preset, new.suggested.value, new.beaten and new.beaten.value, new.run, user_id)
