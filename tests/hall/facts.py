"""Who is where, and who has shut out whom, read straight from the database."""

from dataclasses import dataclass

from parlour.hall import SanctionKind, User
from parlour.store import sanctions, tables, tournaments, users

NAMES = ("alice", "bob", "maud", "pest", "silent", "banned", "deleted")

_CLOSES_REPORTS = "('ban', 'ban_with_address', 'silence', 'kick', 'dismiss')"


@dataclass
class Facts:
    """What a hall holds at one moment. People are given by name, and tables by code."""

    accounts: set
    mutes: set
    """Each is a pair: who has muted whom."""
    silenced: set
    out: set
    """Those who are banned or deleted."""
    no_challenges: set
    tables: dict
    keyboards: dict
    """For each person and a table at which they sit, whose keyboard they play at."""
    members: set
    invitations: set
    tournaments: list
    """The codes of the latest."""
    reports: set
    dealt_with: int
    """How many of the moderator's deeds could have closed a report."""

    @classmethod
    def read(cls, tx):
        names = dict(tx.rows("SELECT id, name FROM users"))
        people = [User(*each) for each in names.items()]
        rows = tx.rows("SELECT code, record FROM tables ORDER BY opened_at")
        records = {code: tables.decode(text) for code, text in rows}
        members = tx.rows("SELECT user_id, code, role FROM members")

        def under(kind):
            return {user.name for user in people if sanctions.find(tx, user, kind)}

        return cls(
            accounts=set(names.values()),
            mutes={(names[a], names[b]) for a, b in tx.rows("SELECT user_id, muted_id FROM mutes")},
            silenced=under(SanctionKind.SILENCE),
            out=under(SanctionKind.BAN) | (set(NAMES) - set(names.values())),
            no_challenges={u.name for u in people if users.settings(tx, u).get("challengers")},
            tables=records,
            keyboards={
                (seat.name, code): seat.keyboard or seat.user
                for code, record in records.items()
                for seat in record.seats
                if seat.user and seat.name in NAMES
            },
            members={(names[id], code) for id, code, _ in members},
            invitations={(names[id], code) for id, code, role in members if role == "invited"},
            tournaments=tournaments.latest(tx, None, 3),
            reports={id for (id,) in tx.rows("SELECT id FROM reports")},
            dealt_with=tx.value(
                f"SELECT COUNT(*) FROM audit WHERE moderator = 'maud' AND deed IN {_CLOSES_REPORTS}"
            ),
        )

    def deaf_to(self, name):
        """Return those whom no text from a player may reach."""
        if name in self.silenced | self.out:
            return set(NAMES) - {name}
        return {reader for reader, muted in self.mutes if muted == name}

    def share_a_keyboard(self, one, other, code):
        return self.keyboards.get((one, code), one) == self.keyboards.get((other, code), other)
