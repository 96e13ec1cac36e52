"""Everything that a player can ask of the hall, each declared once.

The app's keys and command line, plain mode, JSON lines, help and the manual all read these
declarations. Nothing here knows a terminal.
"""

from parlour_tui.commands import (
    account,
    club,
    finding,
    friends,
    looking,
    moderating,
    people,
    playing,
    records,
    tournaments,
)
from parlour_tui.commands.command import declared_in

TOPICS = {
    topic.__name__.rpartition(".")[2]: declared_in(topic)
    for topic in (
        playing,
        finding,
        looking,
        people,
        friends,
        tournaments,
        club,
        records,
        account,
        moderating,
    )
}
COMMANDS = tuple(command for topic in TOPICS.values() for command in topic)
