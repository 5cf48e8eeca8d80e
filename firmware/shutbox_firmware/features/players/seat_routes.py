"""Guests sit down for the next match, or put their name to a seat. They can change no rule."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from shutbox.play import naming, seating
from shutbox.play.game import Game
from shutbox.play.lineup import Guest
from shutbox.play.options import MAX_NAME_LENGTH, unnamed
from shutbox.play.players import Person
from shutbox_firmware.errors import BoxError, Refused
from shutbox_firmware.features.players import head_start_routes, refusal_words, roster
from shutbox_firmware.store import players
from shutbox_firmware.web import refusals
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import body_of
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.visitor import Visitor

log = logging.getLogger(__name__)
MOST_A_MINUTE = 60  # Each is a write to the SD card.
_REGULARS_SHOWN = 16


def routes(box: AsyncPort, pin: PinGuard) -> list[web.RouteDef]:
    seats = Seats(box, pin)
    return [
        web.get("/api/queue", seats.queue),
        web.post("/api/queue", seats.sit_down),
        web.post("/api/queue/leave", seats.get_up),
        web.post("/api/queue/claim", seats.claim),
        *head_start_routes.routes(box, pin, seats.check_that_they_may),
    ]


class Seats:
    def __init__(self, box: AsyncPort, pin: PinGuard) -> None:
        self._box, self._pin = box, pin
        self._recent: deque[float] = deque(maxlen=MOST_A_MINUTE)

    async def queue(self, request: web.Request, **news: object) -> web.Response:
        visitor, regulars = Visitor(self._box, self._pin, request), list[Person]()
        with suppress(BoxError):  # Guests can still sit down.
            regulars = await visitor.recall(players.regulars, _REGULARS_SHOWN)
        game = self._box.game
        in_line = [guest.name for guest in seating.next_up(game)]
        later = [guest.name for guest in game.with_the_queue_seated().queue]
        present = [] if self._names_are_for_the_next_match() else game.match.seats
        hidden = visitor.hidden_in(game) - {news.get("name")}  # They have typed that one.
        return web.json_response(
            {
                "match": game.match.key,
                "now": _as_shown([seat.name for seat in present], hidden),
                "next": [None if n in hidden else n for n in in_line if n not in later],
                "later": [None if name in hidden else name for name in later],
                "is_a_rematch": len(seating.waiting(game)) < len(in_line),
                "has_a_fixture": bool(game.fixture),
                "regulars": [vars(person) for person in regulars],
                "naming": game.options.naming,
                "longest": MAX_NAME_LENGTH,
                **news,
            }
        )

    async def sit_down(self, request: web.Request) -> web.Response:
        name, player = await body_of(request, name=str, player=str)
        self.check_that_they_may(request)
        found = await self._who_it_may_be(request, name, player)
        if len(found) > 1:
            return await self.queue(request, which=[vars(person) for person in found])
        [person], news = found, dict[str, object]()

        def sit(game: Game) -> Game:
            place = seating.place_of(person, seating.waiting(game))
            game = seating.sat_down(game, person)
            news["was_in"] = place is not None
            news["name"] = game.queue[-1 if place is None else place].name
            return game

        await self._change(sit, request)
        return await self.queue(request, **news)

    async def get_up(self, request: web.Request) -> web.Response:
        [name] = await body_of(request, name=str)
        self.check_that_they_may(request)
        await self._change(lambda game: seating.got_up(game, name), request)
        return await self.queue(request)

    async def claim(self, request: web.Request) -> web.Response:
        """Put a name to an unnamed seat, if its match is still the one that the page showed."""
        match, seat, name, player = await body_of(
            request, match=str, seat=int, name=str, player=str
        )
        self.check_that_they_may(request)
        found = await self._who_it_may_be(request, name, player)
        if len(found) > 1:
            return await self.queue(request, which=[vars(person) for person in found])

        def take(game: Game) -> Game:
            names = [each.name for each in game.match.seats]
            is_that_match = game.match.key == match and not self._names_are_for_the_next_match()
            if not is_that_match or names[seat - 1 : seat] != [unnamed(seat)]:
                raise ValueError(self._box.say(refusals.SEAT_IS_TAKEN))
            return naming.named(game, seat, Guest(found[0].name, found[0].id))

        await self._change(take, request)
        return await self.queue(request, name=found[0].name)

    def _names_are_for_the_next_match(self) -> bool:
        """Return True at a finished or deserted match, whose scores nobody must inherit."""
        game = self._box.game
        return not game.under_way or bool(game.match.link) or self._box.view.phase == "ask"

    def check_that_they_may(self, request: web.Request) -> None:
        if "X-Pin" in request.headers:
            self._pin.check(request)
        elif not self._box.game.options.naming:
            raise web.HTTPForbidden(text=self._box.say(refusals.NAMING_IS_OFF))
        if len(self._recent) == MOST_A_MINUTE and time.monotonic() - self._recent[0] < 60:
            raise web.HTTPTooManyRequests(text=self._box.say(refusals.TOO_MANY_NAMES))
        self._recent.append(time.monotonic())

    async def _who_it_may_be(self, request: web.Request, name: str, player: str) -> list[Person]:
        """Return each player who is meant. Somebody new has no id until they have played."""
        # Outside class mode, typing a name must not tell a stranger that a pupil has it.
        in_class = self._box.game.options.mode == "class"
        store = self._box if in_class else Visitor(self._box, self._pin, request)
        if player:
            if person := await store.read(players.by_id, player):
                return [await store.read(players.as_seated, person)]
            raise Refused(refusal_words.NO_SUCH_PLAYER)
        name, _ = roster.checked(name, "")
        with suppress(BoxError):  # Guests can sit down even if the store cannot be read.
            if found := await store.recall(players.called, name):
                return found
        return [Person("", name)]

    async def _change(self, change: Callable[[Game], Game], request: web.Request) -> None:
        await self._box.change(change)
        log.info("The seats were changed from %s", request.remote)  # Logs must hold no name.


def _as_shown(names: list[str], hidden: set[str]) -> list[str | None]:
    """Return "" for a seat with no name, and None for a pupil's."""
    return [
        "" if name == unnamed(seat) else None if name in hidden else name
        for seat, name in enumerate(names, 1)
    ]
