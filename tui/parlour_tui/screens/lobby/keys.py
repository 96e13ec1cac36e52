"""Where the lobby's keys lead. Each screen is imported only when somebody opens it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from pkgutil import resolve_name

from parlour.games import catalog
from parlour.hall import Role
from parlour_tui.screens.commands import Command, talk
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.widgets.menu import Menu
from parlour_tui.widgets.prompt import Prompt


def _opens(
    name: str, arguments: Callable[[UserContext], tuple[object, ...]] = lambda _: ()
) -> Callable[[Room, UserContext], Awaitable[object]]:
    """Return a command that calls "module:function" of `screens` with the room."""

    async def run(room: Room, context: UserContext) -> None:
        await resolve_name(f"parlour_tui.screens.{name}")(room, *arguments(context))

    return run


def _preset(context: UserContext) -> tuple[str]:
    return (context.preset,)


async def _join(room: Room, context: UserContext) -> None:
    about = "A table's code has eight letters and digits. Its host can read it off their screen."
    prompt = Prompt("Join a table", "Code", context.session.tables.join, about=about)
    if table := await room.ask(prompt):
        room.show(table)


async def _saved_games(room: Room, context: UserContext) -> None:
    from parlour_tui.screens.saved_games import SavedGamesDialog

    if match := await room.ask(SavedGamesDialog(context)):
        await room.open_match(match)


async def _boards(room: Room, _: UserContext) -> None:
    workshop = next(listing.workshop for listing in catalog.LISTINGS if listing.workshop)
    await resolve_name(workshop)(room)


async def _more(room: Room, context: UserContext) -> None:
    labels = {c: f"{c.key}  {c.label:<13} {c.help}" for c in _MORE if c.applies(context)}
    if command := await room.ask(Menu("More", labels, keys={c.key: c for c in labels})):
        await command.run(room, context)


IN_VIEW: tuple[Command[UserContext], ...] = (
    Command("V", "challenge", "Challenge a player by name", _opens("lobby.finding:challenge")),
    Command("P", "puzzle", "Today's puzzle, and more", _opens("study.puzzle:open_puzzles")),
    Command("T", "talk", "Talk to everyone in the lobby", talk),
    Command("Tab", "more", "Saved games, history, settings and the rest", _more),
    Command(
        "N",
        "new table",
        "Choose players and rules",
        _opens("new_game.dialog:start_new_game", _preset),
    ),
)
"""Those that the key line shows."""
_MORE: tuple[Command[UserContext], ...] = (
    replace(IN_VIEW[-1], label="New table"),
    Command("C", "Join by code", "Sit at a friend's table", _join),
    Command("M", "Who is here", "Look a player up, or mute them", _opens("lobby.finding:look_up")),
    Command("O", "Saved games", "Go on with one, or replay it", _saved_games),
    Command("B", "Boards", "Design Snake & Ladder boards", _boards),
    Command("Y", "Your history", "Replay, review or save a game", _opens("records:open_history")),
    Command(
        "R", "Leaderboard", "Ratings and high scores", _opens("records:open_leaderboard", _preset)
    ),
    Command("E", "Settings", "Theme, colours, pace and bell", _opens("settings:open_settings")),
    Command("U", "Account", "Password, sessions, logging out", _opens("account:open_account")),
    Command(
        "Q",
        "Reports",
        "What players have reported",
        _opens("moderation:open_queue"),
        lambda context: context.session.account.role is Role.MODERATOR,
    ),
)
FIND = Command("F", "find", "Find a person for this game", _opens("lobby.finding:seek"))
COMMANDS: tuple[Command[UserContext], ...] = (FIND, *IN_VIEW[:-1], *_MORE)
