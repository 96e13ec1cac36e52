from types import SimpleNamespace

import pytest

from parlour_tui.widgets import frames


def gaps(monkeypatch, lateness):
    """Return the gaps that are asked for between frames, on a loop that rings so late."""
    asked, alarms, loop = [], [], SimpleNamespace(now=0.0)
    loop.time = lambda: loop.now
    loop.call_at = lambda when, *call: alarms.append((when, call)) or SimpleNamespace()
    monkeypatch.setattr(frames.asyncio, "get_running_loop", lambda: loop)
    monkeypatch.setattr(frames.Cadence, "gap", lambda _: frames.FRAME_SECONDS)
    clock = frames.Frames(lambda: None)
    for late in lateness:
        clock.next_frame()
        when, (ring, *arguments) = alarms.pop()
        asked.append(round(when - loop.now, 3))
        loop.now = when + late
        ring(*arguments)
    return asked


def test_frames_thin_out_under_load_and_come_back(monkeypatch):
    asked = gaps(monkeypatch, [0] * 3 + [0.1] * 5 + [0] * 20)
    assert asked[:3] == [frames.FRAME_SECONDS] * 3
    assert max(asked) == frames.SLOWEST_FRAME_SECONDS
    assert asked[-1] == frames.FRAME_SECONDS


def test_animation_thins_out_while_the_process_is_busy_and_comes_back(monkeypatch):
    clock = SimpleNamespace(now=0.0, worked=0.0)
    monkeypatch.setattr(
        frames,
        "time",
        SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: clock.worked),
    )
    cadence = frames.Cadence()

    def settle(viewers):
        """Return how busy the process ends up, if each viewer's frame takes it 2 ms."""
        for _ in range(20):
            busy = min(viewers * 0.002 / cadence.gap(), 1)
            clock.now, clock.worked = clock.now + 1, clock.worked + busy
        return busy

    assert settle(100) == pytest.approx(frames.BUSIEST)
    assert settle(1) < frames.BUSIEST
    assert cadence.gap() == frames.FRAME_SECONDS
