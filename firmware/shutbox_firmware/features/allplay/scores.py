"""Carries the scores of an all-play match: results to the host, and its sheet back."""

import math
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from shutbox.play import allplay
from shutbox.play.allplay import Request, Sheet
from shutbox.play.game import Game
from shutbox.play.match import Match
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Publish, Received
from shutbox_firmware.link.room import RETRY_SECONDS
from shutbox_firmware.port import Port
from shutbox_firmware.store import history


class Scores:
    def __init__(self, port: Port, here: str, publish: Publish) -> None:
        self.disputed = ""  # This is the key of a match whose host has other results than this box.
        self.sheet_heard_at = -math.inf
        self.asked_at: dict[str, float] = {}  # The host notes when each guest last sent a request.
        self._port, self._here, self._publish = port, here, publish
        self._hosted: Match | None = None
        self._sent: Sheet | None = None
        self._looking_up: Future[None] | None = None
        self._heard: Sheet | None = None
        self._last_payload = b""
        self._game_then: Game | None = None
        self._asked: tuple[Request | None, float] = None, 0.0

    def topics(self) -> list[str]:
        return ["sheet/+", f"request/{self._here}/+"]

    def send(self, saved: Game, now: float) -> None:
        """Send only what is on disk, so that a power cut cannot take back what another box saw."""
        match, link = saved.match, saved.match.link
        if link and link.is_host and match is not self._hosted:
            self._hosted, before, self._sent = match, self._sent, allplay.sheet_of(match)
            if self._sent != before:
                self._publish(f"sheet/{self._here}", self._sent)
        request, (asked, asked_at) = allplay.request_of(saved, self._heard), self._asked
        if request and link and (request != asked or now >= asked_at + RETRY_SECONDS):
            self._asked = request, now
            self._publish(f"request/{link.host}/{self._here}", request)

    def receive(self, message: Received, now: float) -> None:
        game = self._port.snapshot().game
        box, match, link = message.box, game.match, game.match.link
        if message.kind == "request":
            request = messages.decode(Request, message.payload)
            if request.key == match.key and box in match.boxes:
                self.asked_at = {b: at for b, at in self.asked_at.items() if b in match.boxes}
                self.asked_at[box] = now
            self.change(partial(allplay.with_request, box=box, request=request))
            self._reply(request.key)
        elif link and link.host == box != self._here:
            # Every guest hears the answer to each guest's request, and they are mostly alike.
            if message.payload != self._last_payload or game is not self._game_then:
                sheet = self._heard = messages.decode(Sheet, message.payload)
                if allplay.disagrees(match, sheet):
                    self.disputed = sheet.key
                self.change(partial(allplay.with_sheet, host=box, sheet=sheet))
                self._last_payload, self._game_then = message.payload, game
            if self._heard and self._heard.key == match.key:
                self.sheet_heard_at = now

    def _reply(self, key: str) -> None:
        if self._sent and self._sent.key == key:
            self._publish(f"sheet/{self._here}", self._sent)
        elif self._looking_up is None or self._looking_up.done():
            self._looking_up = self._port.read(partial(self._reply_from_the_history, key))

    def _reply_from_the_history(self, key: str, db: sqlite3.Connection) -> None:
        """Answer a guest that was away while its match ended and the next one began."""
        match = history.read_match(db, key)  # If this raises, the guest gets no reply.
        if match.link and match.link.is_host:
            self._publish(f"sheet/{self._here}", allplay.sheet_of(match))

    def change(self, change: Callable[[Game], Game]) -> None:
        """Try the change here first, so that one that does nothing costs the game loop nothing."""
        game = self._port.snapshot().game
        if change(game) is not game:
            self._port.request(change)
