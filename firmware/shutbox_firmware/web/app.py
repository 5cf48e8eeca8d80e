"""The box's pages. No route here can move a lid, throw, or alter a score."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web
from aiohttp.typedefs import Middleware

from shutbox.wording.pages import refusals
from shutbox.wording.words import Words
from shutbox_firmware.port import Port
from shutbox_firmware.settings.sections import WebSettings
from shutbox_firmware.web import (
    care_routes,
    class_routes,
    clock_routes,
    competition_routes,
    guard,
    live_routes,
    player_routes,
    record_routes,
    room_routes,
    seat_routes,
    settings_routes,
    sockets,
)
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.language import (
    LANGUAGE,
    in_the_visitors_language,
    language_for_paper,
    language_of,
    remember_the_choice,
)
from shutbox_firmware.web.navigation import PAGES, PARENTS, SITE, Site, with_navigation
from shutbox_firmware.web.page_words import filled, words_script
from shutbox_firmware.web.pin_guard import PinGuard, remember_the_device
from shutbox_firmware.web.streams import Streams

if TYPE_CHECKING:
    from shutbox_firmware.link.room import Room

_STATIC = Path(__file__).parent / "static"
# Not mimetypes' guess: on Windows that comes from the registry, where scripts can be text/plain.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def static(name: str, language: Callable[[web.Request], Words] = language_of) -> guard.Handler:
    kind = _TYPES[Path(name).suffix]

    async def serve(request: web.Request) -> web.Response:
        source = (_STATIC / name).read_text(encoding="utf-8")  # not kept, to spare the memory
        if kind != "text/html":
            return web.Response(text=source, content_type=kind)
        source = with_navigation(source, name.removesuffix(".html"), request)
        page = web.Response(text=filled(source, language(request)), content_type=kind)
        remember_the_choice(request, page)
        return page

    return serve


async def _words(request: web.Request) -> web.Response:
    return web.Response(text=words_script(language_of(request)), content_type=_TYPES[".js"])


def bare_app(
    hosts: Iterable[str],
    language: Callable[[], Words],
    routes: Iterable[web.RouteDef],
    site: Site | None = None,
) -> web.Application:
    """The guards, the files that pages share, and these routes."""
    shared = (path.name for path in _STATIC.iterdir() if path.suffix in _TYPES.keys() - {".html"})
    files = [web.get(f"/static/{name}", static(name)) for name in shared]
    routes = [*routes, *files, web.get("/static/words.js", _words)]
    pages = [route.path for route in routes if route.method == "GET" and route.path.count("/") == 1]
    app = web.Application(
        middlewares=[
            in_the_visitors_language,
            guard.only_our_own_pages(hosts),
            guard.errors_in_words,
            _as_typed(pages),
        ],
        client_max_size=guard.MOST_BODY_BYTES,
    )
    app[LANGUAGE], app[SITE] = language, site
    app.on_response_prepare.append(guard.add_headers)
    app.on_response_prepare.append(remember_the_device)
    app.on_response_prepare.append(sockets.allow_in_the_policy)
    app.add_routes(routes)
    return app


def _as_typed(pages: list[str]) -> Middleware:
    """A TV's remote adds capitals, slashes and spaces to an address."""

    @web.middleware
    async def find(request: web.Request, handler: guard.Handler) -> web.StreamResponse:
        if not isinstance(request.match_info.http_exception, web.HTTPNotFound):
            return await handler(request)
        meant = "/" + request.path.lower().strip("/. ")
        if meant in pages and request.method in ("GET", "HEAD"):
            raise web.HTTPFound(request.rel_url.with_path(meant).with_query(request.query))
        listed = ", ".join(page for page in pages if page != "/")
        say = language_of(request)
        raise web.HTTPNotFound(text=say(refusals.NO_SUCH_PAGE, pages=listed))

    return find


def page_routes(language_of_its_box: Callable[[web.Request], Words]) -> list[web.RouteDef]:
    def on_paper(request: web.Request) -> Words:
        return language_for_paper(request, language_of_its_box(request))

    pages = [web.get(f"/{page}", static(f"{page}.html")) for page in (*PAGES, *PARENTS)]
    return [*pages, web.get("/rules", static("rules.html", on_paper))]


def box_routes(
    box: AsyncPort, pin_guard: PinGuard, room: "Room | None", streams: Streams
) -> list[web.RouteDef]:
    """What the pages ask of one box."""
    return [
        *live_routes.routes(box, pin_guard, streams, getattr(room, "here", "")),
        *room_routes.routes(room, streams, pin_guard),
        *seat_routes.routes(box, pin_guard),
        *player_routes.routes(box, pin_guard),
        *competition_routes.routes(box, pin_guard, room),
        *care_routes.routes(box, pin_guard, room),
        *record_routes.routes(box, pin_guard, room),
        *class_routes.routes(box, pin_guard, room),
        *settings_routes.routes(box, pin_guard, is_linked=room is not None),
        *clock_routes.routes(box, pin_guard),
    ]


def make_app(port: Port, settings: WebSettings, room: "Room | None") -> web.Application:
    box = AsyncPort(port)
    return bare_app(
        settings.hosts,
        lambda: box.own_words,
        [
            web.get("/", static("names.html")),
            *page_routes(lambda _: box.own_words),
            *box_routes(box, PinGuard(settings.pin), room, live_routes.new_streams()),
        ],
        Site(is_linked=room is not None, has_a_pin=settings.pin is not None),
    )
