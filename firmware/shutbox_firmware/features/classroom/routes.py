"""The teacher's routes, which are all the hub's, behind the PIN."""

from aiohttp import web

from shutbox_firmware.features.classroom.console import Console
from shutbox_firmware.features.classroom.result_routes import Results
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.navigation import Page, Site


def _has_a_teacher(site: Site) -> bool:
    return site.is_linked or (site.has_a_pin and not site.has_made_its_pin)


PAGES = [Page("class", "class.link", place=7, is_listed=_has_a_teacher, is_the_hubs=True)]


def routes(context: Context) -> list[web.RouteDef]:
    console, results = Console(context.box, context.room), Results(context)
    locked = context.at_the_hub
    return [
        web.get("/api/class", locked(console.state)),
        web.post("/api/class/start", locked(console.start)),
        web.post("/api/class/pause", locked(console.pause)),
        web.post("/api/class/end", locked(console.end)),
        web.get("/api/class/grid", locked(results.grid)),
        web.get("/api/class/sheets", locked(results.sheets)),
        web.get("/tries.csv", locked(results.csv), allow_head=False),
    ]
