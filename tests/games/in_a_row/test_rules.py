from collections import Counter

import pytest

from parlour import IllegalMove, new_match


def played(preset, moves, **rules):
    match = new_match(preset, **rules)
    for move in moves.split():
        match.play(move)
    return match


def story(match):
    return [remark.text for remark in match.game.narrate(match.state, match.names)]


def test_tic_tac_toe_has_the_known_numbers_of_games_and_positions():
    game = new_match("tic-tac-toe").game
    endings = {}

    def count(state):
        if state.board.cells not in endings:
            if state.is_over:
                total = Counter([game.turn(state).ranks])
            else:
                after = (game.play(state, move) for move in game.moves(state, state.seat))
                total = sum(map(count, after), Counter())
            endings[state.board.cells] = total
        return endings[state.board.cells]

    assert count(game.start()) == {(1, 2): 131_184, (2, 1): 77_904, (1, 1): 46_080}
    assert len(endings) == 5_478


def test_connect_four_has_the_known_numbers_of_positions():
    game = new_match("connect-four").game

    def routes(layer):
        """Find one way to each position of the next layer, since playing them all is slow."""
        found = {}
        for state in layer:
            for move in () if state.is_over else game.moves(state, state.seat):
                row, column = game.target(state, move)
                cells = bytearray(state.board.cells)
                cells[row * 7 + column] = state.seat
                found[bytes(cells)] = state, move
        return found.values()

    counts, ways = [1], routes([game.start()])
    for _ in range(7):
        counts.append(len(ways))
        ways = routes(game.play(*way) for way in ways)
    assert [*counts, len(ways)] == [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]


def test_a_cell_is_a_column_letter_and_a_row_from_the_top():
    board = played("gomoku", "b1 a12").state.board
    assert (board.owner(0, 1), board.owner(11, 0)) == (0, 1)


def test_discs_stack_from_the_bottom_until_the_column_is_full():
    match = played("connect-four", "4 4 4 4 4 4")
    assert [match.state.board.owner(row, 3) for row in range(6)] == [1, 0, 1, 0, 1, 0]
    assert match.legal_moves() == ["1", "2", "3", "5", "6", "7"]


@pytest.mark.parametrize("move", ["b2", "d1", "a4", "a0", "B2", "a01", "1", ""])
def test_a_refused_move_changes_nothing(move):
    match = played("tic-tac-toe", "b2")
    before = match.state
    with pytest.raises(IllegalMove):
        match.play(move)
    assert match.state == before


def test_a_win_on_the_last_cell_is_not_a_draw():
    match = played("tic-tac-toe", "a1 b1 c1 a2 b2 c2 b3 a3 c3")
    assert match.ranks == (1, 2)
    assert story(match) == ["Player 1 plays c3", "Player 1 makes a full line!"]


def test_a_full_board_is_a_draw():
    match = played("tic-tac-toe", "b2 a1 b1 b3 a3 c1 c3 c2 a2")
    assert (match.ranks, match.result) == ((1, 1), "Draw")
    assert story(match)[-1] == "The board is full"


def test_undo_takes_back_a_winning_move():
    match = played("connect-four", "1 2 1 2 1 2 1")
    assert story(match) == ["Player 1 drops in column 1", "Player 1 makes 4 in a row!"]
    match.undo()
    assert match.state == played("connect-four", "1 2 1 2 1 2").state
    assert not match.is_over


def test_those_who_did_not_win_share_second_place():
    match = played("gomoku", "a1 a3 a5 c1 b3 c5 e1 c3", players=3, size=5, k=3)
    assert match.ranks == (2, 1, 2)


def test_a_leaver_is_skipped_and_their_pieces_stay():
    match = played("gomoku", "a1 b1 c1 d1 a2", players=4)
    match.leave(1)
    assert story(match) == ["Player 2 leaves the game"]
    assert match.seat == 2
    match.leave(3)
    assert match.seat == 2
    match.play("h8")
    assert match.seat == 0
    assert match.state.board.owner(0, 1) == 1


@pytest.mark.parametrize("players", range(2, 7))
def test_the_last_to_stay_wins_and_the_first_to_leave_is_last(players):
    match = new_match("gomoku", players)
    for seat in range(players - 1):
        match.leave(seat)
    assert match.ranks == tuple(range(players, 0, -1))


def test_a_leaver_has_no_share_in_a_draw():
    match = new_match("tic-tac-toe", ["ann", "bob", "cat"])
    match.leave(1)
    for move in ["b2", "a1", "b1", "b3", "a3", "c1", "c3", "c2", "a2"]:
        match.play(move)
    assert (match.ranks, match.result) == ((1, 3, 1), "ann and cat draw")


def test_how_to_play_follows_the_rules():
    assert "whole row" in " ".join(new_match("tic-tac-toe").game.explain())
    text = " ".join(new_match("connect-four", players=3, k=5).game.explain())
    assert all(words in text for words in ("falls", "5 in a row", "leaves"))
