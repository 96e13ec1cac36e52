"""The few words with which a hint explains a card."""

from parlour.bots.compiler import Numbers
from parlour.bots.spades.habits import wants_tricks
from parlour.bots.spades.table import (
    BEST,
    HELD,
    LACKS,
    LEADER,
    LED,
    MOVER,
    PLAYED,
    WINNER,
    is_on_nil,
    needed,
)
from parlour.games.spades.cards import HAND, OF_SUIT, SPADES, SUIT_NAMES, beats


def purpose(table: Numbers, card: int) -> str:
    """Say what a card plainly does."""
    seat, suit = table[MOVER], OF_SUIT[card // HAND]
    unseen = suit & ~table[PLAYED] & ~table[HELD + seat]
    if not table[LED]:
        return _of_lead(table, card, unseen)
    winner, place = table[WINNER], (seat - table[LEADER]) % 4
    is_ahead = beats(card, table[BEST])
    if is_on_nil(table, seat):
        return "gives your nil its best chance" if is_ahead else "stays under, for your nil"
    if is_ahead and is_on_nil(table, seat ^ 2) and (winner == seat ^ 2 or place < 2):
        return "covers your partner's nil"
    if is_ahead and suit != table[LED]:
        return "trumps the trick"
    if is_ahead and place == 3:
        return "takes the trick"
    if is_ahead:
        return "makes them pay to beat it" if unseen >> card else "is too high to beat in its suit"
    if winner != seat ^ 2 and is_on_nil(table, winner):
        return "leaves their nil on top"
    if not wants_tricks(table, seat):
        return "steers clear of a bag"
    return "leaves it to your partner" if winner == seat ^ 2 else "is the card you can best spare"


def _of_lead(table: Numbers, card: int, unseen: int) -> str:
    seat, suit = table[MOVER], OF_SUIT[card // HAND]
    is_low = 2 * (unseen >> card).bit_count() > unseen.bit_count()
    is_partner_out = table[LACKS + (seat ^ 2)] & suit
    if is_on_nil(table, seat):
        return "gives your nil its best chance"
    if is_on_nil(table, seat ^ 2) and (is_partner_out or not is_low):
        return "covers your partner's nil"
    if not unseen >> card:
        return f"is the best of the {SUIT_NAMES[card // HAND]} left"
    if is_low and (is_on_nil(table, seat ^ 1) or is_on_nil(table, seat ^ 3)):
        return "leads low, to catch their nil"
    if not needed(table, seat):
        return "gives the lead away"
    if suit == SPADES:
        return "draws out their spades"
    if is_partner_out and not table[LACKS + (seat ^ 2)] & SPADES:
        return "lets your partner trump"
    if table[HELD + seat] & SPADES and (table[HELD + seat] & suit).bit_count() <= 2:
        return "shortens a suit, to trump it later"
    return "keeps your better cards back" if is_low else "draws out a higher card"
