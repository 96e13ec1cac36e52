"""Comparing the story beside a board at 80 × 24 with the moves that are stored."""

import re

from parlour.core.story import tell
from parlour.hall.tables.logs import rebuild
from parlour_tui.screens.table.stage import panel_width
from parlour_tui.screens.table.story import news_in

COLUMNS, ROWS = 80, 24


def shown(lines):
    """Return the story on a screen, without the spaces that wrapping adds and takes."""
    panel = "".join(line[COLUMNS - panel_width(COLUMNS) :] for line in lines[1 : ROWS - 2])
    *_, above, last = re.split("─+", panel)
    is_near_seat = re.match(r"\s*[▸ ] \S  \S", last)  # Of two players, one is below the story.
    return "".join((above if is_near_seat else last).split())


def told(record, moves):
    """Return the story of each stored move, in the same form."""
    match = rebuild(record, moves)
    stories, listed = [], 0
    for step in tell(match, record.names, None):
        news = [remark.text for remark in news_in(step)]
        number = f"{step.round}." if step.round not in (0, listed) else ""
        stories.append("".join("".join([number, step.notation or "", *news]).split()))
        listed = 0 if news else step.round or listed
    return stories
