"""Asking GNU Backgammon, through the Python that is built into it."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAM = shutil.which("gnubg", path=f"{os.environ['PATH']}:/usr/games") or "gnubg"
_START = """
import gnubg, json
from gnubg import command
command("set confirm new off")
found = []
"""
_END = "\nwith open('found.json', 'w') as file: json.dump(found, file)\n"
_OWN_MATCHES = """
for each in ("set display off", "set automatic game on", "set seed {seed}"):
    command(each)
for player in (0, 1):
    command(f"set player {{player}} gnubg")
    for kind in ("chequerplay", "cubedecision"):
        command(f"set player {{player}} {{kind}} evaluation plies 0")
for points in {lengths}:
    command(f"new match {{points}}")
    command("export match mat own.mat")
    found.append([open("own.mat").read(), gnubg.match(boards=0)["games"][-1]["info"]])
"""


def ask(script, files=()):
    """Run a script beside texts, as 0.mat and so on, and return what it puts in `found`."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for number, text in enumerate(files):
            (folder / f"{number}.mat").write_text(text, "utf-8")
        (folder / "script.py").write_text(_START + script + _END)
        command = [PROGRAM, "--tty", "--quiet", "--no-rc", "--python", "script.py"]
        environment = {**os.environ, "HOME": name}
        done = subprocess.run(command, cwd=name, env=environment, input=b"", capture_output=True)
        assert (folder / "found.json").exists(), done.stderr
        return json.loads((folder / "found.json").read_text())


def imported(texts, analysis=()):
    """Return each match as gnubg holds it after importing it, and any further commands."""
    script = f"""
for number in range({len(texts)}):
    command(f"import mat {{number}}.mat")
    for each in {list(analysis)!r}:
        command(each)
    found.append(gnubg.match(boards=0, statistics={int(bool(analysis))}))
"""
    return ask(script, texts)


def own_matches(lengths, seed):
    """Have it play itself, and return each match's file with its final score."""
    played = ask(_OWN_MATCHES.format(lengths=list(lengths), seed=seed))
    return [(text, final_score(info)) for text, info in played]


def final_score(info):
    """Return the score after the game that `info` tells of. gnubg's X is the left column."""
    won = {side: info.get("points-won", 0) if info["winner"] == side else 0 for side in "XO"}
    return tuple(info[f"score-{side}"] + won[side] for side in "XO")
