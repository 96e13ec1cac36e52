"""Tournaments played out at random on a real database, with scores in the place of games."""

from contextlib import closing, suppress

from parlour.core.time_control import DAY, TimeControl
from parlour.hall import EntrantState, Refused, Score, Status, TournamentFormat, TournamentRequest
from parlour.hall.tournaments import changes, progress, swiss
from parlour.store import schema, tournaments, users
from parlour.store.sqlite import Sqlite
from parlour.store.users import User

PEOPLE = [User(f"id{number}", f"player{number}") for number in range(40)]
_MOST_STEPS = 5000


def in_database(path, work):
    """Return what `work` does in one transaction, in a hall whose members are `PEOPLE`."""

    def prepared(tx):
        schema.migrate(tx)
        for user in PEOPLE:
            users.add(tx, user, "no hash")
        return work(tx)

    with closing(Sqlite("simulation", path)) as backend:
        return backend.transact(prepared, write=True)[0]


class Simulation:
    """One tournament, under random results, arrivals, departures and jumps of the clock."""

    def __init__(self, tx, rng, format, most_players, watch=lambda old, new, now: None):
        """`watch` is told of each step that the tournament takes by itself."""
        self._tx, self._rng, self._watch, self.now = tx, rng, watch, 1000.0
        is_arena = format is TournamentFormat.ARENA
        request = TournamentRequest(
            preset="tic-tac-toe",
            format=format,
            clock=TimeControl.parse("5+3" if is_arena else rng.choice(["5+3", "3d"])),
            rounds=rng.randint(1, 9) if format is TournamentFormat.SWISS else None,
            minutes=rng.choice([2, 10]) if is_arena else None,
            pause=rng.choice([0, 5, 60]),
            starts_at=rng.choice([None, None, self.now + 300]),
        )
        tournaments.add(tx, new := request.build(PEOPLE[0], self.now, self.now))
        self._code = new.code
        self._people = PEOPLE[: rng.randint(2, most_players)]
        for user in self._people:
            if rng.random() < 0.9:
                self._enter(user)

    @property
    def tournament(self):
        return tournaments.find(self._tx, self._code)

    def run(self):
        """Return the tournament once it has ended."""
        rng = self._rng
        events = [self._play] * 12 + [self._arrive, self._depart, self._wait, self._start] * 2
        for _ in range(_MOST_STEPS):
            if (found := self._direct()).is_ended:
                return found
            rng.choice([*events, self._correct])(found)
        raise AssertionError(f"It never ended: {self.tournament}")

    def _direct(self):
        """Do all that is due, as the hall's director would."""
        tx = self._tx
        while True:
            old = self.tournament
            if (new := progress.advance(old, self.now, self.now)) is old:
                if progress.needs_swiss_pairs(old):
                    new = progress.with_swiss_pairs(old, swiss.pair_round(old))
                elif waiting := progress.unseated(old):
                    for number in waiting:
                        self._seat(number)
                    continue
                else:
                    due = progress.next_due(old, self.now)
                    is_awaited = old.starts_at or any(not each.score for each in old.pairings)
                    assert old.is_ended or is_awaited or due > self.now, "Nothing would wake it."
                    return old
            self._watch(old, new, self.now)
            assert tournaments.save(tx, old, new)
            assert not tournaments.save(tx, old, new), "A step was taken twice."

    def _seat(self, number):
        states = tournaments.states_before_seating(self._tx, self._code, number)
        if gone := tuple(n for n, state in enumerate(states) if state is not EntrantState.IN):
            tournaments.settle(self._tx, self._code, number, Score.of_forfeits(gone), self.now)
        else:
            tournaments.seat(self._tx, self._code, number, f"TABLE{number}")

    def _change(self, change, *arguments):
        with suppress(Refused):
            tournaments.save(self._tx, old := self.tournament, change(old, *arguments))

    def _enter(self, user):
        self._change(changes.enter, user, self._rng.randrange(800, 1600, 50))

    def _play(self, found):
        rng, self.now = self._rng, self.now + self._rng.uniform(0, 8)
        running = [n for n, each in enumerate(found.pairings) if each.table and not each.score]
        for number in rng.sample(running, min(len(running), rng.randint(1, 3))):
            no_shows = rng.choice([(0,), (1,), (0, 1)]) if rng.random() < 0.06 else ()
            played = rng.choice([Score.FIRST_WINS, Score.SECOND_WINS, Score.DRAW])
            score = Score.of_forfeits(no_shows) if no_shows else played
            plies = rng.randint(10, 40)
            tournaments.settle(self._tx, self._code, number, score, self.now, plies, no_shows)

    def _arrive(self, _):
        self._enter(self._rng.choice(self._people))

    def _depart(self, found):
        if found.entrants and self._rng.random() < 0.3:
            state = self._rng.choice([EntrantState.LEFT, EntrantState.LEFT, EntrantState.REMOVED])
            self._change(changes.withdraw, self._rng.randrange(len(found.entrants)), state)

    def _wait(self, _):
        self.now += self._rng.choices([1, 30, 300, 15 * DAY], [30, 30, 5, 1])[0]

    def _start(self, found):
        if found.status is Status.WAITING or self._rng.random() < 0.3:
            self._change(changes.start, self.now)

    def _correct(self, found):
        # Only the winner changes, so that the seats of the games that were played stay the same.
        played = [n for n, each in enumerate(found.pairings) if each.score and each.score.is_played]
        if played:
            self._change(changes.correct, self._rng.choice(played), Score.FIRST_WINS, self.now)
