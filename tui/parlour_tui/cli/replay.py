"""`parlour replay`: a saved game, move by move."""

from collections.abc import Iterator
from typing import Any

import click

from parlour.core.match import Match
from parlour.core.text import listed, ordinal
from parlour.core.turn import SeatTurn
from parlour.files.disk import read_limited
from parlour.files.saves import SAVE_LIMIT, parse_match
from parlour.games.catalog import find_listing, find_preset
from parlour_tui.cli.arguments import json_option
from parlour_tui.cli.printing import say, say_json


@click.command()
@click.argument("file")
@json_option
def replay(file: str, as_json: bool) -> None:
    """Print a saved game move by move."""
    # Not `load_match`, which would roll any dice that the file leaves in the air.
    match = parse_match(read_limited(file, SAVE_LIMIT), file)
    if as_json:
        say_json(
            {
                "game": match.game.key,
                "preset": match.preset,
                "players": match.names,
                "moves": match.moves,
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
    width = max(map(len, match.moves), default=0)
    for ply, (move, state) in enumerate(match.history()):
        remarks = [remark.text for remark in match.game.narrate(state, names)]
        turn = match.turn_at(ply)
        if not remarks and isinstance(turn, SeatTurn):
            remarks = [names[turn.seat]]
        first, *others = remarks or [""]
        yield f"{ply + 1:>{digits}}. {move:<{width}}  {first}".rstrip()
        yield from (" " * (digits + width + 4) + remark for remark in others)


def _ending(match: Match[Any]) -> Iterator[str]:
    if match.ranks is None:
        turn = match.turn
        waiting = f": {match.names[turn.seat]} is to move" if isinstance(turn, SeatTurn) else ""
        yield f"The game is not over{waiting}."
        return
    yield click.style(match.result, bold=True)
    if len(match.ranks) > 2:
        for rank, name in sorted(zip(match.ranks, match.names, strict=True)):
            yield f"{ordinal(rank):>4}  {name}"
