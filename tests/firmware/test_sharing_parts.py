"""The parts of `shutbox sim --share` that need no server."""

import socket
from types import SimpleNamespace

import pytest

from shutbox_firmware import cli
from shutbox_firmware.link import own_addresses
from shutbox_firmware.simulator.tickets import Tickets

BOXES = ["Red", "Blue", "Green"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tablets.json"


@pytest.mark.parametrize("count", ["33", "0", "-1", "many"])
def test_a_wrong_number_of_boxes_is_refused_with_the_limit(count, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["sim", "--boxes", count])
    assert f"from 1 to 32 boxes, not '{count}'" in capsys.readouterr().err


def test_a_real_box_cannot_be_shared(capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["run", "--share"])
    assert "unrecognized arguments: --share" in capsys.readouterr().err


def test_each_ticket_gets_the_lowest_free_box_and_only_one(file):
    tickets = Tickets(BOXES, file)
    assert [tickets.take_a_box(t) for t in "abacd"] == ["Red", "Blue", "Red", "Green", None]
    tickets.free(["Green", "Blue"])
    assert [tickets.box_of(t) for t in "abc"] == ["Red", None, None]
    assert tickets.take_a_box("d") == "Blue"


def test_tickets_outlast_a_restart_with_fewer_boxes_and_are_not_on_the_disk(file):
    before = Tickets(BOXES, file)
    for ticket in "secret-1", "secret-2", "secret-3":
        before.take_a_box(ticket)
    before.free(["Red"])
    after = Tickets(BOXES[:2], file)
    assert (after.taken, after.box_of("secret-2")) == (["Blue"], "Blue")
    assert after.take_a_box("secret-3") == "Red"
    assert "secret" not in file.read_text()


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"Red": 1}'])
def test_a_damaged_file_of_tickets_frees_every_box(file, damage, caplog):
    file.write_bytes(damage)
    assert Tickets(BOXES, file).take_a_box("a") == "Red"
    assert "every box is free" in caplog.text


def test_a_disk_that_refuses_does_not_stop_the_lesson(tmp_path, caplog):
    tickets = Tickets(BOXES, tmp_path / "gone" / "tablets.json")
    assert tickets.take_a_box("a") == tickets.box_of("a") == "Red"
    assert "Cannot save" in caplog.text


@pytest.mark.parametrize("system", ["win32", "darwin"])
@pytest.mark.parametrize(
    ("towards_the_router", "by_name", "expected"),
    [
        ("10.0.0.7", ["192.168.56.1", "10.0.0.7"], ["10.0.0.7", "192.168.56.1"]),
        ("10.0.0.7", None, ["10.0.0.7"]),
        (None, ["127.0.0.1", "169.254.3.3", "192.168.2.1"], ["192.168.2.1", "169.254.3.3"]),
        (None, None, []),
    ],
    ids=["with a virtual adapter", "a name that is not known", "no router", "no network"],
)
def test_the_likeliest_address_comes_first(
    monkeypatch, system, towards_the_router, by_name, expected
):
    def or_fail(answer):
        if answer is None:
            raise OSError
        return answer

    class Probe(socket.socket):
        def connect(self, _):
            or_fail(towards_the_router)

        def getsockname(self):
            return towards_the_router, 50000

    stand_in = {"socket": Probe, "gethostbyname_ex": lambda name: (name, [], or_fail(by_name))}
    monkeypatch.setattr(own_addresses, "socket", SimpleNamespace(**vars(socket) | stand_in))
    monkeypatch.setattr(own_addresses, "sys", SimpleNamespace(platform=system))
    assert list(own_addresses.network_addresses()) == expected


def test_on_linux_the_wifi_comes_before_a_containers_bridge(monkeypatch, tmp_path):
    fcntl = pytest.importorskip("fcntl")
    interfaces = {"docker0": "172.17.0.1", "lo": "127.0.0.1", "wlan0": "10.0.0.7"}
    for name in interfaces:
        (tmp_path / "net" / name).mkdir(parents=True)
    routes = "Iface Destination Gateway\ndocker0 000011AC 00000000\nwlan0 00000000 0100000A\n"
    (tmp_path / "route").write_text(routes)

    def ioctl(_, __, name):
        return bytes(20) + socket.inet_aton(interfaces[name.rstrip(b"\0").decode()])

    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    monkeypatch.setattr(own_addresses, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(own_addresses, "INTERFACES", tmp_path / "net")
    monkeypatch.setattr(own_addresses, "ROUTES", tmp_path / "route")
    assert list(own_addresses.network_addresses()) == ["10.0.0.7", "172.17.0.1"]
