"""A game in sentences: who plays it, its moves, and its clocks."""

from parlour.core.durations import duration
from parlour.core.game import Game
from parlour.core.story import Step
from parlour.hall import Status, TableView
from parlour_tui.wording.speech import sentence
from parlour_tui.wording.tables import heading, terms_in_words


def introduction(view: TableView) -> list[str]:
    """Say what is played here, and by whom."""
    lines = [sentence(f"{heading(view)}: {view.summary}. {terms_in_words(view)}")]
    return lines if view.status in (Status.WAITING, Status.CANCELLED) else [*lines, players(view)]


def players(view: TableView) -> str:
    """Say who plays, in order."""
    names = [
        f"{seat.name}, rated {seat.rating}" if view.is_rated and seat.rating else seat.name
        for seat in view.seats
    ]
    order = f"In order of play: {', then '.join(names)}."
    sides = " play against ".join(view.teams.names(view.names))
    return f"{sides}. {order}" if view.teams.has_partners else order


def step_told(view: TableView, step: Step) -> list[str]:
    """Tell one move, and what came of it."""
    is_narrated = any(remark.seat == step.seat for remark in step.remarks)
    told = [remark.text for remark in step.remarks]
    if step.seat is not None and step.notation and not is_narrated:
        told.insert(0, f"{view.names[step.seat]} plays {step.notation}")
    return [sentence(text) for text in told]


def last_moves(view: TableView, count: int, opening: str = "") -> list[str]:
    """Tell the latest moves again."""
    steps = [entry for entry in view.story if isinstance(entry, Step)][-count:]
    return [opening + " ".join(step_told(view, step)) for step in steps]


def clocks(view: TableView, now: float) -> list[str]:
    """Say how long each player has, the player's own time first."""
    seats = sorted(range(len(view.seats)), key=lambda seat: seat not in view.own_seats)
    return [
        f"{'You have' if seat in view.own_seats else f'{view.names[seat]} has'} {duration(left)}."
        for seat in seats
        if (left := view.seconds_left(seat, now)) is not None
    ]


def notated(game: Game[object], state: object, move: str) -> str:
    """Spell a legal move as the list of moves would, unless that would tell what it finds."""
    return move if game.has_secrets else game.notate(state, move, game.play(state, move)) or move
