"""The admin's routes, which need the PIN."""

import asyncio
from dataclasses import asdict
from functools import partial
from sqlite3 import Connection

from aiohttp import web

from shutbox.play import naming
from shutbox.play.game import Game
from shutbox.play.resume import differences
from shutbox.rules import KEPT_BY_A_NAMED_GAME, Rules, check_choice, name_of
from shutbox.variants import GAMES
from shutbox.wording.words import Words
from shutbox_firmware.errors import Refused
from shutbox_firmware.features.admin import words
from shutbox_firmware.features.admin.form import describe_form, editable, explain_refusal
from shutbox_firmware.features.admin.health import health_of, health_with_no_pin
from shutbox_firmware.features.backup import kept
from shutbox_firmware.features.competitions import answers, night_store, results
from shutbox_firmware.features.players import roster
from shutbox_firmware.features.players.routes import change_the_roster
from shutbox_firmware.settings.file import changed
from shutbox_firmware.settings.sections import check_link_name
from shutbox_firmware.store import folder as files
from shutbox_firmware.store import players, wiping
from shutbox_firmware.store import room as room_store
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import body_of, may_take_long
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.questions import check_agreed, question


def _with_settings(rules: dict[str, object], table: dict[str, object], game: Game) -> Game:
    """Return the game with new settings. Rules wait for the next match, so no score can change."""
    for given, known in (rules, editable("game")), (table, editable("table")):
        for key in given:
            check_choice("a key", key, known)
    new_options, new_rules = (
        changed("table", game.options, table),
        changed("game", game.rules, rules),
    )
    # A caller may send every key, and setting a lesson restarts it, so only changes are applied.
    changes = differences(game.rules, new_rules) | differences(game.options, new_options)
    return game.with_settings(**changes)


def _consequences_of_erasing(db: Connection, game: Game, has_copies: bool, say: Words) -> list[str]:
    goes_on = game.under_way and not game.plays_a_fixture
    census = wiping.what_would_be_erased(db, naming.without_records(game).match.key)
    seasons = night_store.seasons(db)
    sentences = [
        say(words.ERASES, contents=census.listed(say)),
        seasons and say(words.ERASES_SEASONS, seasons=", ".join(seasons)),
        night_store.running(db) and say(words.STOPS_A_COMPETITION),
        goes_on and say(words.KEEPS_THE_MATCH),
        say(words.KEEPS),
        has_copies and say(words.COPIES_STAY),
        room_store.peers(db) and say(words.COVERS_THE_ROOM),
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str)]


PAGES = [Page("settings", "common.settings", place=6)]


def routes(context: Context) -> list[web.RouteDef]:
    box, pin, room = context.box, context.pin, context.room

    async def settings(request: web.Request) -> web.Response:
        names, game = {person.name for person in await box.recall(players.everybody)}, box.game
        names |= {guest.name for guest in naming.guests_in(game) if not guest.player}
        return web.json_response(
            {
                "name": name_of(game.rules),
                "game": {key: getattr(game.rules, key) for key in editable("game")},
                "table": {key: getattr(game.options, key) for key in editable("table")},
                "games": {name: asdict(Rules.named(name)) for name in GAMES},
                "kept_by_a_named_game": KEPT_BY_A_NAMED_GAME,
                "names": sorted(names, key=str.casefold),
                "form": describe_form(box.say),
            }
        )

    async def set_settings(request: web.Request) -> web.Response:
        rules, table = await body_of(request, game=dict, table=dict)
        try:
            await box.change(partial(_with_settings, rules, table))
        except ValueError as error:
            raise ValueError(explain_refusal(rules | table, box.game, box.say) or error) from error
        return await settings(request)

    async def strike_asked_for(request: web.Request) -> tuple[int, bool]:
        match, struck = await body_of(request, match=int, struck=bool)
        if not 0 < match < 1 << 62:
            raise ValueError(f"there is no match {match}")
        return match, struck

    async def preview_striking(request: web.Request) -> web.Response:
        asked = await strike_asked_for(request)
        return question(await box.read(answers.consequences_of_striking, *asked, box.say))

    async def strike(request: web.Request) -> web.Response:
        asked = await strike_asked_for(request)

        def make(db: Connection) -> None:
            check_agreed(request, answers.consequences_of_striking(db, *asked, box.say))
            results.strike(db, *asked)

        await box.edit(make)
        return await settings(request)

    async def erase_name(request: web.Request) -> web.Response:
        """Erase every player of that name, and any guest who has typed it and not yet played."""
        [name] = await body_of(request, name=str)
        with may_take_long(request):
            await change_the_roster(
                box, lambda db: roster.erase(db, [person.id for person in players.called(db, name)])
            )
        await box.change(partial(naming.without_name, name=name))
        await box.edit(lambda db: files.rewrite_table(db, "state"))  # This empties SQLite's log.
        return await settings(request)

    async def consequences_of_erasing() -> list[str]:
        game, say = box.game, box.say
        has_copies = bool(await asyncio.to_thread(kept.numbers, box.folder))
        return await box.read(lambda db: _consequences_of_erasing(db, game, has_copies, say))

    async def erase_all(request: web.Request) -> web.Response:
        if await body_of(request, confirm=str) != ["erase"]:
            raise ValueError('to erase everything, confirm must be "erase"')
        check_agreed(request, await consequences_of_erasing())
        await box.edit(lambda db: None)  # If the disk will refuse, nothing is erased.
        await box.change(naming.without_records)
        with may_take_long(request):
            await box.edit(lambda db: wiping.erase_all_but(db, box.game.match.key))
        return await settings(request)

    async def preview_erasing(request: web.Request) -> web.Response:
        return question(await consequences_of_erasing())

    async def health(request: web.Request) -> web.Response:
        if not pin.is_set:
            return web.json_response(health_with_no_pin(context))
        pin.check(request)
        return web.json_response(await health_of(context))

    async def forget(request: web.Request) -> web.Response:
        [name] = await body_of(request, name=str)
        check_link_name("name", name)
        if name in room.online:
            raise Refused(words.BOX_IS_ON, name=name)
        await box.edit(lambda db: room_store.forget(db, name))
        room.clear(f"box/{name}")
        return web.json_response({})

    locked, at_the_hub = pin.locked, context.at_the_hub
    return [
        web.get("/api/health", health),
        web.get("/api/settings", locked(settings)),
        web.post("/api/settings", locked(set_settings)),
        web.post("/api/strike/preview", at_the_hub(preview_striking)),
        web.post("/api/strike", at_the_hub(strike)),
        web.post("/api/erase-name", at_the_hub(erase_name)),
        web.get("/api/erase-all/preview", at_the_hub(preview_erasing)),
        web.post("/api/erase-all", at_the_hub(erase_all)),
        web.post("/api/forget-box", at_the_hub(forget)),
    ]
