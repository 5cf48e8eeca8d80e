"""A box from a later release may say more than this one knows."""

from dataclasses import asdict

import pytest

from linking import gather, overhear, play_turns, retained_by, say, until
from playing import act, each, faults, phase, text, throw
from shutbox import Rules
from shutbox.variants import FLIPS, FlipRule
from shutbox.wording.rules import KEYS, Value
from shutbox_firmware.link.messages import VERSION
from shutbox_firmware.link.transport import InProcess


def status(classroom=None, **rules):
    offer = {"key": "k", "host": "Pink", "rules": asdict(Rules()) | rules, "classroom": classroom}
    return {"online": True, "session": "later", "match": "k", "host": "Pink", "offer": offer}


def test_keys_that_are_not_known_are_ignored_at_every_depth(table, network, caplog):
    [red] = table(1)
    more = status({"level": "pips", "team": False, "lesson": None, "teacher": "Ms Li"})
    more["offer"]["prize"] = {"pints": [1]}
    say(network, "box/Pink", status=more | {"language": "cy"}, signature="x")
    until([red], lambda: "Join Pink?" in text(red))
    assert "Dropped" not in caplog.text


def test_a_result_with_more_in_it_counts(table, network):
    red, _ = boxes = table(2)
    sheets = overhear(network, "shutbox/main/sheet/Red")
    gather(boxes)
    result = {"round": 1, "seat": 2, "open": [3, 4], "dice": [6, 6]}
    guests = [{"name": "Blue", "colour": "blue"}]
    request = {"key": sheets[-1]["sheet"]["key"], "guests": guests, "results": [result]}
    say(network, "request/Red/Blue", request=request)
    until([red], lambda: each(red, "total") == [0, 7])


@pytest.mark.parametrize(
    ("offered", "named"),
    [
        (status(flips="product"), 'flips = "product"'),
        (status(lives=3), "lives = 3"),
        (status({"level": "times", "team": False, "lesson": None}), 'level = "times"'),
    ],
)
def test_a_rule_that_is_not_known_is_refused_by_name(table, network, offered, named):
    [red] = table(1)
    say(network, "box/Pink", status=offered)
    until([red], lambda: f"Pink offers a game with {named}" in faults(red))
    assert "Upgrade to join" in text(red)
    red.tap()
    assert phase(red) == "ready"
    say(network, "box/Pink", status=offered | {"count": 1, "offer": None})
    until([red], lambda: faults(red) == "")


@pytest.fixture
def a_new_rule(monkeypatch):
    monkeypatch.setitem(FLIPS, "three-at-most", FlipRule(most_lids=3))
    monkeypatch.setitem(KEYS["flips"].values, "three-at-most", Value("Three", "Up to three", "3"))
    return 'flips = "three-at-most"\nrounds = 1'


def test_boxes_that_all_know_a_new_rule_play_it(table, a_new_rule):
    red, blue = boxes = table(2, a_new_rule)
    gather(boxes)
    play_turns(red, 34)
    play_turns(blue, 40)
    until(boxes, lambda: blue.status()["winners"] == [1])


@pytest.mark.parametrize(("version", "kind"), [(1, "box"), (1, "live"), (VERSION + 1, "box")])
def test_a_box_of_another_version_is_named_and_left_out_until_it_goes(
    table, network, version, kind
):
    [red] = table(1)
    say(network, f"{kind}/Pink", retain=True, v=version, status=status())
    until([red], lambda: "Pink has another version of shutbox" in faults(red))
    assert "Join" not in text(red)
    say(network, "box/Pink", retain=True, v=version, status={"online": False})
    until([red], lambda: faults(red) == "")


def test_a_later_boxs_status_is_left_with_the_broker_or_it_would_be_sent_without_end(
    table, network
):
    [red] = table(1)
    say(network, "box/Pink", retain=True, v=VERSION + 1, status=status())
    red.wait(1)
    assert "shutbox/main/box/Pink" in retained_by(network)


def test_a_box_that_is_upgraded_is_no_longer_named(table, linked, network):
    [red] = table(1)
    say(network, "box/Blue", retain=True, v=1, presence={"online": True})
    until([red], lambda: "Blue has another version" in faults(red))
    boxes = [red, linked("Blue")]
    until(boxes, lambda: faults(red) == "")


def test_all_play_has_the_hosts_start_and_no_rival(make_box, network):
    def switch_on(name, game=""):
        settings = f'[link]\nname = "{name}"\n[table]\nrival = "best"\n[game]\nrounds = 1\n{game}'
        return make_box(settings, _transport=lambda: InProcess(network))

    boxes = switch_on("Red", 'start = "evens"'), switch_on("Blue")
    gather(boxes)
    for box in boxes:
        for dice, lids in ((2, 2), (4,)), ((3, 4), ()):
            while phase(box) != "ready":
                act(box)
            throw(box, *dice)
            if lids:
                box.shut(*lids)
                throw(box, 1, 2)
        box.tap()
    until(boxes, lambda: all(phase(box) == "result" for box in boxes))
    assert each(boxes[0], "total") == each(boxes[1], "total") == [16, 20, 16, 20]
