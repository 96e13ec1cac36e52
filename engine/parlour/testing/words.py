"""What a game must be able to put into words, for every viewer."""

from collections.abc import Iterable
from typing import Any

from parlour.core.grid import Grid
from parlour.core.match import Match
from parlour.core.story import tell
from parlour.core.turn import Over
from parlour.testing.play import plies_to_try, viewers


def the_story_can_be_told(match: Match[Any]) -> None:
    """Remarks, notation, the result and the teaching are all lines of text."""
    game = match.game
    _check_lines([game.summary(), *game.explain(), *game.warnings()], "The set-up")
    if match.is_over:
        _check_lines([match.result or ""], "The result")
    unfinished = match.branch(match.ply - match.is_over)
    for told in (match, unfinished) if game.has_secrets else (match,):
        for viewer in viewers(match) if game.has_secrets else [None]:
            for step in tell(told, match.names, viewer):
                _check_lines((remark.text for remark in step.remarks), "A remark")
                _check_lines([] if step.notation is None else [step.notation], "A notation")
                for remark in step.remarks:
                    assert remark.seat in viewers(match), f"{remark} is for no seat."


def the_position_can_be_drawn(match: Match[Any]) -> None:
    """Grids are rectangles of ASCII signs, and a diagram is plain lines."""
    game = match.game
    for ply in plies_to_try(match):
        state = match.state_at(ply)
        is_hidden = game.has_secrets and not isinstance(game.turn(state), Over)
        for seen in [game.redact(state, v) for v in viewers(match)] if is_hidden else [state]:
            for grid in game.grids(seen, match.names):
                _check_grid(grid)
            diagram = game.diagram(seen, match.names)
            assert not isinstance(diagram, str), "`diagram` must give a list of lines."
            _check_lines(filter(None, diagram), "A diagram")


def _check_grid(grid: Grid) -> None:
    widths = {len(row) for row in grid.squares}
    assert len(widths) == 1, "A grid needs rows, all of one length."
    assert len(grid.columns) in (0, *widths), "A grid labels all its columns or none."
    assert len(grid.rows) in (0, len(grid.squares)), "A grid labels all its rows or none."
    for square in (square for row in grid.squares for square in row):
        assert square.sign.isascii(), f"The sign of {square} must be ASCII."


def _check_lines(lines: Iterable[str], what: str) -> None:
    for line in lines:
        is_line = line.strip() and not any(char < " " for char in line)
        assert is_line, f"{what} must be one line of text, not {line!r}."


CHECKS = (the_story_can_be_told, the_position_can_be_drawn)
