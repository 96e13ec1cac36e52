"""The contract's tests pass a sound game, and fail each kind of faulty one."""

from dataclasses import dataclass, field, replace

import pytest

from parlour import IllegalMove
from parlour.core.game import HIDDEN, Game, Remark
from parlour.core.grid import Grid, Square
from parlour.core.teams import Teams
from parlour.core.turn import Over, SealedTurn, SeatTurn
from parlour.games import catalog
from parlour.testing import check_secrets, contract_tests, rules, words
from parlour.testing.presets import check_random_matches

pytestmark = pytest.mark.usefixtures("menagerie")

test_menagerie = contract_tests("menagerie", revealed=lambda state, viewer: state.tricks)


def variant(preset, **methods):
    """Return the card game with some methods replaced. Each is first given the sound game."""
    sound = preset.game(players=2)
    bound = {name: lambda _, *args, f=f: f(sound, *args) for name, f in methods.items()}
    return replace(preset, game=type("Faulty", (preset.game,), bound))


class Back(str):
    """The back of a card, which equals any other but remembers its face."""

    def __new__(cls, face):
        back = super().__new__(cls, HIDDEN)
        back.face = face
        return back


def with_backs(game, state, seat):
    hands = [hand if n == seat else tuple(map(Back, hand)) for n, hand in enumerate(state.hands)]
    return replace(game.redact(state, seat), hands=tuple(hands))


def faces(state):
    return " ".join(getattr(card, "face", card) for hand in state.hands for card in hand)


@dataclass(frozen=True)
class Tucked:
    whole: object = field(compare=False)


def with_the_whole_tucked_in(game, state, seat):
    seen = game.redact(state, seat)
    kind = dataclass(frozen=True)(
        type("Seen", (type(seen),), {"__annotations__": {"up": object}, "up": None})
    )
    return kind(**vars(seen), up=Tucked(state))


def only_winning_cards(game, state, seat):
    from parlour_menagerie.rules import BEASTS

    smallest = min(BEASTS.index(card) if card in BEASTS else 0 for card in state.hands[1 - seat])
    hand = state.hands[seat]
    return [card for card in hand if BEASTS.index(card) >= smallest] or list(hand)


def telling_who_holds_it(game, state, seat, move):
    if move in state.hands[1 - seat]:
        raise IllegalMove("Your rival holds that card.")
    game.check_move(state, seat, move)


def told_to(viewer):
    """Return the methods that hide nothing from one viewer."""
    return {
        "redact": lambda game, state, seat: state if seat == viewer else game.redact(state, seat),
        "redact_move": lambda game, before, move, seat: (
            move if seat == viewer else game.redact_move(before, move, seat)
        ),
    }


LEAKS = {
    "a state": ("through the state", {"redact": lambda _, state, seat: state}),
    "a state, late": (
        "through the state",
        {"redact": lambda game, s, seat: s if len(s.tricks) == 2 else game.redact(s, seat)},
    ),
    "a state, to watchers": (
        "a watcher through the state",
        {"redact": told_to(None)["redact"]},
    ),
    "a sealed card": (
        "through the state",
        {"redact": lambda game, s, seat: replace(game.redact(s, seat), chosen=s.chosen)},
    ),
    "a field that is not compared": (r"through the state\.", {"redact": with_the_whole_tucked_in}),
    "a move": ("`redact_move` does not", {"redact_move": lambda _, before, move, seat: move}),
    "part of a move": (
        "`redact_move` does not|by watching",
        {"redact_move": lambda game, b, move, seat: game.redact_move(b, move, seat) + move[-1]},
    ),
    "all, to watchers": ("could learn by watching", told_to(None)),
    "all, to a rival": ("which is sealed", told_to(1)),
    "a remark": (
        r"through the remarks\.",
        {"redact": with_backs, "narrate": lambda _, state, names: [Remark(faces(state))]},
    ),
    "a notation": (
        r"through the notation\.",
        {"redact": with_backs, "notate": lambda _, before, move, after: faces(before)},
    ),
    "a diagram": (
        r"through the diagram\.",
        {
            "redact": with_backs,
            "narrate": lambda *_: [],
            "diagram": lambda _, state, names: [faces(state)],
        },
    ),
    "a grid": (
        r"through the diagram\.",
        {"redact": with_backs, "grids": lambda _, s, names: [Grid([[Square("", "#", faces(s))]])]},
    ),
    "legal moves": ("through the legal moves", {"moves": only_winning_cards}),
    "a refusal": (r"through the refusals\.", {"check_move": telling_who_holds_it}),
    "a score": (
        r"through the scores\.",
        {"score": lambda _, state, seat: "rhino" in state.hands[seat]},
    ),
    "no redaction at all": (
        "which is sealed",
        {"redact": Game.redact, "redact_move": Game.redact_move},
    ),
}


@pytest.mark.parametrize(("cause", "methods"), LEAKS.values(), ids=list(LEAKS))
def test_a_leak_is_found_and_named(menagerie, cause, methods):
    with pytest.raises(AssertionError, match=cause):
        check_secrets(variant(menagerie, **methods), lambda state, viewer: state.tricks)


def test_a_leak_is_traced_to_its_field(menagerie):
    def shows_a_card(game, state, seat):
        seen = game.redact(state, seat)
        return replace(seen, hands=(seen.hands[0], (*state.hands[1][:1], *seen.hands[1][1:])))

    named = r"\n`state.hands\[1\]\[0\]` is '[a-z]+' in one match, and '[a-z]+' in the other.\n"
    with pytest.raises(AssertionError, match=named):
        check_secrets(variant(menagerie, redact=shows_a_card), lambda state, viewer: state.tricks)


def test_a_fault_at_the_very_end_of_a_long_match_is_found():
    preset = catalog.find_preset("battleship")
    with pytest.raises(ZeroDivisionError):
        check_random_matches(
            variant(preset, result=lambda *_: 1 / 0), words.the_story_can_be_told, 1
        )


def test_cards_that_remember_their_faces_leak_nothing_by_themselves(menagerie):
    check_secrets(variant(menagerie, redact=with_backs), lambda state, viewer: state.tricks)


def test_what_the_rules_reveal_must_be_declared(menagerie):
    for preset in (menagerie, catalog.find_preset("battleship")):
        with pytest.raises(AssertionError, match="return it from `revealed`"):
            check_secrets(preset)


def test_a_game_that_should_have_secrets_must_hide_something():
    with pytest.raises(AssertionError, match="hides no move"):
        check_secrets(catalog.find_preset("tic-tac-toe"), lambda state, viewer: None)


def turn_instead(old, new):
    return lambda game, state: new if isinstance(game.turn(state), old) else game.turn(state)


def changing_its_state(game, state, move):
    after = game.play(state, move)
    object.__setattr__(state, "chosen", after.chosen)
    return after


FAULTS = {
    "ranks from 0": (
        rules.turns_are_sound,
        "counting from 1",
        {"turn": turn_instead(Over, Over((0, 1)))},
    ),
    "no end": (
        rules.turns_are_sound,
        "has not ended after 20,000 moves",
        {"play": lambda game, state, move: state if state.chosen else game.play(state, move)},
    ),
    "partners ranked apart": (
        rules.turns_are_sound,
        "partners the same place",
        {"teams_for": lambda *_: Teams([(0, 1)])},
    ),
    "a seat in no team": (
        rules.teams_and_scores_are_sound,
        "each seat once",
        {"teams_for": lambda *_: Teams([(0,)])},
    ),
    "a sealed turn that skips": (
        rules.sealed_choices_stay_legal,
        "must come",
        {"turn": lambda game, s: SeatTurn(1) if game.turn(s) == SealedTurn((1,)) else game.turn(s)},
    ),
    "a sealed move that limits another": (
        rules.sealed_choices_stay_legal,
        "changes the legal moves",
        {"moves": lambda _, state, seat: state.hands[seat][bool(state.chosen) :]},
    ),
    "a spelling that does not read back": (
        rules.listed_moves_are_accepted,
        "but reads that as",
        {"read_move": lambda _, state, seat, text, rng: rng.choice(state.hands[seat])},
    ),
    "no check of moves": (
        rules.junk_is_refused,
        "taken for a move|not IllegalMove",
        {"check_move": lambda *_: None},
    ),
    "a reader that crashes": (
        rules.junk_is_refused,
        "not IllegalMove",
        {"read_move": lambda _, state, seat, text, rng: text.split()[0]},
    ),
    "a state that changes": (
        rules.states_never_change,
        "changes the state",
        {"play": changing_its_state},
    ),
    "a remark of two lines": (
        words.the_story_can_be_told,
        "one line",
        {"narrate": lambda *_: [Remark("a\nb")]},
    ),
    "a ragged grid": (
        words.the_position_can_be_drawn,
        "one length",
        {"grids": lambda *_: [Grid([[Square("a", ".")], []])]},
    ),
    "a diagram as one string": (
        words.the_position_can_be_drawn,
        "list of lines",
        {"diagram": lambda *_: "ab"},
    ),
}


@pytest.mark.parametrize(("check", "cause", "methods"), FAULTS.values(), ids=list(FAULTS))
def test_a_broken_rule_is_found_and_named(menagerie, check, cause, methods):
    with pytest.raises(AssertionError, match=cause):
        check_random_matches(variant(menagerie, **methods), check, matches=3)
