from parlour import Level
from tests.screens.steps import against_bot
from tests.screens.terminal import ENTER, ESCAPE


async def test_a_typed_promotion_reaches_the_board_past_the_tables_own_keys(arrive):
    launch = against_bot("chess", Level.BASIC, fen="3r2k1/4Pppp/8/8/8/8/8/K7 w")
    terminal = await arrive("alice", launch=launch)
    await terminal.see("Your turn")
    terminal.type("Qh5", ENTER)
    await terminal.see("White has no queen")
    terminal.type("g4")
    await terminal.see(" g4_ ")
    terminal.type(ESCAPE)
    await terminal.lose("cancel")
    terminal.type("exd8=r#", ENTER)
    await terminal.see("alice wins by checkmate")
