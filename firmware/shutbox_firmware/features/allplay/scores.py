"""The scores of an all-play match on their way: results to the host, and its sheet back."""

import math
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from shutbox.play import allplay
from shutbox.play.allplay import Request, Sheet
from shutbox.play.game import Game
from shutbox.play.match import Match, Place
from shutbox_firmware.link import messages, wire
from shutbox_firmware.link.exchange import Received
from shutbox_firmware.link.messages import Behind, Excerpt, WireRequest, WireSheet
from shutbox_firmware.link.room import RETRY_SECONDS
from shutbox_firmware.port import Port
from shutbox_firmware.store import history

_ROUNDS_IN_AN_EXCERPT = 10  # of forty seats, that is about half of the longest message
_MOST_TURNS_THAT_COULD_FIT = 2200


class Scores:
    def __init__(self, port: Port, here: str, publish: Callable[[str, bytes], None]) -> None:
        self.sheet_is_too_long = False
        self.disputed = ""  # the key of a match whose host has other results than this box
        self.sheet_heard_at = -math.inf  # at a guest
        self.asked_at: dict[str, float] = {}  # at the host, when each guest last sent a request
        self._port, self._here, self._publish = port, here, publish
        self._hosted: Match | None = None
        self._news = "", b""  # the topic and the payload that tell how the hosted match stands
        self._looking_up: Future[None] | None = None
        self._heard: Sheet | None = None
        self._last_payload = b""
        self._game_then: Game | None = None
        self._asked: tuple[Request | None, float] = None, 0.0

    def topics(self) -> list[str]:
        return ["sheet/+", "excerpt/+", f"request/{self._here}/+", f"behind/{self._here}/+"]

    def send(self, saved: Game, now: float) -> None:
        """Only what is on disk is sent, so a power cut cannot take back what another box saw."""
        match, link = saved.match, saved.match.link
        if link and link.is_host and match is not self._hosted:
            self._hosted, before, self._news = match, self._news, self._news_of(match)
            self.sheet_is_too_long = self._news[0].startswith("excerpt")
            if self._news != before:
                self._publish(*self._news)
        request, (asked, asked_at) = allplay.request_of(saved, self._heard), self._asked
        if request and link and (request != asked or now >= asked_at + RETRY_SECONDS):
            self._asked = request, now
            self._publish(
                f"request/{link.host}/{self._here}", messages.encode(wire.request_out(request))
            )

    def receive(self, message: Received, now: float) -> None:
        game = self._port.snapshot().game
        box, match, link = message.box, game.match, game.match.link
        if message.kind == "request":
            request = wire.request_in(messages.decode(WireRequest, message.payload))
            if request.key == match.key and box in match.boxes:
                self.asked_at = {b: at for b, at in self.asked_at.items() if b in match.boxes}
                self.asked_at[box] = now
            self.change(partial(allplay.with_request, box=box, request=request))
            self._reply(request.key)
        elif message.kind == "behind":
            behind = messages.decode(Behind, message.payload)
            self._reply(behind.key, behind.round)
        elif link and link.host == box != self._here:
            # Every guest hears the answer to each guest's request, and they are mostly alike.
            is_a_repeat = message.payload == self._last_payload and game is self._game_then
            if message.kind == "excerpt" or not is_a_repeat:  # which may need asking after again
                self._take_the_sheet(message, match, link)
                self._last_payload, self._game_then = message.payload, game
            if self._heard and self._heard.key == match.key:
                self.sheet_heard_at = now

    def _take_the_sheet(self, message: Received, match: Match, link: Place) -> None:
        if message.kind == "sheet":
            sent, rounds = messages.decode(WireSheet, message.payload), allplay.ALL_ROUNDS
        else:
            excerpt = messages.decode(Excerpt, message.payload)
            sent, rounds = excerpt.sheet, range(excerpt.first, excerpt.last + 1)
        sheet = self._heard = wire.sheet_in(sent)
        if allplay.disagrees(match, sheet):
            self.disputed = sheet.key
        self.change(partial(allplay.with_sheet, host=link.host, sheet=sheet, rounds=rounds))
        if link.confirmed < rounds.start and sheet.key == match.key:
            behind = Behind(sheet.key, link.confirmed)
            self._publish(f"behind/{link.host}/{self._here}", messages.encode(behind))

    def _news_of(self, match: Match) -> tuple[str, bytes]:
        """The whole sheet for as long as it fits, since older boxes can read nothing else."""
        if len(match.turns) <= _MOST_TURNS_THAT_COULD_FIT:
            payload = messages.encode(wire.sheet_out(allplay.sheet_of(match)))
            if len(payload) <= messages.MOST_BYTES:
                return f"sheet/{self._here}", payload
        return self._excerpt(match, first=max(1, match.standings.round - 1))

    def _excerpt(self, match: Match, first: int) -> tuple[str, bytes]:
        rounds = range(first, first + _ROUNDS_IN_AN_EXCERPT)
        excerpt = Excerpt(first, rounds[-1], wire.sheet_out(allplay.sheet_of(match, rounds)))
        return f"excerpt/{self._here}", messages.encode(excerpt)

    def _reply(self, key: str, from_round: int | None = None) -> None:
        if self._hosted and self._hosted.key == key:
            news = self._excerpt(self._hosted, from_round) if from_round else self._news
            self._publish(*news)
        elif self._looking_up is None or self._looking_up.done():
            look_up = partial(self._reply_from_the_history, key, from_round)
            self._looking_up = self._port.read(look_up)

    def _reply_from_the_history(
        self, key: str, from_round: int | None, db: sqlite3.Connection
    ) -> None:
        """For a guest that was away while its match ended and the next one began."""
        match = history.read_match(db, key)  # if it raises, the guest gets no reply
        if match.link and match.link.is_host:
            news = self._excerpt(match, from_round) if from_round else self._news_of(match)
            self._publish(*news)

    def change(self, change: Callable[[Game], Game]) -> None:
        """Tried here first, so that the game loop is not troubled by what changes nothing."""
        game = self._port.snapshot().game
        if change(game) is not game:
            self._port.request(change)
