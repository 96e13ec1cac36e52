"""The bots that need only a game's rules."""

from dataclasses import dataclass, replace
from random import Random

from parlour import Level, new_match
from parlour.bots.monte_carlo import STRATEGIES
from parlour.bots.strategy import Advice
from parlour.core.game import HIDDEN, Game
from parlour.core.teams import Teams
from parlour.core.turn import Over, SealedTurn, SeatTurn, Shuffle, ranks_by

NO_HURRY = 600


def advise(level, game, state, seat, seed=0):
    return STRATEGIES[level](game, Random(seed)).advise(game.redact(state, seat), seat, NO_HURRY)


def advice_after(level, preset, moves):
    match = new_match(preset)
    for move in moves.split():
        match.play(move)
    return advise(level, match.game, match.state, match.seat)


def test_a_small_game_is_solved():
    assert advice_after(Level.EXPERT, "tic-tac-toe", "a1 b1 b2 c3").reason == "wins by force"
    assert advice_after(Level.EXPERT, "tic-tac-toe", "a1") == Advice("b2", "holds the draw")
    lost = advice_after(Level.EXPERT, "tic-tac-toe", "a1 b1 b2")
    assert lost.reason == "loses against best play"


def test_a_level_samples_its_own_number_of_games():
    assert advice_after(Level.BASIC, "connect-four", "").reason == "a random move"
    assert advice_after(Level.THREE, "connect-four", "").reason == "did best in 30 random games"


def test_a_higher_level_beats_a_lower():
    for seed in range(4):
        match, strong = new_match("connect-four"), seed % 2
        while not match.is_over:
            level = Level.SMART if match.seat == strong else Level.BASIC
            match.play(advise(level, match.game, match.state, match.seat, seed + match.ply).move)
        assert match.ranks[strong] == 1


@dataclass(frozen=True)
class Bet:
    card: str | None = None
    calls: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Betting(Game):
    """Seats 0 and 1 are partners, and score if the second calls a card that lies face down."""

    key, keeps_scores, PACK = "betting", True, ("red", "red", "red", "black")
    from_rules = rules = leave = narrate = explain = summary = live_seats = None
    is_sealed: bool = False
    is_endless: bool = False

    @classmethod
    def teams_for(cls, players):
        return Teams([(0, 1), (2,)])

    def start(self):
        return Bet()

    def turn(self, state):
        if state.card is None or (self.is_endless and len(state.calls) == 2):
            return Shuffle(self.PACK)
        if len(state.calls) == 2:
            return Over(ranks_by([self.score(state, seat) for seat in range(3)]))
        seat = len(state.calls)
        return SealedTurn((0, 1)[seat:]) if self.is_sealed else SeatTurn(seat)

    def moves(self, state, seat):
        return ["red", "black"] if seat else ["play", "concede"]

    def play(self, state, move):
        return replace(state, calls=(*state.calls, move))

    def score(self, state, seat):
        return len(state.calls) == 2 and (state.calls == ("play", state.card)) == (seat < 2)

    def is_between_deals(self, state):
        return len(state.calls) == 2

    def redact(self, state, seat):
        return replace(state, card=HIDDEN)

    def guess_secrets(self, seen, seat, rng):
        return replace(seen, card=rng.choice(self.PACK))


def test_it_plays_the_odds_and_not_the_secret():
    advice = advise(Level.FIVE, Betting(players=3), Bet("black", ("play",)), 1)
    assert advice == Advice("red", "did best in 300 random games")


def test_it_plays_for_its_team_and_by_the_score_of_a_deal():
    for game in (Betting(players=3), Betting(players=3, is_endless=True)):
        assert advise(Level.FIVE, game, Bet("black"), 0).move == "play"


def test_it_chooses_for_its_own_seat_while_an_earlier_one_has_yet_to():
    assert advise(Level.FIVE, Betting(players=3, is_sealed=True), Bet("black"), 1).move == "red"
