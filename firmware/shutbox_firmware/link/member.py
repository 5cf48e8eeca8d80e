"""A box's part in a room: it says how it stands, and answers calls."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import replace

from shutbox.play import allplay
from shutbox.play.game import Game
from shutbox.referee.view import Fault, View
from shutbox.wording import faults
from shutbox.wording.faults import LinkProblem
from shutbox_firmware.link import messages, wire
from shutbox_firmware.link.exchange import Received
from shutbox_firmware.link.messages import Answer, Call, Invitation, Presence, answers_calls
from shutbox_firmware.link.presence import place_in_a_match, presence_of
from shutbox_firmware.link.progress import Reporter
from shutbox_firmware.link.room import RETRY_SECONDS, Room
from shutbox_firmware.link.transport import Transport
from shutbox_firmware.port import Attachment, Port, Snapshot
from shutbox_firmware.settings.sections import LinkSettings

_OLDER_TWIN_SECONDS = 10.0  # an old box cannot confirm its name, so the fault wears off
_CORRECTION_SECONDS = 1.0  # or two boxes with one name would correct each other without a pause


def _for_other_boxes(presence: Presence) -> tuple[object, ...]:
    return presence.match, presence.host, presence.offer


class Member(Room, Attachment):
    def __init__(
        self, port: Port, settings: LinkSettings, transport: Transport, shows_room: bool
    ) -> None:
        super().__init__(settings.room, transport)
        self.here = settings.own_name
        self._port, self._shows_room = port, shows_room
        self._presence = Presence(online=True, life=messages.new_life())
        self._reporter = Reporter(port, self.here, self._presence.life, look_again=self.mail.set)
        self._invitation: Invitation | None = None  # none until there has been one
        self._shown_view: View | None = None
        self._is_misreported, self._corrected_at = False, -math.inf
        self._twin, self._twin_until = "", math.inf  # the life of another box with this name
        self.fault_checks: list[Callable[[Game], Fault | None]] = []
        port.subscribe(self.mail.set)

    def _what_is_wrong(self, game: Game) -> Fault | None:
        link = place_in_a_match(game)
        if link and link.here != self.here:
            return faults.BOX_RENAMED.about(name=link.here)
        if self.trouble:
            return replace(faults.NO_LINK.about(trouble=self.trouble), urgent=bool(link))
        if self._twin:
            return faults.NAME_IN_USE.about(name=self.here)
        return next(filter(None, (check(game) for check in self.fault_checks)), None)

    def step(self, now: float) -> float:
        box = self._port.snapshot()
        # First, so that no page has a box's marks before it knows whose they are.
        if self._reporter.has_news(box, now) and self._started:
            self._report_progress()
        self._say_how_it_stands(box)
        super().step(now)
        if self._is_misreported and now >= self._corrected_at + _CORRECTION_SECONDS:
            self._is_misreported, self._corrected_at = False, now
            self._announce()
        if now >= self._twin_until:
            self._twin = ""
        self.fault = self._what_is_wrong(box.game)
        return _CORRECTION_SECONDS if self._is_misreported else RETRY_SECONDS

    def _topics(self) -> list[str]:
        presences = super()._topics() if self._shows_room else ["box/+"]
        return [f"call/{self.here}", *presences]

    def _will(self) -> tuple[str, bytes]:
        gone = Presence(online=False, life=self._presence.life)
        return f"{self._prefix}box/{self.here}", messages.encode(gone)

    def _on_state(self, trouble: LinkProblem | None) -> None:
        super()._on_state(trouble)
        if not trouble:
            self._report_progress()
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
        if self._invitation and kind == "box":
            self._publish(f"invitation/{self.here}", messages.encode(self._invitation), retain=True)

    def _report_progress(self) -> None:
        self._publish(
            f"progress/{self.here}", messages.encode(self._reporter.progress), retain=True
        )

    def _say_how_it_stands(self, box: Snapshot) -> None:
        if box.view is self._shown_view:
            return
        self._shown_view, old, old_invitation = box.view, self._presence, self._invitation
        own_offer = allplay.offer_of(box.game)
        offer = wire.offer_out(own_offer) if own_offer else None
        if offer and not wire.fits_in_a_presence(offer):
            self._invitation, offer = Invitation(old.life, offer), None
        elif self._invitation:
            self._invitation = Invitation(old.life, None)
        new = presence_of(box, self.here, old.life, offer)
        is_for_all = _for_other_boxes(new) != _for_other_boxes(old)
        is_for_all |= self._invitation != old_invitation
        if is_for_all or replace(new, count=old.count) != old:
            self._presence = replace(new, count=old.count + 1)
            if self._started:
                # Every box hears the `box` topic, and a small Pi cannot follow forty boxes' lids.
                self._announce("box" if is_for_all else "live")

    def _connection_changed(self) -> None:
        super()._connection_changed()
        self._twin = ""

    def _receive(self, message: Received, now: float) -> None:
        if message.kind == "call":
            messages.decode(Call, message.payload)  # Only a bad one gets this far.
        else:
            super()._receive(message, now)

    def _claimed(self, message: Received, presence: Presence, now: float) -> None:
        if message.box != self.here or (presence.online and presence.life == self._presence.life):
            super()._claimed(message, presence, now)
        elif not presence.online:  # a will has covered this box's presence
            self._is_misreported = True
            self._twin = "" if presence.life == self._twin else self._twin
        elif presence.life != self._twin:  # it is a twin's, or is late from an earlier life
            self._is_misreported = True
            self.online.doubt(self.here, now)
            if not (answers_calls(presence) or message.retained):
                self._twin, self._twin_until = presence.life, now + _OLDER_TWIN_SECONDS

    def _answered(self, box: str, answer: Answer) -> None:
        if box == self.here and answer.presence.life != self._presence.life:
            self._twin, self._twin_until = answer.presence.life, math.inf
        else:
            super()._answered(box, answer)
