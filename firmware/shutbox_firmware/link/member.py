"""A member is a box's own part in a room. A box on its own is the only member of one."""

import os
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from shutbox.play import allplay, seating
from shutbox.play.game import Game
from shutbox.play.lineup import fixture_key_of
from shutbox.play.match import Place as PlaceInAMatch
from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox_firmware.link import messages
from shutbox_firmware.link.card import CardMaker
from shutbox_firmware.link.exchange import Received
from shutbox_firmware.link.messages import Status
from shutbox_firmware.link.room import HELLO, Room
from shutbox_firmware.link.transport import Transport
from shutbox_firmware.port import Attachment, Port, Snapshot
from shutbox_firmware.store.room import Place

# Version 1 had the broker retain players' names on `box` and these, and an erasure must reach them.
_OLD_VERSION, _OLD_KINDS = 1, ("live", "progress")


def place_in_a_match(game: Game) -> PlaceInAMatch | None:
    """Return the box's place in an all-play match, for as long as it needs the other boxes."""
    link = game.match.link
    if link and (game.stage == "lobby" or link.over or (link.is_host and not game.under_way)):
        return None
    return link


class Member(Room, Attachment):
    def __init__(
        self,
        port: Port,
        place: Place,
        transport: Transport,
        has_pages: bool,
        has_pin: bool,
        has_lids: bool = True,
    ) -> None:
        super().__init__(place.room, transport)
        self.here, self.is_hub = place.box, place.is_hub
        self._port, self._has_pages, self._has_lids = port, has_pages, has_lids
        session = os.urandom(8).hex()
        self.status = Status(online=True, session=session, is_hub=self.is_hub, has_pin=has_pin)
        self.boxes = {self.here: self.status}
        # This grows whenever anybody connects, and so may have missed something.
        self.greetings = 0
        self.twin = ""  # This is the session of another box that has this one's name.
        self.fault_checks: list[Callable[[Game], Fault | None]] = []
        self._card_maker = CardMaker(port, self.here, self.mail.set)
        self._must_announce = self._must_send_the_card = False
        port.subscribe(self.mail.set)

    def report(self, **changes: Any) -> None:
        """Change this box's status, which is announced at the end of the step."""
        if any(getattr(self.status, key) != value for key, value in changes.items()):
            self.status = replace(self.status, **changes)
            self.boxes, self._must_announce = self.boxes | {self.here: self.status}, True

    def step(self, now: float) -> float:
        box = self._port.snapshot()
        self.report(address=box.view.address, **self._about_the_game(box))
        delay = super().step(now)
        if self._must_announce:
            self.report(count=self.status.count + 1)
            self._must_announce = False
            self.publish(f"box/{self.here}", self.status, retain=True)
        if self.name and self._has_lids:
            if self._card_maker.has_news(box, now) or self._must_send_the_card:
                self.publish(f"card/{self.here}", self._card_maker.card)
            self._must_send_the_card = False
        self.fault = self._what_is_wrong(box.game)
        return delay

    def _about_the_game(self, box: Snapshot) -> dict[str, Any]:
        game, saved, link = box.game, box.saved, box.game.match.link
        if not self._has_lids:
            return {}
        if game.stage == "lobby" and not game.match.standings.winners:
            link = None  # It has left that match.
        offer = allplay.offer_of(game)
        return {
            "lids": game.rules.tiles,
            "is_free": seating.is_free(saved),
            "is_called": bool(game.fixture),
            "fixture": (saved.under_way and fixture_key_of(saved.match)) or saved.finished_fixture,
            "group": game.assignment.key if game.assignment else "",
            "is_paused": box.view.paused,
            "match": game.match.key if link else "",
            "host": link.host if link else "",
            "offer": asdict(offer) if offer else None,
        }

    def _what_is_wrong(self, game: Game) -> Fault | None:
        link = place_in_a_match(game)
        if link and self.name and link.here != self.here:
            return faults.BOX_RENAMED.about(name=link.here)
        if self.trouble:
            return replace(faults.NO_LINK.about(trouble=self.trouble), urgent=bool(link))
        if self.twin:
            return faults.NAME_IN_USE.about(name=self.here)
        if fault := next(filter(None, (check(game) for check in self.fault_checks)), None):
            return fault
        hubs = [name for name, box in self.online.items() if box.is_hub and name != self.here]
        if self.is_hub and hubs:
            return faults.SECOND_HUB.about(name=hubs[0])
        return faults.OTHER_VERSION.about(name=min(self.outdated)) if self.outdated else None

    def _topics(self) -> list[str]:
        shows_cards = ["card/+"] if self._has_pages else []
        return ["box/+", HELLO, *shows_cards, *(f"{kind}/+" for kind in _OLD_KINDS)]

    def _will(self) -> tuple[str, bytes]:
        return f"{self._prefix}box/{self.here}", messages.encode(self._status_when_off())

    def _status_when_off(self) -> Status:
        return Status(
            online=False, session=self.status.session, is_hub=self.is_hub, lids=self.status.lids
        )

    def _connection_changed(self) -> None:
        super()._connection_changed()
        self.twin, self.outdated = "", frozenset()

    def _receive(self, message: Received, retained: bool, now: float) -> None:
        if message.kind == "hello":
            self._must_announce = self._must_send_the_card = True
            self.greetings += 1
        elif message.kind in _OLD_KINDS:
            if message.payload:
                self.clear(f"{message.kind}/{message.box}")
                # A box of that version does not answer a hello, so this may be all that is heard.
                self._note_outdated(message.box, is_on=not retained)
        else:
            super()._receive(message, retained, now)

    def _note_status(self, name: str, payload: bytes, retained: bool) -> None:
        try:
            if name == self.here:
                self._check_own_status(payload, retained)
            else:
                super()._note_status(name, payload, retained)
                self.outdated -= {name} if payload else set()
        except messages.OtherVersion as other:
            if name == self.here:
                self._must_announce = True
                return
            if other.version == _OLD_VERSION:  # A later box would send it again without end.
                self.clear(f"box/{name}")
            self._note_outdated(name, is_on=not retained and b'"online":true' in payload)

    def _check_own_status(self, payload: bytes, retained: bool) -> None:
        """Announce again if a will or a twin has covered this box's status."""
        heard = messages.decode(Status, payload) if payload else self._status_when_off()
        if retained or (heard.online and heard.session in (self.status.session, self.twin)):
            return
        self._must_announce = True
        if heard.online or heard.session == self.twin:
            self.twin = heard.session if heard.online else ""

    def _note_outdated(self, name: str, is_on: bool) -> None:
        is_named = is_on and name != self.here
        self.outdated = self.outdated | {name} if is_named else self.outdated - {name}
