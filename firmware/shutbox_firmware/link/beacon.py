"""How a box finds its room's hub: it asks the whole network, and the hub answers.

The answer proves that the hub has the room's password, and is tied to the question and to the
hub's address. So a box never logs in to a guest's laptop that only says that it is the hub.
mDNS proves nothing, and its library needs netlink, which the service's sandbox forbids.
"""

import contextlib
import hashlib
import hmac
import os
import selectors
import socket
import struct
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

from shutbox_firmware.link.own_addresses import network_addresses

PORT = 18830
HERE = "127.0.0.1"
_WAIT_SECONDS = 1.5
_ROUNDS = 20_000  # to slow down guesses at the password from an answer
# A question is padded to be longer than its answer, so that a hub cannot amplify a flood.
_QUESTION = struct.Struct("!8s16s16s32x")  # the mark, the room and a random number
_ANSWER = struct.Struct("!8s4sH32s")  # the hub's life, its address and port, and the proof
_MARK = b"shutbox1"


@dataclass(frozen=True)
class HubAnswer:
    host: str
    port: int
    is_genuine: bool  # it has the same password
    life: bytes  # tells one hub from another, whatever their addresses


def ways_to_ask() -> Iterator[tuple[str, str]]:
    """From which address, and to which: this computer first, and then each of its networks."""
    yield HERE, HERE
    for address in network_addresses():
        yield address, "255.255.255.255"


class Beacon:
    def __init__(self, room: str, password: str) -> None:
        self._room = hashlib.sha256(room.encode()).digest()[:16]
        self._key = hashlib.pbkdf2_hmac("sha256", password.encode(), self._room, _ROUNDS)
        self.life = os.urandom(8)

    def _proof(self, question: bytes, life: bytes, address: bytes, port: int) -> bytes:
        return hmac.digest(self._key, question + life + address + port.to_bytes(2), "sha256")

    def answer(self, sock: socket.socket, brokers_port: int) -> None:
        """Reads one datagram, and answers it if it asks for this room."""
        with contextlib.suppress(OSError, struct.error):
            question, asker = sock.recvfrom(_QUESTION.size + 1)
            if _QUESTION.unpack(question)[:2] == (_MARK, self._room):
                where = self.life, socket.inet_aton(_own_address_towards(asker)), brokers_port
                sock.sendto(_ANSWER.pack(*where, self._proof(question, *where)), asker)

    def ask(self, here_only: bool = False) -> Iterator[HubAnswer]:
        """Each answer as it comes, for a second or two."""
        question = _QUESTION.pack(_MARK, self._room, os.urandom(16))
        with ExitStack() as stack:
            waiting = stack.enter_context(selectors.DefaultSelector())
            for source, target in [(HERE, HERE)] if here_only else ways_to_ask():
                sock = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
                waiting.register(sock, selectors.EVENT_READ, sock)
                with contextlib.suppress(OSError):  # that network has just gone
                    sock.setblocking(False)
                    sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
                    sock.bind((source, 0))
                    sock.sendto(question, (target, PORT))
            deadline = time.monotonic() + _WAIT_SECONDS
            while (left := deadline - time.monotonic()) > 0:
                for ready, _ in waiting.select(left):
                    if heard := self._read(ready.data, question):
                        yield heard

    def _read(self, sock: socket.socket, question: bytes) -> HubAnswer | None:
        try:
            life, address, port, proof = _ANSWER.unpack(sock.recv(_ANSWER.size + 1))
        except (OSError, struct.error):
            return None
        is_genuine = hmac.compare_digest(proof, self._proof(question, life, address, port))
        return HubAnswer(socket.inet_ntoa(address), port, is_genuine, life)


def _own_address_towards(asker: tuple[str, int]) -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(asker)  # sends nothing: the system only picks an interface
        return str(probe.getsockname()[0])
