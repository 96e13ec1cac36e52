"""The tests that every game must pass. In a pytest file: `test_nim = contract_tests("nim")`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pytest

from parlour.core.preset import Preset
from parlour.games.catalog import find_preset, problems
from parlour.testing import presets, rules, words
from parlour.testing.play import random_match
from parlour.testing.secrets import Revealed, check_secrets

__all__ = ["check_secrets", "contract_tests", "random_match"]


def contract_tests(
    *names: str, revealed: Revealed | None = None, recorded: Path | None = None, matches: int = 8
) -> Callable[..., None]:
    """Return a test of these installed presets, with one case for each part of the contract.

    `revealed` is for games with secrets: see `check_secrets`. `recorded` is a folder with a
    finished game of each preset, as NAME.toml. Each part is tried on `matches` random matches.
    """
    if not names:
        raise TypeError('Name the presets to test, as in contract_tests("nim").')
    checks: dict[str, Callable[[Preset], None]] = {
        **{
            check.__name__: partial(presets.check_random_matches, check=check, matches=matches)
            for check in (*rules.CHECKS, *words.CHECKS)
        },
        **{check.__name__: check for check in presets.CHECKS},
        "secrets_are_kept": partial(check_secrets, revealed=revealed, matches=matches),
    }
    if recorded:
        checks["a_recorded_game_ends_the_same"] = partial(presets.check_recorded, folder=recorded)

    @pytest.mark.parametrize("check", checks.values(), ids=list(checks))
    @pytest.mark.parametrize("name", names)
    def test(name: str, check: Callable[[Preset], None]) -> None:
        print(*problems(), sep="\n")  # They explain a preset that is not found.
        preset = find_preset(name)
        if preset.obstacle:
            pytest.skip(preset.obstacle)
        check(preset)

    return test
