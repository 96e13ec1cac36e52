"""What a moderator can do to run a club: seat players, set homework, and see how all are doing."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.match import Match
from parlour.core.options import layouts
from parlour.core.player import Level
from parlour.core.text import quoted
from parlour.core.time_control import DAY
from parlour.core.turn import SeatTurn
from parlour.games.catalog import find_preset
from parlour.hall.accounts.names import named
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.moderation.standing import require_moderator
from parlour.hall.services import Services
from parlour.hall.session.handle import TableHandle
from parlour.hall.tables.arranging import arrange, seat_people
from parlour.hall.tables.request import TableRequest
from parlour.hall.tables.seating import check_own_board
from parlour.store import audit, homework, roster, sanctions, users
from parlour.store.audit import Deed
from parlour.store.backend import Transaction
from parlour.store.homework import Homework, PositionTask, PupilEffort, PuzzleTask
from parlour.store.records import Policy, Purpose
from parlour.store.roster import Member
from parlour.store.sanctions import SanctionKind
from parlour.store.users import User, fold

T = TypeVar("T")

MOST_PUZZLES = 20
MOST_POSITION_MOVES = 1000
HOMEWORK_LISTED = 50
RATING_CHANGE_DAYS = 30
_LATEST_DATE = 366 * DAY
_MEMBERS_AT_ONCE = 200


class HomeworkReport(NamedTuple):
    """Some homework, and how each of its pupils has done."""

    homework: Homework
    pupils: list[tuple[User, PupilEffort]]


class Club:
    """A moderator's tools for a club: `Session.club`."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._hall = hall
        self._caller = caller

    async def require_moderator(self) -> None:
        """Refuse anyone else, before a client does any work on their behalf."""
        await self._hall.database.read(require_moderator, self._caller)

    async def seat(self, names: Sequence[str], request: TableRequest) -> TableHandle:
        """Start a game between some players, in the place of the request's seats."""
        hall = self._hall
        people = await self._read(lambda tx: [named(tx, name) for name in names])
        request = replace(request, seats=people)
        match = await request.prepare_match(hall.compute, self._caller.user.id)
        draft = arrange(request, match, Policy(Purpose.CLUB), hall.clock.moment())
        check_own_board(draft, self._caller.user)

        def seat(tx: Transaction) -> None:
            require_moderator(tx, self._caller)
            for each in people:
                if sanctions.find(tx, each, SanctionKind.BAN):
                    raise Refused(f"{each.name} is banned.", code=Cause.NOT_ALLOWED)
                if not users.shunned(tx, each.id).isdisjoint(other.id for other in people):
                    raise Refused("One of them has muted the other.", code=Cause.NOT_ALLOWED)
            seat_people(tx, draft.record, hall.limits)
            seated = " and ".join(each.name for each in people)
            audit.add(tx, self._caller.user.name, Deed.SEAT, seated, draft.record.code)

        draft.effects.append(seat)
        return TableHandle(hall, self._caller, await hall.tables.add(draft))

    async def members(self) -> list[Member]:
        """Return every account, by name."""
        found: list[Member] = []

        def read_on(tx: Transaction) -> list[Member]:
            since, after = (
                tx.now() - RATING_CHANGE_DAYS * DAY,
                fold(found[-1].name) if found else "",
            )
            return roster.members(tx, since, after, _MEMBERS_AT_ONCE)

        while more := await self._read(read_on):
            found += more
        return found

    async def set_puzzles(
        self, puzzles: Sequence[Puzzle], due_at: float, pupils: Sequence[str] = ()
    ) -> Homework:
        """Set puzzles or lessons, for some pupils or else for all."""
        by_id = {each.id: each.name for each in puzzles}
        if not 0 < len(by_id) <= MOST_PUZZLES:
            raise Refused(f"Homework has 1 to {MOST_PUZZLES} puzzles.", "task")
        if len({each.preset for each in puzzles}) > 1:
            raise Refused("Set the puzzles of one game at a time.", "task")
        task = PuzzleTask(puzzles[0].preset, tuple(by_id.values()))
        return await self._set(task, list(by_id), due_at, pupils)

    async def set_position(
        self, match: Match[Any], level: Level, due_at: float, pupils: Sequence[str] = ()
    ) -> Homework:
        """Set a match's position, which the side to move has to win against a bot."""
        game = match.game
        if game.players != 2 or game.has_secrets or layouts(game.options) or not match.preset:
            raise Refused(
                "A position to win is from a game for two with no secrets, such as chess.", "task"
            )
        if not isinstance(match.turn, SeatTurn):
            raise Refused("Nobody is to move in that position.", "task")
        if match.ply > MOST_POSITION_MOVES:
            raise Refused(
                f"A position has at most {MOST_POSITION_MOVES:,} moves before it.", "task"
            )
        level = find_preset(match.preset).nearest_level(level)
        task = PositionTask(match.preset, game.rules(), tuple(match.moves), level)
        return await self._set(task, [], due_at, pupils)

    async def homework(self) -> list[HomeworkReport]:
        """Return the homework that was set last, newest first."""
        found = await self._read(lambda tx: homework.latest(tx, HOMEWORK_LISTED))
        read = self._hall.database.read
        return [HomeworkReport(each, await read(homework.pupils, each)) for each in found]

    async def take_back(self, id: str) -> None:
        """Delete some homework, with the record of who has done it."""

        def remove(tx: Transaction) -> None:
            require_moderator(tx, self._caller)
            if not homework.remove(tx, id.lower()):
                raise Refused(f"There is no homework {quoted(id)}.", code=Cause.NOT_FOUND)

        await self._hall.database.write(remove)

    async def _set(
        self, task: PuzzleTask | PositionTask, items: list[str], due_at: float, names: Sequence[str]
    ) -> Homework:
        def add(tx: Transaction) -> Homework:
            require_moderator(tx, self._caller)
            if not 0 < due_at - tx.now() <= _LATEST_DATE:
                raise Refused("Homework is due within the coming year.", "due")
            new = Homework(secrets.token_hex(4), task, not names, tx.now(), due_at)
            homework.add(tx, new, items or [new.id], {named(tx, name) for name in names})
            return new

        return await self._hall.database.write(add)

    async def _read(self, work: Callable[[Transaction], T]) -> T:
        def checked(tx: Transaction) -> T:
            require_moderator(tx, self._caller)
            return work(tx)

        return await self._hall.database.read(checked)
