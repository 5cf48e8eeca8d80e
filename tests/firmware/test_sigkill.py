"""A real process, with real threads and a real disk, is killed in mid-play."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from shutbox_firmware.store import folder

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork and SIGKILL")


def saved_throws(state):
    with folder.a_copy(state) as db:
        turns = db.execute("SELECT key, round, seat, throws FROM turns JOIN matches ON id = match")
        return {
            (key, round_, seat, index): dice
            for key, round_, seat, throws in turns
            for index, (dice, _) in enumerate(json.loads(throws))
        }


def test_fifty_kills_never_lose_or_change_a_throw_that_was_shown(tmp_path):
    rng, shown, resumed = random.Random(1), {}, 0
    script = Path(__file__).parents[1] / "autoplay.py"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, script, tmp_path], **pipes) as player:

        def tell(order):
            print(order, file=player.stdin, flush=True)

        for _ in range(50):
            tell("start")
            lines = [player.stdout.readline()]
            while not lines[-1].startswith("["):
                assert lines[-1], "the player has died"
                lines.append(player.stdout.readline())
            time.sleep(rng.uniform(0, 0.12))
            tell("kill")
            lines += iter(player.stdout.readline, "killed by 9\n")
            resumed += "ask\n" in lines
            for *place, dice in (json.loads(line) for line in lines if line.startswith("[")):
                assert shown.setdefault(tuple(place), dice) == dice
            assert shown.items() <= saved_throws(tmp_path).items()
    assert (resumed >= 40, len(shown) >= 25) == (True, True)
    assert not list(tmp_path.glob("ruined*"))
