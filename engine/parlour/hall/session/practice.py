"""What the hall sets one player to do alone: their homework, and the day's contest."""

import asyncio
from typing import NamedTuple

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.text import quoted
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused, Stale
from parlour.hall.limits import throttle
from parlour.hall.services import Services
from parlour.hall.session.agenda import Agenda
from parlour.hall.session.handle import TableHandle
from parlour.hall.session.own_tables import OwnTables
from parlour.hall.study.puzzles import Puzzles, today
from parlour.hall.tables.arranging import arrange, seat_people
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.request import Occupant, TableRequest
from parlour.store import contests, homework, members
from parlour.store.backend import Transaction
from parlour.store.contests import ContestTry
from parlour.store.homework import PositionTask
from parlour.store.records import Aid, Policy, Purpose

CONTEST_PRESET = "snake"


class Contest(NamedTuple):
    """Today's contest, and how one player stands in it."""

    preset: str
    scores: list[tuple[str, int]]
    """Everyone's, the best first."""
    own_try: ContestTry | None


class Practice:
    """One player's homework and daily contest: `Session.practice`."""

    def __init__(self, hall: Services, caller: Caller, own: OwnTables, agenda: Agenda) -> None:
        self._hall = hall
        self._caller = caller
        self._own = own
        self._agenda = agenda

    async def begin_homework(self, id: str) -> Puzzle | TableHandle:
        """Return the next puzzle of some homework, or a table at its position."""
        self._caller.require_open()
        await self._agenda.refresh()
        found = next((each for each, _ in self._agenda.homework if each.id == id.lower()), None)
        if found is None:
            raise Refused(f"You have no homework {quoted(id)}.", "homework", Cause.NOT_FOUND)
        if isinstance(found.task, PositionTask):
            return await self._play_position(found.id, found.task)
        done = await self._hall.database.read(homework.done_items, self._caller.user.id, found.id)
        for name in found.task.names:
            if (puzzle := await Puzzles(self._hall, self._caller).find(name)).id not in done:
                return puzzle
        raise Refused("You have done all of that homework.", code=Cause.NOT_NOW)

    async def contest(self) -> Contest:
        """Return today's contest."""
        day, me = today(), self._caller.user.id
        return await self._hall.database.read(
            lambda tx: Contest(
                CONTEST_PRESET, contests.scores(tx, day), contests.own_try(tx, day, me)
            )
        )

    async def enter_contest(self) -> TableHandle:
        """Begin the player's one try of today, or return to it."""
        hall, me, day = self._hall, self._caller.user, today()
        self._caller.require_open()
        if own := await hall.database.read(contests.own_try, day, me.id):
            if own.score is not None:
                raise Refused(
                    "You have had today's try. There is a new one tomorrow.", code=Cause.NOT_NOW
                )
            return await self._own.join(own.code)
        policy = Policy(Purpose.CONTEST, seed=await hall.database.write(contests.seed, day))
        request = TableRequest(preset=CONTEST_PRESET, seats=[me])
        draft = arrange(request, request.build_match(), policy, hall.clock.moment(), me)

        def begin(tx: Transaction) -> None:
            if not contests.begin_try(tx, day, me.id, draft.record.code):
                raise Stale

        draft.effects.append(begin)
        return await self._add(draft)

    async def _play_position(self, id: str, task: PositionTask) -> TableHandle:
        hall, me, policy = self._hall, self._caller.user, Policy(Purpose.HOMEWORK, id)
        for each in await hall.database.read(members.of_user, me.id):
            if each.record and each.record.policy == policy and not each.record.is_ended:
                return await self._own.join(each.code)

        def set_up() -> Draft:
            match = TableRequest(
                preset=task.preset, seats=[None] * 2, rules=task.rules
            ).build_match()
            for move in task.moves:
                match.apply(move)
            seats: list[Occupant] = [task.level, me] if match.seat else [me, task.level]
            request = TableRequest(preset=task.preset, seats=seats, rules=task.rules)
            return arrange(request, match, policy, hall.clock.moment(), me)

        draft = await asyncio.to_thread(set_up)
        draft.set(aids=frozenset({Aid.LOADED}))
        draft.effects.append(lambda tx: homework.note(tx, me.id, id, is_done=False))
        return await self._add(draft)

    async def _add(self, draft: Draft) -> TableHandle:
        limits, me = self._hall.limits, self._caller.user.id
        draft.effects.append(
            lambda tx: throttle(tx, f"tables {me}", limits.new_tables, "new tables")
        )
        draft.effects.append(lambda tx: seat_people(tx, draft.record, limits))
        return self._own.hold(await self._hall.tables.add(draft))
