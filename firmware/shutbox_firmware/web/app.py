"""The routes that only read the box, and the guards on every request."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web

from shutbox.view import View
from shutbox_firmware.service import status_of
from shutbox_firmware.web.latest import Latest

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_STATIC = Path(__file__).parent / "static"
# Not mimetypes' guess: on Windows that comes from the registry, where scripts can be text/plain.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def static(name: str) -> Handler:
    async def serve(request: web.Request) -> web.Response:
        path = _STATIC / name
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

    return serve


@web.middleware
async def _only_our_own_pages(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site in the same browser must not reach the box, by its address or by a name."""
    if request.url.host not in ("127.0.0.1", "localhost", "::1"):
        raise web.HTTPForbidden(text="This box does not answer to that name.")
    if request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}":
        raise web.HTTPForbidden(text="This box only answers its own pages.")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def make_app(views: Latest[View]) -> web.Application:
    async def status(request: web.Request) -> web.Response:
        return web.json_response(status_of(views.value))

    async def events(request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        last = None
        async for view in views.follow():
            if (data := json.dumps(status_of(view))) != last:
                await response.write(f"data: {data}\n\n".encode())
                last = data
        return response

    app = web.Application(middlewares=[_only_our_own_pages])
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/api/status", status)
    app.router.add_get("/api/events", events, allow_head=False)
    for path in _STATIC.iterdir():
        if path.suffix in _TYPES.keys() - {".html"}:
            app.router.add_get(f"/static/{path.name}", static(path.name))
    return app
