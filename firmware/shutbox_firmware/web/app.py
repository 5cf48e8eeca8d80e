"""Builds the box's web application. No route in it can move a lid, throw, or alter a score."""

import html
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import ModuleType

from aiohttp import web
from aiohttp.typedefs import Middleware

from shutbox.wording.words import Words
from shutbox_firmware.link.room import Room
from shutbox_firmware.port import Port
from shutbox_firmware.settings.sections import WebSettings
from shutbox_firmware.web import guard, live_routes, refusals, sockets
from shutbox_firmware.web.assets import Assets
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.hub import note_about_the_hub
from shutbox_firmware.web.language import (
    LANGUAGE,
    choose_language,
    language_for_printing,
    language_of,
    set_language_cookie,
)
from shutbox_firmware.web.navigation import SITE, Page, Site, with_navigation
from shutbox_firmware.web.pin_guard import PinGuard, set_device_cookie

_ASSETS = web.AppKey("assets", Assets)
_NO_HUB = '<p id="no-hub">'  # A page that is no use without the hub has this, to be told why.
# On Windows, mimetypes reads the registry, which can say that scripts are text/plain.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def static(
    name: str, language: Callable[[web.Request], Words] = language_of, room: Room | None = None
) -> guard.Handler:
    """Return a handler that serves a static file. A page gets its links and its words."""
    kind = _TYPES[Path(name).suffix]

    async def serve(request: web.Request) -> web.Response:
        assets = request.app[_ASSETS]
        source = assets.files[name]
        if kind != "text/html":
            return web.Response(text=source, content_type=kind)
        source = with_navigation(source, name.removesuffix(".html"), request)
        text = assets.filled(source, language(request))
        if room and (note := note_about_the_hub(room, language(request))):
            text = text.replace(_NO_HUB, _NO_HUB + html.escape(note.text))
        page = web.Response(text=text, content_type=kind)
        set_language_cookie(request, page)
        return page

    return serve


async def _words(request: web.Request) -> web.Response:
    script = request.app[_ASSETS].words_script(language_of(request))
    return web.Response(text=script, content_type=_TYPES[".js"])


def bare_app(
    hosts: Iterable[str],
    language: Callable[[], Words],
    routes: Iterable[web.RouteDef],
    site: Site,
    assets: Assets,
) -> web.Application:
    """Return an application with the guards, the shared static files and these routes."""
    shared = (name for name in assets.files if not name.endswith(".html"))
    files = [web.get(f"/static/{name}", static(name)) for name in shared]
    routes = [*routes, *files, web.get("/static/words.js", _words)]
    pages = [route.path for route in routes if route.method == "GET" and route.path.count("/") == 1]
    app = web.Application(
        middlewares=[
            choose_language,
            guard.check_host_and_origin(hosts),
            guard.handle_errors,
            _redirect_mistyped(pages),
        ],
        client_max_size=guard.MOST_BODY_BYTES,
    )
    app[LANGUAGE], app[SITE], app[_ASSETS] = language, site, assets
    app.on_response_prepare.append(guard.add_headers)
    app.on_response_prepare.append(set_device_cookie)
    app.on_response_prepare.append(sockets.allow_in_security_policy)
    app.add_routes(routes)
    return app


def _redirect_mistyped(pages: list[str]) -> Middleware:
    """Return a middleware that forgives the capitals, slashes and spaces that a TV remote adds."""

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


def pages_of(features: Iterable[ModuleType]) -> list[Page]:
    return [page for feature in features for page in getattr(feature, "PAGES", ())]


def page_routes(pages: Iterable[Page], room: Room | None = None) -> list[web.RouteDef]:
    """Return a route for each page. With a `room`, the hub's pages lead to the hub."""

    def handler(page: Page) -> guard.Handler:
        own = static(f"{page.name}.html", room=room)
        return leading_to_the_hub(room, otherwise=own) if room and page.is_the_hubs else own

    in_order = sorted(pages, key=lambda page: page.place)
    return [web.get(f"/{page.name}", handler(page)) for page in in_order]


def leading_to_the_hub(room: Room, otherwise: guard.Handler) -> guard.Handler:
    async def lead(request: web.Request) -> web.StreamResponse:
        note = note_about_the_hub(room, language_of(request))
        if note and note.address and request.query.get("where") != "box":
            raise web.HTTPTemporaryRedirect(note.address.rstrip("/") + request.raw_path)
        return await otherwise(request)

    return lead


def rules_card_route(language_of_its_box: Callable[[web.Request], Words]) -> web.RouteDef:
    def for_printing(request: web.Request) -> Words:
        return language_for_printing(request, language_of_its_box(request))

    return web.get("/rules", static("rules.html", for_printing))


def box_routes(context: Context, features: Iterable[ModuleType]) -> list[web.RouteDef]:
    """Return the routes that answer for one box. `features` are the features' routes.py."""
    return [route for module in (live_routes, *features) for route in module.routes(context)]


def make_app(
    port: Port,
    settings: WebSettings,
    room: Room,
    features: Sequence[ModuleType],
    packages: Sequence[ModuleType],
) -> web.Application:
    box, pages = AsyncPort(port), pages_of(features)
    context = Context(box, PinGuard(settings.pin), room, live_routes.new_streams())
    routes = [
        *(web.get("/", static(f"{page.name}.html")) for page in pages if page.is_home),
        *page_routes(pages, room),
        rules_card_route(lambda _: box.own_words),
        *box_routes(context, features),
    ]
    site = Site(pages, is_linked=bool(room.name), has_a_pin=settings.pin is not None)
    return bare_app(settings.hosts, lambda: box.own_words, routes, site, Assets(packages))
