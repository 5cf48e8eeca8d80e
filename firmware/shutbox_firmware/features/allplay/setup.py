"""Gives a linked box its part in all-play."""

from shutbox.play.game import Game
from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox_firmware.features.allplay.attendance import GuestWatch, HostWatch
from shutbox_firmware.features.allplay.offer_filter import OfferFilter
from shutbox_firmware.features.allplay.scores import Scores
from shutbox_firmware.link.exchange import Exchange, Received
from shutbox_firmware.link.member import Member, place_in_a_match
from shutbox_firmware.port import Port
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if (member := parts.member) and member.name:
        all_play = AllPlay(parts.service, member)
        member.add(all_play)
        member.fault_checks.append(all_play.fault)


class AllPlay(Exchange):
    """Watches for other boxes' offers, and keeps the scores of a shared match alike."""

    def __init__(self, port: Port, member: Member) -> None:
        self._port, self._member = port, member
        self._scores = Scores(port, member.here, member.publish)
        self._offers = OfferFilter(port, member.here, look_again=member.mail.set)
        self._host = HostWatch(member, self._scores)
        self._guests = GuestWatch(member, self._scores)

    def topics(self) -> list[str]:
        return self._scores.topics()

    def receive(self, message: Received, now: float) -> None:
        self._scores.receive(message, now)

    def step(self, now: float) -> None:
        box, member = self._port.snapshot(), self._member
        member.offers = self._offers.offers(member.online, box.game)
        self._host.step(box.game, now)
        self._guests.step(box.game, now)
        self._scores.send(box.saved, now)

    def fault(self, game: Game) -> Fault | None:
        if game.stage != "lobby" and self._scores.disputed == game.match.key != "":
            return faults.SCORES_DIFFER
        if (link := place_in_a_match(game)) and self._host.is_away:
            return faults.HOST_AWAY.about(host=link.host)
        return self._offers.fault
