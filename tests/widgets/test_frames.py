from types import SimpleNamespace

from parlour_tui.widgets import frames


def gaps(monkeypatch, lateness):
    """Return the gaps that are asked for between frames, on a loop that rings so late."""
    asked, alarms, loop = [], [], SimpleNamespace(now=0.0)
    loop.time = lambda: loop.now
    loop.call_at = lambda when, *call: alarms.append((when, call)) or SimpleNamespace()
    monkeypatch.setattr(frames.asyncio, "get_running_loop", lambda: loop)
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
