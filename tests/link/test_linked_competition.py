"""A competition on several boxes. Only Red, which is the hub, needs its pages on."""

import random

import pytest

from competing import (
    ONE_ROUND,
    ask_to,
    begin,
    champion,
    finish,
    night,
    play_match,
    points,
    season,
    start,
    up,
)
from linking import cut_off, say, until
from playing import act, each, faults, phase
from shutbox.play.lineup import fixture_key_of
from shutbox_firmware.features.competitions import admin
from shutbox_firmware.link.messages import VERSION
from shutbox_firmware.link.transport import InProcess
from visiting import PIN, WEB, call

FOUR = "Ann", "Bo", "Cy", "Di"
FREE = {"online": True, "session": "odd", "lids": 12, "is_free": True}


@pytest.fixture
def join(make_box, network, tmp_path, monkeypatch):
    monkeypatch.setattr(admin, "shuffle", lambda _: None)

    def join(name, pages=False, game=""):
        settings = f'[link]\nname = "{name}"\nhub = {name == "Red"}\n'
        settings += f"{WEB if pages else ''}{ONE_ROUND}{game}"
        return make_box(settings, state_dir=tmp_path / name, _transport=lambda: InProcess(network))

    return join


@pytest.fixture
def room(join):
    return join("Red", pages=True), join("Blue")


def wait(boxes, seconds):
    for _ in range(seconds * 2):
        for box in boxes:
            box.wait(0.5)


def where(red):
    return {call["box"]: call["begun"] for call in night(red)["up"]}


def test_each_free_box_gets_a_match_and_all_of_them_can_show_the_season(join):
    red, blue = boxes = join("Red", pages=True), join("Blue", pages=True)
    start(red, "league", *FOUR, season="Winter", each=1)
    until(boxes, lambda: up(red) and up(blue))
    assert sorted(up(red) + up(blue)) == [*FOUR]
    assert "Red is the hub" in ask_to(blue, "end")[1]
    cup = {"kind": "knockout", "players": list(night(blue)["names"])}
    assert "Red is the hub" in call(blue, "/api/league/start", cup, PIN)[1]
    play_match(red), play_match(blue)
    until(boxes, lambda: night(blue)["over"])
    assert season(blue, "Winter") == season(red, "Winter") == points(red)
    assert sorted(points(red).values()) == [1, 1, 2, 2]


def test_a_busy_box_a_small_one_and_one_of_another_version_get_no_match(join, network):
    red, blue, green = boxes = (
        join("Red", True, "tiles = 10"),
        join("Blue"),
        join("Green", game="tiles = 10"),
    )
    say(network, "box/Old", v=VERSION + 1, status=FREE)
    green.tap()
    start(red, "knockout", *"ABCDEFGH")
    wait(boxes, 8)
    assert (list(where(red)), up(blue), up(green)) == (["Red"], [], [])


def test_a_match_leaves_a_box_that_has_gone_only_if_it_has_not_begun(join):
    red, blue, green = boxes = join("Red", pages=True), join("Blue"), join("Green")
    start(red, "knockout", *FOUR, "Ed", "Flo", "Gil", "Hal")
    until(boxes, lambda: all(map(up, boxes)))
    begin(green)
    until(boxes, lambda: where(red)["Green"])
    blue.close(), green.close()
    wait([red], 12)
    assert where(red) == {"Green": True, "Red": False}
    ask_to(red, "drop-box", night(red)["up"][0], box="Green")
    while up(red):
        play_match(red)
    assert champion(red) == "Ann"


def test_a_match_that_was_won_while_the_hub_was_off_counts_once(room, network):
    red, blue = room
    start(red, "round-robin", *FOUR)
    until(room, lambda: up(blue))
    with cut_off(network, "Red"):
        winner = min(play_match(blue))
        blue.power_cycle()
        wait([blue], 3)
        assert up(blue) == []
    red.power_cycle()
    until(room, lambda: night(red)["done"])
    wait(room, 7)
    assert (night(red)["done"], points(red)[winner]) == (1, 2)


def test_a_match_that_was_begun_on_a_box_that_was_cut_off_stays_there(room, network):
    red, blue = room
    start(red, "knockout", *FOUR)
    until(room, lambda: up(blue))
    play_match(red)
    with cut_off(network, "Red"):
        begin(blue)
        until([red], lambda: up(red) == up(blue))
    until(room, lambda: where(red) == {"Blue": True} and not up(red))
    finish(blue)
    until(room, lambda: night(red)["done"] == 2)


def test_a_box_is_not_held_up_by_a_hub_that_has_gone_for_good(room):
    red, blue = room
    start(red, "knockout", *FOUR)
    until(room, lambda: up(blue))
    red.close()
    blue.wait(65)
    assert up(blue) == []
    blue.tap()
    assert (phase(blue), each(blue, "name")) == ("ready", ["P1", "P2"])


def test_a_box_that_tells_of_a_match_that_is_not_in_the_draw_changes_nothing(room, network):
    red, _ = room
    start(red, "knockout", "Ann", "Bo")
    until(room, lambda: night(red)["up"])
    before = night(red)
    for count, end in enumerate(["9-0", "0-0", "1-7", "x", "9" * 5000 + "-0"]):
        status = FREE | {"count": count, "is_free": False, "fixture": f"{before['id']}-{end}"}
        say(network, "box/Odd", status=status)
        wait(room, 1)
    assert (night(red), faults(red)) == (before, "")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_result_counts_once_through_power_cuts_and_a_bad_network(join, bad_network, seed):
    boxes, rng = [join("Red", pages=True), join("Blue"), join("Green")], random.Random(seed)
    ids = start(boxes[0], "round-robin", *FOUR, "Ed", "Flo")
    winners = {}

    def somebody_acts():
        box = rng.choice(boxes)
        if rng.random() < 0.03:
            box.power_cycle()
        elif up(box) or phase(box) != "lobby":
            act(box)
        game = box._service.snapshot().saved
        if fixture_key_of(game.match) and (won := game.match.standings.winners):
            pair = frozenset(seat.name for seat in game.match.seats)
            winners.setdefault(pair, set()).add(game.match.seats[won[0] - 1].name)
        return night(boxes[0], brief="")["over"]

    until(boxes, somebody_acts, seconds=400)
    name_of = {id_: name for name, id_ in ids.items()}
    assert len(winners) == 15
    for match in night(boxes[0])["matches"]:
        assert winners[frozenset(map(name_of.get, match["pair"]))] == {name_of[match["winner"]]}
