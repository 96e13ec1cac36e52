"""The hall's way in: all that a client may use.

A client opens a `Hall`, proves who somebody is, and enters. From then on it sends commands to
their `Session`, and gets back views, which hold only what that player may know.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parlour.hall.accounts.link import Ping as Ping
    from parlour.hall.accounts.names import check_name as check_name
    from parlour.hall.accounts.passwords import check_password as check_password
    from parlour.hall.compute.pools import ComputeFailed as ComputeFailed
    from parlour.hall.config import Config as Config
    from parlour.hall.config import ConfigFile as ConfigFile
    from parlour.hall.config import SignUp as SignUp
    from parlour.hall.errors import Cause as Cause
    from parlour.hall.errors import Occupied as Occupied
    from parlour.hall.errors import Refused as Refused
    from parlour.hall.errors import Stale as Stale
    from parlour.hall.events import Listeners as Listeners
    from parlour.hall.hall import Hall as Hall
    from parlour.hall.host import HallStatus as HallStatus
    from parlour.hall.host import Host as Host
    from parlour.hall.library.boards import Boards as Boards
    from parlour.hall.library.saves import SavedGame as SavedGame
    from parlour.hall.library.saves import Saves as Saves
    from parlour.hall.library.stored import LONGEST_FILE_NAME as LONGEST_FILE_NAME
    from parlour.hall.library.stored import check_file_name as check_file_name
    from parlour.hall.limits import CHAT_LENGTH as CHAT_LENGTH
    from parlour.hall.limits import REASON_LENGTH as REASON_LENGTH
    from parlour.hall.limits import Limits as Limits
    from parlour.hall.lobby.noticeboard import LobbyView as LobbyView
    from parlour.hall.moderation.actions import Moderation as Moderation
    from parlour.hall.moderation.standing import lasting as lasting
    from parlour.hall.ratings.records import Profile as Profile
    from parlour.hall.ratings.records import Result as Result
    from parlour.hall.ratings.records import Standings as Standings
    from parlour.hall.session import Session as Session
    from parlour.hall.study.puzzles import Daily as Daily
    from parlour.hall.tables.handle import TableHandle as TableHandle
    from parlour.hall.tables.invitations import Challengers as Challengers
    from parlour.hall.tables.permissions import Action as Action
    from parlour.hall.tables.request import EngineName as EngineName
    from parlour.hall.tables.request import First as First
    from parlour.hall.tables.request import Occupant as Occupant
    from parlour.hall.tables.request import TableRequest as TableRequest
    from parlour.hall.tables.views import SeatView as SeatView
    from parlour.hall.tables.views import TableSummary as TableSummary
    from parlour.hall.tables.views import TableView as TableView
    from parlour.store.audit import AuditEntry as AuditEntry
    from parlour.store.backend import Unavailable as Unavailable
    from parlour.store.chat import ChatLine as ChatLine
    from parlour.store.logins import Login as Login
    from parlour.store.progress import Progress as Progress
    from parlour.store.records import Aid as Aid
    from parlour.store.records import Ending as Ending
    from parlour.store.records import OfferKind as OfferKind
    from parlour.store.records import Pace as Pace
    from parlour.store.records import Revision as Revision
    from parlour.store.records import Status as Status
    from parlour.store.reports import Report as Report
    from parlour.store.results import PlayerOutcome as PlayerOutcome
    from parlour.store.results import Rating as Rating
    from parlour.store.sanctions import SanctionKind as SanctionKind
    from parlour.store.throttles import Rate as Rate
    from parlour.store.transfer import Counts as Counts
    from parlour.store.transfer import OnProgress as OnProgress
    from parlour.store.transfer import back_up as back_up
    from parlour.store.transfer import copy_database as copy_database
    from parlour.store.users import Key as Key
    from parlour.store.users import Role as Role
    from parlour.store.users import User as User
    from parlour.store.users import fold as fold

# Each is imported on first use, since the login screen has no use for the games.
_HOMES = {
    "parlour.hall.accounts.link": "Ping",
    "parlour.hall.accounts.names": "check_name",
    "parlour.hall.accounts.passwords": "check_password",
    "parlour.hall.compute.pools": "ComputeFailed",
    "parlour.hall.config": "Config ConfigFile SignUp",
    "parlour.hall.errors": "Cause Occupied Refused Stale",
    "parlour.hall.events": "Listeners",
    "parlour.hall.hall": "Hall",
    "parlour.hall.host": "HallStatus Host",
    "parlour.hall.library.boards": "Boards",
    "parlour.hall.library.saves": "SavedGame Saves",
    "parlour.hall.library.stored": "LONGEST_FILE_NAME check_file_name",
    "parlour.hall.limits": "CHAT_LENGTH REASON_LENGTH Limits",
    "parlour.hall.lobby.noticeboard": "LobbyView",
    "parlour.hall.moderation.actions": "Moderation",
    "parlour.hall.moderation.standing": "lasting",
    "parlour.hall.ratings.records": "Profile Result Standings",
    "parlour.hall.session": "Session",
    "parlour.hall.study.puzzles": "Daily",
    "parlour.hall.tables.handle": "TableHandle",
    "parlour.hall.tables.invitations": "Challengers",
    "parlour.hall.tables.permissions": "Action",
    "parlour.hall.tables.request": "EngineName First Occupant TableRequest",
    "parlour.hall.tables.views": "SeatView TableSummary TableView",
    "parlour.store.audit": "AuditEntry",
    "parlour.store.backend": "Unavailable",
    "parlour.store.chat": "ChatLine",
    "parlour.store.logins": "Login",
    "parlour.store.progress": "Progress",
    "parlour.store.records": "Aid Ending OfferKind Pace Revision Status",
    "parlour.store.reports": "Report",
    "parlour.store.results": "PlayerOutcome Rating",
    "parlour.store.sanctions": "SanctionKind",
    "parlour.store.throttles": "Rate",
    "parlour.store.transfer": "Counts OnProgress back_up copy_database",
    "parlour.store.users": "Key Role User fold",
}

if not TYPE_CHECKING:  # A type checker would take it to offer any name at all.

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
