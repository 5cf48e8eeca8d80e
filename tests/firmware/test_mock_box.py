import threading

import pytest

from playing import phase, start_and_throw
from shutbox_firmware.mock import MockBox


def test_several_boxes_exist_at_once_and_start_no_thread():
    threads = threading.active_count()
    with MockBox() as one, MockBox() as other:
        start_and_throw(one, 4, 4)
        one.shut(8)
        assert phase(one) == "ok"
        assert phase(other) == "lobby"
        assert one.lid_pin(8).state is False
        assert other.lid_pin(8).state is True
        assert threading.active_count() == threads


def test_the_lids_stay_as_they_lie_through_a_power_cut(box):
    box.shut(3)
    box.power_cycle()
    box.tap()
    assert box.status()["blinking"] == [3]
    assert len(box.status()["players"]) == 2


def test_a_seed_repeats_the_dice(make_box):
    boxes = [make_box(seed=5), make_box(seed=5)]
    for box in boxes:
        start_and_throw(box)
    assert boxes[0].status()["dice"] == boxes[1].status()["dice"] != []


@pytest.mark.parametrize(
    ("call", "argument", "cause"),
    [
        ("shut", 10, "a lid"),
        ("led_pin", 0, "a lid"),
        ("load_dice", 7, "a die"),
        ("wait", -1, "0 or"),
    ],
)
def test_mistakes_are_named(box, call, argument, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(box, call)(argument)


def test_a_power_cycle_rewires_the_box_as_the_file_now_says(settings_file):
    config = settings_file("")
    with MockBox(config) as box:
        box.shut(3)
        config.write_text(
            "[game]\ntiles = 12\n[pins]\ninverted_lids = [3]\ndebounce_ms = 150\n"
            '[display]\ntype = "sh1106"\naddress = 0x3D'
        )
        box.power_cycle()
        assert box.status()["pending"] == [3]
        box.lift(3)
        start_and_throw(box, 6, 6)
        box.shut(12)
        assert phase(box) == "ok"
        assert box.led_pin(12).state
        assert box.status()["faults"] == []
        config.write_text("")
        box.power_cycle()
        with pytest.raises(ValueError, match="from 1 to 9"):
            box.shut(12)
