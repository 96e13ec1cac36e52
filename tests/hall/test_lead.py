import pytest

from parlour_tui.screens.table.lead import state_ahead
from tests.hall.room import host, until


@pytest.mark.parametrize(("lag", "columns"), [(0.02, [1, 2, 3]), (0.12, [2, 3, 4]), (9, [4, 4, 4])])
async def test_a_distant_snake_is_shown_ahead_but_never_crashed(room, metronome, lag, columns):
    table = await host(await room.enter("alice"), "snake", rules={"width": 5, "food": [[9, 4]]})
    await until(lambda: state_ahead(table.view, 0.12) is not table.view.state)
    shown = []
    for _ in columns:
        await metronome.beat(table)
        head = state_ahead(table.view, lag).snakes[0].body.head
        shown.append(table.view.game.board.position(head)[1])
    assert shown == columns
    assert table.moves == ("right",) * 3
