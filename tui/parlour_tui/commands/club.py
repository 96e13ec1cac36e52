"""Commands for homework and the day's contest, and for whoever runs a club."""

from typing import Annotated, Any, TypeAlias

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.player import Level
from parlour.core.text import counted, listed, ordinal, quoted
from parlour.games.catalog import find_preset
from parlour.hall import RATING_CHANGE_DAYS, First, Homework, PupilEffort, Refused, TableRequest
from parlour_tui.commands.arguments import Asked, Name
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.commands.moderating import for_moderators, is_moderator
from parlour_tui.commands.records import puzzle_lines
from parlour_tui.commands.terms import Stakes
from parlour_tui.wording import club as words
from parlour_tui.wording import times
from parlour_tui.wording.tables import title_of

MOST_DRAWN = 10
SHEETS = ("members", "homework")
_SCORES_LISTED = 20

Due: TypeAlias = Annotated[str, Asked("Due, such as 7d")]


class Seating(Stakes, kw_only=True):
    """What a moderator can choose about a game between two players."""

    rules: dict[str, Any] = {}  # noqa: RUF012 (msgspec makes a new one each time)
    private: bool = False
    first: First = First.ME


@command(gives="scores, score")
async def contest(context: Context) -> Reply:
    """See today's Snake, and who leads it."""
    preset, scores, own = await context.session.practice.contest()
    lines = [f"Today's {title_of(preset)} has the same food for everyone, and one try each."]
    for name, score in scores[:_SCORES_LISTED]:
        lines.append(f"{ordinal(1 + sum(other > score for _, other in scores))}: {name}, {score}.")
    listing = [{"name": name, "score": score} for name, score in scores]
    return Reply(lines, {"scores": listing, "score": own and own.score})


@command(shown=Shown.ON_REQUEST, gives="table")
async def contest_play(context: Context) -> Reply:
    """Take your one try at today's Snake."""
    context.require_playable((await context.session.practice.contest()).preset)
    return Reply(table=await context.session.practice.enter_contest())


@command(when=lambda c: c.session.agenda.homework or is_moderator(c), gives="homework")
async def homework(context: Context) -> Reply:
    """See your homework."""
    await context.session.agenda.refresh()
    own = context.session.agenda.homework
    lines = [f"{_heading(context, each)}: {words.standing(each, effort)}." for each, effort in own]
    listing = [_document(each) | _effort(effort) for each, effort in own]
    return Reply(lines or ["You have no homework."], {"homework": listing})


@command(shown=Shown.ON_REQUEST, gives="table, lines")
async def homework_do(context: Context, homework: str = "") -> Reply:
    """Go on with some homework, or the next due."""
    session = context.session
    await session.agenda.refresh()
    undone = (each.id for each, effort in session.agenda.homework if effort.done < each.size)
    if not (homework := homework or next(undone, "")):
        raise Refused("You have no homework left to do.")
    if not isinstance(begun := await session.practice.begin_homework(homework), Puzzle):
        return Reply(table=begun)
    context.puzzle = Attempt(begun)
    whole = next((each for each, _ in session.agenda.homework if each.id == homework.lower()), None)
    return Reply(puzzle_lines(context.puzzle), puzzle=begun, homework=whole)


@for_moderators
async def homework_puzzles(
    context: Context, game: str, count: int, due: Due, pupils: str = ""
) -> Reply:
    """Set some puzzles, for all or for some."""
    if not 1 <= count <= MOST_DRAWN:
        raise Refused(f"Set 1 to {MOST_DRAWN} puzzles at a time.", "count")
    session, due_at, drawn = context.session, _due_at(context, due), set[Puzzle]()
    await session.club.require_moderator()
    for _ in range(10 * count):
        if len(drawn) < count:
            drawn.add(await session.puzzles.another(find_preset(game.lower()).name))
    in_order = sorted(drawn, key=lambda each: each.rating or 0)
    return _set(context, await session.club.set_puzzles(in_order, due_at, _split(pupils)))


@for_moderators
async def homework_lesson(context: Context, lesson: str, due: Due, pupils: str = "") -> Reply:
    """Set a lesson or a puzzle, by its name."""
    session, due_at = context.session, _due_at(context, due)
    await session.club.require_moderator()
    found = [await session.puzzles.find(each) for each in _split(lesson)]
    return _set(context, await session.club.set_puzzles(found, due_at, _split(pupils)))


@for_moderators
async def homework_position(
    context: Context, save: str, level: str | int, due: Due, pupils: str = ""
) -> Reply:
    """Set a saved position to win against a bot."""
    club, due_at = context.session.club, _due_at(context, due)
    await club.require_moderator()
    match = await context.saves.load(save)
    return _set(context, await club.set_position(match, Level.named(level), due_at, _split(pupils)))


@command(shown=Shown.ON_REQUEST, when=is_moderator, gives="homework")
async def homework_report(context: Context) -> Reply:
    """See who has done their homework."""
    lines, listing = [], []
    for report in await context.session.club.homework():
        each, pupils = report
        lines.append(f"{_heading(context, each)}: {words.done_by(report)}.")
        lines += (f"{p.name}: {words.standing(each, e)}, {words.tries(e)}." for p, e in pupils)
        efforts = [{"name": pupil.name} | _effort(effort) for pupil, effort in pupils]
        listing.append(_document(each) | {"pupils": efforts})
    return Reply(lines or ["No homework has been set."], {"homework": listing})


@command(shown=Shown.ON_REQUEST, when=is_moderator, question="Who has done it is forgotten too.")
async def homework_drop(context: Context, homework: str) -> str:
    """Take back some homework."""
    await context.session.club.take_back(homework)
    return "That homework is taken back."


@command(aliases=("club",), when=is_moderator, gives="members")
async def members(context: Context) -> Reply:
    """Run your club: see all its members."""
    found, lines = await context.session.club.members(), []
    for each in found:
        seen = f"last here {times.ago(each.seen_at)}" if each.seen_at else "never here"
        parts = (
            counted(each.games, "game"),
            counted(each.puzzles, "puzzle"),
            words.ratings(each),
            seen,
        )
        lines.append(f"{each.name}: {', '.join(filter(None, parts))}.")
    listing = [
        each._asdict() | {"ratings": {preset: r._asdict() for preset, r in each.ratings.items()}}
        for each in found
    ]
    note = f"Each rating has its change in the last {RATING_CHANGE_DAYS} days."
    return Reply([*lines, note], {"members": listing})


@command(shown=Shown.ON_REQUEST, when=is_moderator, gives="code")
async def seat(context: Context, name: Name, opponent: Name, terms: Seating) -> Reply:
    """Seat two players at a table."""
    request = TableRequest(
        preset=terms.preset,
        seats=(),
        rules=terms.rules,
        clock=terms.time_control,
        is_rated=bool(terms.rated),
        first=terms.first,
        is_public=not terms.private,
    )
    names = [opponent, name] if terms.first is First.OTHER else [name, opponent]
    view = (await context.session.club.seat(names, request)).view
    return Reply(
        [f"{listed(view.names)} are seated at the table {view.code}."], {"code": view.code}
    )


@command(
    shown=Shown.ON_REQUEST,
    when=is_moderator,
    question="Their old password, sessions and SSH keys stop working.",
    gives="password",
)
async def reset_password(context: Context, name: Name) -> Reply:
    """Give a player a one-time password."""
    user, password = await context.session.moderation.reset_password(name)
    lines = [
        f"The one-time password of {user.name} is {password}",
        "They choose their own as they log in.",
    ]
    return Reply(lines, {"password": password})


@command(shown=Shown.ON_REQUEST, when=is_moderator, gives="text")
async def club_export(
    context: Context, sheet: Annotated[str, Asked("members or homework")]
) -> Reply:
    """Get the members or the homework as CSV."""
    club = context.session.club
    match sheet.lower():
        case "members":
            text = words.members_sheet(await club.members(), context.zone)
        case "homework":
            text = words.homework_sheet(await club.homework(), context.zone)
        case _:
            raise Refused(
                f"There are sheets of members and of homework, but not of {quoted(sheet)}."
            )
    return Reply(text.splitlines(), {"text": text})


def _split(names: str) -> list[str]:
    return names.replace(",", " ").split()


def _due_at(context: Context, due: str) -> float:
    return times.read_moment(due, context.zone, "due")


def _heading(context: Context, homework: Homework) -> str:
    return f"Homework {homework.id}, {words.task(homework)}, {words.due(homework, context.zone)}"


def _set(context: Context, homework: Homework) -> Reply:
    return Reply(
        [f"{_heading(context, homework)}, is set."],
        {"homework": _document(homework)},
        homework=homework,
    )


def _document(homework: Homework) -> dict[str, object]:
    return {
        "id": homework.id,
        "task": words.task(homework),
        "size": homework.size,
        "due_at": homework.due_at,
    }


def _effort(effort: PupilEffort) -> dict[str, object]:
    return {"done": effort.done, "tries": effort.tries}
