"""Where Parlour finds the parts of backgammon."""

from parlour.core.listing import Listing
from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.games.backgammon.game import Backgammon

LISTING = Listing(
    (
        Preset(
            name="backgammon",
            title="Backgammon",
            group="Classics",
            blurb="Race home: one game, or a match with a cube.",
            game=Backgammon,
            seats=range(2, 3),
            levels={
                Level.BASIC: "Has no plan, and leaves blots everywhere",
                Level.TWO: "Plays on impulse, and is often careless",
                Level.THREE: "Likes to hit, and misjudges the risks",
                Level.SMART: "Makes points, and punishes a loose blot",
                Level.FIVE: "Builds primes, but errs every few moves",
                Level.SIX: "Plays soundly, and misses fine points",
                Level.SEVEN: "Judges well at a glance, and seldom slips",
                Level.EXPERT: "Weighs every roll, two turns ahead",
            },
            sample=(
                *("3+1", "8/5 6/5", "6+2", "24/18 13/11", "6+1", "13/7 8/7"),
                *("4+4", "bar/21 13/9 8/4 8/4", "5+3"),
            ),
        ),
    ),
    bots="parlour.bots.backgammon:STRATEGIES",
    board="parlour_tui.boards.backgammon:BackgammonView",
    lessons="parlour.games.backgammon.lessons:LESSONS",
    has_review=True,
    formats="parlour.games.backgammon.records:FORMATS",
)
