from random import Random

import pytest

from parlour.bots.search.expectimax import ExpectimaxStrategy
from parlour.core.turn import ChanceTurn, Over, SeatTurn


class Gamble:
    """A seat stops at a known chance, or needs a 5 or 6 in two rolls: 20 in 36."""

    def __init__(self, seat, sure):
        self.seat, self.sure = seat, sure

    def turn(self, state):
        if state in ("won", "lost"):
            return Over((1, 2) if (state == "won") != self.seat else (2, 1))
        return SeatTurn(self.seat) if state == "choosing" else ChanceTurn()

    def moves(self, state, seat):
        return ["stop", "first"]

    def outcomes(self, state):
        return range(100 if state == "stop" else 6)

    def play(self, state, move):
        if state == "choosing":
            return move
        is_won = move < (self.sure if state == "stop" else 2)
        return "won" if is_won else "second" if state == "first" else "lost"


class Clueless(ExpectimaxStrategy):
    filters = (2, 1), (2, 1)

    def estimate(self, state):
        return 0.5


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("sure", "best"), [(55, "first"), (56, "stop")])
def test_chances_are_exact_as_far_as_it_looks(seat, sure, best):
    judged = Clueless(Gamble(seat, sure), Random(0)).judge("choosing", seat, 600)
    assert judged[0].move == best
    assert {each.move: each.chance for each in judged} == pytest.approx(
        {"stop": sure / 100, "first": 20 / 36}
    )
