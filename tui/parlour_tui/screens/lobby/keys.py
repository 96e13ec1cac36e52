"""Where the lobby's menu leads. Each screen is imported only when somebody opens it."""

from pkgutil import resolve_name

from parlour.games import catalog
from parlour_tui.screens.chat.muting import mute
from parlour_tui.screens.commands import Command, talk
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Prompt


async def _new_game(room: Room, preset: str) -> None:
    from parlour_tui.screens.new_game.dialog import start_new_game

    await start_new_game(room, preset)


async def _join(room: Room, _: str) -> None:
    about = "A table's code has eight letters and digits. Its host can read it off their screen."
    if tab := await room.ask(
        Prompt("Join a table", "Code", room.context.session.tables.join, about=about)
    ):
        room.show(tab)


async def _saved_games(room: Room, _: str) -> None:
    from parlour_tui.screens.saved_games import SavedGamesDialog

    if match := await room.ask(SavedGamesDialog(room.context)):
        await room.open_match(match)


async def _boards(room: Room, _: str) -> None:
    workshop = next(listing.workshop for listing in catalog.LISTINGS if listing.workshop)
    await resolve_name(workshop)(room)


async def _history(room: Room, _: str) -> None:
    from parlour_tui.screens.records import open_history

    await open_history(room)


async def _leaderboard(room: Room, preset: str) -> None:
    from parlour_tui.screens.records import open_leaderboard

    await open_leaderboard(room, preset)


async def _settings(room: Room, _: str) -> None:
    from parlour_tui.screens.settings import open_settings

    await open_settings(room)


async def _account(room: Room, _: str) -> None:
    from parlour_tui.screens.account import open_account

    await open_account(room)


# The subject of each is the preset that was last under the cursor.
MENU: tuple[Command[str], ...] = (
    Command("N", "New game", "Choose the players and the rules", _new_game),
    Command("C", "Join by code", "Sit at a friend's table, or watch it", _join),
    Command("O", "Saved games", "Go on with a saved game, or replay one", _saved_games),
    Command("B", "Boards", "Design and import Snake & Ladder boards", _boards),
    Command("Y", "Your history", "Replay or save a game that you have finished", _history),
    Command("R", "Leaderboard", "Ratings and high scores", _leaderboard),
    Command("E", "Settings", "Theme, colours, pace and bell", _settings),
    Command("U", "Account", "Password, SSH keys and logging out", _account),
)
COMMANDS: tuple[Command[str], ...] = (
    *MENU,
    Command("T", "talk", "Talk to everyone in the lobby", talk),
    Command("M", "mute", "See who is here, and mute a player or hear them again", mute),
)
