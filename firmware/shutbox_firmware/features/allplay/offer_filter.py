"""Which of the offers in a room this box could take."""

from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial

from shutbox.play.allplay import Offer
from shutbox.play.game import Game
from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox_firmware.link import messages, wire
from shutbox_firmware.link.messages import WireOffer
from shutbox_firmware.link.online import MOST_BOXES
from shutbox_firmware.port import Port
from shutbox_firmware.store import history

_MOST_REMEMBERED = 256


class OfferFilter:
    def __init__(self, port: Port, here: str, look_again: Callable[[], None]) -> None:
        self.fault: Fault | None = None
        self._port, self._here, self._look_again = port, here, look_again
        self._invitations: dict[str, messages.Invitation] = {}
        self._played_lately: deque[str] = deque(maxlen=_MOST_REMEMBERED)  # even if not saved
        self._in_the_history: dict[str, Future[bool]] = {}  # for the key of each offer that is up

    def invited(self, box: str, invitation: messages.Invitation) -> None:
        wire.check_offer(invitation.offer)
        self._invitations.pop(box, None)
        if invitation.offer and len(self._invitations) < MOST_BOXES:
            self._invitations[box] = invitation

    def offers(self, boxes: Mapping[str, messages.Presence], game: Game) -> tuple[Offer, ...]:
        """`boxes` are those that may be on."""
        link, key = game.match.link, game.match.key
        if link and not link.gathering and key not in self._played_lately:
            self._played_lately.append(key)
        found, fault = [], None
        for name, box in sorted(boxes.items()):
            message = box.offer or self._invitation_from(name, box)
            try:
                if message and name == message.host != self._here:
                    found.append(wire.offer_in(message))
            except wire.UnknownRule as rule:
                fault = faults.UNKNOWN_RULE.about(host=name, rule=str(rule))
        self.fault = fault
        # An offer can outlast its match, in the broker's memory.
        asked = self._in_the_history
        self._in_the_history = {o.key: asked.get(o.key) or self._ask(o.key) for o in found}
        return tuple(o for o in found if o.rules.tiles <= game.rules.tiles and self._is_new(o.key))

    def _invitation_from(self, name: str, box: messages.Presence) -> WireOffer | None:
        invitation = self._invitations.get(name)
        if invitation and invitation.offer and invitation.life == box.life:
            return invitation.offer if invitation.offer.key == box.match else None
        return None

    def _ask(self, key: str) -> Future[bool]:
        answer = self._port.read(partial(history.was_played, key=key))
        answer.add_done_callback(lambda _: self._look_again())
        return answer

    def _is_new(self, key: str) -> bool:
        """If the history cannot be read, it is taken to be: joining loses nothing."""
        was_played = self._in_the_history[key]
        if key in self._played_lately or not was_played.done() or was_played.cancelled():
            return False
        return bool(was_played.exception()) or not was_played.result()
