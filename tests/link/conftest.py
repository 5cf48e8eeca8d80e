import random

import pytest

from linking import unruly
from shutbox_firmware.link.room import Room


@pytest.fixture
def bad_network(monkeypatch):
    rng, receive, muddlers = random.Random(5), Room._on_message, {}

    def muddled(room, topic, payload):
        deliver = muddlers.setdefault(room, unruly(lambda *message: receive(room, *message), rng))
        deliver(topic, payload)

    monkeypatch.setattr(Room, "_on_message", muddled)
