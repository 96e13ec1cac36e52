"""Ratings, records and high scores, set out as lines of text with bars."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from textual.content import Content
from textual.widget import Widget

from parlour.core.preset import Preset
from parlour.core.text import counted, ordinal
from parlour.hall import PlayerOutcome, Rating, Standings
from parlour_tui.drawing.lettering import pad
from parlour_tui.wording.tables import rating_text

_MUTED, _BRIGHT = "$text-muted", "bold $accent"
_OUTCOMES = {
    PlayerOutcome.WON: "$success",
    PlayerOutcome.DREW: _MUTED,
    PlayerOutcome.PLACED: _MUTED,
    PlayerOutcome.LOST: "$error",
}
# Each outcome has a stroke of its own, so that colour does not speak alone.
_STROKES = dict(zip(_OUTCOMES, "■─·□", strict=True))
_COUNTED = {PlayerOutcome.WON: "Won", PlayerOutcome.DREW: "Drew", PlayerOutcome.LOST: "Lost"}
NARROW_BELOW = 60
_NAME_WIDTH = 20
_BAR_MARGIN = 100
TITLE_WIDTH, RATING_WIDTH = 20, len("1000 (new)")
_RATED_ADVICE = (
    "Five rated games against people earn a place.",
    "Games against bots are practice.",
)
_SCORE_ADVICE = (
    "Finish a game, and the top place is yours.",
    "The autopilot and loaded games do not count.",
)


class Ledger(Widget):
    """Lines that are set out afresh for each width."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Callable[[int], Iterable[Content]] = lambda _: ()

    def show(self, lines: Callable[[int], Iterable[Content]]) -> None:
        """Show what `lines` gives for the width that there is."""
        self._lines = lines
        self.refresh(layout=True)

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))


def record_lines(played: Mapping[str, Standings], width: int) -> Iterator[Content]:
    """Yield one player's record and rating at each title that they have played."""
    heading = f" {pad('Your record', TITLE_WIDTH)} {'Rating':>{RATING_WIDTH}}"
    if is_wide := width >= NARROW_BELOW:
        heading += "  Played" + "".join(f"{word:>6}" for word in _COUNTED.values())
    yield Content.styled(heading, _MUTED)
    for title, standings in played.items():
        tally, rating = standings.tally, standings.rating
        parts: list[str | tuple[str, str]] = [
            f" {pad(title, TITLE_WIDTH)} ",
            (f"{points(rating) if rating else '-':>{RATING_WIDTH}}", _BRIGHT if rating else _MUTED),
        ]
        counts = [tally[outcome] for outcome in _OUTCOMES]
        parts += [f"{tally.total():8}"] if is_wide else []
        if is_wide and (total := sum(counts)):
            parts += [*(f"{tally[outcome]:6}" for outcome in _COUNTED), "  "]
            room = max(width - len(heading) - 3, 0)
            edges = (round(room * count / total) for count in accumulate(counts, initial=0))
            for (outcome, style), (left, right) in zip(
                _OUTCOMES.items(), pairwise(edges), strict=True
            ):
                parts.append((_STROKES[outcome] * (right - left), style))
        yield Content.assemble(*parts)


def leader_lines(preset: Preset, standings: Standings, me: str, width: int) -> Iterator[Content]:
    """Yield a preset's best ratings and scores, under how the player called `me` has done."""
    is_rated = preset.seats[-1] > 1
    yield Content.styled(preset.title, "bold")
    yield Content.styled(_own_record(standings), _MUTED)
    if standings.leaders:
        places = [(name, r.points, f"{r.games:7}") for name, r in standings.leaders]
        yield from _ranking("Player", f"Rating{'Games':>7}", places, me, width)
    for setup, scores in standings.high_scores.items():
        yield from _ranking(setup, " Score", [(*each, "") for each in scores], me, width)
    if not (standings.leaders or standings.high_scores):
        yield Content()
        yield Content("Nobody is on the board yet." if is_rated else "There is no high score yet.")
        yield Content()
        for line in _RATED_ADVICE if is_rated else _SCORE_ADVICE:
            yield Content.styled(line, _MUTED)


def _own_record(standings: Standings) -> str:
    tally, rating = standings.tally, standings.rating
    if not tally:
        return "You have not played it yet."
    outcomes = ", ".join(f"{each} {tally[each]:,}" for each in _OUTCOMES if tally[each])
    record = f"You {outcomes or 'played ' + counted(tally.total(), 'game')}."
    return f"{record} Your rating is {points(rating)}." if rating else record


def points(rating: Rating) -> str:
    """Show a rating, as new while it rests on few games."""
    return rating_text(rating.points, rating.is_provisional)


def _ranking(
    title: str, columns: str, places: Sequence[tuple[str, int, str]], me: str, width: int
) -> Iterator[Content]:
    """Yield a table of names, each with its points and what follows them. Equals share a place."""
    names = min(_NAME_WIDTH, max(width - len(columns) - 8, 1))
    lead = len("▸20th ") + names
    room = max(width - lead - len(columns) - 3, 0)
    # Ratings lie close together and far from zero, so the bars start a little below the lowest.
    floor = max(places[-1][1] - _BAR_MARGIN, 0)
    span = max(places[0][1] - floor, 1)
    yield Content()
    if len(title) >= lead:  # Cut short, it might read the same as the next.
        yield Content.styled(title, _MUTED)
        title = ""
    yield Content.styled(pad(title, lead) + columns, _MUTED)
    for name, score, rest in places:
        place = ordinal(1 + sum(other > score for _, other, _ in places))
        line = f"{'▸' if name == me else ' '}{place:>4} {pad(name, names)}{score:6}{rest}  "
        bar = "■" * round(room * (score - floor) / span)
        yield Content.assemble(
            (line, _BRIGHT if name == me else ""), (bar, "$accent" if name == me else _MUTED)
        )
