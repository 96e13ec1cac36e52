from parlour import Level
from parlour_tui.launch import Play
from tests.screens.steps import against_bot
from tests.screens.terminal import ENTER, ESCAPE


async def test_a_typed_promotion_reaches_the_board_past_the_tables_own_keys(arrive):
    launch = against_bot("chess", Level.BASIC, fen="3r2k1/4Pppp/8/8/8/8/8/K7 w")
    terminal = await arrive("alice", launch=launch)
    await terminal.see("Your turn")
    terminal.type("Qh5", ENTER)
    await terminal.see("White has no queen")
    terminal.type("g4")
    await terminal.see("cancel")
    terminal.type(ESCAPE)
    await terminal.lose("cancel")
    terminal.type("exd8=r#", ENTER)
    await terminal.see("alice wins by checkmate")


async def test_the_key_for_the_next_game_is_named_with_shift_while_g_begins_a_move(arrive):
    bob = await arrive("bob", launch=against_bot("chess"))
    await bob.see("Your turn")
    await arrive("alice", launch=Play(preset="tic-tac-toe", against="bob"))
    await bob.see("Press Shift+G to go there", "Shift+G next game")
    bob.click("Shift+G next")
    await bob.see("alice asks you to play", " G next game")
