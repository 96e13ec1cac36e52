import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from parlour_tui import allowance
from parlour_tui.server.terminal import BURST, PASTE_LIMIT, PER_SECOND, LimitedReader
from parlour_tui.terminal.held_enter import WAIT_SECONDS, HeldEnter
from parlour_tui.terminal.naming import StrokeNamer
from parlour_tui.terminal.strokes import Pasted, StrokeReader

PIECES = [
    *(b"a", b"\r", b"\n", "é".encode(), "語".encode(), b"\xff", b"\xe8", b"\x00", b"\a", b"$"),
    *(b"[", b"O", b"9", b"1" * 40, b";", b":", b"u", b"~", b"\\", b"\x1b]", b"\x1bP"),
    *(b"\x1b", b"\x1b[", b"\x1b[A", b"\x1bOP", b"\x1b[<0;3;4M", b"\x1b[<", b"\x1b[M"),
    *(b"\x1b[200~", b"\x1b[201~", b"\x1b[1114112u", b"\x1b[48;5000;5000;0;0t"),
]


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(allowance, "time", clock := Clock())
    return clock


def read(*packets):
    reader = StrokeReader(PASTE_LIMIT)
    return [stroke for packet in packets for stroke in reader.feed(packet)] + reader.give_up()


def bytewise(data):
    return [data[place : place + 1] for place in range(len(data))]


def events_of(*packets):
    return [event for event in map(StrokeNamer().event, read(*packets)) if event]


def keys_of(*packets):
    return [event.key for event in events_of(*packets)]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"a \r\t\x7f?", "a space enter tab backspace question_mark"),
        (b"\x1b[A\x1bOB\x1b[5~\x1b[Z\x1b[1;5C", "up down pageup shift+tab ctrl+right"),
        (b"\x03\x11", "ctrl+c ctrl+q"),
        (b"\x1b", "escape"),
        (b"\x1b\x1b[A", "escape up"),
        (b"\x1bn", "escape n"),
        (b"\x1b[", "escape left_square_bracket"),
        (b"\x1b]5", "escape right_square_bracket 5"),
        (b"\x1b]5\r", "escape right_square_bracket 5 enter"),
        ("é語".encode(), "é 語"),
        (b"n\xe9e", "n replacement_character e"),
        (b"n\xe9", "n replacement_character"),
        (b"a\nb\r\nc\r\r\n\n", "a enter b enter c enter enter enter"),
        (b"\x1b[12\r", "enter"),
        (b"\x1b]]tab", "escape right_square_bracket right_square_bracket t a b"),
        (b"\x1b]11;5\r", "enter"),
        pytest.param(b"\x1b]" + b"6" * 115 + b"\r", "enter", id="a long report breaks off"),
        (b"a\x1b[1;5", "a"),
        (b"a\x1b]11;rgb:12", "a"),
        (b"+\x1bOk\x1b[57413u\x1b[57413;129;43u", "plus plus plus plus"),
        (b"\x1bOM\x1b[57414u\x1b[57400;129u\x1b[57419u", "enter enter 1 up"),
        (b"\x1b[27u\x1b[13u\x1b[9;2u\x1b[127u", "escape enter shift+tab backspace"),
        (b"\x1b[115;65u\x1b[115;66u\x1b[115;2;83u\x1b[47:63;2u", "S s S question_mark"),
        (b"\x1b[1;129A\x1b[1;66B\x1b[5;65~\x1b[1;1:2C", "up shift+down pageup right"),
        (b"\x1b[99;69u\x1b[27;5;113~", "ctrl+c ctrl+q"),
        (b"\x1b[1089;5u\x1b[1081;5u\x1b[968;5u\x1b[59::113;5u", "ctrl+c ctrl+q ctrl+c ctrl+q"),
        ("\x1b[59;5uα\x1b[59;5u".encode(), "α ctrl+q"),
        (b"\x1b[13u\x1b[13;1:2u\x1b[13;1:3u", "enter"),
    ],
)
def test_a_key_has_one_name_however_it_is_sent(data, keys):
    assert keys_of(data) == keys_of(*bytewise(data)) == keys.split()


@pytest.mark.parametrize(
    "data",
    [
        *(b"\x1b[1114112u", b"\x1b[55296u", b"\x1b[57441;2u", b"\x1b[49;3u", b"\x1b[49;1:3u"),
        *(b"\x1b[7$", b"\x1b[2$", b"\x1bO2P", b"\x1bO1;5Q", b"\x1b[1;3A", b"\x1b[99~", b"\x1b[I"),
        *(b"\x1b[<35;10;10M", b"\x1b[M !!", b"\x1b[M \x8e*", b"\x1b[M \xc3\xa9", b"\x1b[M !\xe9"),
        *(b"\x1b[48;5000;5000;0;0t", b"\x1b[?1;2c", b"\x1b[?2026;2$y", b"\x1b[201~"),
        *(b"\x1b]11;rgb:12/34/56\a", b"\x1bP>|XTerm(379)\x1b\\", b"\x1b_Gi=1;OK\x1b\\"),
        pytest.param(b"\x1b[" + b"1;" * 3000 + b"m", id="long"),
        pytest.param(b"\x1b]52;c;" + b"1" * 3000 + b"\x1b\\", id="clipboard"),
    ],
)
def test_reports_motion_and_unknown_sequences_are_dropped_whole(data):
    assert keys_of(b"a" + data + b"1") == keys_of(b"a", *bytewise(data), b"1") == ["a", "1"]


def test_clicks_drags_and_the_wheel_arrive_with_their_places():
    found = events_of(b"\x1b[<0;3;4M\x1b[<32;4;4M\x1b[<0;4;4m\x1b[<65;1;1M")
    assert [(type(each), each.x, each.y) for each in found] == [
        (events.MouseDown, 2, 3),
        (events.MouseMove, 3, 3),
        (events.MouseUp, 3, 3),
        (events.MouseScrollDown, 0, 0),
    ]


def check_any_bytes(data):
    """Also what the fuzzer holds the parser to."""
    strokes = read(data)
    assert read(*bytewise(data), b"") == strokes
    for stroke in strokes:
        StrokeNamer().event(stroke)
        (stroke.text if isinstance(stroke, Pasted) else stroke).encode()
    reader = LimitedReader()
    reader.feed(data)
    reader.give_up()
    assert (reader.patience, reader.feed(b"\x03")) == (None, ["\x03"])


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=25).map(b"".join))
def test_any_bytes_read_alike_however_they_are_split_and_leave_the_keyboard_working(data):
    check_any_bytes(data)


def test_a_long_paste_is_refused_and_none_of_it_is_typed():
    packets = [b"\x1b[200~", *[b"x\r" * 2000] * 100, b"\x1b[20", b"1~z"]
    problem = f"That paste is too long: the most is {PASTE_LIMIT:,} bytes."
    assert read(*packets) == [Pasted("", problem), "z"]
    assert read(b"\x1b[200~" + b"x" * PASTE_LIMIT + b"\x1b[201~") == [Pasted("x" * PASTE_LIMIT)]


@pytest.mark.parametrize(
    ("answer", "is_yes"),
    [
        (b"1$r0;48:2::1:2:3m", True),
        (b"1$r0;48:2:1:2:3m", True),
        (b"1$r48;2;1;2;3m", True),
        (b">|tmux 3.3a", True),
        (b"1$r0;48:5:16m", False),
        (b"1$r0;48;2;1;2;30m", False),
        (b"0$r", False),
        (b">|XTerm(379)", False),
    ],
)
def test_an_answer_about_colours_is_heard_and_never_typed(answer, is_yes):
    reader = StrokeReader(PASTE_LIMIT)
    strokes = [each for byte in bytewise(b"a\x1bP%b\x1b\\b" % answer) for each in reader.feed(byte)]
    assert (strokes, reader.has_true_colour) == (["a", "b"], is_yes)
    assert reader.feed(b"\x1bP" + answer[:2]) + reader.give_up() == []


def test_a_paste_that_never_ends_does_not_swallow_the_keyboard():
    reader = StrokeReader(PASTE_LIMIT)
    assert reader.feed(b"\x1b[200~abc") == []
    assert reader.give_up() == [Pasted("abc")]
    assert reader.feed(b"d") == ["d"]


def test_a_flood_is_dropped_but_quitting_still_works(clock):
    reader = LimitedReader()
    assert reader.feed(b"x" * 5000) == ["x"] * BURST
    assert reader.feed(b"yy\x1b[2") + reader.feed(b"00~\x03\x1b[201~yy") == []
    assert reader.feed(b"yy\x03") == ["\x03"]
    clock.now += 1
    assert reader.feed(b"z" * 5000) == ["z"] * PER_SECOND


def test_a_held_key_loses_nothing(clock):
    reader = LimitedReader()
    for _ in range(3 * BURST):
        clock.now += 1 / 40
        assert reader.feed(b"\x1b[C") == ["\x1b[C"]


def held(pause, gap):
    return [(0, "\r"), *((pause + gap * number, "\r") for number in range(30))]


@pytest.mark.parametrize(
    ("arrivals", "acted_on"),
    [
        pytest.param(held(0.66, 0.04), "\r", id="held under X"),
        pytest.param(held(0.25, 0.03), "\r", id="held under Windows"),
        pytest.param(held(0.5, 0.09), "\r", id="held under macOS"),
        pytest.param([(0, "\r"), (1.5, "\r" * 20), (1.53, "\r")], "\r", id="held in a stall"),
        pytest.param([*held(0.5, 0.03), (1.8, "\r")], "\r\r", id="held, then pressed"),
        pytest.param([*held(0.5, 0.03), (1.4, "a\r")], "\ra\r", id="held, then typed"),
        pytest.param([(0.14 * n, "\r") for n in range(5)], "\r" * 5, id="drummed"),
        pytest.param([(0.3 * n, "\r") for n in range(5)], "\r" * 5, id="pressed"),
        pytest.param([(0, "\r\r\r"), (0.3, "\r"), (0.31, "5")], "\r\r\r\r5", id="typed ahead"),
    ],
)
def test_a_held_enter_counts_once_and_every_press_counts(arrivals, acted_on):
    enter, passed, last = HeldEnter(), [], 0
    for now, keys in arrivals:
        if now - last >= WAIT_SECONDS:
            passed += enter.release()
        passed += enter.sift(list(keys), last := now)
    assert "".join(passed + enter.release()) == acted_on
