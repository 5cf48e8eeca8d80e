"""Draws the board's QR code, which takes a guest's phone to /names."""

from functools import lru_cache
from urllib.parse import urlencode

import segno
from aiohttp import web

from shutbox_firmware.web.listening import url_for
from shutbox_firmware.web.navigation import SITE, box_asked_for


def join_code(request: web.Request, address: str) -> web.Response:
    """Respond with the QR code. No visitor's text goes into it, so nobody can force a redraw."""
    host, port, *_ = request.get_extra_info("sockname", ("", 0))
    link = f"{address or url_for(host, port)}names"
    site = request.app[SITE]
    if site and (box := box_asked_for(request, site.boxes)):
        link += "?" + urlencode({"box": site.boxes[box].lower()})
    return web.Response(text=picture_of(link), content_type="image/svg+xml")


@lru_cache(maxsize=8)
def picture_of(link: str) -> str:
    """Return the link's QR code as SVG."""
    rows = list(segno.make_qr(link, error="l").matrix_iter(border=3))
    squares = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}">'
        f'<rect width="100%" height="100%" fill="#fff"/><path d="{squares}"/></svg>'
    )
