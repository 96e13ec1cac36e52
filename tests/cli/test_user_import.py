"""`parlour user import`: asking before a guess becomes an account, and keeping passwords safe."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from parlour_tui.cli.main import main

GRADEBOOK = "Student,ID\nPoints Possible,\nNia Okoro,71\n"
IMPORT = [sys.executable, "-m", "parlour_tui", "--data", "data", "user", "import", "class.csv"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a terminal and /dev/full")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parlour(line):
    arguments = ["--data", "data", *line.split()]
    return CliRunner().invoke(main, arguments, "plum tiger kettle", catch_exceptions=False)


def imported(text, options=""):
    Path("class.csv").write_text(text, encoding="utf-8")
    return parlour(f"user import class.csv {options}")


def accounts():
    return sorted(parlour("user list").stdout.split())


def test_without_a_terminal_a_guess_makes_no_account_unless_it_is_accepted():
    refused = imported(GRADEBOOK)
    assert (refused.exit_code, refused.stdout, accounts()) == (1, "", [])
    assert refused.stderr.splitlines() == [
        'Note: Line 2, "Points Possible", is left out as nobody\'s name.',
        "The list would give 1 name:",
        "     3  Nia.Okoro",
        "Error: There is no terminal to ask on. If those names are right, add --yes.",
    ]
    assert imported(GRADEBOOK, "--yes").stdout.startswith("name,password\nNia.Okoro,")
    assert accounts() == ["Nia.Okoro"]


@linux_only
@pytest.mark.parametrize(("answer", "made"), [(b"y\n", ["Nia.Okoro"]), (b"\n", [])])
def test_at_a_terminal_the_host_is_asked(answer, made):
    Path("class.csv").write_text(GRADEBOOK)
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    done = subprocess.run(IMPORT, stdin=terminal, capture_output=True, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert "     3  Nia.Okoro\nMake these accounts? [y/N]" in done.stderr
    assert ([row.split(",")[0] for row in done.stdout.splitlines()[1:]], accounts()) == (made, made)


def test_names_that_only_seem_alike_in_another_case_are_different_people():
    assert imported("Name\nIna\nLna\nLiam Ito\nIlam Ito").exit_code == 0
    assert accounts() == ["Ilam.Ito", "Ina", "Liam.Ito", "Lna"]


def test_the_host_is_asked_about_look_alikes_and_can_overrule_the_test():
    imported("Name\nBurns")
    text = "Name\nIna\nlna\nBums"
    assert imported(text).stderr.splitlines()[:2] == [
        "Note: Line 3: lna looks like Ina.",
        "Note: Line 4: Bums looks like Burns.",
    ]
    assert accounts() == ["Burns"]
    assert imported(text, "--yes").exit_code == imported(text).exit_code == 0
    for line in ("user add 1na --password-stdin", "user rename Bums BurnS_"):
        assert "looks too like" in parlour(line).stderr
        assert parlour(f"{line} --allow-look-alike").exit_code == 0
    assert "is taken" in parlour("user rename 1na INA --allow-look-alike").stderr
    assert accounts() == ["1na", "BurnS_", "Burns", "Ina", "lna"]


@linux_only
def test_no_account_is_made_if_its_password_cannot_be_written():
    Path("class.csv").write_text("Name\nNia Okoro")
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(IMPORT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, accounts()) == (1, [])
    assert done.stderr.splitlines()[-1] == (
        "Error: The passwords cannot be written: no space left on device. No account was made."
    )


@linux_only
def test_only_its_owner_can_read_the_file_of_passwords():
    Path("class.csv").write_text("Name\nNia Okoro")
    (path := Path("passwords.csv")).touch()
    path.chmod(0o644)
    with path.open("ab") as file:
        subprocess.run(IMPORT, stdout=file, check=True)
    assert path.read_text().startswith("name,password\nNia.Okoro,")
    assert path.stat().st_mode & 0o777 == 0o600
