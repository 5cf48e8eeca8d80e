"""These helpers do what a table of linked boxes does."""

import json
import random
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playing import act, lift_all, phase, score
from shutbox.rules import CLASSIC
from shutbox.wording import faults
from shutbox.wording.faults import LinkProblem
from shutbox_firmware.link.messages import VERSION
from shutbox_firmware.link.transport import Listener, Mqtt
from shutbox_firmware.settings.sections import LinkSettings
from storing import query

NAMES = ["Red", "Blue", "Green", "Yellow"]


class Broker:
    """This is a real Mosquitto, with the configuration that is shipped and Debian's persistence."""

    def __init__(self, program, folder, extra="", host="127.0.0.1", launch=subprocess.Popen):
        self._launch = launch
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        passwords, self._conf = folder / "passwords", folder / "mosquitto.conf"
        subprocess.run(
            [program("mosquitto_passwd"), "-c", "-b", passwords, "shutbox", "s3cret"], check=True
        )
        shipped = (Path(__file__).parents[1] / "systemd/mosquitto.conf").read_text()
        ours = shipped.replace("1883", f"{self.port} {host}")
        ours = ours.replace("/etc/mosquitto/shutbox.passwd", str(passwords))
        debian = f"persistence true\npersistence_location {folder}/\n"
        # As root it would drop to a user who cannot read the folder.
        self._conf.write_text(f"{debian}{ours}{extra}\nuser root\n")
        self._command = [program("mosquitto"), "-c", self._conf]
        self.settings = f'broker = "{host}:{self.port}"\nuser = "shutbox"\npassword = "s3cret"\n'
        self.start()

    def start(self):
        self._process = self._launch(self._command, stderr=subprocess.PIPE, text=True)
        assert any("running" in line for line in self._process.stderr)

    def save(self):
        """Save the messages, as the broker does by itself every half hour."""
        self._process.send_signal(signal.SIGUSR1)
        assert any("Saving in-memory database" in line for line in self._process.stderr)
        until([], (self._conf.parent / "mosquitto.db").exists)

    def retained(self):
        """Return what the broker retains. That all comes before the echo of a later message."""
        link = LinkSettings(broker=f"127.0.0.1:{self.port}", user="shutbox", password="s3cret")
        heard, client = {}, Mqtt(link)

        def note(topic, payload, is_retained):
            if is_retained or topic == "end":
                heard[topic] = payload

        client.start(Listener(["#"], note, lambda trouble: client.publish("end", b"")))
        until([], lambda: "end" in heard)
        client.close()
        return {topic: payload for topic, payload in heard.items() if topic != "end"}

    def kill(self):
        self._process.kill()
        self._process.communicate()


def until(boxes, condition, seconds=40):
    """Virtual time passes on each box, and a little real time for the network."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, [box.status() for box in boxes]
        for box in boxes:
            box.wait(0.3)
        time.sleep(0.002)


def wait(boxes, seconds):
    for _ in range(round(seconds)):
        for box in boxes:
            box.wait(1)


def offer(host):
    host.choose("All-play")
    lift_all(host)


def gather(boxes):
    host, *guests = boxes
    if phase(host) != "waiting":
        offer(host)
    for guest in guests:
        until(boxes, lambda guest=guest: "Join Red?" in guest.status()["text"])
        guest.wait(0.6)
        guest.tap()
    until(boxes, lambda: f"{len(boxes)} boxes" in host.status()["text"])
    host.tap()
    until(boxes, lambda: all(phase(box) != "waiting" for box in boxes))


def pause(box):
    """Pause the box, as a teacher's console does."""
    box._service.is_paused = lambda: True
    box._service.request(lambda game: game)


def play_turns(box, *scores):
    for points in scores:
        score(box, points)
        lift_all(box)


def overhear(network, topic):
    heard = []

    def note(topic, payload, retained):
        heard.append(json.loads(payload) if payload else None)

    network.join(Listener([topic], note, lambda _: None))
    return heard


def say(network, topic, retain=False, **message):
    payload = json.dumps({"v": VERSION} | message, separators=(",", ":")).encode()
    network.publish(f"shutbox/main/{topic}", payload, retain)


def names_at(box):
    """Return the names in a box's copy of the roster, which only the hub's pages list."""
    found = query(box._state_dir, "SELECT trim(name || ' ' || in_group) FROM players ORDER BY 1")
    return [name for (name,) in found if name]


def retained_by(network):
    return dict(network._retained)


@contextmanager
def cut_off(network, name):
    """Take that box off the network for a while, as when its Wi-Fi drops."""
    [box] = [each for each in network._listeners if f"shutbox/main/fetch/{name}/+" in each.topics]
    network.leave(box)
    box.on_state(LinkProblem(faults.BROKER_SILENT, "the broker"))
    yield
    network.join(box)


def is_over(box):
    return phase(box) == "result" and box.status()["winners"]


def play_out(boxes, rules=CLASSIC, meanwhile=lambda step: None, seed=1, seconds=100):
    """Let the boxes act in a shuffled order. Return each seat's scores, as its box made them."""
    rng, steps, made = random.Random(seed), iter(range(1, 10**6)), {}

    def somebody_acts():
        box = rng.choice(boxes)
        if phase(box) != "waiting" and not is_over(box):
            act(box, rules)
            status = box.status()
            if status["phase"] in ("dead", "shut") and not status["playoff"]:
                made.setdefault(status["player"], {})[status["round"]] = sum(status["open"])
            meanwhile(next(steps))
        return all(map(is_over, boxes))

    until(boxes, somebody_acts, seconds)
    return {seat: list(scores.values()) for seat, scores in made.items()}


def standings(box):
    return {key: box.status()[key] for key in ("players", "pot", "winners")}


def unruly(on_message, rng, loss=0.0):
    """Lose, repeat and delay the messages that the boxes send again until they are answered."""
    held = []

    def deliver(topic, payload, retained):
        if not topic or topic.split("/")[2] not in ("request", "sheet", "fetch", "batch"):
            on_message(topic, payload, retained)
            return
        if rng.random() < 0.4:
            held.append((topic, payload, retained))
        if rng.random() > 0.3 + loss:
            on_message(topic, payload, retained)
        if held and rng.random() < 0.35:
            on_message(*held.pop(rng.randrange(len(held))))

    return deliver
