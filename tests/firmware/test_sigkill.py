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


@pytest.mark.slow
def test_fifty_kills_never_lose_or_change_a_throw_that_was_shown(tmp_path):
    rng, shown = random.Random(1), {}
    script = Path(__file__).parents[1] / "autoplay.py"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, script, tmp_path], **pipes) as player:

        def tell(order):
            print(order, file=player.stdin, flush=True)

        def note(line):
            assert line, "the player has died"
            *place, dice = json.loads(line)
            assert shown.setdefault(tuple(place), dice) == dice

        for life in range(50):
            tell("start")
            assert player.stdout.readline() == ("ask\n" if life else "lobby\n")
            # Each life lasts until a new throw is shown, however slow the machine is.
            known = len(shown)
            while len(shown) == known:
                note(player.stdout.readline())
            time.sleep(rng.uniform(0, 0.06))  # so that the kill comes at any point of the next save
            tell("kill")
            for line in iter(player.stdout.readline, "killed by 9\n"):
                note(line)
            assert shown.items() <= saved_throws(tmp_path).items()
    assert not list(tmp_path.glob("ruined*"))
