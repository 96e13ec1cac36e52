"""Positions as other programs name them: XGIDs, and GNU Backgammon's position and match IDs.

The first seat is eXtreme Gammon's bottom player, and GNU Backgammon's player 0.
"""

import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import replace

from parlour.core.errors import RuleError
from parlour.core.text import quoted
from parlour.games.backgammon.position import BAR, CHEQUERS, OFF, Position, Side, side
from parlour.games.backgammon.state import LONGEST_MATCH, Phase, State

_XGID = re.compile(
    r"(?:XGID=)?(?P<board>[-a-o][-a-oA-O]{24}[-A-O]):(?P<cube>[0-9]):(?P<owner>-1|0|1)"
    r":(?P<turn>-?1):(?P<dice>00|D|[1-6]{2}):(?P<bottom>[0-9]{1,5}):(?P<top>[0-9]{1,5})"
    r":(?P<crawford>[0-3]):(?P<points>[0-9]{1,5})(?::[0-9]{1,2})?"
)
_GNU = re.compile(
    r"(?:(?:GNU ?BG|Position) ID ?: *)?([A-Za-z0-9+/]{14})"
    r"(?:(?:\s+Match ID *: *|[:\s]+)([A-Za-z0-9+/]{12}))?",
    re.IGNORECASE,
)
_MATCH_ID_BITS = 4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15
_SIGNS = {0: 1, 1: -1, None: 0}
_SEATS = {str(sign): seat for seat, sign in _SIGNS.items()}
_MONEY = 0
"""The length that both programs give to play without a match."""


def is_identifier(text: str) -> bool:
    """Whether a text is meant as one."""
    text = text.strip()
    return text.startswith("XGID=") or bool(_XGID.fullmatch(text) or _GNU.fullmatch(text))


def read_identifier(text: str, points: int) -> State:
    """Return the state that a text names, or raise `RuleError`.

    If it gives no length of match, it is the first game of one to `points`.
    """
    if found := _XGID.fullmatch(text.strip()):
        state = _from_xgid(found)
    elif found := _GNU.fullmatch(text.strip()):
        state = _from_gnu(*found.groups())
    else:
        raise _refusal(f"{quoted(text, 20)} is neither a whole XGID nor a GNU position ID.")
    if state.points == _MONEY:
        state = replace(state, points=points, scores=(0, 0), is_crawford=False)
    elif points not in (1, state.points):
        raise _refusal(f"The position is from a match to {state.points}, not to {points}.")
    if state.points == 1:
        state = replace(state, cube=1, owner=None, is_crawford=False)
    if fault := next(_faults(state), None):
        raise _refusal(fault)
    return state.before_roll() if state.phase is Phase.CUBE else state


def write_xgid(state: State) -> str:
    """Return a state's XGID."""
    bottom, top = state.seen_by(0)
    counts = [-top[BAR], *(bottom[n] - top[BAR - n] for n in range(1, BAR)), bottom[BAR]]
    board = "".join(chr(ord("A" if n > 0 else "a") + abs(n) - 1) if n else "-" for n in counts)
    dice = "D" if state.phase is Phase.DOUBLED else "".join(map(str, state.dice)) or "00"
    cube = state.cube.bit_length() - 1, _SIGNS[state.owner]
    match = *state.scores, int(state.is_crawford), state.points, 10
    return "XGID=" + ":".join(map(str, (board, *cube, _SIGNS[state.seat], dice, *match)))


def _from_xgid(found: re.Match[str]) -> State:
    def chequers(letters: str, first: str) -> Side:
        counts = (ord(letter) - ord(first) + 1 for letter in letters)
        return side({point: n for point, n in enumerate(counts) if 0 < n <= CHEQUERS})

    board, seat, dice = found["board"], int(found["turn"] == "-1"), found["dice"]
    position = Position(chequers(board, "A"), chequers(board[::-1], "a"))
    phase = {"00": Phase.CUBE, "D": Phase.DOUBLED}.get(dice, Phase.PLAY)
    return State(
        points=int(found["points"]),
        phase=phase,
        seat=seat,
        position=position.turned() if seat else position,
        dice=tuple(sorted(map(int, dice), reverse=True)) if phase is Phase.PLAY else (),
        cube=2 ** int(found["cube"]),
        owner=_SEATS[found["owner"]],
        scores=(int(found["bottom"]), int(found["top"])),
        is_crawford=found["crawford"] == "1",
    )


def _from_gnu(position_id: str, match_id: str | None) -> State:
    # Each point has a 1 for each chequer, and then a 0. The side that is not on roll comes first.
    counts = [len(run) for run in f"{_number(position_id):080b}"[::-1].split("0")]
    other, own = (side(dict(enumerate(counts[at : at + BAR], 1))) for at in (0, BAR))
    state = State(points=_MONEY, phase=Phase.CUBE, position=Position(own, other))
    if not match_id:
        return state
    number, fields = _number(match_id), []
    for bits in _MATCH_ID_BITS:
        number, field = divmod(number, 2**bits)
        fields.append(field)
    cube, owner, seat, crawford, _, _, is_doubled, _, one, another, points, *scores = fields
    if max(one, another) > 6 or bool(one) != bool(another):
        raise _refusal(f"The match ID has the dice {one} and {another}.")
    return replace(
        state,
        points=points,
        phase=Phase.PLAY if one else Phase.DOUBLED if is_doubled else Phase.CUBE,
        seat=seat,
        dice=(max(one, another), min(one, another)) if one else (),
        cube=2**cube,
        owner=owner if owner < 2 else None,
        scores=tuple(scores),
        is_crawford=bool(crawford),
    )


def _number(text: str) -> int:
    return int.from_bytes(b64decode(text + "=" * (-len(text) % 4)), "little")


def _faults(state: State) -> Iterator[str]:
    position, leader = state.position, max(state.scores)
    if min(each[OFF] for each in position) < 0:
        yield f"A side has more than {CHEQUERS} chequers."
    if any(position.own[n] and position.rivals_on(n) for n in range(BAR)):
        yield "Both sides have chequers on one point."
    if CHEQUERS in (each[OFF] for each in position):
        yield "That game is over."
    if not any(any(way.steps(die)) for way in (position, position.turned()) for die in range(1, 7)):
        yield "Neither side can ever move."
    if state.points > LONGEST_MATCH:
        yield f"A match is to {LONGEST_MATCH} points at most."
    if leader >= state.points:
        yield "That match is over."
    if state.cube > 64:
        yield "No match has so high a cube."
    if state.is_crawford and leader != state.points - 1:
        yield "A Crawford game needs a side one point short."
    if state.phase is Phase.DOUBLED and not state.may_double:
        yield "The side on roll may not double."


def _refusal(words: str) -> RuleError:
    return RuleError(words, "position")
