"""What a deal is worth to a side."""

NIL = 0
TRICK_POINTS, NIL_POINTS = 10, 100
BAG_LIMIT, BAG_PENALTY = 10, 100


def surplus(bid: int, taken: int, other_bid: int, other_taken: int) -> int:
    """Return two partners' overtricks, or below 0, how many tricks they are short.

    A nil's tricks do not count towards the bid. Once that is made, they are overtricks.
    """
    counted = (taken if bid != NIL else 0) + (other_taken if other_bid != NIL else 0)
    short = bid + other_bid - counted
    return -short if short > 0 else taken + other_taken - bid - other_bid


def nil_points(bid: int, taken: int) -> int:
    """Return what one player's nil wins or loses, if they bid it."""
    if bid != NIL:
        return 0
    return -NIL_POINTS if taken else NIL_POINTS


def bid_points(bid: int, over: int, bags: int) -> int:
    """Return what a side's bid scores, given its `surplus` and its earlier overtricks."""
    if over < 0:
        return -TRICK_POINTS * bid
    return TRICK_POINTS * bid + over - (bags + over) // BAG_LIMIT * BAG_PENALTY


def is_decided(score: int, other: int, target: int) -> bool:
    """Whether a match ends on these scores. Sides that are level play on."""
    return score != other and max(abs(score), abs(other)) >= target
