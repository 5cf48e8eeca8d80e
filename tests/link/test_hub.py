"""A room with a hub: its own program and a real Mosquitto, all on loopback."""

import json
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import pytest
from paho.mqtt import client as paho

from linking import gather, until
from playing import faults, text
from shutbox_firmware.assemble import assemble
from shutbox_firmware.link import beacon, transport
from shutbox_firmware.mock import box as mock_box
from shutbox_firmware.settings.sections import RoomSettings
from shutbox_firmware.system import hub as hub_program
from shutbox_firmware.system.network_report import HUB, Report, read_report
from shutbox_firmware.system.reporting import Reporter

PASSWORD = " für: #the\\boxes'\" "


def free_port(kind):
    with socket.socket(socket.AF_INET, kind) as sock:
        sock.bind((beacon.HERE, 0))
        return sock.getsockname()[1]


def in_the_room(name, password=PASSWORD, room="Red Lion", more=""):
    return (
        f"[game]\nplayers = 1\n[link]\nname = {name}\n"
        f"[room]\nname = {room}\npassword = {json.dumps(password)}\n{more}"
    )


@pytest.fixture(autouse=True)
def only_this_computer(monkeypatch, tmp_path):
    monkeypatch.setattr(hub_program, "EVERY_NETWORK", beacon.HERE)
    monkeypatch.setattr(hub_program, "PORT", free_port(socket.SOCK_STREAM))
    monkeypatch.setattr(beacon, "PORT", free_port(socket.SOCK_DGRAM))
    monkeypatch.setattr(beacon, "network_addresses", tuple)
    monkeypatch.setattr(beacon, "_WAIT_SECONDS", 0.3)
    monkeypatch.setattr(transport, "_LONGEST_PAUSE_SECONDS", 1)
    for pause in "_RETRY_SECONDS", "_OTHER_HUB_SECONDS", "_POLL_SECONDS":
        monkeypatch.setattr(hub_program, pause, 0.05)
    monkeypatch.setattr(mock_box, "assemble", partial(assemble, reports=tmp_path))
    others = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - others:  # so that none outlives these settings
        thread.join(10)


@pytest.fixture
def make_box(only_this_computer, make_box):
    return make_box


@pytest.fixture
def running_hub(program, tmp_path):
    program("mosquitto")

    @contextmanager
    def run(folder=tmp_path / HUB):
        folder.mkdir(exist_ok=True)
        hub = hub_program.RoomHub(
            RoomSettings(name="Red Lion", password=PASSWORD), Reporter(folder)
        )
        thread = threading.Thread(target=hub.run)
        thread.start()
        try:
            until([], lambda: read_report(folder))
            yield folder
        finally:
            hub.stopping.set()
            thread.join()

    return run


def login(user, password):
    """Mosquitto's answer."""
    client, answers = paho.Client(paho.CallbackAPIVersion.VERSION2), []
    client.username_pw_set(user, password)
    client.on_connect = lambda *arguments: answers.append(str(arguments[3]))
    client.connect(beacon.HERE, hub_program.PORT)
    until([], lambda: (client.loop(0.1), answers)[1])
    client.disconnect()
    return answers[0]


def is_linked(box):
    return "No link" not in faults(box)


def test_boxes_with_only_the_rooms_name_and_password_find_the_hub_and_play(make_box, running_hub):
    with running_hub():
        boxes = [make_box(in_the_room("Red", more="hub = true")), make_box(in_the_room("Blue"))]
        gather(boxes)
        assert [len(box.status()["players"]) for box in boxes] == [2, 2]


def test_only_the_rooms_password_opens_the_broker(running_hub):
    with running_hub() as folder:
        assert login("shutbox", PASSWORD) == "Success"
        for user, password in ("shutbox", "for the guests"), ("shutbox", None), (None, None):
            assert login(user, password) == "Not authorized"
        assert not [file for file in folder.iterdir() if "boxes" in file.read_text()]
        shipped = (Path(__file__).parents[2] / "systemd/mosquitto.conf").read_text().splitlines()
        limits = {line for line in shipped if not line.startswith(("#", "listener", "password"))}
        assert limits < set((folder / "mosquitto.conf").read_text().splitlines())


def test_a_wrong_name_or_password_is_spelt_out_on_the_panel(make_box, running_hub):
    with running_hub():
        lost = make_box(in_the_room("Blue", room="Red Loin"))
        refused = make_box(in_the_room("Green", password="for the guests"))
        until([lost], lambda: "no hub of the room Red Loin answers" in faults(lost))
        until([refused], lambda: "has another password under [room]" in faults(refused))
        refused.choose("Phone")
        assert "has another password" in text(refused)


@pytest.mark.slow
def test_a_box_finds_a_hub_that_comes_late_and_one_that_has_moved(
    make_box, running_hub, monkeypatch
):
    box = make_box(in_the_room("Blue"))
    for _ in range(2):
        until([box], lambda: "no hub of the room" in faults(box))
        monkeypatch.setattr(hub_program, "PORT", free_port(socket.SOCK_STREAM))
        with running_hub():
            until([box], lambda: is_linked(box))


def test_the_hub_ignores_what_is_not_a_question_and_answers_with_less(running_hub):
    with running_hub(), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        for junk in b"", b"shutbox1", bytes(72), bytes(2000):
            sock.sendto(junk, (beacon.HERE, beacon.PORT))
        ours = beacon.Beacon("Red Lion", PASSWORD)
        until([], lambda: any(heard.is_genuine for heard in ours.ask()))
        sock.setblocking(False)
        with pytest.raises(BlockingIOError):
            sock.recv(100)
    assert beacon._ANSWER.size < beacon._QUESTION.size


def test_a_port_that_is_taken_is_named_until_it_is_free(make_box, running_hub):
    with ExitStack() as stack:
        squatter = stack.enter_context(socket.create_server((beacon.HERE, hub_program.PORT)))
        stack.enter_context(running_hub())
        box = make_box(in_the_room("Red", PASSWORD, more="hub = true"))
        until([box], lambda: f"another program has port {hub_program.PORT}" in faults(box))
        squatter.close()
        until([box], lambda: "hub" not in faults(box))


def test_a_missing_mosquitto_is_named(running_hub, monkeypatch):
    monkeypatch.setattr(hub_program.shutil, "which", lambda *_, **__: None)
    with running_hub() as folder:
        assert read_report(folder) == Report(None, "hub-missing", "mosquitto")


def test_a_second_hub_of_the_room_is_named(running_hub, monkeypatch):
    elsewhere = "127.0.0.2"
    with running_hub() as folder, socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        try:
            sock.bind((elsewhere, beacon.PORT))
        except OSError:
            pytest.skip("this system has only one loopback address")
        sock.settimeout(0.1)
        rival, ways = beacon.Beacon("Red Lion", PASSWORD), [(beacon.HERE, elsewhere)]
        assert read_report(folder) == Report()
        monkeypatch.setattr(beacon, "ways_to_ask", lambda: ways)
        until([], lambda: rival.answer(sock, 1) or read_report(folder).fault == "two-hubs")
        until([], lambda: read_report(folder) == Report())


def test_a_simulated_hub_needs_no_mosquitto(make_box, monkeypatch):
    monkeypatch.setattr(mock_box, "assemble", assemble)
    box = make_box(in_the_room("Red", "for the boxes", more="hub = true"))
    box.wait(200)
    box.choose("Match")
    assert "All-play" in text(box)
    assert faults(box) == ""
