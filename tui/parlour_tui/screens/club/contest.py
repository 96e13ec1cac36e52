"""The day's contest: its table, and the way to one's own try."""

from parlour.core.text import ordinal
from parlour_tui.screens.context import Room
from parlour_tui.widgets.row_list import Row
from parlour_tui.widgets.sheet import Sheet
from parlour_tui.wording.tables import title_of


async def open_contest(room: Room) -> None:
    """Show today's scores, and play if the player has yet to."""
    session = room.context.session
    preset, scores, own = await session.practice.contest()
    ranks: dict[int, int] = {}
    rows = [
        Row(
            (ordinal(ranks.setdefault(score, rank)), name, f"{score:5}"),
            name,
            name == session.user.name,
        )
        for rank, (name, score) in enumerate(scores, 1)
    ]
    about, buttons = "Everyone gets the same food today, and one try.", {" play": "Play"}
    if own and own.score is not None:
        about, buttons = f"You scored {own.score}. There is a new one at midnight UTC.", {}
    sheet = Sheet(
        f"Today's {title_of(preset)}",
        {"": 5, "Player": 20, "Score": 5},
        rows,
        about=about,
        verbs=buttons,
        starts_on_button=bool(buttons),
    )
    if chosen := await room.ask(sheet):
        await room.obey("contest_play" if chosen in buttons else f"profile {chosen}")
