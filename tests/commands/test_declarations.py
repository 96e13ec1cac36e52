"""What holds of the commands as a whole."""

import re
from collections import defaultdict

import pytest
from textual.binding import Binding
from textual.widget import Widget

from parlour.hall import Action, Refused
from parlour_tui.api.requests import REQUESTS
from parlour_tui.boards.view import DIRECTIONS
from parlour_tui.commands import COMMANDS, TOPICS
from parlour_tui.commands.command import declared_in, find
from parlour_tui.screens import forms
from parlour_tui.screens.shell import Shell
from tests.commands.declarations import DOCS, SCREENS, TABLE, with_tables

# These do the obvious thing wherever they are, as the arrows do: choose, and go back.
CHOOSING = {"Enter"}


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}


def meanings():
    """Return what each key does anywhere in the app: its commands, and its dialogs' actions."""
    for name in {*forms._FORMS, *forms._PAGES}:  # This imports every screen.
        forms.form_for(find(name, COMMANDS), {})
    ours = [each for each in subclasses(Widget) if each.__module__.startswith("parlour_tui")]
    found = defaultdict(set)
    for command in (*COMMANDS, *(each for kind in ours for each in declared_in(kind))):
        for key in set(command.keys) - CHOOSING:
            found[key.lower()].add(command.name)
    for kind in ours:
        for binding in Binding.make_bindings(vars(kind).get("BINDINGS", ())):
            if len(binding.key) == 1 or binding.key.startswith("ctrl+"):
                is_steering = binding.key in DIRECTIONS
                found[binding.key.lower()].add("steer" if is_steering else binding.action)
    for key in DIRECTIONS:
        found[key].add("steer")
    return found


def test_no_key_has_two_meanings():
    found = meanings()
    assert {key: names for key, names in found.items() if len(names) > 1} == {}
    assert (found["n"], found["t"], found["x"]) == ({"open"}, {"say"}, {"remove"})


def test_no_command_has_a_sign_that_moves_are_written_with():
    screens = (SCREENS[name] for name in ("room", "table", "puzzle", "analysis"))
    commands = (*COMMANDS, *(each for screen in screens for each in declared_in(screen)))
    assert {key for each in commands for key in each.keys} & set("-=+#:x×") == set()


def test_no_name_is_taken_twice_on_one_screen():
    for pane in ("lobby", "table"):
        commands = (*COMMANDS, *declared_in(SCREENS["room"]), *declared_in(SCREENS[pane]))
        names = [name for each in commands for name in (each.name, *each.aliases)]
        assert sorted(names) == sorted(set(names))


def test_each_of_a_tables_actions_is_a_request():
    assert [action for action in Action if not find(action, REQUESTS)] == []


def test_each_command_has_help_that_fits_the_list_at_80_columns():
    commands = (*COMMANDS, *(each for kind in subclasses(Shell) for each in declared_in(kind)))
    assert [each.name for each in commands if not 0 < len(each.help) <= 46] == []


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "challenge bob Connect Four 5+3 rated",
            {"name": "bob", "preset": "connect-four", "clock": "5+3", "rated": True},
        ),
        (
            "play gomoku level 3 size=9 second",
            {"preset": "gomoku", "bots": ["3"], "rules": {"size": 9}, "first": "other"},
        ),
        (
            "open ladders 3 players timer=30 wait",
            {"preset": "ladders", "players": 3, "timer": 30, "wait": True},
        ),
        ("report bob says rude things", {"name": "bob", "reason": "says rude things"}),
        ("last 4", {"count": 4}),
    ],
)
def test_words_become_the_fields_that_a_program_would_send(line, fields):
    name, _, words = line.partition(" ")
    assert find(name, COMMANDS).arguments.read(words) == fields


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("resign now", 'Nothing follows resign, so "now" is too much.'),
        ("password hunter22", 'Nothing follows password, so "hunter22" is too much.'),
        ("seek chess 3 players", '"3 players" is no choice here. To choose that, use open.'),
        ("play go", 'There is no game "go". The command games lists them.'),
        ("play checkers quickly", '"quickly" is not a level, a clock or another choice.'),
    ],
)
def test_words_that_fit_no_argument_are_refused(line, message):
    name, _, words = line.partition(" ")
    with pytest.raises(Refused, match=f"^{re.escape(message)}$"):
        find(name, COMMANDS).arguments.read(words)


def test_the_manuals_tables_are_as_the_declarations_have_them():
    pages = {page.name: page.read_text(encoding="utf-8") for page in DOCS.rglob("*.md")}
    assert [name for name, text in pages.items() if with_tables(text) != text] == [], "make manual"
    tables = {found[2] for text in pages.values() for found in TABLE.finditer(text)}
    assert tables == {*TOPICS, *SCREENS, "requests"}
