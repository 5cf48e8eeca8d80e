"""Answers the board's requests."""

from aiohttp import web

from shutbox.referee.public_view import without_verdict
from shutbox.referee.view import View
from shutbox.wording.words import Words
from shutbox_firmware.features.records import matches
from shutbox_firmware.features.scoreboard.board import board_of
from shutbox_firmware.features.scoreboard.join_code import join_code
from shutbox_firmware.port import Shown
from shutbox_firmware.store.rule_sets import RuleSet
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.live_routes import view_stream
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.visitor import Visitor

PAGES = [Page("board", "common.board", place=1)]


def routes(context: Context) -> list[web.RouteDef]:
    box = context.box

    def board(view: View, unfiltered: Shown, say: Words) -> object:
        return board_of(view, unfiltered, context.room.here, say)

    async def tonight(request: web.Request) -> web.Response:
        rule_set = RuleSet(box.view.rules, box.view.classroom)
        visitor = Visitor(box, context.pin, request)
        return web.json_response(await visitor.recall(matches.tonights_best, rule_set))

    async def join(request: web.Request) -> web.Response:
        return join_code(request, box.view.address)

    # A page must know when it is stale, and cannot see a comment, so heartbeats repeat the data.
    boards = view_stream(
        context,
        board,
        language=lambda: box.say,
        with_the_pin=lambda shown: without_verdict(shown.view),
        repeat_as_heartbeat=True,
    )
    return [
        web.get("/api/board", boards, allow_head=False),
        web.get("/api/tonight", tonight),
        web.get("/api/join.svg", join),
    ]
