import asyncio
import time

import pytest

from parlour.core.options import Plugin
from parlour.games.catalog import presets
from parlour_tui.widgets.fields import Field
from tests.screens.steps import table_of
from tests.screens.terminal import DOWN, ENTER, RIGHT, UP


async def focus(terminal, label):
    """Go down the form to the field with this label."""
    for _ in range(40):
        focused = await terminal.until(lambda: terminal.app.focused)
        if isinstance(focused.parent, Field) and focused.parent.key == label:
            return
        terminal.type(DOWN)
        await terminal.until(lambda old=focused: terminal.app.focused is not old)
    pytest.fail(f"The form has no field {label}")


async def unfolded(arrive, keys=""):
    terminal = await arrive("alice")
    terminal.type(keys, "n", UP * 3, ENTER)
    await terminal.see("Fewer rules")
    return terminal


async def test_the_form_offers_every_rule_of_every_game(arrive):
    terminal = await unfolded(arrive)
    await focus(terminal, "preset")
    for preset in presets():
        wanted = {o.key for o in preset.game.options if not isinstance(o, Plugin)}
        await terminal.see(f"‹ {preset.title} ›")
        await terminal.until(
            lambda keys=wanted: (
                keys <= {f.key for f in terminal.app.screen.query(Field) if f.display}
            )
        )
        terminal.type(RIGHT)


async def test_a_problem_shows_beside_its_field_and_the_rest_is_kept(arrive, looks_right):
    terminal = await unfolded(arrive)
    await focus(terminal, "size")
    terminal.type("12")
    await focus(terminal, "entry")
    terminal.type("1, 9", ENTER)
    await terminal.see("! ")
    await looks_right(terminal, "problem")
    terminal.type("1 6")
    await focus(terminal, "turn_seconds")
    terminal.type(RIGHT * 3, ENTER)
    await terminal.see("Your turn, alice (", "practice")
    table = table_of(terminal)
    assert (table.game.board.size, table.game.movement.entry) == (12, (1, 6))
    assert 30 < table.timer_ends_at - time.time() <= 60


async def test_a_clever_bot_is_offered_ordered_dice(arrive):
    terminal = await arrive("alice")
    terminal.type("n", DOWN * 2, RIGHT)
    await terminal.see("all bots play alike", "Use ordered dice")
    terminal.click("Use ordered dice")
    await terminal.lose("all bots play alike")
    terminal.type(ENTER)
    await terminal.see("Your turn")
    record = table_of(terminal)
    assert record.preset == "ladders-choice"


@pytest.mark.parametrize("steps", range(4))
async def test_the_connection_may_drop_while_the_form_is_being_built(arrive, steps):
    terminal = await arrive("alice")
    terminal.type("n")
    while len(terminal.app.screen_stack) < 3:
        await asyncio.sleep(0)
    for _ in range(steps):
        await asyncio.sleep(0)
    terminal.app.exit()
    await terminal.until(lambda: not terminal.app.is_running)
    assert not terminal.app.return_code
