"""What a game against bots does to the level beaten, and to the opponent suggested."""

from dataclasses import replace

from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.games.catalog import find_preset
from parlour.store import progress
from parlour.store.backend import Transaction
from parlour.store.progress import Progress
from parlour.store.records import TableRecord
from parlour.store.results import PlayerOutcome

FIRST_OPPONENT = Level.TWO
RUN = 2
"""So many wins in a row raise the suggestion, and so many losses lower it."""


def at_first(preset: Preset) -> Progress:
    """Return the progress of somebody who has yet to play."""
    return Progress(preset.nearest_level(FIRST_OPPONENT))


def opposition(record: TableRecord) -> Level | None:
    """Return the level that one person faces at a table of bots: that of the easiest."""
    bots = {n: s.bot for n, s in enumerate(record.seats) if s.bot and not (s.user or s.engine)}
    if not bots or len(record.seats) != len(bots) + 1:
        return None
    own = next(record.teams.of(n) for n in range(len(record.seats)) if n not in bots)
    rivals = (bot for number, bot in bots.items() if number not in own)
    easiest = min(rivals, key=lambda bot: bot.number, default=None)
    return easiest and find_preset(record.preset).nearest_level(easiest)


def next_level(record: TableRecord) -> Level | None:
    """Return the level above that, if there is one."""
    level = opposition(record)
    return level and find_preset(record.preset).level_after(level)


def settle_up(tx: Transaction, user_id: str, record: TableRecord, outcome: PlayerOutcome) -> None:
    """Store what a finished game shows. A win with help, or under other rules, shows nothing."""
    preset, level = find_preset(record.preset), opposition(record)
    is_helped = record.aids and outcome is not PlayerOutcome.LOST
    if level and preset.is_standard(record.asked) and not is_helped:
        old = progress.of_user(tx, user_id).get(preset.name) or at_first(preset)
        progress.put(tx, user_id, preset.name, after(old, preset, level, outcome))


def after(old: Progress, preset: Preset, level: Level, outcome: PlayerOutcome) -> Progress:
    """Return a player's progress after one more game against `level`."""
    step = {PlayerOutcome.WON: 1, PlayerOutcome.LOST: -1}.get(outcome, 0)
    if step > 0 and level.number > (old.beaten.number if old.beaten else 0):
        old = replace(old, beaten=level)
    gap = level.number - old.suggested.number
    if gap and gap * step <= 0:  # Beating an easier bot is no news, nor is losing to a harder.
        return old
    if gap > 0:
        return replace(old, suggested=level, run=1)
    run = old.run + step if old.run * step > 0 else step
    if abs(run) < RUN:
        return replace(old, run=run)
    return replace(old, suggested=preset.level_after(old.suggested, step) or old.suggested, run=0)
