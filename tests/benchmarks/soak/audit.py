"""Holding what a hall has stored against what it told its players."""

from collections import Counter, defaultdict

from parlour.core.turn import SeatTurn
from parlour.hall.ratings.scoring import NEWCOMER
from parlour.hall.tables.logs import rebuild
from parlour.store import tables
from parlour.store.records import Status


def audit(postgres, ledger):
    """Return a sentence for each fault, and counts of what was looked at."""
    records = {
        code: tables.decode(text) for code, text in _rows(postgres, "code, record", "tables")
    }
    logs = defaultdict(list)
    for code, move in _rows(postgres, "code, move", "moves ORDER BY code, ply"):
        logs[code].append(move)
    matches = {code: rebuild(record, logs[code]) for code, record in records.items()}
    said = Counter(_rows(postgres, "room, text", "chat"))
    faults = [
        *_tables(records),
        *_moves(records, matches, ledger),
        *_results(postgres, records, matches, ledger),
        *(
            f"{line} is stored {said[line]} times"
            for line in {*ledger.said, *said}
            if said[line] != 1
        ),
    ]
    over = [record for record in records.values() if record.status is Status.OVER]
    found = {
        "moves": sum(map(len, logs.values())),
        "results": len(over),
        "of them rated": sum(record.is_rated for record in over),
        "of them with live clocks": sum(record.is_live for record in over),
        "tables closed unplayed": len(records) - len(over),
        "lines of chat": said.total(),
        "outages": _rows(postgres, "outages", "uptime")[0][0],
    }
    return faults + [f"There were no {name}" for name in found if not found[name]], Counter(found)


def _tables(records):
    """The programs move at once and never give up, so only its rules may end a game."""
    for code, record in records.items():
        if not record.is_ended:
            yield f"{code} is stuck, {record.status} at ply {record.ply} of {record.preset}"
        elif record.ending and (record.ply or record.status is Status.OVER):
            yield f"{code} ended as {record.ending}, with the clock {record.clock}"


def _moves(records, matches, ledger):
    for code, ply, move in ledger.shown:
        if matches[code].moves[ply : ply + 1] != (move,):
            yield f"{code} has lost {move} at ply {ply}"
    for code, match in matches.items():
        people = [SeatTurn(n) for n, seat in enumerate(records[code].seats) if seat.user]
        for ply, move in enumerate(match.moves):
            is_sent = move in ledger.sent[code, ply] or match.turn_at(ply) not in people
            if not is_sent and move != match.game.forced_move(match.state_at(ply)):
                yield f"{code} has {move} at ply {ply}, which nobody sent"


def _results(postgres, records, matches, ledger):
    for code, ranks in ledger.results:
        if matches[code].ranks != ranks:
            yield f"{code} was shown to end {ranks}, and is stored as {matches[code].ranks}"
    due, ratings = set(), defaultdict(lambda: (NEWCOMER.points, 0))
    for record in (each for each in records.values() if each.status is Status.OVER):
        for seat in (each for each in record.seats if each.user):
            due.add((record.code, seat.user, seat.rating_change))
            if record.is_rated:
                points, games = ratings[key := (record.preset, seat.user)]
                ratings[key] = points + seat.rating_change, games + 1
    for row in due ^ set(_rows(postgres, "code, user_id, rating_change", "results")):
        yield f"The result {row} is missing, or has no game"
    stored = _rows(postgres, "preset, user_id, points, games", "ratings")
    for row in {(*key, *value) for key, value in ratings.items()} ^ set(stored):
        yield f"The rating {row} is not the sum of its games"


def _rows(postgres, columns, source):
    return postgres.run(f"SELECT {columns} FROM {source}")
