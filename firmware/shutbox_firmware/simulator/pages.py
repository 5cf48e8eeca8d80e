"""One server has the simulator's page and every box's pages. It stays up when a box is off."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from aiohttp import web

from shutbox.wording.words import Words
from shutbox_firmware import features, simulator
from shutbox_firmware.link.room import Room
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.simulator.box import SimulatedBox
from shutbox_firmware.simulator.pins import pins_socket
from shutbox_firmware.simulator.projector import projector_routes
from shutbox_firmware.simulator.router import BoxRouter
from shutbox_firmware.simulator.tablets import Tablets
from shutbox_firmware.simulator.tickets import Tickets
from shutbox_firmware.web.app import bare_app, page_routes, pages_of, rules_card_route, static
from shutbox_firmware.web.assets import Assets
from shutbox_firmware.web.navigation import Page, Site, box_asked_for
from shutbox_firmware.web.pin_guard import PinGuard

_PLAY = Page("sim", "common.play", is_of_one_box=False)


def simulator_app(
    boxes: Sequence[SimulatedBox],
    settings: Settings,
    tickets: Tickets | None,
    has_made_its_pin: bool,
) -> web.Application:
    """Return the web app. With `tickets` it is shared, and each box belongs to one tablet."""
    names, pin = [box.name for box in boxes], PinGuard(settings.web.pin)

    async def list_boxes(request: web.Request) -> web.Response:
        return web.json_response(names)

    async def about(request: web.Request) -> web.Response:
        # The command's paths must not be shown to a whole network.
        command = "" if tickets else _command_line()
        return web.json_response({"command": command, "is_shared": bool(tickets)})

    def box_language(request: web.Request) -> Words:
        return boxes[box_asked_for(request, names) or 0].service.say

    if tickets:
        tablets = Tablets(boxes, tickets, pin)
        own_routes = [*tablets.routes(), *projector_routes(tablets.box_statuses)]
        router = BoxRouter(boxes, pin, tablets.check_may_change)
    else:
        pins = (web.get(f"/sim/pins/{n}", pins_socket(box)) for n, box in enumerate(boxes))
        own_routes = [web.get("/", static("sim.html")), *pins]
        router = BoxRouter(boxes, pin)
    pages = pages_of(features.modules("routes"))
    linked_names = [name for name in names if name]  # A box on its own has no name.
    return bare_app(
        settings.web.hosts,
        lambda: boxes[0].service.say,
        [
            *own_routes,
            web.get("/sim/boxes", list_boxes),
            web.get("/sim/about", about),
            *page_routes(pages, None if linked_names else _room_of(boxes[0])),
            rules_card_route(box_language),
            *router.routes(),
        ],
        Site(
            [_PLAY, *pages],
            is_linked=bool(linked_names or settings.link.broker or settings.room.name),
            has_a_pin=True,
            has_made_its_pin=has_made_its_pin,
            boxes=linked_names,
            tablets=(lambda: dict(tablets.box_statuses())) if tickets else None,
        ),
        Assets([*features.packages(), simulator]),
    )


def _room_of(box: SimulatedBox) -> Room | None:
    return box.running.value.member if box.running.value else None


def _command_line() -> str:
    """Return the command that starts this simulator again."""
    program, *arguments = sys.argv
    words = [program if Path(program).stem == "shutbox" else "shutbox", *arguments]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
