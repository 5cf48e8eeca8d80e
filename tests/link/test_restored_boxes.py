"""A linked box whose records are put back from a backup."""

import shutil

import pytest

from backing_up import ONE_ROUND, a_match, back_up, beside, restore
from competing import begin, night, start, up
from linking import gather, names_at, until, wait
from playing import faults, phase
from recording import board
from shutbox_firmware.link.transport import InProcess
from storing import files_with
from visiting import PIN, WEB, call, change_player, enrol, roster, sit_down, url, visit


@pytest.fixture
def switch_on(make_box, network, tmp_path):
    def start(name, card=None):
        settings = f'{WEB}{ONE_ROUND}[link]\nname = "{name}"\nhub = {name == "Red"}'
        state = tmp_path / (card or name)
        return make_box(settings, state_dir=state, _transport=lambda: InProcess(network))

    return start


def link_of(box):
    return call(box, "/api/health", pin=PIN)[1]["link"]


def test_a_replacement_catches_up_with_the_room_and_brings_back_nobody_who_was_erased(
    switch_on, tmp_path
):
    red, blue = switch_on("Red"), switch_on("Blue")
    enrol(red, "Ann\nBob")
    backup = back_up(tmp_path / "Red", tmp_path / "red.zip")
    change_player(red, "erase", id=roster(red)["Ann"])
    enrol(red, "Cy")
    until([red, blue], lambda: names_at(blue) == ["Bob", "Cy"])
    red.close()
    red = switch_on("Red", card="new")
    until([red, blue], lambda: list(roster(red)) == ["Bob", "Cy"])
    assert beside(red, lambda: restore(tmp_path / "new", backup)) == 0
    until([red, blue], lambda: list(roster(red)) == ["Bob", "Cy"])
    assert (names_at(blue), faults(red)) == (["Bob", "Cy"], "")
    assert (link_of(red)["trouble"], link_of(red)["others"]) == (None, 1)


@pytest.mark.parametrize("whose", ["Red", "Blue"], ids=["the hub's", "a box's"])
@pytest.mark.slow
def test_a_store_that_is_replaced_by_an_older_copy_of_its_file_loses_nothing_at_the_hub(
    switch_on, tmp_path, whose
):
    boxes = {name: switch_on(name) for name in ("Red", "Blue")}

    def play(name, *guests):
        sit_down(boxes[name], *guests)
        boxes[name].wait(0.6)
        a_match(boxes[name], 34, 40)

    play("Blue", "Ann", "Robert")
    wait(boxes.values(), 2)
    boxes[whose].close()
    shutil.copytree(tmp_path / whose, tmp_path / "older")
    boxes[whose] = switch_on(whose)
    play("Red", "Bo", "Cy")
    play("Blue", "Di", "Ed")
    wait(boxes.values(), 3)
    change_player(boxes["Red"], "erase", id=roster(boxes["Red"])["Robert"])
    wait(boxes.values(), 3)
    boxes[whose].close()
    shutil.rmtree(tmp_path / whose)
    (tmp_path / "older").rename(tmp_path / whose)
    boxes[whose] = switch_on(whose)
    # It makes more changes than it lost before the other has heard from it.
    for guests in ("Flo", "Gil"), ("Hal", "Ivy"):
        play(whose, *guests)
    wait(boxes.values(), 5)
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ivy"]
    assert names_at(boxes["Red"]) == names_at(boxes["Blue"]) == names
    turns = {name: line[0] for name, line in board(boxes["Red"], "period=all").items()}
    assert turns == dict.fromkeys(["", *names], 1)
    assert files_with(tmp_path, "Robert") == []


def test_a_second_box_keeps_its_own_name_and_takes_no_part_in_the_firsts_match(switch_on, tmp_path):
    red, blue = switch_on("Red"), switch_on("Blue")
    gather([red, blue])
    green, before = switch_on("Green"), blue.status()["players"]
    backup = back_up(tmp_path / "Red", tmp_path / "red.zip")
    assert beside(green, lambda: restore(tmp_path / "Green", backup)) == 0
    wait([red, blue, green], 3)
    assert (phase(green), faults(green)) == ("lobby", "")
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
