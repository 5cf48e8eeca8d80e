"""The simulator's boxes leave the lids and the rosters of the others to their lead."""

from itertools import count

import pytest

from shutbox_firmware.link.transport import Listener
from shutbox_firmware.simulator.link import ROOM, TableHub, TableLink
from visiting import WEB, enrol, room_of, roster

NAMES = ["Red", "Blue", "Green", "Yellow"]


class Table:
    def __init__(self, make_box):
        self.hub, self._clock = TableHub(), count(step=0.1)
        self._links = {name: TableLink(self.hub, name) for name in NAMES}
        self.boxes = {
            name: make_box(
                f'{WEB}[link]\nroom = "{ROOM}"\nname = "{name}"', _transport=lambda it=link: it
            )
            for name, link in self._links.items()
        }
        self.wait(1)

    def wait(self, seconds):
        for _ in range(10 * seconds):
            self._links[next(iter(self.boxes))].lead(next(self._clock))
            for box in self.boxes.values():
                box.wait(0.1)

    def switch_off(self, name):
        self.boxes.pop(name).close()


@pytest.fixture
def table(make_box):
    return Table(make_box)


def test_only_the_lead_follows_the_lids_and_a_new_lead_catches_up(table):
    red, blue, green, _ = table.boxes.values()
    green.shut(3)
    table.wait(1)
    assert [room_of(box)["Green"]["pending"] for box in (red, blue)] == [[3], []]
    table.switch_off("Red")
    table.wait(1)
    assert room_of(blue)["Green"]["pending"] == [3]


def test_a_name_reaches_every_box_by_way_of_whichever_leads(table):
    asked = []
    topics = [f"shutbox/{ROOM}/wanted/{name}/+" for name in NAMES]
    table.hub.join(Listener(topics, lambda topic, _: asked.append(topic), lambda _: None))
    enrol(table.boxes["Green"], "Ann")
    table.wait(3)
    assert all("Ann" in roster(box) for box in table.boxes.values())
    assert [topic.split("/", 3)[3] for topic in asked] == ["Green/Red", "Red/Blue", "Red/Yellow"]

    table.switch_off("Red")
    enrol(table.boxes["Yellow"], "Bo")
    table.wait(12)
    assert all("Bo" in roster(box) for box in table.boxes.values())


def test_a_box_whose_store_is_emptied_catches_up(table):
    enrol(table.boxes["Red"], "Ann")
    table.wait(3)
    blue = table.boxes["Blue"]
    blue._service.edit(lambda db: db.execute("DELETE FROM players")).result()
    assert roster(blue) == {}
    table.wait(12)
    assert list(roster(blue)) == ["Ann"]
