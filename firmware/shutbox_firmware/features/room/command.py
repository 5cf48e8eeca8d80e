"""Runs `shutbox room`, which serves the room's and the teacher's pages on a computer."""

import logging
import os
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from aiohttp import web

from shutbox_firmware import features
from shutbox_firmware.errors import BoxError
from shutbox_firmware.features.classroom import routes as class_routes
from shutbox_firmware.features.classroom import setup as classroom
from shutbox_firmware.features.clock.date_sharing import DateSharing
from shutbox_firmware.features.players import routes as player_routes
from shutbox_firmware.features.players.sharing import Sharing
from shutbox_firmware.features.room import routes as room_routes
from shutbox_firmware.features.room.desk import Desk
from shutbox_firmware.link.hub_link import HubLink
from shutbox_firmware.link.room import Room
from shutbox_firmware.link.transport import Mqtt
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.settings.addresses import listening_place
from shutbox_firmware.settings.network import link_to_the_hub
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.web import live_routes
from shutbox_firmware.web.app import bare_app, page_routes, pages_of, static
from shutbox_firmware.web.assets import Assets
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.listening import announce, listen, listen_here, url_of
from shutbox_firmware.web.navigation import Site
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.server import Server

log = logging.getLogger(__name__)
_PAGES = ("room", "class", "players")


def watch_room(
    settings: Settings, state_dir: Path, port: int | None, open_browser: bool, stop: Stop
) -> None:
    link = link_to_the_hub(settings) if settings.room.name else settings.link
    if not (link.broker or settings.room.name):
        raise BoxError("there is no broker to listen to: set it under [link], and give --config")
    for warning in settings.warnings:
        log.warning("%s", warning)
    where = settings.web.listen if port is None else None
    sock = listen(*listening_place(where)) if where else listen_here(port)
    with ExitStack() as stack:
        transport = Mqtt(link) if link.broker else HubLink(link)
        room = stack.enter_context(closing(Room(link.room, transport)))
        pin = PinGuard(settings.web.pin)
        desk = stack.enter_context(closing(Desk(state_dir, room.mail, settings.table.language)))
        context = Context(AsyncPort(desk), pin, room, live_routes.new_streams())
        pages = [page for page in pages_of(features.modules("routes")) if page.name in _PAGES]
        routes = [
            web.get("/", static("room.html")),
            *page_routes(pages),
            *room_routes.routes(context),
        ]
        # With no PIN nobody could open the teacher's page, so no copy of the roster is taken.
        if pin.is_set:
            routes += _teachers_routes(desk, room, context)
        pages.sort(key=lambda page: _PAGES.index(page.name))
        pages = [replace(page, place=place) for place, page in enumerate(pages)]
        site = Site(pages, is_linked=True, has_a_pin=pin.is_set)
        assets = Assets(features.packages())
        app = bare_app(settings.web.hosts, lambda: context.box.own_words, routes, site, assets)
        stack.enter_context(closing(Server(app, sock)))
        announce("The room", url_of(sock), open_browser)
        while not stop.asked:
            room.mail.clear()
            room.guarded_step(time.monotonic())
            desk.step(time.monotonic())
            room.mail.wait(0.2)


def _teachers_routes(desk: Desk, room: Room, context: Context) -> list[web.RouteDef]:
    here = f"desk-{os.urandom(6).hex()}"
    room.add(Sharing(desk, here, room.publish, wake=room.mail.set))
    room.add(DateSharing(desk.clock, here, room.publish))
    classroom.as_a_desk(desk, room, here)
    return [
        *class_routes.routes(context),
        *player_routes.roster_routes(context.box, context.pin),
        live_routes.changes_route(context.box, context.streams),
    ]
