"""Snake's bots, which play as rivals and as the autopilot."""

from parlour.bots.snake.basic import Basic
from parlour.bots.snake.expert import Expert
from parlour.bots.snake.smart import Smart
from parlour.core.player import Level

STRATEGIES = {Level.BASIC: Basic, Level.SMART: Smart, Level.EXPERT: Expert}
