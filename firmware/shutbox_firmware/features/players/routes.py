"""Serves the roster, which is behind the PIN."""

from collections.abc import Awaitable, Callable
from sqlite3 import Connection
from typing import Any

from aiohttp import web

from shutbox_firmware.features.players import list_routes, roster, seat_routes
from shutbox_firmware.features.players.roster import Plan
from shutbox_firmware.store import players
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import Handler, body_of
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.pin_guard import PinGuard

Action = Callable[[AsyncPort, web.Request], Awaitable[dict[str, Any]]]


async def carry_out(box: AsyncPort, planning: Callable[[Connection], Plan]) -> None:
    plan = await box.edit(planning)  # As an edit, it fails early if the disk will refuse.
    await box.change(plan.in_the_game)
    await box.edit(plan.apply)


async def _nothing(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    return {}


async def _add(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    entry = roster.checked(*await body_of(request, name=str, group=str))
    added = await box.edit(lambda db: roster.add(db, [entry]))
    return {"added": added, "known": 1 - added}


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
    group, shown = await body_of(request, group=str, ids=list)
    await carry_out(box, lambda db: roster.erasing_a_group(db, group, shown))
    return {}


PAGES = [
    Page("names", "common.names", place=2, is_home=True),
    Page("players", "players.link", place=5),
]


def routes(context: Context) -> list[web.RouteDef]:
    box, pin = context.box, context.pin
    return [*seat_routes.routes(box, pin), *roster_routes(box, pin)]


def roster_routes(box: AsyncPort, pin: PinGuard) -> list[web.RouteDef]:
    def with_roster_response(action: Action) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            pin.check(request)
            news = await action(box, request)
            everybody = [vars(person) for person in await box.read(players.everybody)]
            return web.json_response(news | {"players": everybody})

        return handle

    return [
        web.get("/api/players", with_roster_response(_nothing)),
        web.post("/api/players", with_roster_response(_add)),
        web.post("/api/players/preview", with_roster_response(list_routes.show_preview)),
        web.post("/api/players/import", with_roster_response(list_routes.add_list)),
        web.post("/api/players/rename", with_roster_response(_rename)),
        web.post("/api/players/merge", with_roster_response(_merge)),
        web.post("/api/players/erase", with_roster_response(_erase)),
        web.post("/api/players/erase-group", with_roster_response(_erase_group)),
    ]
