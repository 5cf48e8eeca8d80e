"""The box's pages. No route here can move a lid, throw, or alter a score."""

from collections.abc import Iterable
from pathlib import Path

from aiohttp import web

from shutbox_firmware.service import Service
from shutbox_firmware.settings import Web
from shutbox_firmware.web import guard, landlord, live, past, room, seats
from shutbox_firmware.web.desk import Desk
from shutbox_firmware.web.latest import Latest
from shutbox_firmware.web.pin import Pin

_STATIC = Path(__file__).parent / "static"
# Not mimetypes' guess: on Windows that comes from the registry, where scripts can be text/plain.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def static(name: str) -> guard.Handler:
    body, kind = (_STATIC / name).read_bytes(), _TYPES[Path(name).suffix]

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=kind, charset="utf-8")

    return serve


def bare_app(hosts: Iterable[str], routes: Iterable[web.RouteDef]) -> web.Application:
    """The guards, the files that pages share, and these routes. Of two with one path, the first."""
    app = web.Application(
        middlewares=[guard.only_our_own_pages(hosts), guard.errors_in_words],
        client_max_size=guard.MOST_BODY_BYTES,
    )
    app.on_response_prepare.append(guard.add_headers)
    shared = (path.name for path in _STATIC.iterdir() if path.suffix in _TYPES.keys() - {".html"})
    chosen: dict[tuple[str, str], web.RouteDef] = {}
    for route in *routes, *(web.get(f"/static/{name}", static(name)) for name in shared):
        chosen.setdefault((route.method, route.path), route)
    app.add_routes(chosen.values())
    return app


def make_app(service: Service, settings: Web, first: Iterable[web.RouteDef]) -> web.Application:
    views, desk, pin = Latest(service.view), Desk(service), Pin(settings.pin)
    service.watchers.append(views.set)
    views.set(service.view)
    pages = ("board", "names", "records", "settings", "room")
    streams = live.new_streams()
    return bare_app(
        settings.hosts,
        [
            *first,
            web.get("/", static("names.html")),
            *(web.get(f"/{page}", static(f"{page}.html")) for page in pages),
            *live.routes(views, desk, streams),
            *room.routes(service.link, streams),
            *seats.routes(views, desk, pin),
            *past.routes(desk),
            *landlord.routes(desk, pin),
        ],
    )
