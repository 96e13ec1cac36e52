"""`parlour review`: how good each move of a saved game was."""

import json
import sys
from typing import Any

import click
from msgspec.structs import replace

from parlour.bots.engines.engine import Engine
from parlour.bots.review import Review, review_match, reviewer
from parlour.core.errors import RuleError
from parlour.core.match import Match
from parlour.core.text import listed, quoted
from parlour.hall import ConfigFile
from parlour_tui.cli.arguments import json_option
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say
from parlour_tui.cli.replay import open_file, record_options
from parlour_tui.wording.verdicts import CAUTIOUS, luck, verdict

_OWN = "parlour"


@click.command()
@record_options
@click.option("--engine", metavar="NAME", help="An outside engine, or parlour for our own.")
@json_option
@places_options
def review(
    places: Places,
    file: str,
    preset: str | None,
    game: int | None,
    encoding: str | None,
    engine: str | None,
    as_json: bool,
) -> None:
    """Judge a game's moves, and list those that gave something away."""
    match = open_file(file, preset, game, encoding)
    done, engines = Review.begin(match), _reviewers(places, match, engine)
    hidden, length = not sys.stderr.isatty(), len(done.plies) + 1
    with click.progressbar(
        review_match(match, engines), length, hidden=hidden, file=sys.stderr
    ) as growing:
        *_, done = growing
    accuracy = [round(done.accuracy(seat), 1) for seat in range(2)]
    if as_json:
        moves = [
            {
                "ply": ply,
                "seat": move.seat,
                "move": move.played.move,
                "best": move.best.move,
                "judgement": move.grade,
                "proven": move.is_proven,
                **({} if move.luck is None else {"luck": round(move.luck, 4)}),
            }
            for ply, move in sorted(done.moves.items())
        ]
        click.echo(json.dumps({"accuracy": accuracy, "cautious": done.is_cautious, "moves": moves}))
        return
    for move in done.faults:
        say(f"{move.ply + 1:3}. {match.names[move.seat]}: {verdict(match, move)}")
    for seat, name in enumerate(match.names):
        figures = f"{accuracy[seat]:.0f}%", luck(done.luck(seat))
        say(f"Accuracy of {name}: {', with '.join(filter(None, figures))}")
    if done.is_cautious:
        say(CAUTIOUS)


def _reviewers(places: Places, match: Match[Any], name: str | None) -> list[Engine]:
    """Return the engine that is asked for, or else those of the host's that do reviews."""
    config = ConfigFile(places.config).current
    if name is None:
        return list(config.all_engines.values())
    engines = {key: replace(each, reviews=True) for key, each in config.all_engines.items()}
    able = {key: [each] for key, each in engines.items() if reviewer(match, [each])}
    able[_OWN] = []
    if name not in able:
        raise RuleError(f"No engine {quoted(name)} can review this. Choose {listed(able, 'or')}.")
    return able[name]
