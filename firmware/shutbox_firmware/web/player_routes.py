"""The roster, behind the PIN."""

from collections.abc import Awaitable, Callable
from sqlite3 import Connection
from typing import Any

from aiohttp import web

from shutbox.wording.pages import roster_refusals
from shutbox_firmware.store import players, roster, roster_file
from shutbox_firmware.store.roster import Entry, Plan
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import UPLOADS, Handler, body_of, bytes_of
from shutbox_firmware.web.pin_guard import PinGuard

_MOST_NAMED = 10
Deed = Callable[[AsyncPort, web.Request], Awaitable[dict[str, Any]]]


async def carry_out(box: AsyncPort, planning: Callable[[Connection], Plan]) -> None:
    plan = await box.edit(planning)  # as an edit, so that a disk that will refuse changes nothing
    await box.change(plan.in_the_game)
    await box.edit(plan.apply)


async def _nothing(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    return {}


async def _add(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    return await _add_all(box, [roster.checked(*await body_of(request, name=str, group=str))])


async def _import(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    """The body is the file, or the pasted text, as it is. `?group=` is that of them all."""
    most = roster_file.MOST_BYTES
    too_big = box.say(roster_refusals.FILE_TOO_BIG, most=most // 1000)
    if (size := request.content_length or 0) > most:
        raise web.HTTPRequestEntityTooLarge(most, size, text=too_big)
    data = await bytes_of(request.clone(client_max_size=most + 1))
    entries = await box.read(lambda _: roster_file.entries_in(data))
    if group := request.query.get("group"):
        entries = roster.all_in(group, entries)
    return await _add_all(box, entries)


async def _add_all(box: AsyncPort, entries: list[Entry]) -> dict[str, Any]:
    def add(db: Connection) -> dict[str, Any]:
        repeats = roster.repeats(db, entries)
        plan, added = roster.adding(db, entries)
        plan.apply(db)
        return {"added": added, "known": len(entries) - added, "repeats": repeats[:_MOST_NAMED]}

    return await box.edit(add)


async def _rename(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    id_, name, group = await body_of(request, id=str, name=str, group=str)
    await carry_out(box, lambda db: roster.renaming(db, id_, name, group))
    return {}


async def _merge(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    id_, into = await body_of(request, id=str, into=str)
    await carry_out(box, lambda db: roster.merging(db, id_, into))
    return {}


async def _erase(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    ids = await body_of(request, id=str)
    await carry_out(box, lambda db: roster.erasing(db, ids))
    return {}


async def _erase_group(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    [group] = await body_of(request, group=str)
    await carry_out(box, lambda db: roster.erasing_a_group(db, group))
    return {}


def routes(box: AsyncPort, pin: PinGuard) -> list[web.RouteDef]:
    def then_the_roster(deed: Deed) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            pin.check(request)
            try:
                news = await deed(box, request)
            except roster.Refused as refusal:
                raise web.HTTPBadRequest(text=refusal.said(box.say)) from None
            everybody = [person._asdict() for person in await box.read(players.everybody)]
            return web.json_response(news | {"players": everybody})

        return handle

    return [
        web.get("/api/players", then_the_roster(_nothing)),
        web.post("/api/players", then_the_roster(_add)),
        web.post(UPLOADS, then_the_roster(_import)),
        web.post("/api/players/rename", then_the_roster(_rename)),
        web.post("/api/players/merge", then_the_roster(_merge)),
        web.post("/api/players/erase", then_the_roster(_erase)),
        web.post("/api/players/erase-group", then_the_roster(_erase_group)),
    ]
