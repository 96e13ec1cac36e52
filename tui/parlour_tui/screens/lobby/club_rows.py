"""The lobby's rows for tournaments, homework, friends and messages."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo

from parlour.core.text import listed
from parlour.hall import EntrantState, LobbyView, Role, Session, Status, TournamentSummary
from parlour_tui.screens.lobby.rows import Entry
from parlour_tui.wording import club, tournaments
from parlour_tui.wording.friends import whereabouts

_TOURNAMENTS_SHOWN = 10


def own_entries(
    session: Session, current: Iterable[TournamentSummary], zone: tzinfo | None
) -> Iterator[Entry]:
    """Yield the player's unread messages, their tournaments, and homework that is still to do."""
    if writers := listed(dict.fromkeys(line.user.name for line in session.agenda.unread)):
        yield Entry("/friends", f"A message from {writers}", "", True, verb="read", short="Message")
    yield from (_tournament(each, session) for each in current if _is_own(each, session))
    for homework, effort in session.agenda.homework:
        if effort.done < homework.size:
            task, aside = club.task(homework), club.standing(homework, effort)
            key, text = f"/homework_do {homework.id}", f"Homework: {task}"
            yield Entry(
                key,
                text,
                aside,
                about=f"{task}, {club.due(homework, zone)}.",
                verb="begin",
                short="Homework",
            )


def today_entries(session: Session, lobby: LobbyView) -> Iterator[Entry]:
    """Yield the friends who are here, and the ways to tournaments, the contest and the club."""
    for each in (friend for friend in session.friends.in_view_of(lobby) if friend.is_online):
        about = f"{each.name} is {whereabouts(each)}."
        key, verb = (
            (f"/watch {each.games[0].code}", "watch")
            if each.games
            else (f"/profile {each.name}", "open")
        )
        yield Entry(key, each.name, "playing" if each.games else "here", about=about, verb=verb)
    if session.account.role is Role.MODERATOR:
        yield Entry(
            "/members", "Your club", about="See the members, and set homework.", verb="open"
        )
    yield Entry("/tournaments", "Tournaments", about="Open one, for people or bots.", verb="open")
    yield Entry(
        "/contest", "Today's Snake", about="The same food for all, and one try.", verb="open"
    )


def public_entries(session: Session, current: Iterable[TournamentSummary]) -> list[Entry]:
    """List other people's tournaments that go on, those that have yet to start first."""
    others = [each for each in current if not (each.is_ended or _is_own(each, session))]
    others.sort(key=lambda each: each.status is not Status.WAITING)
    entries = [_tournament(each, session) for each in others[:_TOURNAMENTS_SHOWN]]
    return [Entry("", "Tournaments"), *entries] if entries else []


def _is_own(tournament: TournamentSummary, session: Session) -> bool:
    is_in = tournament.own_state in (EntrantState.IN, EntrantState.ABSENT)
    return is_in or tournament.organiser == session.user


def _tournament(tournament: TournamentSummary, session: Session) -> Entry:
    is_missed = tournament.own_state is EntrantState.ABSENT and not tournament.is_ended
    stage = tournaments.stage(tournament, session.now(), counts_down=False)
    about = f"{tournaments.terms(tournament)}. {stage}."
    aside = "join again" if is_missed else stage.lower() if _is_own(tournament, session) else ""
    return Entry(f"/watch {tournament.code}", tournament.name, aside, is_missed, about, "open")
