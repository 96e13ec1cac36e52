"""The app's own forms and pages for shared commands. Each is imported only when it is opened.

A command needs no entry here. Without one, the app asks for each missing argument in turn, and
shows the reply's lines.
"""

from collections.abc import Awaitable, Callable
from pkgutil import resolve_name

from parlour_tui.commands.arguments import Fields
from parlour_tui.commands.command import Command

_FORMS = {
    "say": "chat.panel:open_chat",
    "play": "new_game.dialog:open_new_game",
    "open": "new_game.dialog:open_new_game",
    "challenge": "new_game.dialog:open_challenge",
    "seek": "lobby.seeking:open_seek",
    "bot": "table.forms:add_bots",
    "propose": "table.forms:choose_board",
    "save": "table.forms:save",
    "load": "saved_games:open_saved_games",
    "puzzle": "study.puzzle:open_puzzles",
    "tournament_open": "tournament.opening:open_form",
    "seat": "club.members:open_seating",
}
"""These open when the command is given alone, or lacks an argument."""
_PAGES = {
    "chat": "chat.panel:open_chat",
    "guest": "table.forms:seat_guest",
    "resume": "table.forms:resume",
    "hint": "table.forms:hint",
    "review": "table.forms:review",
    "export": "table.forms:export",
    "solve": "study.puzzle:open_puzzles",
    "learn": "study.puzzle:open_lessons",
    "analyse": "study.analysis:open_analysis",
    "saves": "saved_games:open_saved_games",
    "results": "records.history:open_history",
    "leaders": "records.leaderboard:open_leaderboard",
    "who": "profile:open_profile",
    "profile": "profile:open_profile",
    "account": "account:open_account",
    "reports": "moderation:open_queue",
    "tournaments": "tournament.opening:open_list",
    "tournament_export": "club.exporting:export_tournament",
    "friends": "club.friends:open_friends",
    "messages": "club.friends:open_messages",
    "contest": "club.contest:open_contest",
    "homework": "club.homework:open_homework",
    "homework_report": "club.homework:open_reports",
    "members": "club.members:open_members",
    "club_export": "club.exporting:export_sheet",
}
"""These show what other clients get as lines."""


def form_for(command: Command, given: Fields) -> Callable[..., Awaitable[object]] | None:
    """Return what to call with the room and the `given` fields, in place of the command."""
    is_incomplete = not given or command.arguments.missing(given)
    name = _PAGES.get(command.name) or (is_incomplete and _FORMS.get(command.name))
    return resolve_name(f"parlour_tui.screens.{name}") if name else None
