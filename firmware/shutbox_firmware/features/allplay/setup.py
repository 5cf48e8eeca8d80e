"""Gives a linked box its part in all-play."""

from shutbox.play.game import Game
from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox_firmware.features.allplay.attendance import GuestWatch, HostWatch
from shutbox_firmware.features.allplay.offer_filter import OfferFilter
from shutbox_firmware.features.allplay.scores import Scores
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Received
from shutbox_firmware.link.member import Member
from shutbox_firmware.link.messages import Invitation, answers_calls
from shutbox_firmware.link.presence import place_in_a_match
from shutbox_firmware.port import Port
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if member := parts.member:
        all_play = AllPlay(parts.service, member)
        member.add(all_play)
        member.fault_checks.append(all_play.fault)


class AllPlay:
    """Watches for other boxes' offers, and keeps the scores of a shared match alike."""

    def __init__(self, port: Port, member: Member) -> None:
        self._port, self._member = port, member
        self._scores = Scores(port, member.here, member.publish)
        self._offers = OfferFilter(port, member.here, look_again=member.mail.set)
        self._host = HostWatch(member.online, self._scores)
        self._guests = GuestWatch(member.online, self._scores)

    def topics(self) -> list[str]:
        return ["invitation/+", *self._scores.topics()]

    def receive(self, message: Received, now: float) -> None:
        if message.kind == "invitation":
            self._offers.invited(message.box, messages.decode(Invitation, message.payload))
            return
        self._scores.receive(message, now)
        if not message.retained:
            self._member.online.heard_from(message.box)

    def step(self, now: float) -> None:
        box, member = self._port.snapshot(), self._member
        may_be_on = {n: b for n, b in member.boxes.items() if b.online or n in member.unconfirmed}
        member.offers = self._offers.offers(may_be_on, box.game)
        self._host.step(box.game, member.boxes, not member.trouble, now)
        self._guests.step(box.game, member.boxes, now)
        self._scores.send(box.saved, now)

    def fault(self, game: Game) -> Fault | None:
        link, known = place_in_a_match(game), self._member.boxes
        if game.stage != "lobby" and self._scores.disputed == game.match.key != "":
            return faults.SCORES_DIFFER
        if link and self._host.is_away:
            return faults.HOST_AWAY.about(host=link.host)
        if link and link.is_host and self._scores.sheet_is_too_long:
            older = [b for b in game.match.boxes if b in known and not answers_calls(known[b])]
            if older:
                return faults.BOX_TOO_OLD.about(name=older[0])
        return self._offers.fault
