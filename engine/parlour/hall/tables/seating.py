"""What can be done at a table before its game begins."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from parlour.core.match import Match
from parlour.core.player import Level
from parlour.core.text import counted
from parlour.games.catalog import find_preset
from parlour.hall.errors import Refused, Stale
from parlour.hall.limits import Limits
from parlour.hall.tables.draft import Draft
from parlour.store import members
from parlour.store.backend import Transaction
from parlour.store.members import TableRole
from parlour.store.records import Seat, Status, TableRecord
from parlour.store.users import User, fold

CUSTOM_RULES = "custom rules"


def bot_seat(level: Level, others: Sequence[Seat]) -> Seat:
    """Return a bot's seat. Its name has a space in it, which no person's can."""
    taken, name = {seat.name for seat in others}, f"{level.title()} bot"
    names = (name, *(f"{name} {number}" for number in range(2, len(others) + 2)))
    return Seat(name=next(each for each in names if each not in taken), bot=level)


def storable(asked: Mapping[str, Any], whole: dict[str, Any]) -> dict[str, Any]:
    """Return rules as they were asked for, with any object, such as a board, as plain data."""
    objects = {
        k for k, value in asked.items() if not isinstance(value, str | int | list | tuple | None)
    }
    if not objects <= whole.keys():
        return whole
    return {key: whole[key] if key in objects else value for key, value in asked.items()}


def free_seat(record: TableRecord, user: User, *, any_open: bool = False) -> int | None:
    """Return the seat that a user would take: one in their name, or else one kept for nobody."""
    if record.status is not Status.WAITING:
        return None
    choices = [
        (not is_mine, seat.is_kept, number)
        for number, seat in enumerate(record.seats)
        if seat.is_open
        and ((is_mine := fold(seat.name) == fold(user.name)) or any_open or not seat.is_kept)
    ]
    return min(choices)[-1] if choices else None


def enrol(tx: Transaction, user: User, code: str, role: TableRole, limits: Limits) -> None:
    """Give a user a tab at a table, unless that makes too many."""
    others = [
        each
        for each in members.of_user(tx, user.id)
        if each.role is not TableRole.INVITED
        and each.record.code != code
        and (each.has_tab or not each.record.is_ended)
    ]
    if len(others) >= limits.open_games:
        games = counted(limits.open_games, "game")
        raise Refused(f"{user.name} has {games} open. Leave one, or close a finished one.")
    members.put(tx, user.id, code, role)


def sit(draft: Draft, user: User, limits: Limits, keyboard: User | None = None) -> None:
    """Seat a user, at their own keyboard or at another's, if a seat is free."""
    record = draft.record
    at = keyboard.id if keyboard else None
    if (number := record.seat_of(user.id)) is not None:
        if keyboard:
            draft.set_seat(number, replace(record.seats[number], keyboard=at))
        return
    number = free_seat(record, user, any_open=at == record.host)
    if number is None:
        raise Refused("There is no free seat at that table.")
    draft.set_seat(number, Seat(name=user.name, user=user.id, keyboard=at))
    draft.set(news=f"{user.name} sits down")
    draft.effects.append(lambda tx: enrol(tx, user, record.code, TableRole.PLAYER, limits))
    start_if_full(draft)


def stand_up(draft: Draft, user: User) -> None:
    """Free a user's seat. The next person becomes host, and with none left the table closes."""
    if (number := draft.record.seat_of(user.id)) is not None:
        draft.set_seat(number, Seat())
        draft.set(news=f"{user.name} gets up")
    people = [seat.user for seat in draft.record.seats if seat.user]
    if draft.record.host == user.id:
        draft.set(host=people[0]) if people else draft.set(status=Status.CANCELLED)


def decline(draft: Draft, user: User) -> None:
    """Turn an invitation down, and open any seat that was kept for it."""
    record = draft.record
    if (number := free_seat(record, user)) is not None and record.seats[number].is_kept:
        draft.set_seat(number, Seat())
        draft.set(news=f"{user.name} turns the invitation down")
    draft.effects.append(lambda tx: members.remove(tx, user.id, record.code))


def add_bot(draft: Draft, level: Level) -> None:
    """Put a bot in the first open seat."""
    draft.require(Status.WAITING)
    seats = draft.record.seats
    number = next((n for n, seat in enumerate(seats) if seat.is_open), None)
    if number is None:
        raise Refused("Every seat is taken.")
    draft.set_seat(number, bot_seat(level, seats))
    start_if_full(draft)


def start(draft: Draft, epoch: int) -> None:
    """Begin, on the board that the starter was looking at."""
    draft.require(Status.WAITING)
    if draft.record.epoch != epoch:
        raise Stale
    if any(seat.is_open for seat in draft.record.seats):
        raise Refused("A seat is still open. Wait for someone, or give it to a bot.")
    draft.set(news="")
    draft.run()


def start_if_full(draft: Draft) -> None:
    """Begin if nobody is missing, and the table does not wait for its host."""
    record = draft.record
    if record.starts_when_full and not any(seat.is_open for seat in record.seats):
        start(draft, record.epoch)


def propose(draft: Draft, user: User, asked: Mapping[str, Any], match: Match[Any]) -> None:
    """Show everyone another board. From then on the table waits for its host to start it."""
    draft.require(Status.WAITING)
    if draft.record.ply:
        raise Refused("This game is part played, so its board has to stay.")
    match.id = draft.match.id
    draft.replace_match(match)
    is_standard = find_preset(draft.record.preset).is_standard(asked)
    if draft.record.unrated in (None, CUSTOM_RULES):
        draft.set(unrated=None if is_standard else CUSTOM_RULES)
    rules, summary = match.game.rules(), match.game.summary()
    draft.set(rules=rules, asked=storable(asked, rules), summary=summary)
    draft.set(starts_when_full=False, news=f"{user.name} proposes {summary}")
