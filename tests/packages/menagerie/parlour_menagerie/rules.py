"""Each seat is dealt four beasts and plays three, unseen. The bigger beast takes each trick."""

from dataclasses import dataclass, replace

from parlour.core.errors import RuleError
from parlour.core.game import HIDDEN, Game, Remark
from parlour.core.options import check_rules
from parlour.core.turn import ChanceTurn, Over, SealedTurn, ranks_by

# From the smallest. No other text in Parlour has these words, so a test can search for them.
BEASTS = ("shrew", "gecko", "stoat", "lemur", "dingo", "okapi", "zebra", "moose", "hippo", "rhino")
HAND, TRICKS = 4, 3


@dataclass(frozen=True)
class State:
    hands: tuple[tuple[str, ...], ...] = ((), ())
    chosen: str | None = None
    """Seat 0's card, face down until seat 1 has chosen too."""
    tricks: tuple[tuple[str, str], ...] = ()
    leaver: int | None = None

    @property
    def dealt_next(self):
        """The seat that gets the next card, or None once the deal is done."""
        short = (seat for seat, hand in enumerate(self.hands) if len(hand) < HAND)
        return None if self.tricks else next(short, None)


def taker(trick):
    return trick.index(max(trick, key=BEASTS.index))


@dataclass(frozen=True, kw_only=True)
class Menagerie(Game[State]):
    key = "menagerie"

    @classmethod
    def from_rules(cls, players, rules, rng):
        if players != 2:
            raise RuleError(f"Menagerie is for 2 players, not {players}.", "players")
        return cls(players=players, **check_rules(cls.options, rules))

    def rules(self):
        return {}

    def start(self):
        return State()

    def turn(self, state):
        if state.leaver is not None:
            return Over((2, 1) if state.leaver == 0 else (1, 2))
        if len(state.tricks) == TRICKS:
            return Over(ranks_by([self.score(state, seat) for seat in (0, 1)]))
        if state.dealt_next is not None:
            return ChanceTurn()
        return SealedTurn((1,) if state.chosen else (0, 1))

    def outcomes(self, state):
        return [card for card in BEASTS if not any(card in hand for hand in state.hands)]

    def moves(self, state, seat):
        return state.hands[seat]

    def play(self, state, move):
        if (seat := state.dealt_next) is not None:
            hands = ((*hand, move) if n == seat else hand for n, hand in enumerate(state.hands))
            return replace(state, hands=tuple(hands))
        if not state.chosen:
            return replace(state, chosen=move)
        trick = state.chosen, move
        hands = (tuple(card for card in hand if card not in trick) for hand in state.hands)
        return replace(state, hands=tuple(hands), chosen=None, tricks=(*state.tricks, trick))

    def live_seats(self, state):
        return () if isinstance(self.turn(state), Over) else (0, 1)

    def leave(self, state, seat):
        return replace(state, leaver=seat)

    def score(self, state, seat):
        return sum(taker(trick) == seat for trick in state.tricks)

    def redact(self, state, seat):
        hands = (hand if n == seat else (HIDDEN,) * len(hand) for n, hand in enumerate(state.hands))
        chosen = HIDDEN if state.chosen and seat != 0 else state.chosen
        return replace(state, hands=tuple(hands), chosen=chosen)

    def redact_move(self, before, move, seat):
        if before.dealt_next is not None:
            return move if seat == before.dealt_next else HIDDEN
        return move if before.chosen or seat == 0 else HIDDEN

    def narrate(self, state, names):
        if state.leaver is not None:
            return [Remark(f"{names[state.leaver]} leaves")]
        if state.chosen:
            return [Remark(f"{names[0]} lays {state.chosen}", 0)]
        if state.tricks:
            trick = state.tricks[-1]
            return [Remark(f"{names[taker(trick)]} takes {' and '.join(trick)}", taker(trick))]
        if state.dealt_next is None:
            return [Remark(line) for line in self.diagram(state, names)]
        return []

    def diagram(self, state, names):
        held = zip(names, state.hands, strict=True)
        hands = [f"{name} holds {' '.join(hand)}" for name, hand in held]
        return [*hands, *(" against ".join(trick) for trick in state.tricks)]

    def explain(self):
        return ["Both lay a card, unseen, and the bigger beast takes the trick. Take two of three."]

    def summary(self):
        return "three tricks"
