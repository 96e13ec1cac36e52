"""Holding what a hall has stored against what it told its players."""

from collections import Counter, defaultdict

from parlour.core.turn import SeatTurn
from parlour.hall.ratings.scoring import NEWCOMER
from parlour.hall.tables.logs import rebuild
from parlour.store import tables, tournaments
from parlour.store.backend import Transaction
from parlour.store.records import Status
from parlour.store.tournament_records import Score, TournamentFormat
from tests.scale import story


def audit(postgres, ledger):
    """Return a sentence for each fault, and counts of what was looked at."""
    records = {
        code: tables.decode(text) for code, text in _rows(postgres, "code, record", "tables")
    }
    logs = defaultdict(list)
    for code, move in _rows(postgres, "code, move", "moves ORDER BY code, ply"):
        logs[code].append(move)
    matches = {code: rebuild(record, logs[code]) for code, record in records.items()}
    said = Counter(text for (text,) in _rows(postgres, "text", "chat"))
    with postgres.connect() as connection:
        tx = Transaction(
            lambda sql, values: connection.execute(sql.replace("?", "%s"), values), None
        )
        cups = [tournaments.find(tx, code) for (code,) in _rows(postgres, "code", "tournaments")]
    faults = [
        *_tables(records),
        *_moves(records, matches, ledger),
        *_premoves(matches, ledger),
        *_screens(records, matches, ledger),
        *_results(postgres, records, matches, ledger),
        *_tournaments(cups, records, matches, ledger),
        *(f"{text} never came to {name}" for name, text in ledger.posted - ledger.delivered),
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
        "games in a browser": sum(each.has_seen_result for each in ledger.browsed),
        "premoves held": len(ledger.held),
        "tournaments played": sum(each.status is Status.OVER for each in cups),
        "games in them": sum(bool(record.tournament) for record in over),
        "lines of chat": sum(text.startswith("line") for text in said),
        "messages": sum(text.startswith("message") for text in said),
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
    in_browsers = {each.member.user.id for each in ledger.browsed}
    for code, match in matches.items():
        seats = enumerate(records[code].seats)
        programs = {SeatTurn(n): n for n, seat in seats if seat.user not in (None, *in_browsers)}
        for ply, move in enumerate(match.moves):
            seat = programs.get(match.turn_at(ply))
            if seat is None or move in ledger.sent[code, ply]:
                continue
            premoves = ledger.premoves[code, seat]
            if used := next(
                (each for each in premoves if each[0] <= ply and each[1] == move), None
            ):
                premoves.remove(used)
            elif move != match.game.forced_move(match.state_at(ply)):
                yield f"{code} has {move} at ply {ply}, which nobody sent"


def _premoves(matches, ledger):
    """One that the hall held must be its seat's next move, if it was legal then."""
    for code, seat, held_at, move in ledger.held:
        match = matches[code]
        turns = (ply for ply in range(held_at, match.ply) if match.turn_at(ply) == SeatTurn(seat))
        if (ply := next(turns, None)) is not None:
            is_legal = move in match.game.moves(match.state_at(ply), seat)
            if is_legal and match.moves[ply] != move:
                yield f"{code} has lost the premove {move} for ply {ply}"


def _screens(records, matches, ledger):
    for regular in ledger.browsed:
        code, record, match = regular.code, records[regular.code], matches[regular.code]
        if record.status is Status.CANCELLED:
            continue
        if not regular.has_seen_result:
            yield f"A browser never showed the end of {code}:\n{regular.screen}"
        whole = "".join(story.told(record, match.moves))
        for shown in (each for each in regular.stories if each not in whole):
            yield f"A browser showed {shown} at {code}, which is not stored"
        own_turn = SeatTurn(record.seat_of(regular.member.user.id))
        if sum(match.turn_at(ply) == own_turn for ply in range(match.ply)) > regular.presses:
            yield f"{code} has more moves than its browser had keys"


def _tournaments(cups, records, matches, ledger):
    entered = {(cup.code, each.user.name) for cup in cups for each in cup.entrants}
    for code, name in ledger.entries - entered:
        yield f"{code} has lost the entry of {name}"
    seated = Counter(pairing.table for cup in cups for pairing in cup.pairings if pairing.table)
    if seated != Counter(code for code, record in records.items() if record.tournament):
        yield "Tournaments' tables and their pairings do not go one to one"
    for cup in cups:
        if not cup.is_ended:
            yield f"{cup.code} is stuck, {cup.status} in round {cup.round}"
        is_arena = cup.terms.format is TournamentFormat.ARENA
        turns = Counter((each.round, number) for each in cup.pairings for number in each.entrants)
        meetings = Counter(frozenset(each.entrants) for each in cup.pairings)
        if max([*turns.values(), *([] if is_arena else meetings.values())], default=1) > 1:
            yield f"{cup.code} has paired somebody twice"
        for pairing in (each for each in cup.pairings if each.second is not None):
            ranks = pairing.table and matches[pairing.table].ranks
            is_too_late = is_arena and pairing.score is None
            if not (is_too_late or (ranks and pairing.score is Score.of_ranks(*ranks))):
                yield f"{cup.code} has {pairing.score} for {pairing.table}, which ended {ranks}"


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
