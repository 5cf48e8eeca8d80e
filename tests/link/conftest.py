import random

import pytest

from linking import NAMES, Broker, unruly
from shutbox_firmware.link.room import Room
from shutbox_firmware.link.transport import InProcess, LocalBroker
from visiting import WEB


@pytest.fixture
def bad_network(monkeypatch):
    rng, receive, muddlers = random.Random(5), Room._on_message, {}

    def muddled(room, topic, payload, retained):
        deliver = muddlers.setdefault(room, unruly(lambda *message: receive(room, *message), rng))
        deliver(topic, payload, retained)

    monkeypatch.setattr(Room, "_on_message", muddled)


@pytest.fixture
def network():
    return LocalBroker()


@pytest.fixture
def linked(make_box, network, tmp_path):
    """Make a linked box with pages, or switch one on again. Red is the hub."""

    def make(name, more="", hub=None, folder=None, **options):
        is_hub = str(name == "Red" if hub is None else hub).lower()
        return make_box(
            f'[link]\nname = "{name}"\nhub = {is_hub}\n{WEB}{more}',
            state_dir=tmp_path / (folder or name),
            _transport=lambda: InProcess(network),
            **options,
        )

    return make


@pytest.fixture
def table(make_box, network, tmp_path):
    def make(count, game="", players=1, names=NAMES):
        return [
            make_box(
                f'[link]\nname = "{name}"\n[game]\nplayers = {players}\n{"" if seed else game}',
                seed=seed,
                state_dir=tmp_path / f"box{seed}",
                _transport=lambda: InProcess(network),
            )
            for seed, name in enumerate(names[:count])
        ]

    return make


@pytest.fixture
def classroom(make_box, network):
    """Make a box for each text of `[table]`, which plays one round."""

    def make(*tables, players=1):
        return [
            make_box(
                f'[link]\nname = "{name}"\n[table]\n{text}\n'
                f"[game]\nplayers = {players}\nrounds = 1",
                seed=seed,
                _transport=lambda: InProcess(network),
            )
            for seed, (name, text) in enumerate(zip(NAMES, tables, strict=False))
        ]

    return make


@pytest.fixture
def broker(program, tmp_path):
    broker = Broker(program, tmp_path)
    yield broker
    broker.kill()
