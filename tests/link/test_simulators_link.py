"""The simulator's boxes leave the others' lids to a box that shows the room."""

from linking import wait
from shutbox_firmware.link.transport import LocalBroker
from shutbox_firmware.simulator.link import ROOM, TableLink
from visiting import WEB, room_of


def test_only_the_hub_follows_the_lids_and_a_box_that_is_asked_for_the_room_catches_up(make_box):
    broker = LocalBroker()
    links = {name: TableLink(broker, name == "Red") for name in ("Red", "Blue", "Green")}
    red, blue, green = boxes = [
        make_box(f'{WEB}[link]\nroom = "{ROOM}"\nname = "{name}"', _transport=lambda it=link: it)
        for name, link in links.items()
    ]
    wait(boxes, 1)
    green.shut(3)
    wait(boxes, 1)
    assert [room_of(box)["Green"]["pending"] for box in (red, blue)] == [[3], []]
    red.close()
    links["Blue"].show_the_room()
    wait([blue, green], 2)
    assert room_of(blue)["Green"]["pending"] == [3]
