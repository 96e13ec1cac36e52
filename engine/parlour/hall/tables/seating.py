"""What can be done at a table before its game begins."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from random import SystemRandom
from typing import Any

from parlour.core.match import Match
from parlour.core.options import layouts
from parlour.core.player import Level
from parlour.core.text import counted, listed
from parlour.core.turn import ChanceTurn
from parlour.games.catalog import find_preset, presets
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import Limits, too_many
from parlour.hall.moderation.standing import require_clear, require_member
from parlour.hall.tables import invitations
from parlour.hall.tables.draft import Draft
from parlour.store import members, throttles, users
from parlour.store.backend import Transaction
from parlour.store.members import Membership, TableRole
from parlour.store.records import Ending, Event, Seat, Status, TableRecord
from parlour.store.sanctions import SanctionKind
from parlour.store.users import User, fold

MOST_STEERED = 4
NEEDS_OWN_TERMINAL = "This game has secrets, so each player needs a terminal of their own."
_NO_FREE_SEAT = "There is no free seat for you at that table."


def bot_seat(level: Level, others: Sequence[Seat]) -> Seat:
    """Return a bot's seat. Its name has a space in it, which no person's can."""
    taken, name = {seat.name for seat in others}, f"{level.label} bot"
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
    """Give a user a tab at a table, unless that makes too many. Finished ones make way."""
    others = [each for each in members.of_user(tx, user.id) if each.code != code]
    if finished := tab_to_close(others, user, limits):
        members.remove(tx, user.id, finished)
    members.put(tx, user.id, code, role)


def tab_to_close(listed: Sequence[Membership], user: User, limits: Limits) -> str | None:
    """Return the finished table that must make way for one more, if any must, or refuse."""
    tabs = [each.record for each in listed if each.record and each.role is not TableRole.INVITED]
    if len(tabs) < limits.open_games:
        return None
    if finished := next((each.code for each in tabs if each.is_ended), None):
        return finished
    message = f"{user.name} has {counted(limits.open_games, 'game')} open. Leave one."
    raise Refused(message, code=Cause.LIMIT)


def require_few_steered(tx: Transaction, record: TableRecord, user_id: str | None) -> None:
    """Refuse a person one game of ticks too many. Unlike others, these cannot be made to wait."""
    ticking = {preset.name for preset in presets() if preset.keeps_own_time}
    if user_id is None or record.preset not in ticking:
        return
    others = [
        other
        for other in (each.record for each in members.of_user(tx, user_id))
        if other and other.code != record.code and other.preset in ticking
        if other.status in (Status.WAITING, Status.PLAYING)
        if any(seat.user == user_id and not seat.bot for seat in other.seats)
    ]
    if len(others) >= MOST_STEERED:
        message = f"Nobody can steer more than {MOST_STEERED} games at once. Pause or leave one."
        raise Refused(message, code=Cause.LIMIT)


def take_seat(tx: Transaction, user: User, record: TableRecord, limits: Limits) -> None:
    """Store that a user has a seat in `record`, or refuse. Every seat is taken through here."""
    require_member(tx, user)
    keyboard = next(seat.keyboard or seat.user for seat in record.seats if seat.user == user.id)
    others = {seat.user for seat in record.seats if (seat.keyboard or seat.user) != keyboard}
    if not others.isdisjoint(users.shunned(tx, user.id)):
        muted = [each.name for each in users.muted(tx, user) if each.id in others]
        message = f"You have muted {listed(sorted(muted))}. Unmute them first."
        raise Refused(message if muted else _NO_FREE_SEAT, code=Cause.NOT_ALLOWED)
    require_few_steered(tx, record, user.id)
    enrol(tx, user, record.code, TableRole.PLAYER, limits)


def require_few_aborts(tx: Transaction, user: User, limits: Limits) -> None:
    """Make someone who aborts again and again wait before they look for another opponent."""
    if wait := throttles.wait_for(tx, f"aborts {user.id}", limits.aborts):
        raise too_many("aborted games", wait)


def check_own_board(draft: Draft, user: User) -> None:
    """Hold a player's own board to the rules of chat, since its name could say anything."""
    record = draft.record
    boards = (record.asked.get(each.key) for each in layouts(draft.match.game.options))
    is_own = any(not isinstance(board, str | None) for board in boards)

    def check(tx: Transaction) -> None:
        require_member(tx, user)
        beside = {user.id, *(seat.user for seat in record.seats if seat.keyboard == user.id)}
        others = members.at_table(tx, record.code) - beside
        if others or record.is_public:
            require_clear(tx, user, SanctionKind.SILENCE)
        if others & users.shunned(tx, user.id):
            raise Refused("Only a built-in board can be put on this table.", code=Cause.NOT_ALLOWED)

    draft.set(board_by=user.id if is_own else None)
    if is_own:
        draft.effects.append(check)


def sit(draft: Draft, user: User, limits: Limits, keyboard: User | None = None) -> None:
    """Seat a user, at their own keyboard or at another's, if a seat is free."""
    record = draft.record
    at = keyboard.id if keyboard else None
    if (number := record.seat_of(user.id)) is not None:
        if keyboard:
            draft.set_seat(number, keyboard=at)
        return
    number = free_seat(record, user, any_open=bool(at) and at == record.host)
    if number is None:
        raise Refused(_NO_FREE_SEAT, code=Cause.NOT_NOW)
    if not (keyboard or record.seats[number].is_kept):
        draft.effects.append(lambda tx: require_few_aborts(tx, user, limits))
        if record.is_rated and record.is_public:  # Whoever waits for strangers picks no side.
            draft.set(shuffles_seats=True)
    draft.set_seat(number, name=user.name, user=user.id, keyboard=at, is_kept=False)
    draft.announce(Event.SAT_DOWN, user.name)
    draft.effects.append(lambda tx: take_seat(tx, user, draft.record, limits))
    start_if_full(draft)


def stand_up(draft: Draft, user: User) -> None:
    """Free a user's seat, and their guests'.

    The next person becomes host, and with none left the table closes.
    """
    for number, seat in enumerate(draft.record.seats):
        if seat.user and user.id in (seat.user, seat.keyboard):
            draft.put_seat(number, Seat())
            draft.effects.append(partial(members.remove, user_id=seat.user, code=draft.record.code))
            draft.announce(Event.GOT_UP, user.name)
    people = [seat.user for seat in draft.record.seats if seat.user]
    if draft.record.host == user.id:
        draft.set(host=people[0]) if people else draft.set(status=Status.CANCELLED)


def decline(draft: Draft, user: User) -> None:
    """Turn an invitation down. That closes a challenge, and opens any other seat that was kept."""
    record = draft.record
    if (number := free_seat(record, user)) is not None and record.seats[number].is_kept:
        if record.is_challenge:
            draft.set(status=Status.CANCELLED, ending=Ending.DECLINED)
        else:
            draft.put_seat(number, Seat())
        draft.announce(Event.TURNED_DOWN, user.name)
    draft.effects.append(lambda tx: members.remove(tx, user.id, record.code))


def add_bot(draft: Draft, level: Level) -> None:
    """Put a bot in the first open seat. One that is kept for somebody goes last."""
    seats = draft.record.seats
    bot = bot_seat(find_preset(draft.record.preset).nearest_level(level), seats)
    draft.put_seat(min((seat.is_kept, n) for n, seat in enumerate(seats) if seat.is_open)[1], bot)
    start_if_full(draft)


def partner(draft: Draft, user: User, other: User, limits: Limits) -> None:
    """Move a user into another's team. If the other is not here, keep them a seat and ask them.

    Only the host may move a third person for it.
    """
    record, seats = draft.record, draft.record.seats
    if other == user:
        raise Refused("That is you. Name another player.", "name")
    mine, theirs = _place_of(record, user), _place_of(record, other)
    assert mine is not None
    team = record.teams.of(mine if theirs is None else theirs)
    if theirs is not None and mine in team:
        raise Refused(f"{other.name} is your partner already.", "name")
    room = [number for number in team if number not in (mine, theirs)]
    wanted = min(room, key=lambda n: (bool(seats[n].user or seats[n].is_kept), bool(seats[n].bot)))
    if (seats[wanted].user or seats[wanted].is_kept) and record.host != user.id:
        message = f"{seats[wanted].name} has that seat, and only the host can move them."
        raise Refused(message, "name", Cause.NOT_ALLOWED)
    if theirs is not None:
        vacated, coming = mine, seats[mine]
    else:
        free = [
            n for n in (wanted, *range(len(seats))) if seats[n].is_open and not seats[n].is_kept
        ]
        if not free:
            raise Refused(f"There is no free seat for {other.name}.", "name", Cause.NOT_NOW)
        vacated, coming = free[0], Seat(name=other.name, is_kept=True)
        draft.effects.append(lambda tx: invitations.invite(tx, user, other, record.code, limits))
    draft.put_seat(vacated, seats[wanted])
    draft.put_seat(wanted, coming)
    draft.announce(Event.PARTNERED, f"{user.name} and {other.name}")


def start(draft: Draft) -> None:
    """Begin. Seats are drawn only now, so that nobody can wait for a draw that suits them.

    The draw parts no partners.
    """
    match, seats = draft.match, list(draft.record.seats)
    if draft.record.shuffles_seats and draft.record.partners:
        seats = [seats[n] for n in match.teams.rotated(SystemRandom().randrange(len(seats)))]
    elif draft.record.shuffles_seats:
        SystemRandom().shuffle(seats)
    is_fresh = all(isinstance(match.turn_at(ply), ChanceTurn) for ply in range(match.ply))
    draft.set(seats=tuple(seats), news=None, unmoved=tuple(range(len(seats))) if is_fresh else ())
    draft.set(date=draft.record.date or date.fromtimestamp(draft.wall_time).isoformat())
    draft.run()


def start_if_full(draft: Draft) -> None:
    """Begin if nobody is missing, and the table does not wait for its host."""
    if draft.record.starts_when_full and not any(seat.is_open for seat in draft.record.seats):
        start(draft)


def propose(draft: Draft, user: User, asked: Mapping[str, Any], match: Match[Any]) -> None:
    """Show everyone another board. From then on the table waits for its host to start it."""
    if draft.record.is_rated and not find_preset(draft.record.preset).is_standard(asked):
        raise Refused("A rated game is played on a built-in or random board.", code=Cause.RATED)
    match.id = draft.match.id
    draft.replace_match(match)
    rules = match.game.rules()
    draft.set(rules=rules, asked=storable(asked, rules), summary=match.game.summary())
    draft.set(starts_when_full=False)
    check_own_board(draft, user)
    draft.announce(Event.PROPOSED, user.name)


def _place_of(record: TableRecord, user: User) -> int | None:
    """Return the seat that a user has, or that is kept for them."""
    kept = (n for n, s in enumerate(record.seats) if s.is_kept and fold(s.name) == fold(user.name))
    return next(kept, record.seat_of(user.id))
