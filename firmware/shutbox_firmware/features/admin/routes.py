"""The admin's routes, which need the PIN."""

import asyncio
from collections.abc import Callable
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
from shutbox_firmware.features.admin import erasing, words
from shutbox_firmware.features.admin.form import describe_form, editable, explain_refusal
from shutbox_firmware.features.admin.health import health_of, health_with_no_pin
from shutbox_firmware.features.backup import kept
from shutbox_firmware.features.competitions import night_store
from shutbox_firmware.features.players import roster
from shutbox_firmware.features.players.routes import carry_out
from shutbox_firmware.features.records import matches
from shutbox_firmware.settings.file import changed
from shutbox_firmware.store import players
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import body_of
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


def _consequences_of_erasing(
    db: Connection, game: Game, is_linked: bool, has_copies: bool, say: Words
) -> list[str]:
    goes_on = game.under_way and not game.plays_a_fixture
    census = erasing.what_would_be_erased(db, naming.without_records(game).match.key)
    seasons = night_store.seasons(db)
    sentences = [
        say(words.ERASES, contents=census.listed(say)),
        seasons and say(words.ERASES_SEASONS, seasons=", ".join(seasons)),
        night_store.open_ids(db) and say(words.STOPS_A_COMPETITION),
        goes_on and say(words.KEEPS_THE_MATCH),
        say(words.KEEPS),
        has_copies and say(words.COPIES_STAY),
        is_linked and say(words.OTHER_BOXES_KEEP),
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str)]


PAGES = [Page("settings", "common.settings", place=6)]


def routes(context: Context) -> list[web.RouteDef]:
    box, pin, room = context.box, context.pin, context.room

    async def settings(request: web.Request) -> web.Response:
        names, game = set(await box.recall(matches.every_name)), box.game
        names |= {*game.options.names, *(tally.group for tally in game.markbook.tallies)} - {""}
        names |= {guest.name for guest in game.queue}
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

    async def strike(request: web.Request) -> web.Response:
        match, struck = await body_of(request, match=int, struck=bool)
        if not 0 < match < 1 << 62:
            raise ValueError(f"there is no match {match}")
        await box.edit(lambda db: erasing.strike(db, match, struck))
        return await settings(request)

    async def erase(
        in_the_game: Callable[[Game], Game], on_disk: Callable[[Connection], None]
    ) -> None:
        await box.edit(lambda db: None)  # If the disk will refuse, nothing is erased.
        await box.change(in_the_game)
        await box.edit(on_disk)

    async def erase_name(request: web.Request) -> web.Response:
        [name] = await body_of(request, name=str)
        await carry_out(
            box, lambda db: roster.erasing(db, [p.id for p in players.called(db, name)])
        )
        await erase(
            lambda game: naming.without_name(game, name), lambda db: erasing.erase_name(db, name)
        )
        return await settings(request)

    async def consequences_of_erasing() -> list[str]:
        game, say = box.game, box.say
        has_copies = bool(await asyncio.to_thread(kept.numbers, box.folder))
        return await box.read(
            lambda db: _consequences_of_erasing(db, game, bool(room), has_copies, say)
        )

    async def erase_all(request: web.Request) -> web.Response:
        if await body_of(request, confirm=str) != ["erase"]:
            raise ValueError('to erase everything, confirm must be "erase"')
        check_agreed(request, await consequences_of_erasing())
        await erase(
            naming.without_records, lambda db: erasing.erase_all_but(db, box.game.match.key)
        )
        return await settings(request)

    async def preview_erasing(request: web.Request) -> web.Response:
        return question(await consequences_of_erasing())

    async def health(request: web.Request) -> web.Response:
        if not pin.is_set:
            return web.json_response(health_with_no_pin(box))
        pin.check(request)
        return web.json_response(await health_of(box, room))

    locked = pin.locked
    return [
        web.get("/api/health", health),
        web.get("/api/settings", locked(settings)),
        web.post("/api/settings", locked(set_settings)),
        web.post("/api/strike", locked(strike)),
        web.post("/api/erase-name", locked(erase_name)),
        web.get("/api/erase-all/preview", locked(preview_erasing)),
        web.post("/api/erase-all", locked(erase_all)),
    ]
