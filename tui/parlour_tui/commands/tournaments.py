"""Commands for tournaments. With no code, each means the one that was last looked at."""

import re
from typing import Annotated

from parlour.core.durations import read_period
from parlour.core.player import Level
from parlour.core.text import listed, quoted
from parlour.hall import (
    Refused,
    Score,
    TableHandle,
    TournamentFormat,
    TournamentRequest,
    TournamentView,
)
from parlour_tui.commands.arguments import Asked, Fields, Name
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.commands.terms import Stakes
from parlour_tui.wording import speech, times
from parlour_tui.wording import tournaments as words

LEAVING = "Your results stand. In a round robin, you forfeit the games that are left."
REMOVING = "They cannot enter it again."
CANCELLING = "It ends with no winner."
_LISTED = 30
_CHAT_LISTED = 5
_OWN_WORDS = {
    "name": r"\bcalled (.*)",
    "format": r"\b(swiss|round[ _-]robin|arena)\b",
    "rounds": r"\b(\d{1,4}) rounds?\b",
    "minutes": r"\b(\d{1,4}) minutes?\b",
    "pause": r"\bpause[ =](\S+)",
    "starts": r"\bstarts[ =]((?:\d{4}-\d\d-\d\d )?\S+)",
}
_SPELLINGS = {"1/2": Score.DRAW, "draw": Score.DRAW, "½-½": Score.DRAW, "0-0": Score.BOTH_FORFEIT}


class TournamentChoices(Stakes, kw_only=True):
    """All that can be chosen about a tournament: "chess swiss 5+3 4 rounds called Spring cup"."""

    format: TournamentFormat = TournamentFormat.SWISS
    name: str = ""
    rounds: int | None = None
    minutes: float | None = None
    pause: float | None = None
    private: bool = False
    bots: tuple[str | int, ...] = ()
    starts: str = ""

    @classmethod
    def read(cls, words: str) -> Fields:
        fields: Fields = {}
        for key, pattern in _OWN_WORDS.items():
            if found := re.search(pattern, words, re.IGNORECASE):
                fields[key], words = found[1], words[: found.start()] + words[found.end() :]
        if "format" in fields:
            fields["format"] = re.sub(r"\W", "_", fields["format"].lower())
        if "pause" in fields:
            pause = fields["pause"]
            fields["pause"] = (
                int(pause) if re.fullmatch(r"[0-9]{1,7}", pause) else read_period(pause)
            )
        fields |= {key: int(fields[key]) for key in ("rounds", "minutes") if key in fields}
        return super().read(words) | fields


def _has_finished_a_game(context: Context) -> bool:
    return bool(context.view and context.view.tournament and context.view.is_ended)


_on_request = command(shown=Shown.ON_REQUEST, gives="tournament")


@command(gives="tournaments")
async def tournaments(context: Context) -> Reply:
    """See the tournaments, or open one."""
    found, now = await context.session.tournaments.latest(), context.session.now()
    lines = [f"{t.code}: {t.name}. {words.terms(t)}. {words.stage(t, now)}." for t in found]
    advice = "There is no tournament yet. The command tournament_open makes one."
    return Reply(lines or [advice], {"tournaments": found})


@_on_request
async def tournament_open(context: Context, choices: TournamentChoices) -> Reply:
    """Open a tournament, without entering it.

    `format` is `swiss`, `round_robin` or `arena`, `pause` is in seconds, and `starts` is a wait
    such as `10m` or a time such as `16:30`.
    """
    request = TournamentRequest(
        preset=choices.preset,
        format=choices.format,
        clock=choices.time_control,
        name=choices.name,
        rounds=choices.rounds,
        minutes=choices.minutes,
        pause=choices.pause,
        is_rated=bool(choices.rated),
        is_public=not choices.private,
        bots=[Level.named(each) for each in choices.bots],
        starts_at=times.read_moment(choices.starts, context.zone, "starts")
        if choices.starts
        else None,
    )
    return _reply(context, await context.session.tournaments.open(request))


@_on_request
async def tournament_view(context: Context, code: str = "") -> Reply:
    """See a tournament's standings and games."""
    view = await context.session.tournaments.view(code_meant(context, code))
    lines = [*map(words.place_line, view.standings[:_LISTED])]
    shown = [g for g in view.games if g.round == view.round or not g.score][-_LISTED:]
    lines += (
        f"Game {g.number + 1}: {words.game_line(g)}{f', at table {g.code}' if g.code else ''}."
        for g in shown
    )
    return _reply(context, view, *lines, *map(speech.chat, view.chat[-_CHAT_LISTED:]))


@command("Enter", shown=Shown.FIRST, when=_has_finished_a_game, gives="tournament")
async def standings(context: Context, table: TableHandle) -> Reply:
    """Go to the tournament of this game."""
    if table.view.tournament is None:
        raise Refused("That game is in no tournament.")
    return await tournament_view(context, table.view.tournament)


@_on_request
async def tournament_join(context: Context, code: str = "") -> Reply:
    """Enter a tournament, or return to it."""
    session, code = context.session, code_meant(context, code)
    context.require_playable((await session.tournaments.view(code)).terms.preset)
    view, muted = await session.tournaments.join(code), {each.id for each in session.account.muted}
    rivals = [each.name for each in view.standings if each.user and each.user.id in muted]
    if rivals and view.terms.format is not TournamentFormat.ARENA:
        return _reply(
            context, view, f"You have muted {listed(rivals)}, so you would forfeit to them."
        )
    return _reply(context, view)


@command(
    shown=Shown.ON_REQUEST,
    question=LEAVING,
    gives="tournament",
)
async def tournament_leave(context: Context, code: str = "") -> Reply:
    """Be paired no more in a tournament."""
    view = await context.session.tournaments.leave(code_meant(context, code))
    return _reply(context, view, "You have left it.")


@_on_request
async def tournament_start(context: Context, code: str = "") -> Reply:
    """Start your tournament, or its next round."""
    return _reply(context, await context.session.tournaments.start(code_meant(context, code)))


@command(shown=Shown.ON_REQUEST)
async def tournament_say(context: Context, text: str, *, code: str = "") -> None:
    """Talk to everyone in a tournament."""
    await context.session.tournaments.say(code_meant(context, code), text)


@command(shown=Shown.ON_REQUEST, question=REMOVING, gives="tournament")
async def tournament_remove(context: Context, name: Name, *, code: str = "") -> Reply:
    """Take a player out of your tournament."""
    view = await context.session.tournaments.remove(code_meant(context, code), name)
    return _reply(context, view, "That player is out.")


@_on_request
async def tournament_correct(
    context: Context,
    game: int,
    result: Annotated[str, Asked("Result, such as 1-0")],
    *,
    code: str = "",
) -> Reply:
    """Correct a result in your tournament.

    `game` is its `number`, and `result` is `1-0`, `0-1`, `1/2-1/2`, `+/-`, `-/+` or `-/-`.
    """
    score = (_SPELLINGS | {each.value: each for each in words.RESULTS}).get(result.lower())
    if score is None:
        raise Refused(f"A result is {listed(words.RESULTS, 'or')}, not {quoted(result)}.", "result")
    view = await context.session.tournaments.correct(code_meant(context, code), game - 1, score)
    corrected = next(each for each in view.games if each.number == game - 1)
    return _reply(context, view, f"Now {words.game_line(corrected)}.")


@command(shown=Shown.ON_REQUEST, question=CANCELLING, gives="tournament")
async def tournament_cancel(context: Context, code: str = "") -> Reply:
    """Cancel your tournament."""
    return _reply(context, await context.session.tournaments.cancel(code_meant(context, code)))


@command(shown=Shown.ON_REQUEST, gives="text")
async def tournament_export(context: Context, to: str = "csv", *, code: str = "") -> Reply:
    """Get a tournament as csv, trf or pgn."""
    text, notes = await context.session.tournaments.export(code_meant(context, code), to.lower())
    return Reply([*text.splitlines(), *notes], {"text": text})


def code_meant(context: Context, typed: str) -> str:
    """Return the code of the tournament that the player names, last looked at, or is playing in."""
    if code := typed or context.tournament or (context.view and context.view.tournament):
        return code
    raise Refused("Give a tournament's code. The command tournaments lists them.", "code")


def _reply(context: Context, view: TournamentView, *more: str) -> Reply:
    session, context.tournament = context.session, view.code
    heading = f"{view.name}, with the code {view.code}: {words.terms(view)}."
    news = f"{words.stage(view, session.now())}. {words.advice(view, session.user)}".rstrip()
    return Reply([heading, news, *more], {"tournament": view}, tournament=view)
