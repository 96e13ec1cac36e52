"""Perfect play at standard Connect Four: seven columns, six rows, two players."""

from parlour.bots.connect_four.expert import Expert, Verdict
from parlour.bots.connect_four.position import Outcome

__all__ = ["Expert", "Outcome", "Verdict"]
