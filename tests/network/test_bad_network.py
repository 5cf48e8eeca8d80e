"""Real TCP on a bad link. Run with `make test-network`."""

import sys
import time
from contextlib import ExitStack, closing

import pytest

from linking import NAMES, Broker, gather, play_out, standings
from playing import act, each, faults, phase
from remote import RemoteBox
from storing import past

pytestmark = pytest.mark.network


class BoxInRealTime(RemoteBox):
    """TCP and the broker go by the real clock, so the three boxes' time must not outrun it."""

    def wait(self, seconds):
        self._call("wait", seconds)
        time.sleep(seconds / 3)


def test_a_match_is_finished_through_lost_packets_and_a_minute_with_no_link(
    program, settings_file, tmp_path
):
    from network.hosts import Network  # noqa: PLC0415 (it can be imported only on Linux)

    def a_minute_with_no_link(step):
        if step != 12:
            return
        network.is_up, ends = False, time.monotonic() + 60
        while time.monotonic() < ends:
            for box in boxes:
                box.wait(0.3)
                if phase(box) in ("ready", "choose", "ok"):  # the turns that are begun go on
                    act(box)
        complaints.extend(map(faults, boxes))
        network.is_up = True

    with ExitStack() as stack:
        network = stack.enter_context(closing(Network(program, loss=0.1)))
        broker = Broker(program, tmp_path, host="192.0.2.1", launch=network.host("192.0.2.1"))
        stack.callback(broker.kill)
        boxes, complaints = [], []
        for number, name in enumerate(NAMES[:3], 2):
            config = settings_file(
                f'[game]\nplayers = 1\nrounds = 2\n[link]\n{broker.settings}name = "{name}"'
            )
            launch = network.host(f"192.0.2.{number}")
            box = BoxInRealTime(sys.executable, config, tmp_path / name, number, launch)
            boxes.append(stack.enter_context(closing(box)))
        gather(boxes)
        play_out(boxes, meanwhile=a_minute_with_no_link, seconds=400)

        assert [complaint.startswith("No link") for complaint in complaints] == [True] * 3
        assert network.lost > network.carried / 20
        assert all(standings(box) == standings(boxes[0]) for box in boxes)
        assert [len(scores) for scores in each(boxes[0], "scores")] == [2] * 3
    stored = [{turn[2:4] + turn[5:] for turn in past(tmp_path / name)} for name in NAMES[:3]]
    assert stored[0] == stored[1] == stored[2]
    assert len(stored[0]) >= 6
