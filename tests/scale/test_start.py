import subprocess
import sys

_LIST_MODULES = """
import sys, parlour_tui.cli.main, parlour_tui.cli.terminal, parlour_tui.app
print(*sys.modules)"""


def test_the_login_screen_waits_for_no_game_and_no_heavy_library():
    modules = subprocess.check_output([sys.executable, "-c", _LIST_MODULES], text=True).split()
    unwanted = ("parlour.games", "parlour.bots.bot", "numpy", "asyncssh", "psycopg", "openskill")
    assert "parlour_tui.screens.login" in modules
    assert [name for name in modules if name.startswith(unwanted)] == []
