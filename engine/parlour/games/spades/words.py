"""Spades in plain English."""

from collections.abc import Iterator, Sequence

from parlour.core.game import Remark, Tone
from parlour.core.teams import Teams
from parlour.core.text import counted, listed
from parlour.games.spades.cards import HAND, OF_SUIT, RANK_NAMES, SUIT_NAMES, cards_in, name_of
from parlour.games.spades.scoring import NIL
from parlour.games.spades.state import SEATS, Deal, State

TEAMS = Teams([(0, 2), (1, 3)])


def explain(target: int) -> list[str]:
    """Teach the game."""
    return [
        "Your partner sits opposite. Each player gets 13 cards, and bids how many tricks they"
        " expect to take. Partners add their bids together.",
        "Follow the suit that was led if you can. The highest spade takes the trick, or else the"
        " highest card of that suit, and its player leads next. Spades cannot be led until one has"
        " been played, unless you hold nothing else.",
        "A side that makes its bid scores 10 for each trick bid, and otherwise loses 10 for each."
        " A trick over the bid is a bag. It scores 1, but every tenth bag costs 100.",
        "A bid of 0 is nil. It wins 100 if you take no trick, and loses 100 if you take any. Those"
        " tricks do not count towards your partner's bid, but if that is made, they are bags.",
        f"The side that is ahead wins once either has reached {target}, or fallen to -{target}.",
    ]


def bid_name(bid: int | None) -> str:
    """Give "3", or "nil"."""
    return "nil" if bid == NIL else str(bid)


def narrate(state: State, names: Sequence[str]) -> list[Remark]:
    """Tell what led to `state`."""
    if state.leaver is not None:
        return [Remark(f"{names[state.leaver]} leaves the game", state.leaver, Tone.BAD)]
    if (deal := state.deal) is None:
        return []
    if deal.plays:
        return [*_tell_card(deal, names), *(_tell_scores(state, names) if deal.is_done else ())]
    seat = (deal.seat - 1) % len(SEATS)
    if deal.bids[seat] is None:
        return [Remark(f"Deal {state.number}")]
    return [Remark(f"{names[seat]} bids {bid_name(deal.bids[seat])}", seat)]


def describe_turn(deal: Deal, seat: int) -> str:
    """Say what a player who sees no table needs to know for their turn."""
    if deal.is_bidding:
        return f"You hold {_cards(deal.held(seat))}. Bid 1 to 13, or nil."
    needed = -deal.surplus(seat % 2)
    need = f"Your side needs {counted(needed, 'more trick')}. " if needed > 0 else ""
    verb = "play" if deal.trick else "lead"
    return f"{need}You can {verb} {_cards(deal.playable(seat))}."


def diagram(state: State, names: Sequence[str]) -> list[str]:
    """Give the scores, the bids, the trick and every hand that is known."""
    sides = zip(TEAMS.names(names), state.tallies, strict=True)
    lines = [
        f"{side} have {tally.score}, with {counted(tally.bags, 'bag')}." for side, tally in sides
    ]
    if (deal := state.deal) is None:
        return lines
    if state.last and (deal.is_bidding or deal.is_done):
        hands = zip(names, state.last.hands, strict=True)
        lines += (f"In the last deal, {name} held {_cards(hand)}." for name, hand in hands)
    lines += (
        f"{name} bid {bid_name(bid)}, and has {counted(taken, 'trick')}."
        for name, bid, taken in zip(names, deal.bids, deal.taken, strict=True)
        if bid is not None
    )
    if deal.plays:
        cards = listed(f"{name_of(card)} from {names[seat]}" for seat, card in deal.on_table)
        lines.append(f"{'This trick has' if deal.trick else 'The last trick had'} {cards}.")
    return lines + [f"{names[n]} holds {_cards(deal.held(n))}." for n in SEATS if deal.held(n)]


def _tell_card(deal: Deal, names: Sequence[str]) -> Iterator[Remark]:
    seat, card = deal.plays[-1]
    yield Remark(
        f"{names[seat]} {'leads' if len(deal.trick) == 1 else 'plays'} {name_of(card)}", seat
    )
    if not deal.trick:
        taker = deal.seat
        if deal.bids[taker] == NIL and deal.taken[taker] == 1:
            yield Remark(f"{names[taker]} takes the trick, and the nil fails", taker, Tone.BAD)
        else:
            yield Remark(f"{names[taker]} takes the trick", taker, Tone.GOOD)


def _tell_scores(state: State, names: Sequence[str]) -> Iterator[Remark]:
    assert state.last
    deal = state.last
    for side, (who, tally) in enumerate(zip(TEAMS.names(names), state.tallies, strict=True)):
        deeds, bid, over = [], deal.contract(side), deal.surplus(side)
        if bid:
            deeds.append(f"{'miss' if over < 0 else 'make'} their bid of {bid}")
        nils = (deal.taken[seat] for seat in TEAMS[side] if deal.bids[seat] == NIL)
        deeds += ("lose a nil" if taken else "win a nil" for taken in nils)
        if over > 0:
            deeds.append(f"take {counted(over, 'bag')}")
        if tally.is_penalised:
            deeds.append("pay for ten bags")
        text = f"{who} {listed(deeds)}. They score {tally.gain}, and have {tally.score}"
        yield Remark(text, side, Tone.GOOD if tally.gain > 0 else Tone.BAD)


def _cards(cards: int) -> str:
    """Give "ace and 3 of spades; 10 of clubs"."""
    suits = (cards_in(cards & suit)[::-1] for suit in reversed(OF_SUIT))
    return "; ".join(
        f"{listed(RANK_NAMES[card % HAND] for card in suit)} of {SUIT_NAMES[suit[0] // HAND]}"
        for suit in suits
        if suit
    )
