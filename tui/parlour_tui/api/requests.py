"""Each verb: what it takes, and what it does."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import msgspec

from parlour.core.text import listed, quoted
from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset
from parlour.hall import Action, First, Refused, Session, Status, TableHandle
from parlour_tui.api.documents import Document, chat_line, listed_table, opened_table
from parlour_tui.launch import Play, read_bot


class _Fields(msgspec.Struct, forbid_unknown_fields=True):
    """A mistyped field is refused, since passing over "rated" would start the wrong game."""


class _At(_Fields):
    code: str


class _Seek(_Fields):
    preset: str
    clock: str | None = None
    rated: bool | None = None

    @property
    def time_control(self) -> TimeControl | None:
        return None if self.clock is None else TimeControl.parse(self.clock)


class _Open(_Seek):
    players: int | None = None
    rules: dict[str, Any] = {}
    bots: tuple[str | int, ...] = ()
    private: bool = False
    first: First = First.ME

    def play(self, against: str | None = None) -> Play:
        return Play(
            preset=self.preset,
            players=self.players,
            bots=[read_bot(level, self.preset) for level in self.bots],
            against=against,
            rules=self.rules,
            clock=self.time_control,
            is_rated=bool(self.rated),
            first=self.first,
            is_public=not self.private,
        )


class _Challenge(_Open, kw_only=True):
    name: str


class _Move(_At):
    move: str | int
    ply: int
    note: str = ""


class _Say(_Fields):
    text: str
    code: str | None = None


class _Report(_Fields):
    name: str
    reason: str = ""
    code: str | None = None
    line: int | None = None


F = TypeVar("F", bound=_Fields)
_Run: TypeAlias = Callable[[Session, F], Awaitable[Document | TableHandle]]


class _Verb(NamedTuple):
    fields: type[_Fields]
    run: _Run[Any]


async def answer(session: Session, request: Document) -> Document:
    """Carry out a request and return its reply's own fields, or raise a `ParlourError`.

    A table may be left as its handle, for whoever sends the reply to describe.
    """
    name = request.get("do")
    if not isinstance(name, str) or name not in _VERBS:
        raise Refused(f'"do" must be {listed(_VERBS, "or")}, not {quoted(name)}.')
    verb, given = _VERBS[name], {k: v for k, v in request.items() if k not in ("id", "do")}
    try:
        fields = msgspec.convert(given, verb.fields)
    except msgspec.ValidationError as error:
        raise Refused(f"{name}: {quoted(str(error), 200)[1:-1]}.") from None
    found = await verb.run(session, fields)
    return {"table": found} if isinstance(found, TableHandle) else found


def _at_table(command: Callable[[TableHandle], Awaitable[object]]) -> _Verb:
    async def run(session: Session, fields: _At) -> TableHandle:
        handle = await session.tables.look(fields.code)
        await command(handle)
        return handle

    return _Verb(_At, run)


async def _seek(session: Session, fields: _Seek) -> TableHandle:
    clock, is_rated = fields.time_control, fields.rated
    if is_rated is None:
        is_rated = bool(clock) or find_preset(fields.preset).keeps_own_time
    return await session.start.seek(fields.preset, clock, is_rated)


async def _move(session: Session, fields: _Move) -> TableHandle:
    handle = await session.tables.look(fields.code)
    handle.require(Action.MOVE)
    view, move = handle.view, str(fields.move)
    if view.game.timed:  # Ticks wait for nobody, so this is for whichever comes next.
        handle.steer(view.to_play[0], move)
    else:
        await handle.play(view.to_play[0], move, (view.epoch, fields.ply), fields.note)
    return handle


async def _pause(handle: TableHandle) -> None:
    await (handle.resume() if handle.view.status is Status.PAUSED else handle.pause())


async def _hint(session: Session, fields: _At) -> Document:
    advice = await (await session.tables.look(fields.code)).hint()
    return {"move": advice.move, "reason": advice.reason}


async def _next_level(session: Session, fields: _At) -> TableHandle:
    return await session.start.next_level(await session.tables.look(fields.code))


async def _rematch(session: Session, fields: _At) -> TableHandle:
    return await session.start.rematch(await session.tables.look(fields.code))


async def _close(session: Session, fields: _At) -> Document:
    await session.tables.dismiss(fields.code)
    return {}


async def _say(session: Session, fields: _Say) -> Document:
    room = session.lobby if fields.code is None else await session.tables.look(fields.code)
    await room.say(fields.text)
    return {}


async def _report(session: Session, fields: _Report) -> Document:
    await session.reports.send(fields.name, fields.reason, fields.code, fields.line)
    return {}


async def _tables(session: Session, _: _Fields) -> Document:
    await session.refresh()
    return {"tables": [await opened_table(session, table) for table in session.tables.all]}


async def _lobby(session: Session, _: _Fields) -> Document:
    view, now = await session.lobby.view(), session.now()
    return {
        "open": [listed_table(table, now) for table in view.open],
        "playing": [listed_table(table, now) for table in view.playing],
        "online": session.lobby.online,
        "bots": sorted(session.bulletin.bots),
        "motd": session.bulletin.motd,
        "chat": [chat_line(line) for line in view.chat],
    }


_VERBS = {
    "open": _Verb(_Open, lambda session, fields: fields.play().open(session)),
    "challenge": _Verb(_Challenge, lambda session, fields: fields.play(fields.name).open(session)),
    "seek": _Verb(_Seek, _seek),
    "join": _Verb(_At, lambda session, fields: session.tables.join(fields.code)),
    "watch": _Verb(_At, lambda session, fields: session.tables.watch(fields.code)),
    "view": _Verb(_At, lambda session, fields: session.tables.look(fields.code)),
    "move": _Verb(_Move, _move),
    "decline": _at_table(TableHandle.decline),
    "resign": _at_table(TableHandle.resign),
    "abort": _at_table(TableHandle.abort),
    "claim": _at_table(TableHandle.claim),
    "draw": _at_table(TableHandle.draw),
    "undo": _at_table(TableHandle.undo),
    "pause": _at_table(_pause),
    "resume": _at_table(TableHandle.resume),
    "start": _at_table(TableHandle.start),
    "auto_move": _at_table(TableHandle.switch_auto_move),
    "hint": _Verb(_At, _hint),
    "rematch": _Verb(_At, _rematch),
    "next_level": _Verb(_At, _next_level),
    "close": _Verb(_At, _close),
    "say": _Verb(_Say, _say),
    "report": _Verb(_Report, _report),
    "tables": _Verb(_Fields, _tables),
    "lobby": _Verb(_Fields, _lobby),
}
