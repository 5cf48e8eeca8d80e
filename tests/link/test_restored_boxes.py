"""A linked box whose records are put back from a backup."""

import pytest

from backing_up import ONE_ROUND, back_up, beside, restore
from competing import begin, night, start, up
from linking import gather, until
from playing import faults
from shutbox_firmware.link.transport import InProcess
from visiting import PIN, WEB, call, change_player, enrol, roster, url, visit


@pytest.fixture
def switch_on(make_box, hub, tmp_path):
    def start(name, card=None):
        settings = f'{WEB}{ONE_ROUND}[link]\nname = "{name}"'
        state = tmp_path / (card or name)
        return make_box(settings, state_dir=state, _transport=lambda: InProcess(hub))

    return start


def link_of(box):
    return call(box, "/api/health", pin=PIN)[1]["link"]


def test_a_replacement_catches_up_with_the_room_and_brings_back_nobody_who_was_erased(
    switch_on, tmp_path
):
    red, blue = switch_on("Red"), switch_on("Blue")
    enrol(red, "Ann\nBob")
    until([red, blue], lambda: list(roster(blue)) == ["Ann", "Bob"])
    backup = back_up(tmp_path / "Red", tmp_path / "red.zip")
    red.close()
    change_player(blue, "erase", id=roster(blue)["Ann"])
    enrol(blue, "Cy")
    red = switch_on("Red", card="new")
    until([red, blue], lambda: list(roster(red)) == ["Bob", "Cy"])
    assert beside(red, lambda: restore(tmp_path / "new", backup)) == 0
    until([red, blue], lambda: list(roster(red)) == ["Bob", "Cy"])
    assert (roster(blue), faults(red)) == (roster(red), "")
    until([red, blue], lambda: link_of(red)["others"])
    assert link_of(red) == {"name": "Red", "room": "main", "trouble": None, "others": 1}


def test_a_second_box_keeps_its_own_name_and_takes_no_part_in_the_firsts_match(switch_on, tmp_path):
    red, blue = switch_on("Red"), switch_on("Blue")
    gather([red, blue])
    green, before = switch_on("Green"), blue.status()["players"]
    backup = back_up(tmp_path / "Red", tmp_path / "red.zip")
    assert beside(green, lambda: restore(tmp_path / "Green", backup)) == 0
    until([red, blue, green], lambda: faults(green))
    assert faults(green) == "This match knows this box as Red: choose New."
    assert link_of(green)["name"] == "Green"
    assert (faults(red), faults(blue), blue.status()["players"]) == ("", "", before)


def test_a_box_that_is_restored_in_a_competitions_match_is_called_to_it_again(switch_on, tmp_path):
    red, blue = boxes = switch_on("Red"), switch_on("Blue")
    backup = back_up(tmp_path / "Blue", tmp_path / "blue.zip")
    with visit(url(blue, "/api/backup"), **{"X-Pin": PIN}) as response:
        assert response.headers.get_filename().startswith("shutbox-backup-Blue-")
        response.read()
    start(red, "knockout", "Ann", "Bo", "Cy", "Di")
    until(boxes, lambda: up(red) and up(blue))
    pair = up(blue)
    begin(blue)
    until(boxes, lambda: any(call["begun"] for call in night(red)["up"]))
    assert beside(blue, lambda: restore(tmp_path / "Blue", backup)) == 0
    assert up(blue) == []
    until(boxes, lambda: up(blue) == pair)
