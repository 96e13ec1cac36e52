"""A limit on how fast one client may use something."""

import time


class Allowance:
    """Starts with `most`, and grows back to that by `per_second`."""

    def __init__(self, most: float, per_second: float) -> None:
        self._most = self._left = most
        self._per_second = per_second
        self._counted_at = time.monotonic()

    @property
    def left(self) -> float:
        """How much may be spent now. It is negative while there is a debt."""
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left

    @property
    def is_whole(self) -> bool:
        """Whether all that was spent has grown back."""
        return self.left == self._most

    def spend(self, amount: float = 1) -> float:
        """Use some up, and return the seconds until any debt is paid off."""
        self._left = self.left - amount
        return max(0.0, -self._left / self._per_second)
