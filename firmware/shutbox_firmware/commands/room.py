"""`shutbox room`: the room's page, on a computer that has no box."""

import logging
import time
from contextlib import closing

from aiohttp import web

from shutbox.wording.words import ENGLISH
from shutbox_firmware.errors import BoxError
from shutbox_firmware.link.room import Room
from shutbox_firmware.link.transport import Mqtt
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.settings.addresses import listening_place
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.web import live_routes
from shutbox_firmware.web import room_routes as room_page
from shutbox_firmware.web.app import bare_app, static
from shutbox_firmware.web.listening import announce, listen, listen_here, url_of
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.server import Server

log = logging.getLogger(__name__)


def watch_room(settings: Settings, port: int | None, open_browser: bool, stop: Stop) -> None:
    if not settings.link.broker:
        raise BoxError("there is no broker to listen to: set it under [link], and give --config")
    for warning in settings.warnings:
        log.warning("%s", warning)
    where = settings.web.listen if port is None else None
    sock = listen(*listening_place(where)) if where else listen_here(port)
    room = Room(settings.link.room, Mqtt(settings.link))
    routes = [web.get(path, static("room.html")) for path in ("/", "/room")]
    app = bare_app(
        settings.web.hosts,
        lambda: ENGLISH,
        [*routes, *room_page.routes(room, live_routes.new_streams(), PinGuard(settings.web.pin))],
    )
    with closing(room), closing(Server(app, sock)):
        announce("The room", url_of(sock), open_browser)
        while not stop.asked:
            room.mail.clear()
            room.guarded_step(time.monotonic())
            room.mail.wait(0.2)
