"""A few words on what a move does, be it good or bad."""

from chess import BB_BACKRANKS, BB_CENTER, BB_FILES, scan_forward

from parlour.bots.chess.attacks import BISHOP, KING, KNIGHT, PAWN, ROOK, reach
from parlour.bots.chess.evaluation import ENDGAME, is_passed, phase
from parlour.bots.chess.position import Move, Node, to_node, write_move
from parlour.bots.search import Line
from parlour.core.text import listed
from parlour.games.chess import Chess, State, words
from parlour.games.chess.state import KINDS, POINTS, SQUARES

_NAMES = [words.NAMES[kind] for kind in KINDS]
_POINTS = [POINTS[kind] for kind in KINDS]
_AMOUNTS = {1: "a pawn", 3: "a piece", 5: "a rook", 9: "a queen"}
_BREADTH = 2
"""How many captures are tried at each turn of an exchange."""
_FORESIGHT = 4
"""How many replies are followed to see what is won. A reader could not follow more."""


def explain(game: Chess, state: State, move: str, line: Line[Move]) -> str:
    """Return the weightiest thing that a move does."""
    after = game.play(state, move)
    if after.ending:
        return "checkmate" if after.winner is not None else words.result(after, ()).lower()
    if plies := line.plies_to_end:
        return (
            f"mates in {(plies + 1) // 2}" if line.score > 0 else f"loses to mate in {plies // 2}"
        )
    before, child = to_node(state.position), to_node(after.position)
    kind, _, target, becomes = line.move
    if becomes != kind:
        return f"makes a {_NAMES[becomes]}"
    gain = _outcome(child, line.replies) - _lead(before)
    if gain < 0:
        loss = f"gives up {_AMOUNTS.get(-gain, 'material')}"
        if line.replies and child.them >> line.replies[0][2] & 1:
            reply = write_move(line.replies[0], is_chess960=state.is_chess960)
            return f"{loss} to {game.notate(after, reply, after)}"
        return loss
    if after.captured != state.captured:
        victim = before.kind_on(target)
        # Taking back a piece that has only just arrived wins nothing.
        is_answer = state.quiet == 0 and (state.last_move or "")[2:4] == SQUARES[target]
        if is_answer or (gain == 0 and _POINTS[victim] != _POINTS[kind]):
            return f"takes the {_NAMES[victim]} on {SQUARES[target]}"
        if gain == 0:
            return (
                f"trades {_NAMES[kind]}s" if victim == kind else f"trades for the {_NAMES[victim]}"
            )
        return f"wins the {_NAMES[victim]}" if gain >= _POINTS[victim] else "wins material"
    threatened = _threatened(child, line.move)
    if gain > 0:
        return (
            f"forks {listed(threatened)}"
            if threatened[1:]
            else f"wins {_AMOUNTS.get(gain, 'material')}"
        )
    if defence := _defence(before, child, line.move):
        return defence
    if child.in_check:
        return "gives check"
    if _can_mate(child.skip()):
        return "threatens mate"
    return f"attacks {threatened[0]}" if threatened else _quiet(before, line.move)


def _lead(node: Node) -> int:
    return sum(
        points * ((mask & node.us).bit_count() - (mask & node.them).bit_count())
        for points, mask in zip(_POINTS, node, strict=False)
    )


def settled(node: Node, floor: int = -200, ceiling: int = 200) -> int:
    """Return the mover's lead in material once the captures worth making have been made."""
    best = _lead(node)
    for move in node.good_captures()[:_BREADTH]:
        if best >= ceiling:
            break
        if child := node.play(move):
            best = max(best, -settled(child, -ceiling, -max(floor, best)))
    return best


def _outcome(node: Node, replies: tuple[Move, ...]) -> int:
    """Return the lead in material that best play leaves to the side that has just moved."""
    seat = node.seat
    for reply in replies[:_FORESIGHT]:
        node = node.play(reply) or node
    return -settled(node) if node.seat == seat else settled(node)


def _can_mate(node: Node) -> bool:
    return any(child.is_mated() for child in node.children().values())


def _threatened(child: Node, move: Move) -> list[str]:
    """Name what the moved piece attacks that is dearer than itself or unguarded, dearest first."""
    kind, _, square, _ = move
    occupied = child.us | child.them
    kinds = [
        victim
        for target in scan_forward(reach(kind, 1 - child.seat, square, occupied) & child.us)
        if (victim := child.kind_on(target)) == KING
        or (kind != KING and _POINTS[victim] > _POINTS[kind])
        or not child.is_guarded(target)
    ]
    return [f"the {_NAMES[victim]}" for victim in sorted(set(kinds), reverse=True)[:2]]


def _defence(before: Node, child: Node, move: Move) -> str | None:
    """Name the threat that a move meets, if there was one."""
    if before.in_check:
        return "gets out of check" if move[0] == KING else "blocks the check"
    idle = before.skip()
    if _can_mate(idle) and not _can_mate(child):
        return "stops the threat of mate"
    if settled(child) > _lead(child):
        return None
    for capture in idle.good_captures():
        if (taken := idle.play(capture)) and -settled(taken) > _lead(idle):
            target = capture[2]
            if before.us >> target & 1:
                verb = "saves" if target == move[1] else "protects"
                return f"{verb} the {_NAMES[before.kind_on(target)]} on {SQUARES[target]}"
    return None


def _quiet(before: Node, move: Move) -> str:
    kind, source, target, _ = move
    pawns, is_endgame = before.pawns, phase([*before], 0) <= ENDGAME
    if kind == KING and before.us >> target & 1:
        return "castles"
    if kind == PAWN and is_passed(target, before.seat, pawns & before.them):
        return "pushes a passed pawn"
    if kind == PAWN and BB_CENTER >> target & 1:
        return "takes space in the centre"
    if kind in (KNIGHT, BISHOP) and BB_BACKRANKS >> source & 1 and not is_endgame:
        return f"develops the {_NAMES[kind]}"
    if kind == ROOK and source % 8 != target % 8 and not pawns & BB_FILES[target % 8]:
        return "takes an open file"
    if _off_centre(target) < _off_centre(source) and kind != PAWN:
        return f"brings the {_NAMES[kind]} towards the centre"
    return f"a quiet {_NAMES[kind]} move"


def _off_centre(square: int) -> float:
    return abs(square // 8 - 3.5) + abs(square % 8 - 3.5)
