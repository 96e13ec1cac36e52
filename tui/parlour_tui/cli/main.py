"""The `parlour` command."""

import gc
import sys
from pkgutil import resolve_name

import click

from parlour.core.errors import ParlourError
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say

# Each is imported only when it is run, so that no command pays for another's libraries.
_COMMANDS = {
    "play": "cli.play:play",
    "join": "cli.play:join",
    "load": "cli.play:load",
    "replay": "cli.replay:replay",
    "review": "cli.review:review",
    "convert": "cli.convert:convert",
    "serve": "cli.serve:serve",
    "user": "cli.user:user",
    "invite": "cli.hosting:invite",
    "status": "cli.hosting:status",
    "announce": "cli.hosting:announce",
    "reports": "cli.hosting:reports",
    "audit": "cli.hosting:audit",
    "games": "cli.results:games",
    "tournament": "cli.results:tournament",
    "backup": "cli.database:backup",
    "copy-database": "cli.database:copy_database",
    "board": "cli.board:board",
    "arena": "cli.arena:arena",
    "puzzles": "cli.puzzles:puzzles",
}


class _Parlour(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _COMMANDS.get(cmd_name)
        return resolve_name(f"parlour_tui.{name}") if name else None

    def invoke(self, ctx: click.Context) -> object:
        gc.set_threshold(50_000)  # Loading a command makes many objects, and no garbage.
        try:
            return super().invoke(ctx)
        except ParlourError as error:
            say(f"Error: {error}", err=True)
            sys.exit(1)


@click.group(
    "parlour",
    cls=_Parlour,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="parlour", message="%(package)s %(version)s")
@click.option("--plain", is_flag=True, help="Lines of text and typed commands, for screen readers.")
@places_options
def main(places: Places, plain: bool) -> None:
    """A game room for the terminal. With no command, it opens the lobby."""
    if click.get_current_context().invoked_subcommand is None:
        from parlour_tui.cli.terminal import open_app

        open_app(places)
