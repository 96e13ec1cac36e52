"""`ssh HOST import`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from parlour.core.text import listed
from parlour.hall import Occupied, Refused, Session

SOURCE = "standard input"


@dataclass(frozen=True)
class Import:
    """A request to keep a game or a board that arrives on standard input."""

    name: str | None = None
    replaces: bool = False
    rules: Mapping[str, object] = field(default_factory=dict)
    """The rules under which a board must play."""
    preset: str | None = None
    """The game of a bare list of moves."""
    game: int | None = None
    """Which to keep of several games in one file."""
    encoding: str | None = None

    async def run(self, session: Session, data: bytes) -> str:
        """Return what to print."""
        try:
            kept = await session.library.import_file(
                data,
                SOURCE,
                name=self.name,
                replace=self.replaces,
                rules=self.rules,
                preset=self.preset,
                game=self.game,
                encoding=self.encoding,
            )
        except Occupied as error:
            raise Refused(f"{error} Give another name, or add --replace.") from None
        notes = "".join(f"{SOURCE}: {note}\n" for note in kept.notes)
        if kept.players:
            what = f"the game of {listed(kept.players)} among your saves"
            return f'{notes}Kept {what}, as "{kept.name}".\n'
        return f'{notes}Kept it among your boards, as "{kept.name}".\n'
