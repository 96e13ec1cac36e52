"""A tournament in words: what it is, how far it has come, and who leads."""

import time

from parlour.core.durations import duration
from parlour.core.text import counted, listed, ordinal
from parlour.hall import (
    Cup,
    EntrantState,
    Place,
    Score,
    Status,
    TournamentFormat,
    TournamentGame,
    TournamentSummary,
    TournamentView,
    User,
    plain_name,
)
from parlour_tui.wording import times

STATES = {
    EntrantState.IN: "",
    EntrantState.ABSENT: "away",
    EntrantState.LEFT: "left",
    EntrantState.REMOVED: "removed",
}
RESULTS = {
    Score.FIRST_WINS: "{0} beats {1}",
    Score.DRAW: "{0} and {1} draw",
    Score.SECOND_WINS: "{1} beats {0}",
    Score.SECOND_FORFEITS: "{1} forfeits to {0}",
    Score.FIRST_FORFEITS: "{0} forfeits to {1}",
    Score.BOTH_FORFEIT: "{0} and {1} both forfeit",
}


def terms(tournament: TournamentSummary) -> str:
    """Give "Chess Swiss, 5 rounds, rated 5+3"."""
    chosen, stakes = tournament.terms, "rated" if tournament.terms.is_rated else "casual"
    length = {
        TournamentFormat.SWISS: [counted(chosen.rounds, "round")],
        TournamentFormat.ARENA: [duration(60 * chosen.minutes)],
    }
    clock = f"{stakes} {chosen.clock}" if chosen.clock else stakes
    privacy = [] if chosen.is_public else ["private"]
    return ", ".join([plain_name(chosen), *length.get(chosen.format, []), clock, *privacy])


def stage(tournament: TournamentSummary, now: float, *, counts_down: bool = True) -> str:
    """Say how far it has come, in a few words. `now` is hall time.

    Without `counts_down`, the words stay true on a screen that is not repainted every second.
    """
    if tournament.is_ended:
        return "Over" if tournament.status is Status.OVER else "Cancelled"
    if not counts_down and tournament.status is Status.PLAYING and tournament.ends_at is not None:
        return "Under way"
    if counts_down and tournament.starts_at is not None:
        return f"Starts in {_wait(tournament.starts_at - time.time())}"
    if tournament.status is Status.WAITING:
        return f"{tournament.size} entered"
    if counts_down and tournament.next_round_at is not None:
        what = f"Round {tournament.round + 1}" if tournament.ends_at is None else "Starts"
        return f"{what} in {_wait(tournament.next_round_at - now)}"
    if tournament.ends_at is not None:
        return f"{_wait(tournament.ends_at - now)} left"
    if tournament.terms.is_all_at_once:
        return "Under way"
    return f"Round {max(tournament.round, 1)} of {tournament.last_round}"


def advice(view: TournamentView, me: User) -> str:
    """Say what matters most to one viewer just now."""
    own = next((each for each in view.standings if each.user and each.user.id == me.id), None)
    if view.is_ended:
        place = f" You came {ordinal(own.rank)} of {view.size}." if own and view.podium else ""
        return f"{winners(view)}{place}"
    if view.own_state is EntrantState.ABSENT:
        return "You missed a game, so you are not paired until you join again."
    if view.status is Status.WAITING and view.starts_at is None:
        if view.organiser == me:
            return f"Others enter by the code {view.code}. Start it when all are in."
        starter = view.organiser.name if view.organiser else "a moderator"
        return f"{'You are in. ' if own else ''}It begins when {starter} starts it."
    if own is None or view.own_state is not EntrantState.IN:
        return "You can still enter." if view.may_enter else ""
    last = own.meetings[-1] if own.meetings else None
    if last and last.opponent is None and view.next_round_at is None:
        return "You have a bye in this round, which scores a point."
    if any(not each.pairing.score for each in own.meetings):
        return "Your game is under way."
    return "You are in, and will be called to your next game."


def winners(view: TournamentView) -> str:
    """Say who has won."""
    if not (names := [each.name for each in view.podium if each.rank == 1]):
        return "It has ended with no winner."
    return f"{listed(names)} {'wins' if len(names) == 1 else 'share first place'}."


def place_line(place: Place) -> str:
    """Give one line of the standings, to be read aloud."""
    state = f", {STATES[place.state]}" if STATES[place.state] else ""
    points = f"{place.points:g} point{'' if place.points == 1 else 's'}"
    return f"{ordinal(place.rank)}: {place.name}, {points}{state}."


def game_line(game: TournamentGame) -> str:
    """Tell of one pairing."""
    if game.score is Score.BYE:
        return f"{game.names[0]} has a bye"
    words = RESULTS[game.score] if game.score else "{0} against {1}"
    return words.format(*game.names) + (", as corrected" if game.is_corrected else "")


def cup_line(cup: Cup) -> str:
    """Tell of a tournament that somebody has won."""
    return f"Won a {plain_name(cup.terms)} of {cup.entrants} players, {times.ago(cup.won_at)}."


def _wait(seconds: float) -> str:
    return times.clock_face(max(seconds, 0), is_live=seconds < 3600)
