import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from parlour_tui.ssh import allowance
from parlour_tui.ssh.keys import (
    BURST,
    PASTE_LIMIT,
    PER_SECOND,
    Pasted,
    StrokeNamer,
    StrokeReader,
)

PIECES = [
    *(b"a", b"\r", "é".encode(), "語".encode(), b"\xff", b"\xe8", b"\x00", b"[", b"O", b"9", b";"),
    *(b"\x1b", b"\x1b[", b"\x1b[A", b"\x1bOP", b"\x1b[<0;3;4M", b"\x1b[<", b"\x1b[M", b"u", b"~"),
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
    reader = StrokeReader()
    strokes = [stroke for packet in packets for stroke in reader.feed(packet)]
    return strokes + (reader.give_up() if reader.is_waiting else [])


def events_of(data):
    return [event for stroke in read(data) for event in StrokeNamer().events(stroke)]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"a \r\t\x7f?", ["a", "space", "enter", "tab", "backspace", "question_mark"]),
        (
            b"\x1b[A\x1bOB\x1b[5~\x1b[Z\x1b[1;5C",
            ["up", "down", "pageup", "shift+tab", "ctrl+right"],
        ),
        (b"\x03\x11", ["ctrl+c", "ctrl+q"]),
        (b"\x1b", ["escape"]),
        (b"\x1b\x1b[A", ["escape", "up"]),
        (b"\x1bn", ["escape", "n"]),
        (b"\x1b[", ["escape", "left_square_bracket"]),
        ("é語".encode(), ["é", "語"]),
        (b"\xffa", ["replacement_character", "a"]),
    ],
)
def test_keys_get_the_names_that_they_have_in_local_play(data, keys):
    assert [event.key for event in events_of(data)] == keys


@pytest.mark.parametrize(
    "data",
    [b"\x1b[1114112u", b"\x1b[48;5000;5000;0;0t", b"\x1b[<35;10;10M", b"\x1b[M !!", b"\x1b[?1;2c"],
)
def test_reports_and_motion_are_not_keys(data):
    assert [event.key for event in events_of(b"a" + data + b"b")] == ["a", "b"]


def test_clicks_and_the_wheel_arrive_with_their_places():
    found = events_of(b"\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<65;1;1M")
    assert [(type(each), each.x, each.y) for each in found] == [
        (events.MouseDown, 2, 3),
        (events.MouseUp, 2, 3),
        (events.MouseScrollDown, 0, 0),
    ]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=25).map(b"".join))
def test_any_bytes_read_alike_however_they_are_split(data):
    strokes = read(data)
    assert read(*(data[place : place + 1] for place in range(len(data))), b"") == strokes
    for stroke in strokes:
        assert all(isinstance(each, events.Event) for each in StrokeNamer().events(stroke))


def test_a_long_paste_arrives_empty_and_none_of_it_is_typed():
    packets = [b"\x1b[200~", *[b"x\r" * 2000] * 100, b"\x1b[20", b"1~z"]
    assert read(*packets) == [Pasted(""), "z"]
    assert read(b"\x1b[200~" + b"x" * PASTE_LIMIT + b"\x1b[201~") == [Pasted("x" * PASTE_LIMIT)]


def test_a_paste_that_never_ends_does_not_swallow_the_keyboard():
    reader = StrokeReader()
    assert reader.feed(b"\x1b[200~abc") == []
    assert reader.give_up() == [Pasted("abc")]
    assert reader.feed(b"d") == ["d"]


def test_a_flood_is_dropped_but_quitting_still_works(clock):
    reader = StrokeReader()
    assert reader.feed(b"x" * 5000) == ["x"] * BURST
    assert reader.feed(b"yy\x1b[200~\x03\x1b[201~yy") == []
    assert reader.feed(b"yy\x03") == ["\x03"]
    clock.now += 1
    assert reader.feed(b"z" * 5000) == ["z"] * PER_SECOND


def test_a_held_key_loses_nothing(clock):
    reader = StrokeReader()
    for _ in range(3 * BURST):
        clock.now += 1 / 40
        assert reader.feed(b"\x1b[C") == ["\x1b[C"]
