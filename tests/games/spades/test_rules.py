"""The rules of Spades, its scoring and its words."""

from dataclasses import replace

import pytest

from parlour import IllegalMove, RuleError, new_match
from parlour.core.story import tell
from parlour.core.turn import Over, Shuffle
from parlour.games.spades.state import Deal, Tally
from tests.games.spades.deals import BY_SUITS, DEAL, dealt, finish_deal


@pytest.mark.parametrize(
    ("bids", "taken", "bags", "after"),
    [
        ((4, 3), (4, 3), 0, Tally(70, 0, 70)),
        ((4, 3), (1, 8), 0, Tally(72, 2, 72)),
        ((4, 3), (3, 3), 9, Tally(-70, 9, -70)),
        ((4, 3), (5, 5), 8, Tally(-27, 1, -27, True)),
        ((0, 4), (0, 5), 0, Tally(141, 1, 141)),
        ((0, 4), (0, 3), 0, Tally(60, 0, 60)),
        ((0, 4), (2, 4), 0, Tally(-58, 2, -58)),
        ((0, 4), (2, 3), 0, Tally(-140, 0, -140)),
        ((0, 0), (0, 1), 0, Tally(1, 1, 1)),
        ((1, 1), (13, 0), 9, Tally(-169, 0, -169, True)),
    ],
)
def test_a_deal_is_scored(bids, taken, bags, after):
    deal = Deal((0,) * 4, 0, (bids[0], 1, bids[1], 1), taken=(taken[0], 0, taken[1], 0))
    assert Tally(0, bags).after(deal, 0) == after


@pytest.mark.parametrize(
    ("moves", "text", "refusal"),
    [
        ("", "14", '"14" is not a bid. Type 1 to 13 tricks, or 0 for nil.'),
        ("", "AS", '"AS" is not a bid. Type 1 to 13 tricks, or 0 for nil.'),
        ("4 4 0 3", "4", '"4" is not a card. Type its rank and suit, as in QS or 10H.'),
        ("4 4 0 3", "QS", "You do not hold the queen of spades."),
        ("4 4 0 3", "AS", "Spades cannot be led until one has been played."),
        ("4 4 0 3 AH", "QS", "You must follow hearts. Choose 7H, JH or QH."),
    ],
)
def test_a_refusal_gives_its_cause(moves, text, refusal):
    with pytest.raises(IllegalMove) as refused:
        dealt(moves).play(text)
    assert str(refused.value) == refusal


def test_moves_are_read_as_people_write_them():
    assert dealt().read_move(" Nil ") == "0"
    spellings = "tc", "10c", "C10", "10♣", "10 clubs", "the Ten of Clubs"
    assert {dealt("4 4 0 3 2C").read_move(text) for text in spellings} == {"TC"}


def test_a_spade_takes_a_trick_and_may_then_be_led():
    match = dealt("4 4 1 3 8D AD 2D TD QD 3D JD 3S")
    assert (match.seat, match.state.deal.taken) == (0, (1, 1, 0, 0))
    assert "AS" in match.legal_moves()


def test_a_hand_of_spades_alone_may_lead_one():
    spades_first = " ".join(reversed(BY_SUITS.split()))
    assert len(dealt("13 0 0 0", spades_first).legal_moves()) == 13


def test_the_first_bid_moves_on_with_each_deal():
    match = finish_deal(dealt("1 1 1 12", BY_SUITS))
    match.settle()
    assert (match.state.number, match.seat) == (2, 1)


@pytest.mark.parametrize(
    ("scores", "ranks"),
    [
        ((299, -299), None),
        ((300, 300), None),
        ((300, 299), (1, 2, 1, 2)),
        ((310, 320), (2, 1, 2, 1)),
        ((-300, -250), (2, 1, 2, 1)),
    ],
)
def test_the_side_ahead_wins_once_either_is_at_the_target(scores, ranks):
    match = finish_deal(dealt("1 1 1 1"))
    turn = match.game.turn(replace(match.state, tallies=tuple(map(Tally, scores))))
    assert turn == Over(ranks) if ranks else isinstance(turn, Shuffle)


def test_whoever_leaves_loses_for_their_partner_too():
    (match := dealt()).leave(2)
    assert (match.ranks, match.result) == ((2, 1, 2, 1), "E and W win")


@pytest.mark.parametrize("deal", [DEAL[3:], f"AS {DEAL}", DEAL.replace("KS", "AS"), DEAL.lower()])
def test_a_deal_must_hold_each_card_once(deal):
    with pytest.raises(
        IllegalMove, match=r"^A deal lists all 52 cards, with a space between each\.$"
    ):
        dealt(deal=deal)


def test_only_four_can_play():
    with pytest.raises(RuleError, match=r"^Spades seats exactly 4, not 3\.$"):
        new_match("spades", 3)


def test_hands_are_shown_as_their_deal_ends_and_hidden_again_by_an_undo():
    match = finish_deal(dealt("4 4 0 3"))
    match.settle()
    first, *_, second = (step.move.split() for step in tell(match, match.names, 1))
    assert (match.open_ply, first) == (57, DEAL.split())
    assert second == ["?"] * 13 + match.moves[-1].split()[13:26] + ["?"] * 26
    match.undo()
    assert (match.open_ply, next(tell(match, match.names, None)).move) == (0, " ".join("?" * 52))


def test_the_end_of_a_deal_is_told_in_full():
    match = finish_deal(dealt("0 0 2 3", BY_SUITS))
    assert [remark.text for remark in match.game.narrate(match.state, match.names)] == [
        "S plays the ace of hearts",
        "W takes the trick",
        "N and S miss their bid of 2 and win a nil. They score 80, and have 80",
        "E and W make their bid of 3, win a nil, take 10 bags and pay for ten bags."
        " They score 40, and have 40",
    ]


def test_a_player_who_sees_no_table_is_told_all_that_they_may_know():
    match = dealt("4 4 0 3 AH")
    seen = match.game.redact(match.state, 1)
    assert match.game.describe_turn(seen, 1) == (
        "Your side needs 7 more tricks. You can play queen, jack and 7 of hearts."
    )
    assert match.game.diagram(seen, match.names)[-4:] == [
        "S bid nil, and has 0 tricks.",
        "W bid 3, and has 0 tricks.",
        "This trick has the ace of hearts from N.",
        "E holds queen, 9 and 4 of spades; queen, jack and 7 of hearts;"
        " ace, queen, 9 and 6 of diamonds; ace, 10 and 8 of clubs.",
    ]
