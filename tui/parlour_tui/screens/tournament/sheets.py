"""A tournament's standings, games and crosstable, as rows of text for a given width."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from parlour.hall import Meeting, Place, Score, TournamentFormat, TournamentGame, TournamentView
from parlour_tui.drawing.lettering import pad
from parlour_tui.drawing.look import Look
from parlour_tui.wording.tournaments import STATES

_LEAST_NAME, _MOST_NAME = 8, 20
_ROOMY = 60
_SIGNS = {1.0: "+", 0.5: "=", 0.0: "-"}


class Line(NamedTuple):
    """One row. One that stands for nothing is a heading."""

    text: str
    value: Place | TournamentGame | None = None


def standings(view: TournamentView, look: Look, width: int) -> Iterator[Line]:
    """Yield a heading, and each entrant's place with as many of their results as fit."""
    is_arena, is_roomy = view.terms.format is TournamentFormat.ARENA, width >= _ROOMY
    names = _name_width(view, width - 26)
    tiebreak = ("Performance" if is_arena else "Tie-break") if is_roomy else "Tie"
    ties = max(len(tiebreak), 6)
    start = f"{'':>3}  {pad('Player', names)} Points  {tiebreak:>{ties}}  "
    room = max((width - len(start) - max(map(len, STATES.values()))) // 2, 0)
    room = room if room > 2 else 0
    yield Line(start + ("Games" if room and view.games else ""))
    for each in view.standings:
        marks = [
            _mark(m, points, look) for m, points in zip(each.meetings, each.earned, strict=True)
        ]
        strip = " ".join(filter(None, [*marks[max(len(marks) - room, 0) :], STATES[each.state]]))
        numbers = f"{_points(each.points, look):>6}  {each.tiebreak:>{ties}g}"
        rank = each.rank if view.games else ""
        yield Line(f"{rank:>3}  {pad(each.name, names)} {numbers}  {strip}", each)


def games(view: TournamentView, look: Look, width: int) -> Iterator[Line]:
    """Yield the pairings, the latest round first."""
    corrected = " (corrected)" if width >= _ROOMY else " !"
    names = _name_width(view, (width - 14 - len(corrected)) // 2)
    is_arena = view.terms.format is TournamentFormat.ARENA
    ordered = view.games[::-1] if is_arena else sorted(view.games, key=lambda each: -each.round)
    for round, of_round in groupby(ordered, lambda each: 0 if is_arena else each.round):
        yield Line(f"Round {round}" if round else "Latest first")
        for each in of_round:
            first, second, *_ = *each.names, ""
            note = corrected if each.is_corrected else ""
            pair = f"{pad(first, names)} {score_text(each, look):^7} {pad(second, names)}"
            yield Line(f"{each.number + 1:>3}  {pair}{note}", each)


def crosstable(view: TournamentView, look: Look, width: int) -> Iterator[Line]:
    """Yield who has met whom: a square for a round robin, and otherwise a column for each round."""
    rows = {each.number: row for row, each in enumerate(view.standings, 1)}
    is_square = view.terms.format is TournamentFormat.ROUND_ROBIN
    count, cell = (len(rows), 3) if is_square else (view.round, len(str(len(rows))) + 4)
    names = _name_width(view, width - 11 - count * cell)
    room = max((width - 11 - names) // cell, 1)
    columns = range(1, count + 1)[:room] if is_square else range(1, count + 1)[-room:]
    yield Line(f"{'':>3}  {pad('Player', names)}{''.join(f'{n:>{cell}}' for n in columns)}   Pts")
    for each in view.standings:
        if is_square:
            cells = {rows[each.number]: look.glyph("×", "x")}
            cells |= {rows[m.opponent or 0]: _mark(m, m.share, look) for m in each.meetings}
        else:
            cells = {m.pairing.round: _meeting(m, rows) for m in each.meetings}
        text = "".join(f"{cells.get(n, ''):>{cell}}" for n in columns)
        points = _points(each.points, look)
        yield Line(f"{rows[each.number]:>3}  {pad(each.name, names)}{text}{points:>6}", each)


def score_text(game: TournamentGame, look: Look) -> str:
    """Show a game's score, or that it has none yet."""
    if game.score is Score.DRAW:
        return look.glyph("½-½", game.score)
    return game.score or "v"


def _name_width(view: TournamentView, room: int) -> int:
    longest = max((cell_len(each.name) for each in view.standings), default=0)
    return max(min(longest, _MOST_NAME, room), _LEAST_NAME)


def _points(points: float, look: Look) -> str:
    return look.glyph(f"{int(points) or ''}½", f"{points:g}") if points % 1 else f"{points:g}"


def _mark(meeting: Meeting, points: float, look: Look) -> str:
    """Show what a game has earned, in a character. A point without a game is +, a forfeit -."""
    score = meeting.pairing.score
    if score is None:
        return "*"
    if not score.is_played and points <= 1:
        return _SIGNS[meeting.share]
    return look.glyph("½", "=") if points == 0.5 else f"{points:g}"


def _meeting(meeting: Meeting, rows: Mapping[int, int]) -> str:
    """Give "+12a": a win against the player in row 12, from the first seat. "b" is the second."""
    if meeting.opponent is None:
        return "bye"
    sign = _SIGNS[meeting.share] if meeting.pairing.score else "*"
    return f"{sign}{rows[meeting.opponent]}{'ab'[meeting.seat]}"
