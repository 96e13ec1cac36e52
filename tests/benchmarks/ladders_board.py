"""What the Snake & Ladder board costs: `python -m tests.benchmarks.ladders_board`.

Times are CPU time. Bytes are what a terminal needs in true colour to get from the board and
dice before a move to those after it, with no animation.
"""

from statistics import mean, median, quantiles
from time import process_time

from parlour.games.catalog import new_match
from parlour_tui.boards.ladders import LaddersView
from parlour_tui.boards.ladders.picture import picture_of
from parlour_tui.boards.view import Scene
from parlour_tui.drawing.difference import difference
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in

CASES = (
    ("classic, 2 players", 60, 21, 2, {"board": "classic"}),
    ("classic, 2 players", 92, 37, 2, {"board": "classic"}),
    ("classic, 2 players", 170, 57, 2, {"board": "classic"}),
    ("30 × 30, 15 players", 60, 21, 15, {"board": "random", "size": 30}),
)
MOVES = 500


def frames(view, match, width, height):
    scene = Scene(match.state, (0,) if match.seat == 0 else ())
    return view.paint(scene, width, height), view.paint_panel(scene, 18, 8)


def measure(width, height, players, rules):
    look, firsts, repaints, sizes = Look(built_in()), [], [], []
    while len(sizes) < MOVES or len(firsts) < 9:
        match = new_match("ladders", players, seed=len(firsts), **rules)
        view = LaddersView(match.game, look, match.names)
        picture_of.cache_clear()
        start = process_time()
        shown = frames(view, match, width, height)
        firsts.append(process_time() - start)
        while not match.is_over and match.ply < MOVES:
            match.play("roll")
            start = process_time()
            old, shown = shown, frames(view, match, width, height)
            repaints.append(process_time() - start)
            pairs = zip(old, shown, strict=True)
            sizes.append(sum(len(difference(*pair, 0, 0, look).encode()) for pair in pairs))
    return median(firsts) * 1000, median(repaints) * 1000, mean(sizes), quantiles(sizes, n=100)[98]


def main():
    print("| board | space | first paint | repaint | bytes a move, mean | 99th percentile |")
    print("|---|---|---|---|---|---|")
    for name, width, height, players, rules in CASES:
        first, again, usual, most = measure(width, height, players, rules)
        times = f"{first:.0f} ms | {again:.2f} ms"
        print(f"| {name} | {width} × {height} | {times} | {usual:,.0f} | {most:,.0f} |")


if __name__ == "__main__":
    main()
