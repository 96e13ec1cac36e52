import os

import pytest


@pytest.fixture(autouse=True)
def _environment_is_kept():
    """`serve` clears Textual's variables, so in this process it would spoil the rest of the run."""
    before = {name for name in os.environ if name.startswith("TEXTUAL")}
    yield
    assert before <= os.environ.keys()
