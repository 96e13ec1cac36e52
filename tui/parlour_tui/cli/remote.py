"""The commands that follow `ssh HOST`. They are only read here, and none takes a path."""

import shlex
from collections.abc import Sequence
from typing import Any

import click

from parlour.core.options import read_rules
from parlour.core.text import listed, quoted
from parlour.games.catalog import find_preset
from parlour.hall import Refused
from parlour_tui.cli.arguments import (
    built_in_name,
    encoding_option,
    format_option,
    json_option,
    named_board,
    rule_option,
)
from parlour_tui.cli.play import play_options, read_play
from parlour_tui.cli.replay import reading_options
from parlour_tui.launch import Join, Play
from parlour_tui.ssh.commands import Api, Everything, Export, Games, Help, Plain, Request, Wait
from parlour_tui.ssh.importing import Import

LONGEST_LINE = 8000

_HELP_WORDS = ("help", "--help", "-h")
_HELP = """\
ssh HOST                       opens the lobby
ssh -t HOST play PRESET        starts a game; `play --help` lists its options
ssh -t HOST join CODE          takes a seat at a table, returns to it, or watches it
ssh -t HOST plain              the hall as lines of text, for screen readers

Once your key is remembered:
ssh HOST games [--json]        lists your games
ssh HOST wait                  returns once a game or a challenge waits for you
ssh HOST export CODE           prints one as a save, or with --to pgn as a record
ssh HOST export CODE --to csv  prints a tournament's standings, or as pgn or trf
ssh HOST export --all          prints all that the hall holds of you
ssh HOST import [NAME] < FILE  keeps a save, another program's record, or a board
ssh HOST api                   speaks JSON lines, for programs
"""


@click.command()
@play_options
def play(preset: str, board: str | None, rule_pairs: Sequence[str], **choices: Any) -> Play:
    """Go straight into a game. With no --bot, the table waits for people."""
    found, rules, own_board = find_preset(preset), read_rules(rule_pairs), None
    if (name := named_board(found, board, rules)) is not None:
        if not name or built_in_name(name):
            rules["board"] = name.lower()
        else:
            rules.pop("board", None)
            own_board = name
    return read_play(preset, rules, own_board=own_board, **choices)


# It is the local command's option, whose help speaks of files.
_board = next(each for each in play.params if each.name == "board")
assert isinstance(_board, click.Option)
_board.metavar, _board.help = "NAME", "A Snake & Ladder board: built in, or one of your own."


@click.command()
@click.argument("code")
def join(code: str) -> Join:
    """Take a seat at a table, return to it, or watch it."""
    return Join(code)


@click.command()
def plain() -> Plain:
    """Open the hall as lines of text and typed commands, for screen readers."""
    return Plain()


@click.command()
@json_option
def games(as_json: bool) -> Games:
    """List your games, each line beginning with its code."""
    return Games(as_json)


@click.command()
def wait() -> Wait:
    """Return once a game or a challenge waits for you, and print which."""
    return Wait()


@click.command()
def api() -> Api:
    """Take commands and give views as JSON lines, for programs."""
    return Api()


@click.command()
@click.argument("code", required=False)
@click.option("--all", "everything", is_flag=True, help="Print all that is yours, as JSON lines.")
@format_option()
def export(code: str | None, everything: bool, form: str | None) -> Export | Everything:
    """Print a game or a tournament. A moderator can give members or homework as the CODE."""
    if (code is None) != everything:
        raise click.UsageError("Give a game's CODE, or --all.")
    if everything and form:
        raise click.UsageError("--to goes with a game's CODE, and not with --all.")
    return Everything() if code is None else Export(code, form)


@click.command("import")
@click.argument("name", required=False)
@click.option("--replace", is_flag=True, help="Replace what you have under that name.")
@reading_options
@encoding_option
@rule_option
def import_(
    name: str | None,
    replace: bool,
    preset: str | None,
    game: int | None,
    encoding: str | None,
    rule_pairs: Sequence[str],
) -> Import:
    """Keep the game or the board on standard input. A board must play under the given rules."""
    return Import(name, replace, read_rules(rule_pairs), preset, game, encoding)


_COMMANDS = {
    command.name: command for command in (play, join, plain, games, wait, export, import_, api)
}


def read_command(line: str) -> Request:
    """Return what a client asks for, or raise a `ParlourError`. This prints nothing."""
    if len(line) > LONGEST_LINE:
        raise Refused("That command is too long.")
    try:
        name, *arguments = shlex.split(line)
    except ValueError as error:
        raise Refused(f"That command cannot be read: {str(error).lower()}.") from None
    if name in _HELP_WORDS:
        return Help(_HELP)
    if name not in _COMMANDS:
        raise Refused(f"There is no command {quoted(name)}. Use {listed(_COMMANDS, 'or')}.")
    command = _COMMANDS[name]
    # Click's own --help would print on the server.
    context = click.Context(
        command, info_name=f"ssh HOST {name}", help_option_names=[], terminal_width=79
    )
    if "--help" in arguments or "-h" in arguments:
        return Help(f"{command.get_help(context)}\n")
    try:
        with context:
            command.parse_args(context, arguments)
            request: Request = command.invoke(context)
    except click.ClickException as error:
        raise Refused(error.format_message()) from None
    return request
