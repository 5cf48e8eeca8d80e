"""The simulator's boxes leave the lids and the rosters of the others to their lead."""

import pytest

from linking import until
from shutbox_firmware.commands.sim_link import ROOM, TableHub, TableLink
from visiting import WEB, enrol, room_of, roster


@pytest.fixture
def table(make_box):
    hub = TableHub()
    links = {name: TableLink(hub, name) for name in ("Red", "Blue", "Green")}
    links["Red"].lead()
    boxes = [
        make_box(f'{WEB}[link]\nroom = "{ROOM}"\nname = "{name}"', _transport=lambda it=link: it)
        for name, link in links.items()
    ]
    return boxes, links


def test_only_the_lead_follows_the_lids_and_a_new_lead_catches_up(table):
    (red, blue, green), links = boxes, _ = table
    until(boxes, lambda: room_of(blue).get("Green", {}).get("online"))
    green.shut(3)
    until(boxes, lambda: room_of(red)["Green"]["pending"] == [3])
    blue.wait(1)
    assert room_of(blue)["Green"]["pending"] == []
    links["Blue"].lead()
    until(boxes, lambda: room_of(blue)["Green"]["pending"] == [3])


def test_a_name_reaches_every_box_by_way_of_whichever_leads(table):
    (red, blue, green), links = table
    enrol(green, "Ann")
    until([red, blue, green], lambda: "Ann" in roster(blue))
    enrol(green, "Bo")
    for _ in range(3):  # Red is not running
        green.wait(11)
        blue.wait(11)
    assert "Bo" not in roster(blue)
    links["Blue"].lead()
    until([blue, green], lambda: "Bo" in roster(blue))
