"""A box's part in a room: it says how it stands, answers calls, and looks out for offers."""

import contextlib
import math
from dataclasses import replace
from typing import TYPE_CHECKING

from shutbox.play import allplay
from shutbox.play.allplay import Offer
from shutbox.play.game import Game
from shutbox.play.match import Place
from shutbox.referee.view import Fault, View
from shutbox_firmware.link import messages
from shutbox_firmware.link.messages import Answer, Call, Presence, answers_calls
from shutbox_firmware.link.room import RETRY_SECONDS, Received, Room
from shutbox_firmware.link.roster import PATIENCE_SECONDS
from shutbox_firmware.link.scores import Scores
from shutbox_firmware.link.transport import Transport
from shutbox_firmware.settings.sections import LinkSettings

if TYPE_CHECKING:
    from shutbox_firmware.runtime.service import Service

_OLDER_TWIN_SECONDS = 10.0  # it cannot be called, and may only be this box before an upgrade
_CORRECTION_SECONDS = 1.0  # or two boxes with one name would correct each other without a pause


def _for_other_boxes(presence: Presence) -> tuple[object, ...]:
    return presence.match, presence.host, presence.offer


def _place_in_a_match(game: Game) -> Place | None:
    """For as long as it needs the other boxes."""
    link = game.match.link
    if link and (game.stage == "lobby" or link.over or (link.is_host and not game.under_way)):
        return None
    return link


class Member(Room):
    def __init__(
        self, service: "Service", settings: LinkSettings, transport: Transport, shows_room: bool
    ) -> None:
        super().__init__(settings.room, transport)
        self.here = settings.own_name
        self.offers: tuple[Offer, ...] = ()
        self._service, self._shows_room = service, shows_room
        self._scores = Scores(service, self.here, self._publish)
        self._presence = Presence(online=True, life=messages.new_life())
        self._shown_view: View | None = None
        self._is_misreported, self._corrected_at = False, -math.inf
        self._twin, self._twin_until = "", math.inf  # the life of another box with this name
        self._played: dict[str, bool] = {}  # for the key of each offer that is up
        self._host_seen_at: float | None = None
        self._host_is_away = False
        service.watchers.append(lambda _: self.mail.set())
        service.saver.watchers.append(self.mail.set)

    @property
    def fault(self) -> Fault | None:
        game = self._service.table.game
        link = _place_in_a_match(game)
        if link and link.here != self.here:
            return Fault("Box renamed", f"This match knows this box as {link.here}: choose New.")
        if self.trouble:
            return Fault("No link", f"No link: {self.trouble}.", urgent=bool(link))
        if game.stage != "lobby" and self._scores.disputed == game.match.key != "":
            sentence = "The host has other scores for this match than this box has: choose New."
            return Fault("Scores differ", sentence)
        if self._twin:
            return Fault("Name in use", f"Another box is called {self.here}.", urgent=False)
        if link and not link.is_host and self._host_is_away:
            return Fault("Host is away", f"{link.host}, which hosts this match, is away.")
        if link and link.is_host and self._scores.sheet_is_too_long:
            known = self.boxes
            older = [b for b in game.match.boxes if b in known and not answers_calls(known[b])]
            if older:
                cause = "has an older shutbox, which cannot follow a match this long"
                return Fault("Drop the old box", f"{older[0]} {cause}: drop it with menu 4.")
        return None

    def step(self, now: float) -> float:
        self._say_how_it_stands()
        super().step(now)
        if self._is_misreported and now >= self._corrected_at + _CORRECTION_SECONDS:
            self._is_misreported, self._corrected_at = False, now
            self._announce()
        if now >= self._twin_until:
            self._twin = ""
        self._find_offers()
        self._look_for_the_host(now)
        self._scores.send(now)
        return _CORRECTION_SECONDS if self._is_misreported else RETRY_SECONDS

    def _topics(self) -> list[str]:
        for_the_page = ["live/+"] if self._shows_room else []
        return [f"call/{self.here}", "box/+", *for_the_page, *self._scores.topics()]

    def _will(self) -> tuple[str, bytes]:
        gone = Presence(online=False, life=self._presence.life)
        return f"{self._prefix}box/{self.here}", messages.encode(gone)

    def _on_state(self, trouble: str) -> None:
        super()._on_state(trouble)
        if not trouble:
            self._announce()

    def _on_message(self, topic: str, payload: bytes) -> None:
        """A call is answered at once, from the transport's thread, however busy the box is."""
        if topic == f"{self._prefix}call/{self.here}":
            with contextlib.suppress(ValueError):  # a bad one goes on, to be logged with the rest
                call = messages.decode(Call, payload)
                answer = messages.encode(Answer(call.number, self._presence))
                self._publish(f"answer/{call.caller}/{self.here}", answer)
                return
        super()._on_message(topic, payload)

    def _announce(self, kind: str = "box") -> None:
        self._publish(f"{kind}/{self.here}", messages.encode(self._presence), retain=True)

    def _say_how_it_stands(self) -> None:
        view, game, old = self._service.view, self._service.table.game, self._presence
        if view is self._shown_view:
            return
        new = messages.presence_of(view, game, old.life, allplay.offer_of(game))
        self._shown_view = view
        if replace(new, count=old.count) != old:
            self._presence = replace(new, count=old.count + 1)
            if self._started:
                # Every box hears the `box` topic, and a small Pi cannot follow forty boxes' lids.
                self._announce("live" if _for_other_boxes(new) == _for_other_boxes(old) else "box")

    def _find_offers(self) -> None:
        game = self._service.table.game
        offers = [
            box.offer
            for name, box in sorted(self.boxes.items())
            if box.online or name in self.unconfirmed
            if box.offer and name == box.offer.host != self.here
        ]
        # An offer can outlast its match, in the broker's memory.
        self._played = {offer.key: self._was_played(offer.key, game) for offer in offers}
        self.offers = tuple(
            offer
            for offer in offers
            if offer.rules.tiles <= game.rules.tiles and not self._played[offer.key]
        )

    def _was_played(self, key: str, game: Game) -> bool:
        link = game.match.link
        if key == game.match.key and not (link and link.gathering):
            return True
        return self._played[key] if key in self._played else self._service.saver.was_played(key)

    def _look_for_the_host(self, now: float) -> None:
        game = self._service.table.game
        link = _place_in_a_match(game)
        host = self.boxes.get(link.host) if link else None
        if not link or self.trouble or self._host_seen_at is None or (host and host.online):
            self._host_seen_at = now
        has_left = bool(host and host.online and host.match != game.match.key)
        is_silent = now >= self._host_seen_at + PATIENCE_SECONDS
        self._host_is_away = bool(
            link and (has_left or is_silent or self._roster.has_gone(link.host))
        )

    def _connection_changed(self) -> None:
        super()._connection_changed()
        self._twin = ""

    def _receive(self, message: Received, now: float) -> None:
        if message.kind in ("box", "live", "answer"):
            super()._receive(message, now)
        elif message.kind == "call":
            messages.decode(Call, message.payload)  # only a bad one gets this far
        else:
            self._scores.receive(message)
            if not message.retained:
                self._roster.heard_from(message.box)

    def _claimed(self, message: Received, presence: Presence, now: float) -> None:
        if message.box != self.here or (presence.online and presence.life == self._presence.life):
            super()._claimed(message, presence, now)
        elif not presence.online:  # a will has covered this box's presence
            self._is_misreported = True
            self._twin = "" if presence.life == self._twin else self._twin
        elif presence.life != self._twin:  # it is a twin's, or is late from an earlier life
            self._is_misreported = True
            self._roster.doubt(self.here, now)
            if not (answers_calls(presence) or message.retained):
                self._twin, self._twin_until = presence.life, now + _OLDER_TWIN_SECONDS

    def _answered(self, box: str, answer: Answer) -> None:
        if box == self.here and answer.presence.life != self._presence.life:
            self._twin, self._twin_until = answer.presence.life, math.inf
        else:
            super()._answered(box, answer)
