import pytest

from parlour.games import catalog
from tests.packages.install import MENAGERIE, install, on_path
from tests.screens.conftest import arrive, hall  # noqa: F401
from tests.web.conftest import open_site, site  # noqa: F401


@pytest.fixture(scope="session")
def _menagerie_site(tmp_path_factory):
    return install(MENAGERIE, tmp_path_factory.mktemp("site"))


@pytest.fixture
def menagerie(_menagerie_site):
    """The card game's preset, from its installed package."""
    with on_path(_menagerie_site):
        yield catalog.find_preset("menagerie")
