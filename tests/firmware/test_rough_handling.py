"""Real switches bounce, tables get knocked and people tap twice."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from playing import SHUT_THE_BOX, act, each, phase, play, score, start_and_throw, throw
from shutbox.moves import legal_moves
from shutbox_firmware.mock import MockBox


def bounce(box, pin, ends_low):
    for seconds in (0.003, 0.011, 0.002, 0.007, 0.012, 0.004):
        pin.drive_low() if pin.state else pin.drive_high()
        box.wait(seconds)
    pin.drive_low() if ends_low else pin.drive_high()
    box.wait(0.06)


def quick_tap(box):
    """Unlike box.tap(), it does not wait for the box to be ready for another."""
    box.button_pin.drive_low()
    box.wait(0.06)
    box.button_pin.drive_high()
    box.wait(0.06)


def test_a_bouncing_button_taps_once(box):
    bounce(box, box.button_pin, ends_low=True)
    bounce(box, box.button_pin, ends_low=False)
    box.wait(1)
    assert phase(box) == "ready"


def test_a_bouncing_lid_is_shut_once(box):
    start_and_throw(box, 4, 4)
    bounce(box, box.lid_pin(8), ends_low=True)
    assert phase(box) == "ok"
    assert [change.state for change in box.led_pin(8).states] == [False, True]


@pytest.mark.parametrize("offset", [0, 0.003, 0.007, 0.009])
@pytest.mark.parametrize("seconds", [0.005, 0.019])
def test_a_spike_neither_taps_nor_shuts_the_box(box, offset, seconds):
    box.tap()
    play(box, *SHUT_THE_BOX[:3], ((1, 2), (1, 2)))
    throw(box, 6)
    before = box.status()
    for pin in box.lid_pin(6), box.button_pin:
        box.wait(offset)
        pin.drive_low()
        box.wait(seconds)
        pin.drive_high()
        box.wait(0.1)
    assert box.status() == before


def test_the_debounce_can_be_longer(make_box):
    box = make_box("[pins]\ndebounce_ms = 100")
    quick_tap(box)
    box.wait(1)
    assert phase(box) == "lobby"
    box.tap()
    assert phase(box) == "ready"


def test_five_lids_at_once(box):
    start_and_throw(box, 4, 4)
    box.shut(1, 2, 3, 4, 5)
    assert phase(box) == "wrong"
    assert box.status()["blinking"] == [3, 4]
    box.lift(3, 4)
    assert phase(box) == "ok"


def test_a_lid_shut_before_the_throw_stops_it(box):
    box.tap()
    box.button_pin.drive_low()
    box.wait(0.2)
    box.shut(9)
    box.button_pin.drive_high()
    box.wait(1)
    assert phase(box) == "lift"
    assert box.status()["dice"] == []
    box.lift(9)
    assert phase(box) == "ready"


def test_a_knock_in_the_lobby_chooses_nothing(box):
    for lid in 5, 6, 7:
        box.shut(lid)
    box.tap()
    assert each(box, "name") == ["P1", "P2"]


def test_a_double_tap_throws_once(box):
    box.tap()
    box.load_dice(4, 4, 1, 1)
    quick_tap(box)
    quick_tap(box)
    box.wait(1)
    assert box.status()["dice"] == [4, 4]
    assert "Any lids" not in box.status()["text"]


def test_a_tap_that_was_meant_for_the_last_move_does_not_hide_the_celebration(box):
    box.tap()
    play(box, *SHUT_THE_BOX[:3])
    throw(box, 4, 5)
    for lid in 1, 2, 6:
        box.lid_pin(lid).drive_low()
    box.wait(0.2)
    quick_tap(box)
    box.wait(1)
    assert phase(box) == "shut"


def test_a_double_tap_does_not_hide_the_result(make_box):
    box = make_box("[game]\nplayers = 1")
    box.tap()
    score(box, 43)
    quick_tap(box)
    quick_tap(box)
    box.wait(1)
    assert phase(box) == "result"


def test_a_tap_as_the_fatal_dice_land_does_not_hide_them(box):
    start_and_throw(box, 1, 1)
    box.shut(2)
    box.load_dice(1, 1)
    for _ in range(8):
        quick_tap(box)
    box.wait(1)
    assert phase(box) == "dead"


def test_lifting_the_lids_with_a_thumb_on_the_button_does_not_throw_for_the_next_player(box):
    box.tap()
    score(box, 43)
    box.button_pin.drive_low()
    box.wait(0.1)
    box.lift(2)
    box.button_pin.drive_high()
    box.wait(1)
    assert phase(box) == "ready"


def test_quick_hands_may_lift_the_lids_and_throw_at_once(box):
    start_and_throw(box, 1, 1)
    box.shut(2)
    box.load_dice(1, 1)
    quick_tap(box)
    box.wait(0.6)
    box.lid_pin(2).drive_high()
    box.wait(0.05)
    quick_tap(box)
    assert phase(box) == "rolling"
    assert box.status()["player"] == 2


def test_a_button_that_is_down_at_start_up_counts_for_nothing(box):
    box.button_pin.drive_low()
    box.power_cycle()
    box.wait(1)
    box.button_pin.drive_high()
    box.wait(1)
    assert phase(box) == "lobby"


class Fumbling(RuleBasedStateMachine):
    """Anything at all is done to the pins, and every poll is checked against the last."""

    def __init__(self):
        super().__init__()
        self.box = MockBox(seed=7)
        self.before = self.box.status()
        self.view = None
        self.throw = None  # the dice that are showing and not yet spent
        tick = self.box._tick
        self.box._tick = lambda seconds: (tick(seconds), self.check())

    def check(self):
        if self.view is self.box._service.view:
            return
        self.view = self.box._service.view
        before, now = self.before, self.box.status()
        self.before = now
        counted = tuple(lid for lid in before["open"] if lid not in now["open"])
        if counted:
            self.throw = self.throw or now["dice"]  # a box may be shut as the dice land
            assert counted in legal_moves(before["open"], self.throw)
            self.throw = None
        if now["phase"] == "rolling" and before["phase"] != "rolling":
            assert self.throw is None, "a second throw"
            assert counted or len(now["open"]) == 9
        if now["phase"] in ("choose", "part", "ok", "wrong", "fix"):
            assert self.throw in (None, now["dice"]), "the dice changed"
            self.throw = now["dice"]
        if now["phase"] == "dead" and before["phase"] == "rolling":
            assert not legal_moves(now["open"], now["dice"])
            if not now["playoff"]:
                assert now["players"][now["player"] - 1]["scores"][-1] == sum(now["open"])

    @rule(lids=st.sets(st.integers(1, 9), max_size=5), ms=st.sampled_from([0, 5, 15, 40]))
    def knock(self, lids, ms):
        for pin in map(self.box.lid_pin, lids):
            pin.drive_low() if pin.state else pin.drive_high()
        self.box.wait(ms / 1000)

    @rule(ms=st.sampled_from([5, 30, 60, 300]), gap=st.sampled_from([0, 30, 100, 700]))
    def jab(self, ms, gap):
        self.box.button_pin.drive_low()
        self.box.wait(ms / 1000)
        self.box.button_pin.drive_high()
        self.box.wait(gap / 1000)

    @rule()
    def lean_on_the_button(self):
        self.box.button_pin.drive_low()

    @rule()
    def open_the_menu_by_mistake(self):
        self.box.button_pin.drive_high()
        self.box.shut()
        self.box.hold()
        self.box.tap()

    @rule(actions=st.integers(1, 6))
    def play_properly(self, actions):
        self.box.button_pin.drive_high()
        for _ in range(actions):
            self.box.shut()
            act(self.box)

    @precondition(lambda self: self.before["phase"] in ("lift", "wrong", "fix"))
    @invariant()
    def a_misplaced_lid_is_always_pointed_out(self):
        assert self.before["blinking"]

    def teardown(self):
        self.box.close()


TestFumbling = pytest.mark.slow(Fumbling.TestCase)
TestFumbling.settings = settings(max_examples=25, stateful_step_count=50)
