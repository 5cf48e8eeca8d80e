"""Serves the roster, which is behind the PIN."""

from collections.abc import Awaitable, Callable
from functools import partial
from sqlite3 import Connection
from typing import Any

from aiohttp import web

from shutbox.play import naming
from shutbox_firmware.features.players import erasing, list_routes, roster, seat_routes
from shutbox_firmware.store import names, players
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import Handler, body_of, may_take_long
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.questions import question

Action = Callable[[AsyncPort, web.Request], Awaitable[dict[str, Any]]]


async def change_the_roster(box: AsyncPort, change: Callable[[Connection], None]) -> None:
    """Make the change, and return once the box shows it too."""
    await box.edit(change)
    if changes := await box.read(partial(names.changes_to, game=box.game)):
        await box.change(partial(naming.renamed, changes=changes))


async def _nothing(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    return {}


async def _add(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    entry = roster.checked(*await body_of(request, name=str, group=str))
    added = await box.edit(
        lambda db: roster.add(db, [entry], list_routes.is_for_a_class(box, request))
    )
    return {"added": added, "known": 1 - added}


async def _rename(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    id_, name, group = await body_of(request, id=str, name=str, group=str)
    await change_the_roster(box, lambda db: roster.rename(db, id_, name, group))
    return {}


async def _merge(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    id_, into = await body_of(request, id=str, into=str)
    await change_the_roster(box, lambda db: roster.merge(db, id_, into))
    return {}


async def _erase(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    ids = await body_of(request, id=str)
    await change_the_roster(box, lambda db: roster.erase(db, ids))
    return {}


async def _erase_group(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    group, shown = await body_of(request, group=str, ids=list)
    await change_the_roster(box, lambda db: roster.erase_group(db, group, shown))
    return {}


async def _set_class(box: AsyncPort, request: web.Request) -> dict[str, Any]:
    group, is_class = await body_of(request, group=str, is_class=bool)
    await change_the_roster(box, lambda db: roster.set_class(db, group, is_class))
    return {}


PAGES = [
    Page("names", "common.names", place=2, is_home=True),
    Page("players", "players.link", place=5, is_the_hubs=True),
]


def routes(context: Context) -> list[web.RouteDef]:
    return [*seat_routes.routes(context.box, context.pin), *roster_routes(context)]


def roster_routes(context: Context) -> list[web.RouteDef]:
    box, room = context.box, context.room

    def with_roster_response(action: Action) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            with may_take_long(request):
                news = await action(box, request)
            news["players"] = [vars(person) for person in await box.read(players.everybody)]
            news["notes"] = await box.read(erasing.still_named, frozenset(room.online), box.say)
            return web.json_response(news)

        return context.at_the_hub(handle)

    async def preview_erasing(request: web.Request) -> web.Response:
        online = frozenset(room.online)
        return question(await box.read(erasing.consequences, box.folder, online, box.say))

    return [
        web.get("/api/players", with_roster_response(_nothing)),
        web.post("/api/players", with_roster_response(_add)),
        web.post("/api/players/preview", with_roster_response(list_routes.show_preview)),
        web.post("/api/players/import", with_roster_response(list_routes.add_list)),
        web.post("/api/players/rename", with_roster_response(_rename)),
        web.post("/api/players/merge", with_roster_response(_merge)),
        web.post("/api/players/class", with_roster_response(_set_class)),
        web.get("/api/players/erase/preview", context.at_the_hub(preview_erasing)),
        web.post("/api/players/erase", with_roster_response(_erase)),
        web.post("/api/players/erase-group", with_roster_response(_erase_group)),
    ]
