"""A competition on several boxes. Only Red, which runs it, needs its pages on."""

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
from playing import act, faults, phase
from shutbox_firmware.features.competitions import admin
from shutbox_firmware.link.transport import InProcess
from visiting import PIN, WEB, call

FOUR = "Ann", "Bo", "Cy", "Di"


@pytest.fixture
def join(make_box, hub, tmp_path, monkeypatch):
    monkeypatch.setattr(admin, "shuffle", lambda _: None)

    def join(name, pages=False, game=""):
        settings = f'[link]\nname = "{name}"\n{WEB if pages else ""}{ONE_ROUND}{game}'
        return make_box(settings, state_dir=tmp_path / name, _transport=lambda: InProcess(hub))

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
    assert (night(blue)["organiser"], night(blue)["ours"]) == ("Red", False)
    assert "Red runs this" in ask_to(blue, "end")[1]
    cup = {"kind": "knockout", "players": list(night(blue)["names"])}
    assert "Red has a competition on" in call(blue, "/api/league/start", cup, PIN)[1]
    play_match(red), play_match(blue)
    until(boxes, lambda: night(blue)["over"])
    assert season(blue, "Winter") == season(red, "Winter") == points(red)
    assert sorted(points(red).values()) == [1, 1, 2, 2]


def test_a_busy_box_a_small_one_and_one_of_the_first_release_get_no_match(join, hub):
    red, blue, green = boxes = (
        join("Red", True, "tiles = 10"),
        join("Blue"),
        join("Green", game="tiles = 10"),
    )
    say(hub, "box/Old", presence={"online": True, "life": "old"})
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


def test_a_match_that_was_won_while_the_organiser_was_off_counts_once(room, hub):
    red, blue = room
    start(red, "round-robin", *FOUR)
    until(room, lambda: up(blue))
    with cut_off(hub, "Red"):
        winner = min(play_match(blue))
        blue.power_cycle()
        wait([blue], 3)
        assert up(blue) == []
    red.power_cycle()
    until(room, lambda: night(red)["done"])
    wait(room, 7)
    assert (night(red)["done"], points(red)[winner]) == (1, 2)


def test_a_match_that_was_begun_on_a_box_that_was_cut_off_stays_there(room, hub):
    red, blue = room
    start(red, "knockout", *FOUR)
    until(room, lambda: up(blue))
    play_match(red)
    with cut_off(hub, "Red"):
        begin(blue)
        until([red], lambda: up(red) == up(blue))
    until(room, lambda: where(red) == {"Blue": True} and not up(red))
    finish(blue)
    until(room, lambda: night(red)["done"] == 2)


def test_a_room_is_not_held_up_by_an_organiser_that_has_gone_for_good(join):
    red, blue = boxes = join("Red", pages=True), join("Blue", pages=True)
    start(red, "knockout", *FOUR)
    until(boxes, lambda: up(blue))
    red.close()
    blue.wait(65)
    assert (up(blue), night(blue)["reachable"]) == ([], False)
    start(blue, "knockout", "Yan", "Zoë")
    assert up(blue) == ["Yan", "Zoë"]


def test_a_report_that_no_box_would_send_changes_nothing(room, hub, caplog):
    red, _ = room
    start(red, "knockout", "Ann", "Bo")
    id_ = night(red)["id"]
    report = {"competition": id_, "free": False, "lids": 9}
    for won in {"key": f"{id_}-1-0", "winner": 3}, {"key": f"{id_}-9-0", "winner": 1}:
        say(hub, "report/Red/Odd", report=report | {"won": won | {"totals": [1, 2]}})
        wait(room, 1)
    assert (night(red)["done"], faults(red)) == (0, "")
    assert "two seats" in caplog.text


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
        if game.outcome and game.match.key.endswith(game.outcome.key):
            pair = frozenset(seat.name for seat in game.match.seats)
            winners.setdefault(pair, set()).add(game.match.seats[game.outcome.winner - 1].name)
        return night(boxes[0], brief="")["over"]

    until(boxes, somebody_acts, seconds=400)
    name_of = {id_: name for name, id_ in ids.items()}
    assert len(winners) == 15
    for match in night(boxes[0])["matches"]:
        assert winners[frozenset(map(name_of.get, match["pair"]))] == {name_of[match["winner"]]}
