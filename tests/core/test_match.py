from dataclasses import dataclass
from random import Random

import pytest

from parlour import IllegalMove, Match, Player, RuleError
from parlour.core.game import Game
from parlour.core.match import CHECKPOINT_EVERY
from parlour.core.teams import Teams
from parlour.core.turn import ChanceTurn, Over, SeatTurn, Tick, name_result, ranks_by


@dataclass(frozen=True, kw_only=True)
class Parade(Game):
    """Goes round every kind of turn: a seat, chance, a tick. Its state is its own log."""

    key = "parade"

    @classmethod
    def from_rules(cls, players, rules, rng):
        return cls(players=players)

    def rules(self):
        return {}

    def start(self):
        return (), tuple(range(self.players))

    def turn(self, state):
        log, live = state
        if len(live) < 2 or log[-1:] == ("stop",):
            return Over(ranks_by([seat == live[0] for seat in range(self.players)]))
        return (SeatTurn(live[0]), ChanceTurn(), Tick(live))[len(log) % 3]

    def moves(self, state, seat):
        return ("left", "right") if len(state[0]) % 3 else ("go", "stop")

    def outcomes(self, state):
        return ("heads", "tails")

    def play(self, state, move):
        return (*state[0], move), state[1]

    def live_seats(self, state):
        return state[1]

    def leave(self, state, seat):
        return state[0], tuple(each for each in state[1] if each != seat)

    def narrate(self, state, names):
        return ()

    def explain(self):
        return ()

    def summary(self):
        return ""


def parade(*moves, players=2, seed=0):
    match = Match(Parade(players=players), rng=Random(seed))
    for move in moves:
        match.play(move)
    return match


def test_chance_answers_a_move_by_itself():
    match = parade("go")
    assert match.moves in {("go", "heads"), ("go", "tails")}
    assert [match.turn_at(ply) for ply in range(match.ply)] == [SeatTurn(0), ChanceTurn()]


def test_a_seed_fixes_chance():
    first, second, third = (parade(*["go", "left left"] * 9, seed=seed) for seed in (1, 1, 2))
    assert first.moves == second.moves != third.moves


def test_a_tick_takes_one_move_from_each_live_seat():
    match = parade("go", players=3)
    match.leave(0)
    assert match.seat == 1
    assert match.legal_moves() == ["left left", "left right", "right left", "right right"]


@pytest.mark.parametrize("method", ["play", "apply", "read_move"])
@pytest.mark.parametrize(
    "move", ["left", "left left left", "left  left", "left up", "go", "", 4, None, "leave 3"]
)
def test_a_refused_move_changes_nothing(method, move):
    match = parade("go")
    before = match.moves, match.state
    with pytest.raises(IllegalMove):
        getattr(match, method)(move)
    assert (match.moves, match.state) == before


def test_checking_a_legal_move_does_not_make_it():
    match = parade()
    match.read_move("go")
    assert match.ply == 0


def test_a_refusal_lists_the_legal_moves_and_echoes_no_escape_code():
    with pytest.raises(IllegalMove) as caught:
        parade("\x1b[2J")
    assert str(caught.value) == '"[2J" is not a legal move here. Choose "go" or "stop".'


def test_only_a_log_can_move_for_chance_or_leave():
    match = parade(players=3)
    match.apply("go")
    for move in ("heads", "leave 2"):
        with pytest.raises(IllegalMove):
            match.play(move)
        match.apply(move)
    assert match.moves == ("go", "heads", "leave 2")
    assert (match.turn, match.turn_at(2)) == (Tick((0, 2)), None)


@pytest.mark.parametrize("move", ["leave 2", "leave 0", "leave 01", "leave -1", "leave "])
def test_only_a_live_seat_can_leave(move):
    match = parade(players=3)
    match.leave(1)
    with pytest.raises(IllegalMove, match="no seat that is still playing"):
        match.apply(move)


def test_nothing_happens_after_the_end():
    assert (parade().ranks, parade().result) == (None, None)
    match = parade("stop")
    assert (match.seat, match.legal_moves(), match.ranks) == (None, [], (1, 2))
    assert match.result == "Player 1 wins"
    with pytest.raises(IllegalMove, match="over"):
        match.play("go")
    with pytest.raises(IllegalMove):
        match.leave(0)


def test_undo_takes_back_a_move_with_its_luck_and_even_the_end():
    match = parade("go", "left right", "stop")
    for ply in (3, 2, 0):
        match.undo()
        assert (match.ply, match.is_over) == (ply, False)
    with pytest.raises(IllegalMove, match="no move to take back"):
        match.undo()


def test_every_state_of_a_long_match_is_found_again_after_a_rewind():
    match = parade(*["go", "left left"] * CHECKPOINT_EVERY)
    match.rewind(CHECKPOINT_EVERY + 2)
    for move in ["go", "right right"] * CHECKPOINT_EVERY:
        match.play(move)
    moves = match.moves
    for ply in range(0, match.ply + 1, 32):
        assert match.state_at(ply)[0] == moves[:ply]
    assert [state[0] for _, state in match.history(match.ply - 2)] == [moves[:-1], moves]
    for ply in (-1, match.ply + 1):
        with pytest.raises(IndexError):
            match.state_at(ply)


def test_a_branch_goes_its_own_way():
    match = parade("go", "left left")
    early, late = match.branch(2), match.branch()
    early.play("right right")
    late.play("stop")
    assert (match.moves[2:], match.is_over) == (("left left",), False)
    assert (early.moves[2:], late.moves[2:]) == (("right right",), ("left left", "stop"))


def test_players_must_fill_the_seats():
    with pytest.raises(RuleError, match="2 seats, not 1"):
        Match(Parade(players=2), [Player(1, "alice")])


@pytest.mark.parametrize(
    ("merits", "ranks", "result"),
    [
        ([5, 9, 5], (2, 1, 2), "b wins"),
        ([9, 9, 5], (1, 1, 3), "a and b draw"),
        ([1, 1, 1], (1, 1, 1), "Draw"),
    ],
)
def test_equal_merits_share_a_place(merits, ranks, result):
    assert (ranks_by(merits), name_result(ranks, "abc")) == (ranks, result)


@pytest.mark.parametrize(
    ("ranks", "result"),
    [((1, 3, 1, 3), "N and S win"), ((2, 1, 2, 1), "E and W win"), ((1, 1, 1, 1), "Draw")],
)
def test_partners_win_together(ranks, result):
    assert name_result(ranks, "NESW", Teams([(0, 2), (1, 3)])) == result
