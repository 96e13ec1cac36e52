"""Comparing the story beside a board at 80 × 24 with the moves that are stored."""

from parlour.hall.tables.live import rebuild
from parlour_tui.screens.table.panel import panel_width

COLUMNS, ROWS = 80, 24


def shown(lines):
    """Return the story on a screen, without the spaces that wrapping adds and takes."""
    panel = "".join(line[COLUMNS - panel_width(COLUMNS) :] for line in lines[1 : ROWS - 2])
    return "".join(panel.rpartition("─")[2].split())


def told(record, moves):
    """Return the story of each stored move, in the same form."""
    match = rebuild(record, moves)
    remarks = (match.game.narrate(state, record.names) for _, state in match.history())
    return ["".join(word for remark in each for word in remark.text.split()) for each in remarks]
