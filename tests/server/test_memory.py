import gc
import weakref

import pytest

from parlour_tui.server.memory import Collector


class Litter:
    """Garbage that only a full pass finds."""

    def __init__(self, blocks):
        self.itself = self
        self.blocks = [object() for _ in range(blocks)]


@pytest.mark.parametrize(
    ("blocks", "is_quiet", "is_collected"),
    [(1000, True, False), (100_000, True, True), (100_000, False, False), (300_000, False, True)],
)
def test_a_busy_worker_puts_off_a_full_pass_until_much_is_to_be_gained(
    blocks, is_quiet, is_collected
):
    gc.disable()
    try:
        collector = Collector(lambda: 10)
        apps = [object() for _ in range(10 * 20_000)]
        litter = weakref.ref(Litter(blocks))
        collector.check(is_quiet=is_quiet)
        assert (litter() is None) == is_collected
        del apps
    finally:
        gc.enable()
