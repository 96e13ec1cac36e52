"""Carrying out a request: finding its command, and giving the reply as JSON."""

from parlour.core.text import listed, quoted
from parlour.hall import Refused
from parlour_tui.api.documents import Document, opened_table
from parlour_tui.commands import COMMANDS
from parlour_tui.commands.command import Reply, command, declared_in, find
from parlour_tui.commands.context import Context


class Requests(Context):
    """One program's way to the commands."""

    async def answer(self, request: Document) -> Document:
        """Return a reply's own fields, or raise a `ParlourError`.

        Tables are left as they are, for whoever sends the reply to describe.
        """
        name = request.get("do")
        if not (isinstance(name, str) and (found := find(name, REQUESTS))):
            names = listed((each.name for each in REQUESTS), "or")
            raise Refused(f'"do" must be {names}, not {quoted(name)}.')
        given = {key: value for key, value in request.items() if key not in ("id", "do")}
        reply = await found.run(self, given)
        document: Document = {"lines": reply.lines} if reply.lines else {}
        if reply.table or (found.arguments.needs_table and not (reply.closed or found.gives)):
            document["table"] = reply.table or await self.session.tables.look(given["code"])
        document |= reply.fields
        if "tables" in document:
            document["tables"] = [await opened_table(self.session, t) for t in document["tables"]]
        return document

    @command(gives="commands")
    def _commands(self) -> Reply:
        """List the commands, each with its name, fields and help."""
        described = [
            {"name": name, "fields": each.arguments.struct.__struct_fields__, "help": each.help}
            for each in REQUESTS
            for name in (each.name, *each.aliases)
        ]
        return Reply(fields={"commands": described})


REQUESTS = (*COMMANDS, *declared_in(Requests))
