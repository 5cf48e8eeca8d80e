"""A box that does not know the date takes it from a linked box that does."""

import pytest

from dating import (
    an_evening,
    at,
    clock_of,
    evenings,
    exported_dates,
    give_a_date,
    off_and_on,
    press,
)
from linking import cut_off, overhear, say, until, wait
from recording import a_match, board, page_of, records
from shutbox_firmware.link.transport import InProcess
from shutbox_firmware.mock.clock import MockClock
from teaching import a_turn, every_try
from visiting import WEB


@pytest.fixture
def pair(make_box, network):
    def make(table=""):
        return [
            make_box(
                f'{WEB}[link]\nname = "{name}"\nhub = {name == "Red"}\n'
                f"[game]\nrounds = 1\n[table]\n{table}",
                _transport=lambda: InProcess(network),
                _clock=MockClock(at(1, 12)),
            )
            for name in ("Red", "Blue")
        ]

    return make


def test_one_press_dates_the_room_and_a_second_puts_it_right(pair):
    red, blue = boxes = pair()
    a_match(blue, 34, 40)
    press(red, at(20, 20))
    wait(boxes, 15)
    assert evenings(blue) == ["2030-03-20"]
    press(red, at(14, 20))
    wait(boxes, 65)
    assert evenings(red) == evenings(blue) == ["2030-03-14"]
    assert blue._clock.time() == pytest.approx(red._clock.time(), abs=3)


def test_a_box_that_has_its_own_date_keeps_it(pair):
    red, blue = boxes = pair()
    press(red, at(20, 20))
    blue._clock.jump(at(14, 20), "module")
    wait(boxes, 65)
    assert blue._clock.time() == pytest.approx(at(14, 20, 1), abs=10)


def test_only_a_prompt_answer_to_its_own_question_is_taken(pair, network):
    asked = overhear(network, "shutbox/main/when/Blue")
    _, blue = pair()
    until([blue], lambda: asked)

    def answer(number):
        say(network, "now/Blue/Green", now={"number": number, "unix_time": at(14, 20)})
        wait([blue], 1)
        return blue._clock.is_trusted()

    assert not answer(asked[0]["when"]["number"] + 1)
    wait([blue], 5)
    assert not answer(asked[0]["when"]["number"])
    until([blue], lambda: len(asked) == 2)
    assert answer(asked[1]["when"]["number"])


def test_two_boxes_undated_evenings_of_one_number_are_not_added_together(pair):
    red, blue = boxes = pair('names = ["Ann", "Bo"]')
    a_match(red, 34, 40)
    off_and_on(red)
    a_match(red, 36, 40)
    a_match(blue, 38, 40)
    wait(boxes, 10)

    def anns(period):
        return board(red, f"period={period}")["Ann"][:2]

    assert (anns("tonight"), anns("undated-1")) == ((2, 37), (1, 34))


def test_a_players_undated_turns_at_another_box_are_on_their_page(pair):
    red, blue = boxes = pair('names = ["Ann", "Bo"]')
    a_match(red, 36, 40)
    wait(boxes, 10)
    a_match(blue, 34, 40)
    wait(boxes, 3)
    assert page_of(red, "Ann")["form"]["best_turn"] == {"score": 34, "evening": "undated-1"}


def test_the_hubs_copy_of_an_undated_match_takes_its_date_too(pair):
    red, blue = boxes = pair()
    a_match(blue, 34, 40)
    wait(boxes, 3)
    assert [date[:7] for date in exported_dates(red)] == ["undated"]
    press(red, at(14, 20))
    wait(boxes, 15)
    assert exported_dates(red) == exported_dates(blue)
    assert (evenings(red), records(red)["turns"]) == (["2030-03-14"], 2)


def test_an_earlier_evening_that_is_dated_at_its_own_box_is_dated_at_the_hub(pair):
    red, blue = boxes = pair()
    an_evening(blue, 34, 40)
    wait(boxes, 3)
    press(red, at(14, 20))
    wait(boxes, 15)
    [undated] = clock_of(blue)["undated"]
    assert give_a_date(blue, undated, "2030-03-12")[0] == 200
    wait(boxes, 3)
    assert exported_dates(red) == exported_dates(blue)
    assert (evenings(red), records(red, "period=2030-03-12")["turns"]) == (["2030-03-12"], 2)


def test_the_teachers_copies_of_the_tries_take_their_date_too(pair):
    red, blue = boxes = pair('mode = "class"')
    wait(boxes, 3)
    blue.tap()
    made = a_turn(blue)

    def days():
        wait(boxes, 3)
        return [date[:10] for (date,) in every_try(red, "date")]

    assert days() == ["undated ev"] * len(made)
    press(red, at(14, 10))
    wait(boxes, 35)
    assert days() == ["2030-03-14"] * len(made)


def test_a_match_that_a_replaced_box_gets_back_keeps_its_date(pair, make_box, network):
    red, blue = boxes = pair()
    press(red, at(14, 20))
    wait(boxes, 15)
    a_match(blue, 34, 40)
    wait(boxes, 3)
    blue.close()
    off_and_on(red)
    blue = make_box(
        f'{WEB}[link]\nname = "Blue"\n[game]\nrounds = 1',
        _transport=lambda: InProcess(network),
        _clock=MockClock(at(1, 12)),
    )
    with cut_off(network, "Blue"):
        a_match(blue, 35, 40)
    wait([red, blue], 15)
    a_match(blue, 36, 40)
    press(red, at(20, 20))
    wait([red, blue], 65)
    assert sorted(evenings(red)) == sorted(evenings(blue)) == ["2030-03-14", "2030-03-20"]
