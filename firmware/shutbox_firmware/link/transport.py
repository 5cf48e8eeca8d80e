"""How messages travel: through an MQTT broker, or within one process."""

import contextlib
import socket
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from shutbox.wording import faults
from shutbox.wording.faults import LinkProblem
from shutbox_firmware.settings.sections import LinkSettings

_KEEP_ALIVE_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 4
_MOST_UNSENT = 1000


@dataclass(frozen=True)
class Listener:
    """The transport calls these from its own thread."""

    topics: Sequence[str]
    # This is given the topic, the payload, and whether the broker had retained it.
    on_message: Callable[[str, bytes, bool], None]
    # This is told why there is no connection, or None once there is one.
    on_state: Callable[[LinkProblem | None], None]
    will: tuple[str, bytes] | None = None


class CannotStart(Exception):
    def __init__(self, trouble: LinkProblem) -> None:
        self.trouble = trouble


class Transport(Protocol):
    """A transport never blocks. It keeps messages in order, and loses them only when cut off."""

    def start(self, listener: Listener) -> None: ...

    def publish(self, topic: str, payload: bytes, retain: bool = False) -> None: ...

    def close(self) -> None:
        """Hang up with no goodbye, so that the will is published."""


class Mqtt:
    def __init__(self, settings: LinkSettings) -> None:
        self._settings = settings
        self._client: Any = None
        self._closed = threading.Event()

    def _first_guess(self) -> tuple[str, int, bool]:
        """The broker's host and port, and whether it has TLS."""
        return self._settings.broker_address

    def _look_for_the_broker(self) -> tuple[str, int] | None:
        """Before each try, on paho's thread, for one that can move. It may raise OSError."""
        return None

    def _why_it_is_silent(self) -> LinkProblem:
        tls = self._settings.broker_address.tls
        silence = faults.BROKER_SILENT_OR_UNTRUSTED if tls else faults.BROKER_SILENT
        return LinkProblem(silence, self._settings.broker or "")

    def start(self, listener: Listener) -> None:
        try:
            from paho.mqtt import client as paho
            from paho.mqtt.enums import CallbackAPIVersion
        except ImportError as error:
            raise CannotStart(LinkProblem(faults.NO_MQTT_LIBRARY)) from error
        settings, closed = self._settings, self._closed
        (host, port, tls), look_for_the_broker = self._first_guess(), self._look_for_the_broker

        class Client(paho.Client):
            def reconnect(self) -> Any:
                if found := look_for_the_broker():
                    self.connect_async(*found, _KEEP_ALIVE_SECONDS)
                return super().reconnect()

            def loop_forever(self, *arguments: Any, **options: Any) -> Any:
                """paho's thread ends for good on any error that it does not expect."""
                while not closed.is_set():
                    try:
                        return super().loop_forever(*arguments, **options)
                    except UnicodeError:  # how the socket refuses a name that is not one
                        listener.on_state(LinkProblem(faults.BAD_BROKER_NAME, host))
                    except Exception as error:
                        listener.on_state(
                            LinkProblem(faults.BROKER_UNUSABLE, host, f"{error!s:.80}")
                        )
                    closed.wait(_LONGEST_PAUSE_SECONDS)
                    self.connect_async(host, port, _KEEP_ALIVE_SECONDS)
                return None

        client = Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set(settings.user, settings.password)
        if tls:
            try:
                client.tls_set(settings.ca_file)
            except (OSError, ValueError) as error:
                cause = f"{settings.ca_file} ({error})"
                raise CannotStart(LinkProblem(faults.BAD_CA_FILE, error=cause)) from error
        if listener.will:
            client.will_set(*listener.will, qos=1, retain=True)
        refusal: LinkProblem | None = None

        def on_connect(_: Any, __: Any, ___: Any, reason: Any, ____: Any) -> None:
            nonlocal refusal
            refusal = (
                LinkProblem(faults.BROKER_REFUSES, error=str(reason)) if reason.is_failure else None
            )
            if not refusal:  # This is first, so that no answer to the box's hello is missed.
                client.subscribe([(topic, 1) for topic in listener.topics])
            listener.on_state(refusal)

        def on_loss(*_: object) -> None:
            listener.on_state(refusal or self._why_it_is_silent())

        def on_open(_: Any, __: Any, sock: Any) -> None:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        client.on_connect, client.on_socket_open = on_connect, on_open
        client.on_connect_fail = client.on_disconnect = on_loss
        client.on_message = lambda _, __, message: listener.on_message(
            message.topic, bytes(message.payload), message.retain
        )
        client.suppress_exceptions = True  # or one odd message would end its thread for good
        client.max_queued_messages_set(_MOST_UNSENT)
        client.reconnect_delay_set(1, _LONGEST_PAUSE_SECONDS)
        client.connect_async(host, port, _KEEP_ALIVE_SECONDS)
        self._client = client  # first, or a quick connection would announce to nobody
        client.loop_start()

    def publish(self, topic: str, payload: bytes, retain: bool = False) -> None:
        # Nothing is queued while there is no link, since a box says everything again on connecting.
        if self._client and self._client.is_connected():
            self._client.publish(topic, payload, qos=1, retain=retain)

    def close(self) -> None:
        client, self._client = self._client, None
        self._closed.set()
        if client:
            client.on_connect = client.on_disconnect = client.on_connect_fail = (
                client.on_message
            ) = None
            # Its thread may be in a slow look-up or connect, which a stop must not wait for.
            stopping = threading.Thread(target=client.loop_stop, daemon=True)
            stopping.start()
            with contextlib.suppress(OSError, AttributeError):
                client.socket().shutdown(socket.SHUT_RDWR)
            stopping.join(0.2)


class LocalBroker:
    """This stands in for the broker within one process, for a simulator or a box on its own."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._listeners: list[Listener] = []
        self._retained: dict[str, bytes] = {}

    def join(self, listener: Listener) -> None:
        with self._lock:
            retained = list(self._retained.items())
            self._listeners.append(listener)
            listener.on_state(None)
            for topic, payload in retained:
                _deliver(listener, topic, payload, retained=True)

    def has(self, listener: Listener | None) -> bool:
        return listener in self._listeners

    def leave(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.remove(listener)
            if listener.will:
                self.publish(*listener.will, retain=True)

    def publish(self, topic: str, payload: bytes, retain: bool = False) -> None:
        with self._lock:
            if retain and payload:
                self._retained[topic] = payload
            elif retain:
                self._retained.pop(topic, None)
            for listener in self._listeners:
                _deliver(listener, topic, payload, retained=False)


def _deliver(listener: Listener, topic: str, payload: bytes, retained: bool) -> None:
    if topic in listener.topics or topic.rpartition("/")[0] + "/+" in listener.topics:
        listener.on_message(topic, payload, retained)


class InProcess:
    def __init__(self, broker: LocalBroker) -> None:
        self._broker = broker
        self._listener: Listener | None = None

    def publish(self, topic: str, payload: bytes, retain: bool = False) -> None:
        if self._broker.has(self._listener):
            self._broker.publish(topic, payload, retain)

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._broker.join(listener)

    def close(self) -> None:
        if self._listener and self._broker.has(self._listener):
            self._broker.leave(self._listener)
        self._listener = None
