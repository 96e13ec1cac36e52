"""Friends and their messages, in words."""

from parlour.hall import ChatLine, Friend
from parlour_tui.wording import times
from parlour_tui.wording.tables import title_of


def whereabouts(friend: Friend) -> str:
    """Give "here, playing Chess" or "last here 3 hours ago"."""
    if not friend.is_online:
        return f"last here {times.ago(friend.seen_at)}" if friend.seen_at else "not here lately"
    return f"here, playing {title_of(friend.games[0].preset)}" if friend.games else "here"


def message(line: ChatLine) -> str:
    """Give a message. Its writer comes first, so that it cannot pass for news."""
    return f"{line.user.name} writes: {line.text}"
