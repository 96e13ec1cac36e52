"""Matches as `.mat` files, which most backgammon programs read and write."""

from collections.abc import Iterator
from itertools import islice

from parlour.core.match import Match
from parlour.core.record import Format, Record, ended_on_time, played
from parlour.core.text import clean, counted
from parlour.games.backgammon.identifiers import is_identifier, write_xgid
from parlour.games.backgammon.mat_reading import ENDINGS, LENGTH, read_mat
from parlour.games.backgammon.state import Event, Played, State

_COLUMN = 28


def _read(text: str) -> Record:
    if is_identifier(text):
        return Record(moves=(), names=("", ""), rules={"position": text.strip()})
    return read_mat(text)


def _write(match: Match[State]) -> str:
    end = match.state
    tags = {"EventDate": (match.timing.date or "").replace("-", ".")}
    if match.is_over and max(end.scores) < end.points:
        how = match.ranks, ended_on_time(match)
        tags["Ending"] = next(words for words, each in ENDINGS.items() if each == how)
    lines = [f'; [{key} "{value}"]' for key, value in tags.items() if value]
    lines += "", f" {end.points} point match"
    games: list[list[tuple[str, State]]] = []
    for move, state in islice(match.history(), len(played(match))):
        if state.event is Event.OPENED:
            games.append([])
        games[-1].append((move, state))
    for number, game in enumerate(games or [[("", match.game.start())]], 1):
        # A colon would end a name early.
        names = (clean(name).replace(":", " ").lstrip(";# ") for name in match.names)
        left, right = map("{} : {}".format, names, game[0][1].scores)
        lines += "", f" Game {number}", f" {left:<{_COLUMN + 2}} {right}", *_lines(game)
    return "".join(f"{line.rstrip()}\n" for line in lines).lstrip("\n")


def _lines(game: list[tuple[str, State]]) -> Iterator[str]:
    """Set out one game. Its seats take turns, so only its first entry can leave a gap."""
    entries, end = [""] if game[0][1].seat else [], game[-1][1]
    for move, state in game:
        if state.event is Event.OPENED:
            entries.append("{}{}:".format(*state.dice))
        elif state.event is Event.ROLLED:
            entries.append(f"{move.replace('+', '')}:")
        elif state.event is Event.PLAYED and state.last:
            entries[-1] += _steps(state.last)
        elif state.event is Event.DOUBLED:
            entries.append(f" Doubles => {2 * state.cube}")
        elif state.event in (Event.TOOK, Event.DROPPED):
            entries.append(" Takes" if state.event is Event.TOOK else " Drops")
    win = end.win
    result = [f" Wins {counted(win.kind * end.cube, 'point')}"] if win else []
    if end.event is Event.DROPPED and len(entries) % 2:
        entries.append(result.pop())  # GNU Backgammon misreads a drop that is alone on its line.
    for number, at in enumerate(range(0, len(entries), 2), 1):
        yield f"{number:3}) " + " ".join(each.ljust(_COLUMN - 1) for each in entries[at : at + 2])
    if win and result:
        yield " " * (5 + _COLUMN * win.seat) + result[0]


def _steps(play: Played) -> str:
    """The bar is 25, and off is 0."""
    position, words = play.before, ""
    for step in play.steps:
        words += f" {step.start}/{step.end}{'*' if position.rivals_on(step.end) else ''}"
        position = position.after([step])
    return words


FORMATS = (
    Format(
        name="mat",
        preset="backgammon",
        recognises=lambda text: text.lstrip().startswith("XGID=") or bool(LENGTH.search(text)),
        split=lambda text: [text],
        read=_read,
        write=_write,
        holds=lambda game: "position" not in game.rules(),
        write_position=lambda match: write_xgid(match.state),
    ),
)
