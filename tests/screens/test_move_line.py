"""Typing moves, premoves and looking back, in the real app."""

from contextlib import suppress
from random import Random

import pytest

from parlour.core.errors import IllegalMove
from parlour.core.turn import SeatTurn
from parlour.games.catalog import presets
from parlour.hall import Action, Key, Refused, TableRequest
from parlour_tui.launch import Join
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.pane import TablePane
from parlour_tui.textual_private.messages import drain
from parlour_tui.wording.story import notated
from tests.screens.steps import PASSWORD, against_bot, move_once_each, seat_two, table_of
from tests.screens.terminal import (
    BACKSPACE,
    ENTER,
    ESCAPE,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    TAB,
    command,
)

TURN_GAMES = [
    preset.name for preset in presets() if 2 in preset.seats and not preset.keeps_own_time
]


class Evening:
    """alice types in the app at random moments, while bob offers, resigns and asks again."""

    def __init__(self, terminal, bob, rng):
        self.terminal, self.bob, self.rng = terminal, bob, rng

    async def play(self, theirs, moves):
        terminal, rng = self.terminal, self.rng
        self.theirs, self.own = theirs, terminal.app.session.tables.handles[theirs.code]
        for _ in range(moves):
            if theirs.view.is_ended:
                break
            await self._pester()
            if self.own.view.to_play:
                await self._move(self._choose(self.own.view))
            else:
                await self._wait()
        self._type("Qh")
        if not theirs.view.is_ended:
            await theirs.resign()
        again = await self.bob.start.rematch(theirs)
        self._type(f"4{ENTER}{rng.choice(['exd4', 'y', 'N', 'r', 'x'])}{ENTER}")
        await self._settle()
        assert again.view.status == "waiting"
        terminal.type(command("rematch"))
        await terminal.until(lambda: list(terminal.app.session.tables.handles) == [again.code])
        return again

    async def _wait(self):
        """bob moves, before, during or after the typing of alice's reply."""
        view, reply = self.theirs.view, None
        move = self.rng.choice(view.game.moves(view.state, view.to_play[0]))
        if not view.game.has_secrets:
            after = view.game.play(view.state, move)
            if view.game.turn(after) == SeatTurn(self.own.view.own_seats[0]):
                reply = None if view.game.forced_move(after) else self._choose(self.own.view, after)
        keys, early = reply[1] if reply else "", self.rng.choice([0, 1, 2, 99])
        self._type(keys[:early])
        await self._settle()
        await self.theirs.play(view.to_play[0], move, view.revision)
        if reply:
            await self._expect(reply[0], view.ply + 1, keys[early:])

    async def _move(self, choice):
        await self._expect(choice[0], self.own.view.ply, choice[1])

    async def _expect(self, move, ply, keys):
        self._type(keys)
        await self.terminal.until(lambda: self.own.view.ply > ply or self.own.view.sealed, move)
        await self._settle()
        assert move == "random" or self.own.moves[ply] == move

    def _choose(self, view, state=None):
        """Return a legal move, and keys that type it."""
        game, state, seat = view.game, state or view.state, view.own_seats[0]
        move = self.rng.choice(game.moves(state, seat))
        text = self.rng.choice([move, notated(game, state, move)])
        text = self.rng.choice([text, text.lower(), text.upper()])
        with suppress(IllegalMove):  # In another case, "Bxc3" may be another move, or two.
            if game.read_move(state, seat, text, self.rng) == move:
                return move, text + ENTER
        return move, move + ENTER

    async def _pester(self):
        if self.rng.random() < 0.3:
            with suppress(Refused):
                await self.rng.choice([self.theirs.draw, self.theirs.undo])()

    def _type(self, keys):
        self.terminal.type(keys)

    async def _settle(self):
        """Let the keys act, and see that they have done nothing but move."""
        app = self.terminal.app
        await app.screen.wait_for_refresh()
        await self.terminal.until(
            lambda: not (app._backlog or app._holds or app._message_queue.qsize())
        )
        await app.screen.wait_for_refresh()
        view = self.own.view
        assert (len(app.screen_stack), app.screen.context.table) == (2, self.own)
        assert not (view.offer and view.offer.seat in view.own_seats)
        assert (view.epoch, view.status == "paused") == (0, False)
        assert view.ending is None or (view.ending, view.ranks[view.own_seats[0]]) == (
            "resigned",
            1,
        )


@pytest.mark.parametrize("preset", TURN_GAMES)
async def test_typing_moves_at_any_moment_does_nothing_but_make_them(arrive, hall, preset):
    bob = await hall.enter(await hall.accounts.register("bob", PASSWORD))
    table = await bob.start.table(TableRequest(preset=preset, seats=[bob.user, None]))
    alice = await arrive("alice", launch=Join(table.code))
    await alice.see(f"table {table.code}")
    evening = Evening(alice, bob, Random(preset))
    await evening.play(await evening.play(table, moves=14), moves=6)


async def test_no_letter_or_digit_stops_a_game_of_snake(arrive, monkeypatch):
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 600)
    alice = await arrive("alice", launch=against_bot("snake-duel"))
    await alice.see("Ready in")
    alice.type(*(f"{char}{char.upper()}{ENTER}" for char in "qyxnpgtvobcefimru019"), "?")
    await alice.see("Steer")
    assert (len(alice.app.screen_stack), Action.RESIGN in table_of(alice).actions) == (3, True)


async def test_what_is_typed_is_marked_and_a_refused_move_is_mended_or_typed_afresh(
    arrive, looks_right
):
    alice, bob = await seat_two(arrive, "chess")
    alice.type("n")
    await alice.see(" n_ ", "Nh3 Nf3 Nc3 Na3")
    await looks_right(alice, "candidates")
    alice.type("f4", ENTER)
    await alice.see(" nf4_ ", "cannot be played")
    alice.type(BACKSPACE, "3", ENTER)
    await bob.see("1. Nf3")
    bob.type("e4", ENTER)
    await bob.see(" e4_ ", "cannot be played")
    bob.type("d5", ENTER)
    await alice.see("1. Nf3    d5")
    alice.type("resign", ENTER)
    await alice.see("A command begins with a slash. Type /resign")
    alice.type("\x1b[200~g3\n\x1b[201~", ENTER)
    await bob.see("2. g3")


async def test_a_premove_is_shown_dropped_by_escape_and_told_if_it_is_not_legal(
    arrive, looks_right
):
    alice, bob = await seat_two(arrive, "chess")
    bob.type("e5", ENTER)
    await bob.see("Your premove is e5")
    await looks_right(bob, "premove")
    bob.type(ESCAPE)
    await bob.lose("premove")
    bob.type("exd4", ENTER)
    await bob.see("Your premove is exd4")
    alice.type("d4", ENTER)
    await bob.see("Your turn. exd4 is not legal now.")
    assert ("exd4" in alice.sent, table_of(bob).ply) == (False, 1)


async def test_a_click_out_of_turn_is_a_premove_but_a_double_click_is_one_move(arrive):
    alice, bob = await seat_two(arrive, "connect-four")
    bob.click_at(7, 10)
    await bob.see("Your premove is 1")
    alice.click_at(7, 10)
    await alice.see(" 1. 1      1", "Your turn")
    alice.click_at(30, 10)
    await alice.see("Waiting for bob")
    alice.click_at(30, 10)
    alice.type("?")
    await alice.see("Type a move")
    assert (table_of(alice).ply, table_of(alice).premove) == (3, None)


async def test_looking_back_is_marked_and_left_by_escape_or_any_move(arrive, looks_right):
    alice, bob = await seat_two(arrive, "chess")
    for player, move in zip((alice, bob, alice), ("e4", "e5", "Nf3"), strict=True):
        await player.see("Your turn")
        player.type(move, ENTER)
        await alice.see(f" {move}")
    await alice.see("Waiting for bob")
    alice.type(PAGE_UP * 5)
    await alice.see("Looking back: the start")
    alice.type(PAGE_DOWN)
    await alice.see("Looking back: 1. e4")
    await looks_right(alice, "looking-back")
    alice.type(ESCAPE)
    await alice.lose("Looking back")
    alice.click("e5")
    await alice.see("Looking back: 1. e5")
    bob.type("Nc6", ENTER)
    await alice.lose("Looking back")
    alice.type(",", "Bb5", ENTER)
    await bob.see("3. Bb5")


async def test_a_refused_command_comes_back_to_be_mended(arrive):
    await arrive("bob")
    alice = await arrive("alice")
    alice.type(command("challenge bib chess 10+0"))
    await alice.see("Nobody here is called bib", "challenge bib chess 10+0")
    alice.type(BACKSPACE * 13, "ob chess 10+0", ENTER)
    await alice.see("Waiting for bob", "casual 10+0")
    alice.type(command("re"))  # The list leads, and here nothing of resigning applies.
    await alice.see("Tell the moderators about a player")
    alice.type(ESCAPE, command("resign"))
    await alice.see("The game has not started.")


async def test_keys_typed_before_an_unasked_question_do_not_answer_it(arrive, hall):
    await hall.accounts.register("alice", PASSWORD)
    alice = await arrive(key=Key("SHA256:k", "ssh-ed25519"), address="192.0.2.1")
    alice.type("alice", ENTER, PASSWORD, ENTER, ENTER, "y")
    await alice.see("Remember your SSH key?")
    alice.type(ESCAPE, "c")
    await alice.see("Table's code")
    assert await alice.app.session.account.keys() == []


async def test_the_command_line_takes_any_script_and_a_paste_and_keeps_clicks_off_the_board(arrive):
    alice = await arrive("alice", launch=against_bot("connect-four"))
    await alice.see("Your turn")
    alice.type("/say привет ", "\x1b[200~to\nall\x1b[201~")
    await alice.see("/say привет to all_", "Talk to this table")
    alice.type(ENTER)
    await alice.see("alice: привет")
    await alice.lose("Commands")
    alice.type(TAB)
    await alice.see("Commands")
    alice.click_at(30, 5)
    await alice.lose("Commands")
    alice.type("7")
    await alice.see("1. 7")


@pytest.mark.parametrize("typed", ["Qd4", "a3", "Bh6 y", "/play chess"])
async def test_what_is_typed_over_a_question_never_says_yes(arrive, typed):
    alice, bob = await seat_two(arrive, "tic-tac-toe")
    await move_once_each(alice, bob)
    alice.type(command("resign"))
    await alice.see("Resign?")
    alice.type(typed)
    await alice.see("To say yes now, press ← and then Enter.")
    alice.type(ENTER)
    await alice.lose("Resign?")
    alice.type(command("resign"), typed, LEFT)
    await alice.see("To say yes now")
    assert (table_of(alice).ply, table_of(alice).result) == (2, None)
    alice.type(ENTER)
    await bob.see("by resignation")


async def test_letting_go_of_the_button_does_not_cut_a_clicked_move_short(arrive, monkeypatch):
    monkeypatch.setattr(OpenTable, "_duration", lambda *_: 600)
    alice, _ = await seat_two(arrive, "connect-four")
    alice.type("\x1b[<0;8;11M")
    playback = alice.app.screen.tabs.current.playback
    await alice.until(lambda: playback.is_behind)
    alice.type("\x1b[<0;8;11m")
    for _ in range(3):
        for node in (alice.app, alice.app.screen.query_one(TablePane)):
            await drain(node)
    assert playback.is_behind
