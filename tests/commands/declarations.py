"""Every command of every screen, and the manual's tables of them: `make manual` writes those."""

import re
from pathlib import Path

import msgspec

from parlour_tui.api.requests import REQUESTS
from parlour_tui.commands import TOPICS
from parlour_tui.commands.command import declared_in
from parlour_tui.screens.lobby.pane import LobbyPane
from parlour_tui.screens.replay.screen import ReplayScreen
from parlour_tui.screens.room import RoomScreen
from parlour_tui.screens.shell import Shell
from parlour_tui.screens.study.analysis import AnalysisScreen
from parlour_tui.screens.study.puzzle import PuzzleScreen
from parlour_tui.screens.table.pane import TablePane
from parlour_tui.screens.tournament.screen import TournamentScreen
from parlour_tui.workshop.boards import BoardsScreen
from parlour_tui.workshop.editor import Editor
from parlour_tui.workshop.proposal import ProposalScreen

DOCS = Path(__file__).parents[2] / "docs"
SCREENS = {
    "shell": Shell,
    "room": RoomScreen,
    "lobby": LobbyPane,
    "table": TablePane,
    "replay": ReplayScreen,
    "puzzle": PuzzleScreen,
    "analysis": AnalysisScreen,
    "tournament": TournamentScreen,
    "boards": BoardsScreen,
    "editor": Editor,
    "proposal": ProposalScreen,
}
TABLE = re.compile(r"(<!-- commands: (\w+) -->\n)(?:\|.*\n)*")


def for_people(commands):
    yield "| command | key | does |\n|---|---|---|\n"
    for each in commands:
        names = ", ".join(f"`{name}`" for name in (each.usage, *each.aliases))
        keys = " ".join(key if key[0].isalpha() else f"`{key}`" for key in each.keys)
        yield f"| {names} | {keys} | {each.help}. |\n"


def for_programs(commands):
    yield "| `do` | takes | reply has | does |\n|---|---|---|---|\n"
    for each in commands:
        struct, needs_table = each.arguments.struct, each.arguments.needs_table
        fields = [
            (f.name, f.required or (f.name == "code" and needs_table))
            for f in msgspec.structs.fields(struct)
        ]
        takes = ", ".join(f"`{name}`" if is_needed else f"[`{name}`]" for name, is_needed in fields)
        gives = re.sub(r"\w+", r"`\g<0>`", each.gives or ("table" if needs_table else ""))
        names = ", ".join(f"`{name}`" for name in (each.name, *each.aliases))
        yield f"| {names} | {takes} | {gives} | {' '.join(each.function.__doc__.split())} |\n"


def table(name):
    if name == "requests":
        return "".join(for_programs(REQUESTS))
    common = () if name == "shell" else declared_in(Shell)
    commands = TOPICS.get(name) or [c for c in declared_in(SCREENS[name]) if c not in common]
    return "".join(for_people(commands))


def with_tables(text):
    """Return a page with its tables of commands as the declarations have them."""
    return TABLE.sub(lambda found: found[1] + table(found[2]), text)


if __name__ == "__main__":
    for page in DOCS.rglob("*.md"):
        page.write_text(with_tables(page.read_text(encoding="utf-8")), encoding="utf-8")
