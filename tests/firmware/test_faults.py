"""Faults are named, and play goes on."""

import gc
import socket
import sys
import tracemalloc

import pytest

from playing import (
    SHUT_THE_BOX,
    each,
    faults,
    lift_all,
    lit,
    phase,
    play,
    start_and_throw,
    text,
    throw,
)
from shutbox_firmware.device import screen
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.runtime.notify import Notifier


def picture(box):
    return box.screen().tobytes()


@pytest.mark.parametrize("panel", ["ssd1306", "sh1106", "ssd1309"])
@pytest.mark.parametrize("status", [None, 0x00, 0xFF], ids=["tells its status", "0", "255"])
@pytest.mark.parametrize("unplugged_for", [0, 0.7, 30])
def test_a_display_is_back_and_whole_within_five_seconds(
    make_box, monkeypatch, panel, status, unplugged_for
):
    if status is not None:
        monkeypatch.setattr(MockBus, "read_byte", lambda *_: status)
    box = make_box(f'[display]\ntype = "{panel}"')
    start_and_throw(box, 4, 4)
    whole = picture(box)
    box.unplug_display()
    box.wait(unplugged_for)
    assert unplugged_for < 5 or "No display" in faults(box)
    box.plug_display()
    box.wait(5)
    assert picture(box) == whole
    assert faults(box) == ""


def test_a_display_that_is_missing_at_boot_leaks_nothing_and_is_logged_once(box, caplog):
    whole = picture(box)
    box.unplug_display()
    box.power_cycle()
    tracemalloc.start()
    box.wait(10)
    gc.collect()
    before = tracemalloc.get_traced_memory()[0]
    box.wait(100)
    gc.collect()
    grown = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    assert grown < 20_000
    box.shut(1, 2)  # back from the pictures of how to play
    box.lift(1, 2)
    for plug in box.plug_display, box.unplug_display, box.plug_display:
        plug()
        box.wait(3)
    assert picture(box) == whole
    assert caplog.text.count("No display") == 1


def test_a_stuck_button_is_named_and_throws_nothing(box):
    box.tap()
    box.button_pin.drive_low()
    box.wait(20)
    assert "button is stuck" in faults(box)
    assert "Button stuck" in text(box)
    box.button_pin.drive_high()
    box.tap()
    box.wait(1)
    assert faults(box) == ""
    assert box.status()["dice"] == []


def chatter(box, lid, seconds, every=0.04):
    for _ in range(round(seconds / every / 2)):
        for level in box.lid_pin(lid).drive_low, box.lid_pin(lid).drive_high:
            level()
            box.wait(every)


@pytest.mark.parametrize(("every", "seconds"), [(0.01, 1), (0.04, 2), (0.5, 70)])
def test_a_lid_that_chatters_is_named_until_it_stops(box, every, seconds):
    chatter(box, 5, seconds, every)
    assert "Lid 5 chatters" in faults(box)
    box.wait(11)
    assert faults(box) == ""


def test_a_lid_that_is_played_with_is_no_fault(box):
    for _ in range(30):
        box.shut(5)
        box.lift(5)
    assert faults(box) == ""


def test_a_chattering_lid_answers_no_question(box):
    box.tap()
    chatter(box, 5, 2)
    box.choose("New")
    chatter(box, 5, 1)
    assert phase(box) == "confirm"


def mark_broken(box, lid):
    box.choose("Lid test")
    lift_all(box)
    box.shut(*range(1, lid))
    box.hold()
    assert f"Lid {lid}. Mark it broken" in text(box)
    box.tap()
    box.tap()
    lift_all(box)


class TestABrokenLid:
    @pytest.fixture
    def box(self, box):
        mark_broken(box, 6)
        box.power_cycle()
        return box

    def test_it_is_named_and_its_switch_is_ignored(self, box):
        assert "Lid 6 is marked broken" in faults(box)
        box.shut(6)
        start_and_throw(box, 1, 2)
        assert phase(box) == "choose"
        assert len(each(box, "name")) == 2

    def test_it_is_trusted_where_it_completes_a_move(self, box):
        start_and_throw(box, 4, 4)
        box.shut(2)
        assert phase(box) == "ok"
        assert box.status()["pending"] == [2, 6]
        assert "Broken lid 6 counts" in text(box)
        throw(box, 1, 2)
        assert phase(box) == "choose"
        assert lit(box) == [2, 6]

    def test_it_is_not_forced_on_a_player_who_has_another_move(self, box):
        start_and_throw(box, 3, 3)
        box.shut(1, 5)
        throw(box, 1, 1)
        assert 6 in box.status()["open"]

    def test_it_shuts_the_box_only_with_a_tap(self, box):
        box.tap()
        play(box, *SHUT_THE_BOX)
        assert phase(box) == "ok"
        box.tap()
        assert phase(box) == "shut"

    def test_once_mended_it_shows_so_in_the_lid_test(self, box):
        box.choose("Lid test")
        box.shut(6)
        assert "It is mended" in text(box)
        box.tap()
        assert faults(box) == ""

    @pytest.mark.parametrize(("yes", "shut"), [(True, {2, 6}), (False, {2})])
    def test_with_real_dice_the_box_asks(self, box, yes, shut):
        box.choose("Real dice")
        box.tap()
        box.shut(2)
        box.tap()
        assert "Count broken lid 6 too?" in text(box)
        if not yes:
            box.hold()
        box.tap()
        assert set(box.status()["open"]) == set(range(1, 10)) - shut


class TestAnIdleBox:
    def test_the_panel_dims_shifts_and_goes_dark(self, box):
        bright, pictures = box._bus.panel.contrast, {picture(box)}
        box.wait(61)  # the lobby shows how to play until it dims
        for _ in range(5):
            box.wait(60)
            pictures.add(picture(box))
        assert len(pictures) == 4
        assert box._bus.panel.contrast < bright
        box.wait(15 * 60)
        sent = box.i2c_bytes
        box.wait(24 * 3600)
        assert box.screen().getbbox() is None
        assert box.i2c_bytes == sent
        box.shut(3)
        assert box._bus.panel.contrast == bright
        assert "3 players" in text(box)

    def test_after_ten_minutes_it_asks(self, box):
        start_and_throw(box, 4, 4)
        box.shut(8)
        box.wait(599)
        assert phase(box) == "ok"
        box.wait(2)
        assert phase(box) == "ask"
        box.tap()
        assert phase(box) == "ok"
        assert box.status()["dice"] == [4, 4]

    @pytest.mark.parametrize("in_a_match", [True, False])
    @pytest.mark.parametrize("seconds", [0.1, 4])
    def test_the_press_that_wakes_it_does_nothing_else(self, box, in_a_match, seconds):
        if in_a_match:
            box.tap()
        box.wait(3600)
        box.press(seconds)
        assert phase(box) == ("ask" if in_a_match else "lobby")
        assert box.screen().getbbox()


def test_a_worker_that_fails_is_named_once_and_tried_again(box, monkeypatch, caplog):
    with monkeypatch.context() as buggy:
        buggy.setattr(screen, "paint", lambda *_: 1 / 0)
        start_and_throw(box, 4, 4)
        box.wait(10)
        assert phase(box) == "choose"
        assert "screen has failed" in faults(box)
    box.wait(3)
    assert faults(box) == ""
    assert caplog.text.count("Traceback") == 1
    caplog.clear()


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_the_watchdog_is_fed_well_within_its_time(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "8000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.setblocking(False)
        notifier = Notifier()
        for tick in range(800):
            notifier.alive(tick / 100)
        assert [systemd.recv(99) for _ in range(4)] == [b"READY=1\nWATCHDOG=1"] * 4
        with pytest.raises(BlockingIOError):
            systemd.recv(99)
