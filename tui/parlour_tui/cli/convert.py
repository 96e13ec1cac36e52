"""`parlour convert`: games in another format."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

import click

from parlour.core.errors import FileError
from parlour.core.match import Match
from parlour.core.parsing import file_error
from parlour.core.text import clean
from parlour.files.disk import read_limited, write_atomically
from parlour.files.records import SAVE, GameFile, open_match, stay_apart, write_match
from parlour.files.saves import SAVE_LIMIT
from parlour_tui.cli.arguments import encoding_option, format_option
from parlour_tui.cli.printing import say
from parlour_tui.cli.replay import reading_options


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@format_option(required=True)
@click.option(
    "--into",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write each game to a file of its own there, instead of printing.",
)
@reading_options
@encoding_option
def convert(
    files: Sequence[str],
    form: str,
    into: Path | None,
    preset: str | None,
    game: int | None,
    encoding: str | None,
) -> None:
    """Print every game of some saves or records in another format."""
    holds_one = form == SAVE and into is None
    if holds_one and len(files) > 1:
        raise click.UsageError("A save holds one game. Add --into FOLDER to get a file for each.")
    reader = _Reader(preset, game, encoding, is_first_only=holds_one)
    printed: list[str] = []
    last = None
    for found in chain.from_iterable(map(reader.games, files)):
        try:
            text, dropped = write_match(found.match, form)
        except FileError as error:
            reader.fail(file_error(found.place, str(error)))
            continue
        for note in (*found.notes, *dropped):
            say(clean(f"Note: {found.place}: {note}"), err=True)
        if into:
            write_atomically(path := _free_path(into, found.stem, form), text)
            say(clean(str(path)))
        else:
            # A file is UTF-8, whatever the terminal shows.
            click.echo((f"\n{text}" if printed and form != "text" else text).encode(), nl=False)
            printed.append(text)
            last = found.match
    if last and len(printed) > 1 and not stay_apart(printed, last, form):
        say("Note: In one file, these games cannot all be told apart. Use --into.", err=True)
    if reader.has_failed:
        sys.exit(1)


class _Game(NamedTuple):
    match: Match[Any]
    notes: Sequence[str]
    place: str
    """What messages call it."""
    stem: str
    """What a file of its own is called."""


@dataclass
class _Reader:
    """A reader of files' games, which reports one that is faulty and goes on to the next."""

    preset: str | None
    game: int | None
    encoding: str | None
    is_first_only: bool
    has_failed: bool = False

    def games(self, path: str) -> Iterator[_Game]:
        try:
            data = read_limited(path, SAVE_LIMIT)
            if self.game or self.is_first_only:
                opened = open_match(data, path, self.preset, self.game, self.encoding)
                yield _Game(*opened, path, Path(path).stem)
            else:
                yield from self._all(GameFile.read(data, path, self.preset, self.encoding))
        except FileError as error:
            self.fail(error)

    def fail(self, error: FileError) -> None:
        say(f"Error: {error}", err=True)
        self.has_failed = True

    def _all(self, file: GameFile) -> Iterator[_Game]:
        found, stem = len(list(islice(file.games(), 2))), Path(file.source).stem
        if not found:
            raise file_error(file.source, "the file holds no game.")
        for note in file.notes:
            say(clean(f"Note: {file.source}: {note}"), err=True)
        for number, text in enumerate(file.games(), 1):
            try:
                if found == 1:
                    yield _Game(*file.open(text), file.source, stem)
                else:
                    place = f"{file.source}, game {number}"
                    yield _Game(*file.open(text, number), place, f"{stem}-{number}")
            except FileError as error:
                self.fail(error)


def _free_path(folder: Path, stem: str, form: str) -> Path:
    suffix = "txt" if form == "text" else form
    names = chain([f"{stem}.{suffix}"], (f"{stem}.{number}.{suffix}" for number in count(2)))
    return next(folder / name for name in names if not (folder / name).exists())
