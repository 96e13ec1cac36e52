"""Games set up by hand, and dice that fall as told."""

from dataclasses import replace

from hypothesis import strategies as st

from parlour import Match, new_match
from parlour.games.ladders.board import Board
from parlour.games.ladders.game import Ladders
from parlour.games.ladders.movement import Chains, Movement
from parlour.games.ladders.state import Phase, State

NAMES = ("alice", "bob", "carol", "dave")


def match_on(board, players=2, **rules):
    return new_match("ladders", NAMES[:players], board=board, **rules)


def throw(match, *moves):
    """Make each roll (4 or "3+5") or pick in turn, and return the cells."""
    for move in moves:
        if match.state.phase is Phase.ROLL:
            match.apply("roll")
        match.apply(str(move))
    return match.state.cells


def match_from(cells, board=None, **rules):
    """Return a match whose tokens start on `cells`."""
    game = match_on(board or {}, len(cells), **rules).game

    class Placed(Ladders):
        def start(self):
            return replace(super().start(), cells=cells, anchor=cells[0])

    placed = Placed(players=game.players, movement=game.movement, to_last_place=game.to_last_place)
    return Match(placed, match_on({}, len(cells)).players)


@st.composite
def small_movements(draw):
    """Any rules on a tiny, crowded board. It has no loop, but may have a wall."""
    goal, faces, dice = draw(st.integers(6, 14)), draw(st.integers(2, 3)), draw(st.integers(1, 2))
    ends = {}
    for start, end in draw(st.lists(st.tuples(*[st.integers(1, goal)] * 2), max_size=7)):
        last = end
        while last in ends and last != start:
            last = ends[last]
        if start not in (goal, last):
            ends[start] = end
    extra_turn, triple_cancel = draw(st.sampled_from([(True, True), (True, False), (False, False)]))
    return Movement(
        board=Board(goal, tuple(ends.items())),
        dice=dice,
        faces=faces,
        extra_turn=extra_turn,
        triple_cancel=triple_cancel,
        entry=draw(st.sampled_from([(), (), (1,), (faces,)])),
        ordered=dice == 2 and draw(st.booleans()),
        chains=draw(st.sampled_from([Chains.ONCE, Chains.FOLLOW])),
    )


class _Unchecked(Ladders):
    def __post_init__(self):
        pass


def explore(movement):
    """Play out every roll and pick of a lone token through the real rules.

    Returns the game, and for each spot (cell, anchor, streak) a list with an entry for each roll:
    the state once the dice have fallen, and for each pick the next spot and the route to it.
    """
    game = _Unchecked(players=2, movement=movement)
    graph, frontier = {}, [(0, 0, 0)]
    while frontier:
        spot = cell, anchor, streak = frontier.pop()
        if spot in graph or cell == movement.board.goal:
            continue
        state = State((cell, 0), (0, 0), phase=Phase.DICE, streak=streak, anchor=anchor)
        graph[spot] = []
        for outcome in game.outcomes(state):
            rolled = game.play(state, outcome)
            asked = game.moves(rolled, 0) if rolled.phase is Phase.PICK else ()
            results = {pick: game.play(rolled, pick) for pick in asked} or {"sum": rolled}
            picks = {
                pick: (_spot(movement, after), after.event.route) for pick, after in results.items()
            }
            graph[spot].append((rolled, picks))
            frontier += [after for after, _ in picks.values()]
    return game, graph


def _spot(movement, state):
    cell = state.cells[0]
    if not state.event.again:
        return cell, cell, 0
    # Without triple_cancel the past does not matter, and forgetting it keeps the graph finite.
    return (cell, state.anchor, state.streak) if movement.triple_cancel else (cell, cell, 1)
