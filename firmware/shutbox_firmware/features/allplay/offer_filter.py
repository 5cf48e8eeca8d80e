"""Works out which of the offers in a room this box could take."""

import json
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from shutbox.play.allplay import Offer
from shutbox.play.game import Game
from shutbox.play.options import Level
from shutbox.referee.view import Fault
from shutbox.rules import CLASSIC
from shutbox.variants import VARIANTS
from shutbox.wording import faults
from shutbox_firmware import codec
from shutbox_firmware.link.messages import Status
from shutbox_firmware.port import Port
from shutbox_firmware.store import history

_MOST_REMEMBERED = 256


def _unknown_rule(offer: dict[str, Any]) -> str:
    """Return a rule that only a later box knows, as a settings file would have it."""
    rules, classroom = offer.get("rules"), offer.get("classroom")
    level = classroom.get("level") if type(classroom) is dict else None
    if type(level) is str and level not in get_args(Level):
        return f"level = {json.dumps(level):.30}"
    for key, value in rules.items() if type(rules) is dict else ():
        is_a_new_word = key in VARIANTS and type(value) is str and value not in VARIANTS[key]
        if is_a_new_word or key not in vars(CLASSIC):
            return f"{json.dumps(key)[1:-1]:.30} = {json.dumps(value):.30}"
    return ""


class OfferFilter:
    def __init__(self, port: Port, here: str, look_again: Callable[[], None]) -> None:
        self.fault: Fault | None = None
        self._port, self._here, self._look_again = port, here, look_again
        self._played_lately: deque[str] = deque(maxlen=_MOST_REMEMBERED)  # Some may be unsaved.
        self._in_the_history: dict[str, Future[bool]] = {}  # This has the key of each open offer.

    def offers(self, online: Mapping[str, Status], game: Game) -> tuple[Offer, ...]:
        link, key = game.match.link, game.match.key
        if link and not link.gathering and key not in self._played_lately:
            self._played_lately.append(key)
        found, fault = [], None
        for name, box in sorted(online.items()):
            if not box.offer or name == self._here:
                continue
            if rule := _unknown_rule(box.offer):
                fault = faults.UNKNOWN_RULE.about(host=name, rule=rule)
                continue
            with suppress(ValueError):  # No box's settings could have led to it.
                offer = codec.build(Offer, box.offer, ignore_unknown_keys=True)
                offer.check()
                found += [offer] if offer.host == name else []
        self.fault = fault
        # A host that is put back from a backup can offer a match that has been played.
        asked = self._in_the_history
        self._in_the_history = {o.key: asked.get(o.key) or self._ask(o.key) for o in found}
        return tuple(o for o in found if o.rules.tiles <= game.rules.tiles and self._is_new(o.key))

    def _ask(self, key: str) -> Future[bool]:
        answer = self._port.read(partial(history.was_played, key=key))
        answer.add_done_callback(lambda _: self._look_again())
        return answer

    def _is_new(self, key: str) -> bool:
        """Take a match for new if the history cannot be read, since joining loses nothing."""
        was_played = self._in_the_history[key]
        if key in self._played_lately or not was_played.done() or was_played.cancelled():
            return False
        return bool(was_played.exception()) or not was_played.result()
