"""What a release offered still works, and what it stored still opens. `make test-released`."""

import json
import re
import shutil
from importlib import import_module

import pytest

from linking import Broker, gather, play_out, standings, until
from playing import each, faults, lift_all, menu, play, play_round, play_to_the_end, text, throw
from shutbox_firmware.cli import main
from visiting import PIN, WEB, call, first_event, name_seats, room_of, visit

pytestmark = pytest.mark.released
# Words and addresses may change. Everything else must stay, though keys may be added.
MAY_CHANGE = {"text", "address", "title", "prompt", "footer"}


def assert_kept(then, now, where=""):
    if type(then) is dict:
        for key in then.keys() - MAY_CHANGE:
            assert key in now, f"{where}.{key}"
            assert_kept(then[key], now[key], f"{where}.{key}")
    elif type(then) in (list, tuple):
        assert len(then) == len(now), where
        for index, pair in enumerate(zip(then, now, strict=True)):
            assert_kept(*pair, f"{where}[{index}]")
    else:
        assert then == now, where


@pytest.fixture
def stores(released_box, tmp_path):
    """Two copies of what the release saved of an evening, which ends in mid-throw."""
    box = released_box(WEB, tmp_path / "then")
    name_seats(box, "Zoë", "=Łukasz")
    for _ in "in class", "out of class":
        menu(box, 6, 1)
        box.tap()
        lift_all(box)
        play_to_the_end(box)
        box.tap()
        lift_all(box)
    menu(box, 2, 1, 5)
    box.tap()
    lift_all(box)
    box.tap()
    play_round(box, 34, 43)
    box.tap()
    play(box, ((4, 4), (8,)))
    throw(box, 2, 3)
    box.close()
    return tmp_path / "then", shutil.copytree(tmp_path / "then", tmp_path / "now")


def test_its_store_opens_whole_and_plays_on_alike(stores, released_box, make_box):
    boxes = released_box(WEB, stores[0]), make_box(WEB, state_dir=stores[1])
    assert boxes[1].status()["dice"] == [2, 3]
    assert_kept(*(box.status() for box in boxes))
    assert_kept(*(play_to_the_end(box) for box in boxes))
    assert faults(boxes[1]) == ""
    assert_kept(*(call(box, "/turns.csv") for box in boxes))


def test_its_store_is_exported_alike_before_any_box_has_opened_it(stores, then_and_now):
    then, now = then_and_now("-m", "shutbox_firmware", "export", "--state-dir", stores[0])
    assert then == now
    assert then.count("Zoë") >= 7


def test_every_route_answers_as_it_did(stores, released_box, make_box, release):
    pages = ["/", "/board", "/names", "/records", "/settings", "/room"]
    streams = ["/api/events", "/api/board", "/api/room"]
    questions = ["status", "tonight", "seats", "regulars", "matches", "matches/2", "settings"]
    questions = [f"/api/{q}" for q in (*questions, "records?period=all")] + ["/turns.csv"]
    changes = {
        "/api/seats": {"seat": 2, "name": "Mei"},
        "/api/settings": {"game": {"rounds": 999, "target": ""}, "table": {"lesson": "7"}},
        "/api/strike": {"match": 2, "struck": True},
        "/api/erase-name": {"name": "Zoë"},
        "/api/erase-all": {"confirm": "erase"},
    }
    source = "".join(path.read_text("utf-8") for path in release.source.glob("firmware/*/web/*.py"))
    offered = {path.replace("{id}", "2") for path in re.findall(r'web\.\w+\("(/[^"]*)"', source)}
    assert len(offered) > 15
    assert offered <= {path.partition("?")[0] for path in (*pages, *streams, *questions, *changes)}

    boxes = released_box(WEB, stores[0]), make_box(WEB, state_dir=stores[1])
    for page in pages:
        with visit(boxes[1].status()["address"] + page[1:]) as answer:
            assert answer.headers.get_content_type() == "text/html"
    for stream in streams:
        assert_kept(*(first_event(box, stream) for box in boxes), stream)
    for path, body in changes.items():
        for asked, sent in *((question, None) for question in questions), (path, body):
            assert_kept(*(call(box, asked, sent, PIN) for box in boxes), asked)
        assert call(boxes[1], path, body, PIN)[0] == 200


SIGNATURES = """
import inspect, json, shutbox
from shutbox_firmware.mock import MockBox

def described(thing):
    if not callable(thing):
        return None
    parameters = enumerate(inspect.signature(thing).parameters.values())
    return {
        p.name: [None if p.kind == p.KEYWORD_ONLY else place, repr(p.default)[:5]]
        for place, p in parameters if p.name[0] != "_"
    }

things = {name: getattr(shutbox, name) for name in shutbox.__all__} | {"MockBox": MockBox}
for name, kind in list(things.items()):
    if inspect.isclass(kind):
        things |= {f"{name}.{m}": getattr(kind, m) for m in dir(kind) if m[0] != "_"}
print(json.dumps({name: described(thing) for name, thing in things.items()}))
"""


def test_the_library_and_the_mock_box_take_the_same_arguments(then_and_now):
    then, now = map(json.loads, then_and_now("-c", SIGNATURES))
    assert {"Coach.moves", "Rules.named", "MockBox.power_cycle"} <= then.keys()
    assert_kept(then, now)


@pytest.mark.parametrize("module", ["rules", "moves", "odds", "simulate"])
def test_the_librarys_modules_have_all_that_they_defined(release, module):
    source = (release.source / f"shutbox/{module}.py").read_text("utf-8")
    defined = set(re.findall(r"(?m)^(?:def |class )?([A-Za-z]\w*)(?: =|:|\()", source))
    assert defined
    assert defined <= set(dir(import_module(f"shutbox.{module}")))


def test_the_examples_of_its_manual_print_the_same(release, then_and_now):
    manual = "".join(page.read_text("utf-8") for page in release.source.glob("docs/*.md"))
    examples = re.findall("```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) >= 3
    for code in examples:
        then, now = then_and_now("-c", code)
        assert then == now


def test_every_command_and_flag_is_still_there(then_and_now):
    def words_of_help(pattern, *command):
        helps = then_and_now("-m", "shutbox_firmware", *command, "--help")
        return [set(re.findall(pattern, help_, re.MULTILINE)) for help_ in helps]

    commands, commands_now = words_of_help(r"^    ([a-z][\w-]+)")
    assert "check-config" in commands
    assert commands <= commands_now
    for command in commands:
        flags, flags_now = words_of_help(r"(?<![\w-])--?[a-z][\w-]*", command)
        assert flags <= flags_now
    odds = then_and_now("-m", "shutbox_firmware", "odds", "--dice", "3,5", "--json")
    assert_kept(*map(json.loads, odds))


def test_its_settings_mean_the_same(release, then_and_now, settings_file):
    manual = "".join(page.read_text("utf-8") for page in release.source.glob("docs/*.md"))
    example = (release.source / "systemd/shutbox.toml").read_text("utf-8")
    files = [re.sub(r"(?m)^#(?=\w)", "", example), *re.findall("```toml\n(.*?)```", manual, re.S)]
    for file in files:
        then, now = then_and_now("-m", "shutbox_firmware", "check-config", settings_file(file))
        assert set(then.splitlines()) <= set(now.splitlines())
        assert main(["check-config", str(settings_file(then))]) == 0


def test_a_match_of_its_that_is_past_todays_limits_opens(released_box, make_box, tmp_path):
    box = released_box(WEB, tmp_path / "state")
    endless = {"game": {"rounds": 10**17}, "table": {}}
    assert call(box, "/api/settings", endless, PIN)[0] == 200
    box.tap()
    play_round(box, 34, 43)
    box.close()
    box = make_box(WEB, state_dir=tmp_path / "state")
    assert each(box, "total") == [34, 43]
    assert "cut to that" in faults(box)


@pytest.mark.parametrize("host", ["the release", "this version"])
@pytest.mark.parametrize("guest_starts", ["before the offer", "after the offer"])
def test_it_plays_all_play_with_this_version(
    released_box, make_box, program, tmp_path, request, host, guest_starts
):
    broker = Broker(program, tmp_path)
    request.addfinalizer(broker.kill)

    def make(name):
        settings = f'{WEB}[game]\nrounds = 2\n[link]\n{broker.settings}name = "{name}"'
        is_released = (name == "Red") == (host == "the release")
        start = released_box if is_released else make_box
        return start(settings, state_dir=tmp_path / name, seed=len(name))

    red = make("Red")
    if guest_starts == "after the offer":
        menu(red, 8, 3)
        lift_all(red)
        until([red], lambda: room_of(red).get("Red", {}).get("offer"))
    blue = make("Blue")
    boxes = [red, blue]
    gather(boxes)

    def cut_the_power(step):
        if step in (15, 30):
            boxes[step == 30].power_cycle()

    made = play_out(boxes, meanwhile=cut_the_power)
    assert standings(red) == standings(blue)
    assert dict(enumerate(each(red, "scores"), 1)) == made
    assert len(made) == 4
    for box in boxes:
        until(boxes, lambda box=box: [b["online"] for b in room_of(box).values()] == [True] * 2)
        assert faults(box) == ""
        assert "wins" in text(box)


@pytest.mark.parametrize("rule", ['start = "odds"', 'flips = "sum-or-difference"'])
def test_it_is_not_offered_a_game_that_it_does_not_know(
    released_box, make_box, program, tmp_path, request, rule
):
    broker = Broker(program, tmp_path)
    request.addfinalizer(broker.kill)
    link = f"{WEB}[link]\n{broker.settings}"
    red = make_box(f'{link}name = "Red"\n[game]\n{rule}', state_dir=tmp_path / "Red")
    blue = released_box(f'{link}name = "Blue"', state_dir=tmp_path / "Blue")
    menu(red, 8, 3)
    until([red, blue], lambda: room_of(blue).get("Red", {}).get("phase") == "waiting")
    assert (room_of(blue)["Red"]["offer"], faults(blue)) == (None, "")
    assert "Join" not in text(blue)


@pytest.mark.parametrize("leaver", ["Red", "Blue"], ids=["host", "guest"])
def test_this_version_goes_on_when_it_leaves_all_play(
    released_box, make_box, program, tmp_path, request, leaver
):
    broker = Broker(program, tmp_path)
    request.addfinalizer(broker.kill)
    boxes = [
        (released_box if name == leaver else make_box)(
            f'{WEB}[link]\n{broker.settings}name = "{name}"', state_dir=tmp_path / name
        )
        for name in ("Red", "Blue")
    ]
    theirs, ours = boxes if leaver == "Red" else reversed(boxes)
    gather(boxes)
    until(
        boxes, lambda: dict(first_event(ours, "/api/room")["cards"])[leaver]["state"] == "playing"
    )
    menu(theirs, 1)
    theirs.tap()
    if leaver == "Red":
        until(boxes, lambda: "Red ended the match" in text(ours))
    else:
        until(boxes, lambda: each(ours, "out") == [False, False, True, True])
    assert faults(ours) == ""
