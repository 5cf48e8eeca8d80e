"""A box's part in a room: it says how it stands, and plays all-play as the host or a guest."""

import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from shutbox import allplay
from shutbox.allplay import Offer, Request, Sheet
from shutbox.game import Game
from shutbox.view import Fault
from shutbox_firmware.link import messages
from shutbox_firmware.link.messages import Presence
from shutbox_firmware.link.room import RETRY_SECONDS, Room
from shutbox_firmware.link.transport import Listener, Transport
from shutbox_firmware.settings import Link
from shutbox_firmware.store.folder import Ruined, reading
from shutbox_firmware.store.history import read_match

if TYPE_CHECKING:
    from shutbox_firmware.service import Service


def _for_other_boxes(presence: Presence) -> tuple[object, ...]:
    return presence.match, presence.host, presence.offer


class Member(Room):
    def __init__(
        self, service: "Service", settings: Link, transport: Transport, shows_room: bool
    ) -> None:
        super().__init__(settings.room, transport)
        self.here = settings.own_name
        self.offers: tuple[Offer, ...] = ()
        self._service, self._shows_room = service, shows_room
        self._life = os.urandom(8).hex()
        self._own_topic = f"{self._prefix}box/{self.here}"
        self._presence = self._present()
        self._announced = messages.encode(self._presence)
        self._shown_view = service.view
        self._count = 0
        self._twin: str | None = None
        self._sheet: Sheet | None = None
        self._looking_up: Future[None] | None = None
        self._heard: Sheet | None = None
        self._asked: tuple[Request | None, float] = None, 0.0
        service.watchers.append(lambda _: self.mail.set())
        service.saver.watchers.append(self.mail.set)

    @property
    def fault(self) -> Fault | None:
        game = self._service.table.game
        link = game.match.link
        if link and (game.stage == "lobby" or link.over or (link.is_host and not game.under_way)):
            link = None
        if link and link.here != self.here:
            return Fault("Box renamed", f"This match knows this box as {link.here}: choose New.")
        if self.trouble:
            return Fault("No link", f"No link: {self.trouble}.", urgent=bool(link))
        if self._twin:
            return Fault("Name in use", f"Another box is called {self.here}.", urgent=False)
        host = self.boxes.get(link.host) if link and not link.is_host else None
        if link and host and not (host.online and host.match == game.match.key):
            return Fault("Host is away", f"{link.host}, which hosts this match, is away.")
        return None

    def _listener(self) -> Listener:
        topics = ["box/+", "sheet/+", f"request/{self.here}/+"] + ["live/+"] * self._shows_room
        will = self._own_topic, messages.encode(Presence(online=False, life=self._life))
        return Listener([self._prefix + t for t in topics], self._on_message, self._on_state, will)

    def _on_state(self, trouble: str) -> None:
        super()._on_state(trouble)
        if not trouble:
            self._announce()

    def _announce(self, to_all: bool = True) -> None:
        topic = self._own_topic if to_all else f"{self._prefix}live/{self.here}"
        self._transport.publish(topic, self._announced, retain=True)

    def _present(self) -> Presence:
        game = self._service.table.game
        return messages.presence_of(self._service.view, game, self._life, allplay.offer_of(game))

    def step(self, now: float) -> float:
        super().step(now)
        if self._service.view is not self._shown_view:
            self._shown_view = self._service.view
            if (presence := self._present()) != self._presence:
                # Every box hears the `box` topic, and a small Pi cannot follow forty boxes' lids.
                news = _for_other_boxes(presence) != _for_other_boxes(self._presence)
                self._presence, self._count = presence, self._count + 1
                self._announced = messages.encode(replace(presence, count=self._count))
                self._announce(to_all=news)
        self._find_offers()
        # Only what is on disk is sent, so a power cut cannot take back what another box has seen.
        saved = self._service.saver.safe_game(now)
        if (sheet := allplay.sheet_of(saved.match)) and sheet != self._sheet:
            self._sheet = sheet
            self._send_sheet(sheet)
        request, (asked, asked_at) = allplay.request_of(saved, self._heard), self._asked
        if request and saved.match.link and (request != asked or now >= asked_at + RETRY_SECONDS):
            self._asked = request, now
            topic = f"{self._prefix}request/{saved.match.link.host}/{self.here}"
            self._transport.publish(topic, messages.encode(request))
        return RETRY_SECONDS

    def _find_offers(self) -> None:
        tiles = self._service.table.game.rules.tiles
        offers = (
            box.offer
            for name, box in sorted(self.boxes.items())
            if box.online and box.offer and name == box.offer.host != self.here
        )
        self.offers = tuple(offer for offer in offers if offer.rules.tiles <= tiles)

    def _send_sheet(self, sheet: Sheet) -> None:
        self._transport.publish(f"{self._prefix}sheet/{self.here}", messages.encode(sheet))

    def _send_old(self, key: str) -> None:
        """For a guest that was away while its match ended and the next one began."""
        folder = self._service.saver.folder
        with suppress(sqlite3.Error, Ruined, TypeError), reading(folder) as db:  # it may be unknown
            if sheet := allplay.sheet_of(read_match(db, key)):
                self._send_sheet(sheet)

    def _receive(self, kind: str, box: str, payload: bytes) -> None:
        if kind in ("box", "live"):
            super()._receive(kind, box, payload)
        elif kind == "request":
            request = messages.decode(Request, payload)
            self._change(partial(allplay.with_request, box=box, request=request))
            if self._sheet and self._sheet.key == request.key:
                self._send_sheet(self._sheet)
            elif self._looking_up is None or self._looking_up.done():
                self._looking_up = self._service.chores.submit(partial(self._send_old, request.key))
        elif (link := self._service.table.game.match.link) and link.host == box != self.here:
            self._heard = sheet = messages.decode(Sheet, payload)
            self._change(partial(allplay.with_sheet, host=box, sheet=sheet))

    def _change(self, change: Callable[[Game], Game]) -> None:
        """Tried here first, so that the game loop is not troubled by what changes nothing."""
        game = self._service.table.game
        if change(game) is not game:
            self._service.request(change)

    def _meet(self, box: str, new: Presence) -> None:
        if box != self.here or (new.online and new.life == self._life):
            super()._meet(box, new)
        elif new.online:
            self._twin = new.life
        else:  # the will of an earlier life has covered this one's presence
            self._twin = None
            self._announce()
