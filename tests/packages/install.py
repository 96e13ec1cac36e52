"""Really installing game packages, with no network, and showing them to Parlour for one test."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from parlour.core.packages import Packages
from parlour.games import catalog

MENAGERIE = Path(__file__).parent / "menagerie"


def install(source, site):
    """Build the package in the folder `source`, and install it into the folder `site`."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    command = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        *offline,
        "--target",
        site,
        source,
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return site


@contextmanager
def on_path(site):
    """Let this process, and those that it starts, find what is installed in `site`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        patch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        patch.setattr(catalog, "_packages", Packages())
        try:
            yield site
        finally:
            names = {path.stem for path in site.iterdir()}
            for module in [each for each in sys.modules if each.partition(".")[0] in names]:
                del sys.modules[module]


def run(*arguments, **options):
    """Run Python, and return what became of it."""
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
