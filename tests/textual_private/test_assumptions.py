"""Each test fails if Textual no longer works as one part of the package assumes."""

import asyncio
import gc
import inspect
import sys
import weakref

import pytest
from rich.color import ColorSystem
from textual import events, on
from textual.app import App
from textual.cache import LRUCache
from textual.css.query import NoMatches
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList, Static, Tooltip

from parlour_tui.textual_private.app import PatchedApp
from parlour_tui.textual_private.hosted import HostedApp
from parlour_tui.textual_private.key_names import KeyNames, key_for
from parlour_tui.textual_private.messages import drain, message_clock
from parlour_tui.textual_private.option_list import PatchedOptionList
from parlour_tui.textual_private.screen import Backdrop, DirectMouse, PatchedScreen
from parlour_tui.textual_private.stylesheet import SharedStylesheet


class Patched(PatchedApp):
    crash = None

    def compose(self):
        yield Static("hello")

    def report_crash(self, error):
        self.crash = error


class Hosted(Patched, HostedApp):
    pass


def test_an_app_writes_true_colour_on_any_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM", raising=False)
    assert App().console._color_system is ColorSystem.STANDARD
    assert Patched().console.color_system == "truecolor"


async def test_text_reaches_the_driver_only_while_the_app_runs_and_no_pointer_shape_does():
    app, sent = Patched(), []
    app.write_now("early")
    async with app.run_test():
        app._driver.write = sent.append
        app.write_now("now")
        app.screen.styles.pointer = "text"
        app._set_pointer_shape("text")
        assert sent == ["now"]
        App._set_pointer_shape(app, "text")
    app.write_now("late")
    assert sent == ["now", "\x1b]22;text\a"]


async def test_rules_are_parsed_again_only_for_other_colours():
    async with (app := Patched()).run_test() as pilot:
        parsed = []
        app.stylesheet.reparse = lambda: parsed.append(app.theme)
        app.refresh_css()
        app.theme = "nord"
        await pilot.pause()
    assert set(parsed) == {"nord"}


@pytest.mark.parametrize("in_worker", [False, True])
async def test_a_crash_is_reported_by_its_cause_and_nothing_is_printed(in_worker, capfd):
    error = ValueError("secret")

    class Crashing(Patched):
        async def fail(self):
            raise error

        def on_ready(self):
            self.run_worker(self.fail) if in_worker else self.call_later(self.fail)

    await (app := Crashing()).run_async(headless=True)
    assert (app.crash, app.return_code) == (error, 1)
    assert capfd.readouterr() == ("", "")


async def test_a_widget_that_is_missed_while_leaving_is_no_crash():
    async with (app := Patched()).run_test():
        app.exit()
        app._handle_exception(NoMatches())
    assert (app.crash, app.return_code) == (None, 0)


async def test_a_hosted_app_leaves_the_streams_and_the_loop_alone_and_ends_when_asked():
    app, streams, is_up = Hosted(), (sys.stdout, sys.stderr), asyncio.Event()
    app.call_later(is_up.set)
    running = asyncio.create_task(app.run_async(headless=True))
    await is_up.wait()
    assert (sys.stdout, sys.stderr) == streams
    assert asyncio.get_running_loop().get_task_factory() is None
    app.leave()
    await running
    assert app.return_code == 0


async def test_what_a_dismantled_app_held_is_freed_without_the_collector():
    async def run():
        async with (app := Hosted()).run_test() as pilot:
            widget = app.query_one(Static)
            await pilot.pause()
            widget.render_lines(widget.size.region)
            widget.cache = LRUCache(4)
            widget.cache["kept"] = kept = set()
            parts = [weakref.ref(each) for each in (kept, widget._styles_cache)]
        await app.dismantle()
        return parts

    gc.disable()
    try:
        parts = await asyncio.create_task(run())
        await asyncio.sleep(0)
        assert [each() for each in parts] == [None, None]
    finally:
        gc.enable()


async def test_a_widget_that_failed_to_mount_is_unmounted_by_dismantling():
    unmounted = []

    class Failing(Static):
        def on_mount(self):
            raise ValueError

        def on_unmount(self):
            unmounted.append(True)

    class Host(Hosted):
        def compose(self):
            yield Failing()

    await (app := Host()).run_async(headless=True)
    assert not unmounted
    await app.dismantle()
    assert unmounted


def test_stylesheets_share_their_rules_only_in_the_same_colours():
    def rule(kind, colour):
        sheet = kind(variables={"ink": colour})
        sheet.add_source("Static { color: $ink; }", read_from=("here", ""))
        return sheet.rules[0]

    assert rule(SharedStylesheet, "red") is rule(SharedStylesheet, "red")
    assert rule(SharedStylesheet, "blue").css == rule(Stylesheet, "blue").css


def test_messages_are_timed_by_the_message_clock():
    assert message_clock() <= events.Key("a", "a").time <= message_clock()


async def test_draining_waits_for_earlier_messages_but_not_for_a_removed_widget():
    async with (app := Patched()).run_test():
        widget, handled = app.query_one(Static), []
        widget.call_later(handled.append, True)
        await drain(widget)
        assert handled
        await widget.remove()
        await drain(widget)


async def test_a_list_can_be_paged_before_it_is_laid_out():
    async with Patched().run_test():
        stock, patched = OptionList("a", "b"), PatchedOptionList("a", "b")
        for each in (stock, patched):
            each.set_reactive(OptionList.highlighted, 0)
        with pytest.raises(KeyError):
            stock.action_page_down()
        patched.action_page_down()
        assert patched.highlighted == 0


@pytest.mark.parametrize(
    ("stroke", "names"),
    [("a", ["a"]), ("+", ["plus"]), ("\x1b[A", ["up"]), ("\x1b[E", []), ("\x1b[1114112u", [])],
)
def test_a_whole_stroke_is_named_with_no_stream_behind_it(stroke, names):
    assert [each.key for each in KeyNames().keys(stroke)] == names


@pytest.mark.parametrize("char", "aQ?[,")
def test_a_character_is_named_as_the_parser_names_it(char):
    assert [key_for(char).key] == [each.key for each in KeyNames().keys(char)]


async def test_a_capital_runs_its_own_binding_or_else_the_small_letters():
    pressed = []

    class Bound(Patched):
        BINDINGS = (("j", "note('j')"), ("n", "note('n')"), ("N", "note('N')"))

        def action_note(self, key):
            pressed.append(key)

    async with Bound().run_test() as pilot:
        await pilot.press("J", "N", "n")
    assert pressed == ["j", "N", "n"]


def test_a_click_is_read_with_no_stream_behind_it():
    click = KeyNames().mouse("\x1b[<0;3;4M")
    assert (type(click), click.x, click.y) == (events.MouseDown, 2, 3)


@pytest.mark.parametrize(("kind", "is_once"), [(Screen, False), (PatchedScreen, True)])
async def test_a_new_screen_is_painted_once(kind, is_once):
    class Page(kind):
        def compose(self):
            yield Static("a new page")

    app, frames = Patched(), []
    async with app.run_test() as pilot:
        app._display = lambda screen, update: frames.append(update and isinstance(screen, Page))
        await app.push_screen(Page())
        while not any(frames) or app.screen._repaint_required:
            await pilot.pause()
    assert (frames.count(True) == 1) == is_once


async def test_the_backdrop_holds_nothing_and_is_not_painted_by_itself():
    app, frames = Patched(), []
    app.get_default_screen, app.compose = Backdrop, list
    app._display = lambda screen, update: frames.append(update)
    async with app.run_test() as pilot:
        await pilot.pause()
        assert (frames, list(app.screen.children)) == ([], [])


@pytest.mark.parametrize(("kind", "count"), [(App, 1), (Patched, 0)])
async def test_no_screen_gets_a_tooltip(kind, count):
    app, widgets = kind(), []
    with app._context():
        Screen()._extend_compose(widgets)
    assert sum(isinstance(each, Tooltip) for each in widgets) == count


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (Widget, ["MouseDown", "MouseUp", "Click", "passed on"]),
        (DirectMouse, ["MouseDown", "MouseUp"]),
    ],
)
async def test_a_widget_can_ask_for_the_button_alone(kind, expected):
    heard, places = [], []

    class Board(kind):
        @on(events.MouseDown)
        @on(events.MouseUp)
        @on(events.Click)
        def note(self, event):
            heard.append(type(event).__name__)
            places.append((event.x, event.y))

    class Page(PatchedScreen):
        def compose(self):
            yield from (Static("a line above"), Board())

        def on_click(self):
            heard.append("passed on")

    async with (app := Patched()).run_test():
        await app.push_screen(Page())
        while not (board := app.screen.query_one(Board)).region.y:
            await asyncio.sleep(0.01)
        for button in (events.MouseDown, events.MouseUp):
            app.post_message(button(None, 5, 3, 0, 0, 1, False, False, False))
        for node in (app, board, app.screen):
            await drain(node)
    assert (heard, set(places)) == (expected, {(5, 2)})


@pytest.mark.parametrize(("kind", "state"), [(App, "CORO_CREATED"), (Patched, "CORO_CLOSED")])
async def test_a_worker_cancelled_before_it_begins_leaves_nothing_unawaited(kind, state):
    async def wrapping(work):
        await work

    async with (app := kind()).run_test():
        asyncio.get_running_loop().set_task_factory(None)
        outer = wrapping(inner := asyncio.sleep(1))
        (worker := app.run_worker(outer)).cancel()
        while worker in app.workers:
            await asyncio.sleep(0)
    states = [inspect.getcoroutinestate(each) for each in (outer, inner)]
    for each in (outer, inner):
        each.close()
    assert states == [state] * 2
