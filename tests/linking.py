"""What a table of linked boxes does."""

import random
import socket
import subprocess
import time
from pathlib import Path

from playing import act, lift_all, menu, phase
from shutbox.rules import CLASSIC

NAMES = ["Red", "Blue", "Green", "Yellow"]


class Broker:
    """A real Mosquitto on loopback, with the configuration that is shipped."""

    def __init__(self, program, folder, extra=""):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        passwords, self._conf = folder / "passwords", folder / "mosquitto.conf"
        subprocess.run(
            [program("mosquitto_passwd"), "-c", "-b", passwords, "shutbox", "s3cret"], check=True
        )
        shipped = (Path(__file__).parents[1] / "systemd/mosquitto.conf").read_text()
        ours = shipped.replace("1883", f"{self.port} 127.0.0.1")
        ours = ours.replace("/etc/mosquitto/shutbox.passwd", str(passwords))
        self._conf.write_text(
            f"{ours}{extra}\nuser root\n"
        )  # as root it would drop to a user who cannot read
        self._command = [program("mosquitto"), "-c", self._conf]
        self.settings = f'broker = "127.0.0.1:{self.port}"\nuser = "shutbox"\npassword = "s3cret"\n'
        self.start()

    def start(self):
        self._process = subprocess.Popen(self._command, stderr=subprocess.PIPE, text=True)
        assert any("running" in line for line in self._process.stderr)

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


def gather(boxes):
    host, *guests = boxes
    menu(host, 8, 3)
    lift_all(host)
    for guest in guests:
        until(boxes, lambda guest=guest: "Join Red?" in guest.status()["text"])
        guest.wait(0.6)
        guest.tap()
    until(boxes, lambda: f"{len(boxes)} boxes" in host.status()["text"])
    host.tap()
    until(boxes, lambda: all(phase(box) != "waiting" for box in boxes))


def is_over(box):
    return phase(box) == "result" and box.status()["winners"]


def play_out(boxes, rules=CLASSIC, meanwhile=lambda step: None, seed=1):
    """The boxes act in a shuffled order. Returns each seat's scores, as made on its own box."""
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

    until(boxes, somebody_acts, seconds=100)
    return {seat: list(scores.values()) for seat, scores in made.items()}


def standings(box):
    return {key: box.status()[key] for key in ("players", "pot", "winners")}


def unruly(on_message, rng, loss=0.0):
    """Messages are repeated, held back behind later ones, and lost."""
    held = []

    def deliver(topic, payload):
        if topic and rng.random() < 0.4:
            held.append((topic, payload))
        if not topic or topic.split("/")[2] == "box" or rng.random() > 0.3 + loss:
            on_message(topic, payload)
        if held and rng.random() < 0.35:
            on_message(*held.pop(rng.randrange(len(held))))

    return deliver
