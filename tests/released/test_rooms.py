"""The stores of a room that ran the last release meet at the hub, with nothing lost or doubled."""

from collections import Counter
from contextlib import ExitStack, closing, contextmanager

import pytest

from backing_up import a_match
from competing import begin, finish, night, points, season
from linking import Broker, gather, play_turns, until, wait
from playing import each, faults, lift_all, phase
from remote import RemoteBox, old_menu
from shutbox_firmware.store import batches
from shutbox_firmware.store import folder as files
from shutbox_firmware.store.room import peers
from storing import files_with
from teaching import a_turn, console, every_try, started, tries_in
from teaching import start as start_a_lesson
from visiting import PIN, WEB, call, change_player, enrol, roster, sit_down

pytestmark = pytest.mark.released

BOXES = ["Red", "Blue", "Green", "Yellow"]
SCHOOL = "Muhammad Hussain,Year 3\nMuhammad Hussain,Year 4\nMei,Year 3\nOlu,Year 3\nIsla,Year 3\n"
LEAGUE = ["Ann", "Bo", "Cy", "Di"]
TWICE_MET = ["Robert", "Bobby"], ["Margaret", "Peggy"]
ERASED = [name for names in TWICE_MET for name in names]
MATCHES = 13
PLACE = "match", "round", "seat", "score", "throws"
PUBLIC = "/turns.csv", "/api/records?period=all", "/api/matches", "/api/queue"


def settings(name, broker, more=""):
    return f'{WEB}[game]\nrounds = 1\n[link]\nname = "{name}"\n{broker.settings}{more}'


def turns(box, *columns):
    status, text = call(box, "/turns.csv", pin=PIN)
    assert status == 200, text
    return [tuple(row[column] for column in columns) for row in tries_in(text)]


class OldRoom:
    """These are boxes of the last release, and a note of everything that is played on them."""

    def __init__(self, release, broker, folder):
        self._release, self._broker, self._folder = release, broker, folder
        self.turns, self.tries = Counter(), Counter()

    @contextmanager
    def switched_on(self, *names):
        with ExitStack() as stack:
            boxes = []
            for name in names:
                config = self._folder / f"{name}.toml"
                config.write_text(settings(name, self._broker))
                box = RemoteBox(self._release.python, config, self._folder / name)
                boxes.append(stack.enter_context(closing(box)))
            yield boxes
            for box in boxes:
                box.wait(2)

    def play(self, box, *names, scores=(34, 40)):
        sit_down(box, *names)
        box.wait(0.6)
        a_match(box, *scores)
        self.turns.update(zip(names, scores, strict=True))

    def agree(self, boxes):
        until(boxes, lambda: all(roster(box) == roster(boxes[0]) for box in boxes))

    def play_casually(self, boxes):
        red, blue, green = boxes
        self.play(red, "Ann", "Bo")
        self.play(blue, "Cy", "Ann", scores=(35, 39))
        self.play(blue, "Di", "Bo", scores=(36, 38))
        for box, names in zip((red, green), TWICE_MET, strict=True):
            self.play(box, *names, scores=(37, 43))
        self.agree(boxes)

    def play_all_play(self, boxes):
        ids = roster(boxes[0])
        for box, who in zip(boxes, ("Ann", "Muhammad Hussain Year 3", "Di"), strict=True):
            assert call(box, "/api/queue", {"name": "", "player": ids[who]}, PIN)[0] == 200
        old_menu(boxes[0], 8, 3)
        lift_all(boxes[0])
        gather(boxes)
        for box, points_ in zip(boxes, (34, 35, 36), strict=True):
            play_turns(box, points_)
        until(boxes, lambda: all(box.status()["winners"] for box in boxes))
        self.turns.update([("Ann", 34), ("Muhammad Hussain (Year 3)", 35), ("Di", 36)])
        for box in boxes:
            box.wait(1)
            box.tap()
        self.agree(boxes)

    def teach(self, boxes):
        red = boxes[0]
        groups = {"Red": ["Mei"], "Blue": ["Olu"]}
        start_a_lesson(red, groups, rounds=1)
        until(boxes, lambda: started(red) == sorted(groups))
        for box in boxes[:2]:
            made = a_turn(box, slip=lambda total: (1,))
            self.tries.update((name, total, right) for name, total, _, right in made)
            self.turns[each(box, "name")[0], each(box, "total")[0]] += 1
        # The teacher's box collects copies of the others' tries when she looks at them.
        until(boxes, lambda: len(every_try(red, "name")) == self.tries.total())
        console(red, "/end", {})
        until(boxes, lambda: all(phase(box) in ("lobby", "result") for box in boxes))

    def hold_a_league(self, boxes, organiser):
        ids = roster(organiser)
        body = {"kind": "league", "players": [ids[n] for n in LEAGUE], "season": "Winter"}
        assert call(organiser, "/api/league/start", body | {"each": 2}, PIN)[0] == 200
        by_name = dict(zip(BOXES, boxes, strict=False))

        def called():
            shown = night(organiser)
            for call_ in shown["up"]:
                pair = shown["matches"][call_["number"] - 1]["pair"]
                names, box = [shown["names"][id_] for id_ in pair], by_name[call_["box"]]
                if all(name in box.status()["text"] for name in names):
                    return box, names
            return None

        for played in range(1, 5):
            until(boxes, called)
            box, names = called()
            begin(box)
            finish(box, first_wins=names[0] == min(names))
            box.tap()
            self.turns.update(zip(sorted(names), (34, 40), strict=True))
            until(boxes, lambda n=played: sum(points(organiser).values()) == 3 * n)
        path = "/api/league/season?name=Winter"
        until(boxes, lambda: all(call(box, path)[1]["season"] for box in boxes))
        until(boxes, lambda: all(season(box, "Winter") == points(organiser) for box in boxes))


@pytest.fixture
def broker(program, tmp_path):
    broker = Broker(program, tmp_path)
    yield broker
    broker.kill()


@pytest.fixture
def old_room(last_release, broker, tmp_path, tmp_path_factory):
    room, backup = OldRoom(last_release, broker, tmp_path), tmp_path_factory.mktemp("b") / "b.zip"
    with room.switched_on(*BOXES[:3]) as boxes:
        red, blue, green = boxes
        enrol(red, SCHOOL)
        room.play_casually(boxes)
        room.play_all_play(boxes)
        assert "Muhammad Hu (Year 3)" in roster(red)
        room.teach(boxes)
        room.hold_a_league(boxes, organiser=green)
        room.table, ids = points(green), roster(red)
        last_release.shutbox("backup", "--output", backup, "--state-dir", tmp_path / "Blue")
        assert call(blue, "/api/strike", {"match": 2, "struck": True}, PIN)[0] == 200
    last_release.shutbox("restore", backup, "--state-dir", tmp_path / "Yellow")
    with room.switched_on("Yellow") as [yellow]:
        room.play(yellow, "Zed", "Ann", scores=(38, 39))
    # The last release kept the lower id of a merged pair, so each order is tried.
    pairs = [sorted(ids[name] for name in names) for names in TWICE_MET]
    pairs[1].reverse()
    with room.switched_on("Blue") as [blue]:
        for kept, merged in pairs:
            assert change_player(blue, "merge", id=merged, into=kept)[0] == 200
    with room.switched_on("Green") as [green]:
        for kept, _ in pairs:
            assert change_player(green, "erase", id=kept)[0] == 200
    with room.switched_on("Red") as [red]:
        room.hubs_turns = turns(red, *PLACE)
    return room


@pytest.mark.parametrize("order", [1, -1], ids=["the hub first", "the hub last"])
def test_its_stores_meet_at_the_hub_with_nothing_lost_or_doubled(
    old_room, broker, make_box, tmp_path, order
):
    boxes = {}
    for name in BOXES[::order]:
        hub = f"hub = {str(name == 'Red').lower()}"
        boxes[name] = make_box(settings(name, broker, hub), state_dir=tmp_path / name)
    room, red = boxes.values(), boxes["Red"]
    until(room, lambda: has_settled(tmp_path))
    wait(room, 3)

    labels = {name: f"P{seat}" for names in TWICE_MET for seat, name in enumerate(names, 1)}
    played = [(labels.get(name, name), str(score)) for name, score in old_room.turns.elements()]
    assert sorted(turns(red, "name", "score")) == sorted(played)
    struck_out = [row[:2] for row in turns(red, "name", "score", "struck_out") if row[2] == "1"]
    assert sorted(struck_out) == [("Bo", "38"), ("Di", "36")]
    assert ("Yellow", "Zed") in turns(red, "box", "name")
    assert len(call(red, "/api/matches", pin=PIN)[1]["matches"]) == MATCHES
    tried = [tuple(map(str, each)) for each in old_room.tries.elements()]
    assert sorted(every_try(red, "name", "total", "right")) == sorted(tried)
    # The last release also listed the other boxes' all-play turns, with no throws.
    assert {turn for turn in old_room.hubs_turns if turn[-1][:1].isdigit()} <= set(
        turns(red, *PLACE)
    )

    ids = roster(red)
    pupils = [" ".join(line.split(",")) for line in SCHOOL.splitlines()]
    assert ids.keys() == {*pupils, *LEAGUE, "Zed"}
    for name, box in boxes.items():
        assert faults(box) == "", name
        assert season(box, "Winter") == old_room.table, name
        public = str([call(box, path) for path in PUBLIC])
        for pupil in pupils:
            if pupil.endswith("Year 3"):
                assert call(box, f"/api/player?id={ids[pupil]}")[0] == 403, name
                assert pupil.split()[0] not in public, name
    broker.save()  # Its own file is then among those that are searched.
    assert files_with(tmp_path, *ERASED, "Muhammad Hu (") == []
    retained = b"".join(broker.retained().values()).decode()
    assert [name for name in (*ERASED, "Muhammad", "Mei", "Olu") if name in retained] == []


def has_settled(folder):
    """Return whether the hub and each box have acknowledged all that the other has to send."""

    def is_up_to_date(name):
        return files.ask(
            folder / name,
            lambda db: [
                not batches.has_news(db, other, peer.acknowledged)
                for other, peer in peers(db).items()
            ],
        )

    answers = [answer for name in BOXES for answer in is_up_to_date(name)]
    return answers == [True] * 2 * len(BOXES[1:])
