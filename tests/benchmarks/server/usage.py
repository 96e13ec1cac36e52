"""What a process and all its descendants use, as Linux reports it."""

import os
from contextlib import suppress
from pathlib import Path


def family(pid):
    """Return a process's id and those of its descendants."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parents[int(path.name)] = int(_status(path.name)[1])
    found = [pid]
    for each in found:
        found += [child for child, parent in parents.items() if parent == each]
    return found


def cpu_seconds(pid):
    """Return user and system time, with that of children who have ended."""
    ticks = sum(int(field) for each in family(pid) for field in _status(each)[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def scheduled_seconds(pid):
    """Return for how long one process's threads have run, and have waited for a free core."""
    rows = [path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return [sum(int(row[column]) for row in rows) / 1e9 for column in (0, 1)]


def megabytes(pid):
    """Return proportional set size, which counts a page that workers share only once."""
    texts = (Path(f"/proc/{each}/smaps_rollup").read_text() for each in family(pid))
    return sum(int(text.partition("\nPss:")[2].split()[0]) for text in texts) * 1024 / 1e6


def busy_seconds():
    """Return the CPU time that the whole machine has spent, or had taken from it."""
    user, nice, system, _, _, hard, soft, stolen = Path("/proc/stat").read_text().split()[1:9]
    return sum(map(int, (user, nice, system, hard, soft, stolen))) / os.sysconf("SC_CLK_TCK")


def _status(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
