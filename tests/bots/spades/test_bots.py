"""The bots of Spades: what they know, and what they do with it."""

from array import array
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from parlour import Level, make_bot
from parlour.bots import compiler
from parlour.bots.arena import play_bouts, tally
from parlour.bots.spades import STRATEGIES, sampling
from parlour.bots.spades.table import HELD, lay_out
from parlour.bots.strategy import Advice
from parlour.core.player import EIGHT_LEVELS
from parlour.games.catalog import find_preset
from parlour.games.spades.cards import ALL_CARDS, OF_SUIT
from tests.games.spades.deals import DEAL, dealt, swapped

NO_HURRY = 600


@pytest.fixture(autouse=True)
def _plain_python(monkeypatch):
    monkeypatch.setenv(compiler.OFF_SWITCH, "1")


def advice(level, moves):
    return make_bot(level, NO_HURRY, seed=1).advise(dealt(moves))


@pytest.mark.parametrize("level", list(EIGHT_LEVELS))
def test_a_bot_plays_the_same_when_unseen_cards_are_swapped_even_if_it_is_shown_them(level):
    effort = STRATEGIES[level].effort
    maker = replace(STRATEGIES[level], effort=replace(effort, nodes=effort.nodes and 8))
    for moves in ("", "4 4 1 3 8D AD 2D TD QD 3D JD"):
        matches = dealt(moves), dealt(moves, swapped(swapped(DEAL, "QS", "2S"), "KH", "3C"))
        one, other = (
            maker(each.game, Random(1)).advise(each.state, 0, NO_HURRY) for each in matches
        )
        assert one == other


@pytest.mark.parametrize("level", [Level.BASIC, Level.SMART, Level.SEVEN])
def test_nil_is_bid_on_low_cards_and_covered_by_the_partner(level):
    assert advice(level, "4 4").move == "0"
    covering = advice(level, "4 0 3 3 2C 8C 3C")
    assert covering.move in ("JC", "KC")
    assert covering.reason.startswith("covers your partner's nil")


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("", Advice("4", "on about 4.2 tricks")),
        ("4 4 1 3 9H 7H 2H", Advice("TH", "takes the trick")),
        ("4 4 1 3 2C AC 3C", Advice("JC", "leaves it to your partner")),
        ("4 4 1 3 8D AD 2D TD QD 3D JD", Advice("3S", "trumps the trick")),
        ("4 1 1 1 8D AD 2D TD AC 3C JC 2C 7H 2H", Advice("5H", "steers clear of a bag")),
        ("4 4 0 3 AH 7H", Advice("6H", "stays under, for your nil")),
    ],
)
def test_the_rules_of_thumb_are_sound_and_say_why(moves, expected):
    assert advice(Level.SMART, moves) == expected


def test_a_hint_with_no_time_to_think_still_follows_the_rules_of_thumb():
    assert make_bot("expert", 1e-9).advise(dealt("4 4 1 3 9H 7H 2H")).move == "TH"


def test_imagined_deals_fit_all_that_has_been_seen():
    match = dealt("4 4 1 3 8D AD 2D TD QD 3D JD 3S 2C")
    table, deal = lay_out(match.state, 1, 300, luck=1), match.state.deal
    for _ in range(50):
        sampling.try_choices(table, table[:], array("q"), 1, True)
        hands = list(table[HELD : HELD + 4])
        assert [hand.bit_count() for hand in hands] == [10, 11, 11, 11]
        assert (hands[1], sum(hands)) == (deal.held(1), ALL_CARDS & ~deal.played)
        assert not hands[0] & OF_SUIT[1]


def test_the_compiled_search_finds_just_what_the_plain_one_does(monkeypatch):
    monkeypatch.delenv(compiler.OFF_SWITCH)
    if not compiler.is_available():
        pytest.skip("numba is not installed")
    compiled, found = compiler.fastest(sampling.try_choices, wait=True), []
    assert compiled is not sampling.try_choices
    for search in (compiled, sampling.try_choices):
        table = lay_out(dealt("4").state, 1, 300, luck=1)
        search(table, table[:], trials := array("q", [0, 0, 0, 4, 0, 0]), 40, True)
        found.append(trials)
    assert found[0] == found[1]


def test_the_arena_knows_partners_and_gives_each_pair_the_same_cards():
    def bouts(*levels, games):
        played = play_bouts(find_preset("spades"), levels, {"target": 100}, 1, Random(1))
        return list(islice(played, games))

    pairs = tally(bouts(Level.SMART, Level.BASIC, games=20), 2)
    assert (pairs.draws, sum(pairs.wins)) == (0, 20)
    assert pairs.wins[0] > pairs.wins[1]
    there, back = bouts(*[Level.SMART] * 4, games=2)
    assert {there.winners, back.winners} == {(0, 2), (1, 3)}
    assert there.scores == back.scores[::-1]
