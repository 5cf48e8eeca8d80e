"""The simulator's one server, which outlasts any box: its own page, and each box's pages."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from aiohttp import web

from shutbox.referee.button import HOLD_SECONDS
from shutbox.wording.words import Words
from shutbox_firmware import features, simulator
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.simulator.box import SimulatedBox
from shutbox_firmware.simulator.pins import pins_socket
from shutbox_firmware.simulator.projector import projector_routes
from shutbox_firmware.simulator.switchboard import Switchboard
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
    """With tickets it is shared, and each box is for the tablet that holds it."""
    names, pin = [box.name for box in boxes], PinGuard(settings.web.pin)

    async def list_boxes(request: web.Request) -> web.Response:
        return web.json_response(names)

    async def about(request: web.Request) -> web.Response:
        command = "" if tickets else _command_line()  # its paths are not for a whole network
        return web.json_response(
            {"command": command, "hold_seconds": HOLD_SECONDS, "is_shared": bool(tickets)}
        )

    def language_of_its_box(request: web.Request) -> Words:
        return boxes[box_asked_for(request, names) or 0].service.say

    if tickets:
        tablets = Tablets(boxes, tickets, pin)
        own_routes = [*tablets.routes(), *projector_routes(tablets.how_they_stand)]
        switchboard = Switchboard(boxes, pin, tablets.check_that_it_may_change)
    else:
        pins = (web.get(f"/sim/pins/{n}", pins_socket(box)) for n, box in enumerate(boxes))
        own_routes = [web.get("/", static("sim.html")), *pins]
        switchboard = Switchboard(boxes, pin)
    pages = pages_of(features.modules("routes"))
    at_a_table = [name for name in names if name]  # a box on its own has no name
    return bare_app(
        settings.web.hosts,
        lambda: boxes[0].service.say,
        [
            *own_routes,
            web.get("/sim/boxes", list_boxes),
            web.get("/sim/about", about),
            *page_routes(pages),
            rules_card_route(language_of_its_box),
            *switchboard.routes(),
        ],
        Site(
            [_PLAY, *pages],
            is_linked=bool(at_a_table or settings.link.broker or settings.room.name),
            has_a_pin=True,
            has_made_its_pin=has_made_its_pin,
            boxes=at_a_table,
            tablets=(lambda: dict(tablets.how_they_stand())) if tickets else None,
        ),
        Assets([*features.packages(), simulator]),
    )


def _command_line() -> str:
    """What to type to start the simulator again."""
    program, *arguments = sys.argv
    words = [program if Path(program).stem == "shutbox" else "shutbox", *arguments]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
