"""What `parlour` or `ssh` was asked for, to be done as soon as the player has logged in."""

from typing import Any, NamedTuple, TypeAlias

from parlour.core.match import Match
from parlour.core.options import check_rules
from parlour.games.catalog import find_preset
from parlour.hall import Pace, User
from parlour_tui.commands.command import Reply
from parlour_tui.commands.context import Context
from parlour_tui.commands.finding import join
from parlour_tui.commands.records import open_match
from parlour_tui.commands.terms import Terms


class Play(Terms, kw_only=True):
    """Open a table, or challenge the player who is named by `against`."""

    against: str | None = None
    pace: Pace | None = None

    def check(self) -> None:
        """Refuse now, before any login, what could never be played."""
        request = self.request(User("", ""), Pace.NORMAL, self.against)
        preset = find_preset(self.preset)
        is_usual = len(request.seats) == preset.seats[0] and not (self.rules or preset.obstacle)
        if not (is_usual or self.own_board):
            # A game's options are the app's bounds, which may be tighter than the library's.
            check_rules(preset.game.options, self.rules)
            request.build_match()
        else:
            request.check_terms()


class Join(NamedTuple):
    """Take a seat at a table, return to it, or watch it."""

    code: str


class Load(NamedTuple):
    """Continue a saved game, or replay a finished one."""

    match: Match[Any]


Launch: TypeAlias = Play | Join | Load


async def launched(context: Context, launch: Launch) -> Reply:
    """Do what was asked for."""
    match launch:
        case Play():
            return Reply(table=await launch.open(context, launch.against, launch.pace))
        case Join(code):
            return await join(context, code)
        case Load(match):
            return await open_match(context, match)
