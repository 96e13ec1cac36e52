"""`parlour replay`: a saved game, or another program's record, move by move."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import click

from parlour.core.match import Match
from parlour.core.story import tell
from parlour.core.text import listed, ordinal
from parlour.core.turn import SeatTurn, Tick
from parlour.files.disk import read_limited
from parlour.files.records import open_match
from parlour.files.saves import SAVE_LIMIT
from parlour.games.catalog import find_listing, find_preset
from parlour_tui.cli.arguments import encoding_option, json_option
from parlour_tui.cli.printing import say, say_json

F = TypeVar("F", bound=Callable[..., Any])

_WIDEST_MOVE = 80


def record_options(command: F) -> F:
    """Give a command the `file`, `preset`, `game` and `encoding` that `open_file` takes."""
    return click.argument("file")(reading_options(encoding_option(command)))


def reading_options(command: F) -> F:
    """Give a command the `preset` and `game` that say how to read a record."""
    preset = click.option("--preset", metavar="NAME", help="The game, for a bare list of moves.")
    game = click.option(
        "--game",
        type=click.IntRange(min=1),
        metavar="N",
        help="Which game of several, if not the first.",
    )
    return preset(game(command))


def open_file(file: str, preset: str | None, game: int | None, encoding: str | None) -> Match[Any]:
    """Open a save or a record, and print its notes on standard error."""
    match, notes = open_match(read_limited(file, SAVE_LIMIT), file, preset, game, encoding)
    for note in notes:
        say(f"Note: {note}", err=True)
    return match


@click.command()
@record_options
@json_option
def replay(
    file: str, preset: str | None, game: int | None, encoding: str | None, as_json: bool
) -> None:
    """Print a saved game or a record, such as PGN, move by move."""
    match = open_file(file, preset, game, encoding)
    if as_json:
        say_json(
            {
                "game": match.game.key,
                "preset": match.preset,
                "players": match.names,
                "moves": [step.move for step in tell(match, match.names, None)],
                "is_over": match.is_over,
                "ranks": match.ranks,
                "result": match.result,
            }
        )
    else:
        say("\n".join([*_opening(match), "", *_story(match), "", *_ending(match)]))


def _opening(match: Match[Any]) -> Iterator[str]:
    preset = find_preset(match.preset) if match.preset else find_listing(match.game.key).presets[0]
    yield f"{click.style(preset.title, bold=True)}: {match.game.summary()}"
    yield listed(
        f"{player.name} ({player.bot} bot)" if player.bot else player.name
        for player in match.players
    )


def _story(match: Match[Any]) -> Iterator[str]:
    names, digits = match.names, len(str(match.ply))
    # Only words are kept, since a long game's states would fill the memory.
    steps = [
        (step.notation or step.move, step.seat, step.remarks) for step in tell(match, names, None)
    ]
    # A whole shuffled pack is no measure for the column.
    width = max((len(move) for move, _, _ in steps if len(move) < _WIDEST_MOVE), default=0)
    for ply, (move, seat, remarks) in enumerate(steps):
        mover = "" if seat is None or isinstance(match.turn_at(ply), Tick) else names[seat]
        first, *others = [remark.text for remark in remarks] or [mover]
        yield f"{ply + 1:>{digits}}. {move:<{width}}  {first}".rstrip()
        yield from (" " * (digits + width + 4) + remark for remark in others)


def _ending(match: Match[Any]) -> Iterator[str]:
    if match.ranks is None:
        turn = match.turn
        waiting = f": {match.names[turn.seat]} is to move" if isinstance(turn, SeatTurn) else ""
        yield f"The game is not over{waiting}."
        return
    yield click.style(match.result, bold=True)
    if len(teams := match.teams) > 2:
        for rank, name in sorted(
            zip(teams.places(match.ranks), teams.names(match.names), strict=True)
        ):
            yield f"{ordinal(rank):>4}  {name}"
