"""The rules of Spades, and what each viewer may know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.game import HIDDEN, Game, Remark
from parlour.core.options import Number, check_rules
from parlour.core.refusals import typed, with_choices
from parlour.core.teams import Teams
from parlour.core.text import quoted
from parlour.core.turn import Over, SeatTurn, Shuffle, Turn
from parlour.games.spades import words
from parlour.games.spades.cards import (
    HAND,
    PACK,
    SUIT_NAMES,
    card_of,
    cards_in,
    name_of,
    read_card,
    set_of,
)
from parlour.games.spades.scoring import NIL, is_decided
from parlour.games.spades.state import SEATS, Deal, State

BIDS = tuple(map(str, range(HAND + 1)))
_SHUFFLE = Shuffle(PACK)


@dataclass(frozen=True, kw_only=True)
class Spades(Game[State]):
    """Partners sit opposite. Seat 0 bids first, and that moves on one seat with each deal.

    A shuffle gives its first 13 cards to seat 0, the next 13 to seat 1, and so on.
    """

    key = "spades"
    keeps_scores = True
    options = (
        Number(
            key="target",
            label="Play to",
            help="The score that ends the match. 300 takes about six deals.",
            default=300,
            low=1,
            high=1000,
            advanced=False,
        ),
    )

    target: int

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        if players != len(SEATS):
            raise RuleError(f"Spades is for 4 players, not {players}.", "players")
        return cls(players=players, **check_rules(cls.options, rules))

    def rules(self) -> dict[str, Any]:
        return {"target": self.target}

    @classmethod
    def teams_for(cls, players: int) -> Teams:
        return words.TEAMS

    def start(self) -> State:
        return State()

    def turn(self, state: State) -> Turn:
        if state.leaver is not None:
            return _won_by(1 - state.leaver % 2)
        if state.deal and not state.deal.is_done:
            return SeatTurn(state.deal.seat)
        even, odd = (tally.score for tally in state.tallies)
        return _won_by(odd > even) if is_decided(even, odd, self.target) else _SHUFFLE

    def moves(self, state: State, seat: int) -> Sequence[str]:
        if state.deal is None or state.deal.is_bidding:
            return BIDS
        return [PACK[card] for card in cards_in(state.deal.playable(seat))]

    def check_move(self, state: State, seat: int, move: str) -> None:
        if move not in self.moves(state, seat):
            raise IllegalMove(f'{quoted(move)} must be written "{self._spell(state, seat, move)}".')

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        return self._spell(state, seat, text)

    def play(self, state: State, move: str) -> State:
        deal = state.deal
        if deal is None or deal.is_done:
            cards = move.split()
            hands = tuple(set_of(cards[HAND * seat : HAND * (seat + 1)]) for seat in SEATS)
            dealt = Deal(hands, seat=state.number % len(SEATS))
            return replace(state, deal=dealt, number=state.number + 1)
        if deal.is_bidding:
            return state.after(deal.after_bid(int(move)))
        return state.after(deal.after_card(card_of(move)))

    def live_seats(self, state: State) -> tuple[int, ...]:
        return () if isinstance(self.turn(state), Over) else tuple(SEATS)

    def leave(self, state: State, seat: int) -> State:
        return replace(state, leaver=seat)

    def score(self, state: State, seat: int) -> int:
        return state.tallies[seat % 2].score

    def is_between_deals(self, state: State) -> bool:
        return state.deal is not None and state.deal.is_done

    def redact(self, state: State, seat: int | None) -> State:
        if (deal := state.deal) is None:
            return state
        hands = (hand if n == seat else hand & deal.played for n, hand in enumerate(deal.hands))
        return replace(state, deal=replace(deal, hands=tuple(hands)))

    def redact_move(self, before: State, move: str, seat: int | None) -> str:
        if self.turn(before) != _SHUFFLE:
            return move
        return " ".join(
            card if n // HAND == seat else HIDDEN for n, card in enumerate(move.split())
        )

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return words.narrate(state, names)

    def describe_turn(self, state: State, seat: int) -> str:
        return words.describe_turn(state.deal, seat) if state.deal else ""

    def diagram(self, state: State, names: Sequence[str]) -> Sequence[str]:
        return words.diagram(state, names)

    def explain(self) -> Sequence[str]:
        return words.explain(self.target)

    def summary(self) -> str:
        return f"partners, to {self.target}"

    def _spell(self, state: State, seat: int, text: str) -> str:
        """Return a bid or a card as the log writes it, or raise `IllegalMove`."""
        deal = state.deal
        if deal is None or deal.is_bidding:
            bid = text.lower().strip().removeprefix("bid").strip().replace("nil", str(NIL))
            if bid not in BIDS:
                raise IllegalMove(f"{typed(text)} is not a bid. Type 1 to 13 tricks, or 0 for nil.")
            return bid
        card = read_card(text)
        if not deal.held(seat) >> card & 1:
            raise IllegalMove(f"You do not hold {name_of(card)}.")
        if deal.playable(seat) >> card & 1:
            return PACK[card]
        if not deal.trick:
            raise IllegalMove("Spades cannot be led until one has been played.")
        cause = f"You must follow {SUIT_NAMES[deal.trick[0].card // HAND]}."
        raise IllegalMove(with_choices(cause, self.moves(state, seat)))


def _won_by(side: int) -> Over:
    return Over(tuple(1 if seat % 2 == side else 2 for seat in SEATS))
