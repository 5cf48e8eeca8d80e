"""A box from a later release may say more than this one knows."""

from dataclasses import asdict

import pytest

from linking import gather, overhear, play_turns, say, until
from playing import act, each, faults, phase, text, throw
from shutbox import Rules
from shutbox.variants import FLIPS, FlipRule
from shutbox.wording.rules import KEYS, Value
from shutbox_firmware.link.transport import InProcess


def presence(classroom=None, **rules):
    offer = {"key": "k", "host": "Pink", "rules": asdict(Rules()) | rules, "classroom": classroom}
    return {"online": True, "life": "later", "match": "k", "host": "Pink", "offer": offer}


def test_keys_that_are_not_known_are_ignored_at_every_depth(table, hub, caplog):
    [red] = table(1)
    more = presence({"level": "pips", "team": False, "lesson": None, "teacher": "Ms Li"})
    more["offer"]["prize"] = {"pints": [1]}
    say(hub, "box/Pink", presence=more | {"language": "cy"}, signature="x")
    until([red], lambda: "Join Pink?" in text(red))
    assert "Dropped" not in caplog.text


def test_a_result_with_more_in_it_counts(table, hub):
    red, _ = boxes = table(2)
    sheets = overhear(hub, "shutbox/main/sheet/Red")
    gather(boxes)
    result = {"round": 1, "seat": 2, "open": [3, 4], "dice": [6, 6]}
    request = {"key": sheets[-1]["sheet"]["key"], "names": ["Blue"], "results": [result]}
    say(hub, "request/Red/Blue", request=request)
    until([red], lambda: each(red, "total") == [0, 7])


@pytest.mark.parametrize(
    ("offered", "named"),
    [
        (presence(flips="product"), 'flips = "product"'),
        (presence(lives=3), "lives = 3"),
        (presence({"level": "times", "team": False, "lesson": None}), 'level = "times"'),
    ],
)
def test_a_rule_that_is_not_known_is_refused_by_name(table, hub, offered, named):
    [red] = table(1)
    say(hub, "box/Pink", presence=offered)
    until([red], lambda: f"Pink offers a game with {named}" in faults(red))
    assert "Upgrade to join" in text(red)
    red.tap()
    assert phase(red) == "ready"
    say(hub, "box/Pink", presence=offered | {"count": 1, "offer": None})
    until([red], lambda: faults(red) == "")


@pytest.fixture
def a_new_rule(monkeypatch):
    monkeypatch.setitem(FLIPS, "three-at-most", FlipRule(most_lids=3))
    monkeypatch.setitem(KEYS["flips"].values, "three-at-most", Value("Three", "Up to three", "3"))
    return 'flips = "three-at-most"\nrounds = 1'


def test_a_new_rule_is_offered_on_a_topic_that_released_boxes_do_not_hear(table, hub, a_new_rule):
    presences = overhear(hub, "shutbox/main/box/Red")
    red, blue, green = table(3, a_new_rule)
    red.choose("All-play")
    until([red, green], lambda: "Join Red?" in text(green))
    gather([red, blue])
    until([red, green], lambda: "Join Red?" not in text(green))
    play_turns(red, 34)
    play_turns(blue, 40)
    until([red, blue], lambda: blue.status()["winners"] == [1])
    assert {message["presence"]["offer"] for message in presences} == {None}


def test_all_play_has_the_hosts_start_and_no_rival(make_box, hub):
    def switch_on(name, game=""):
        settings = f'[link]\nname = "{name}"\n[table]\nrival = "best"\n[game]\nrounds = 1\n{game}'
        return make_box(settings, _transport=lambda: InProcess(hub))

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
