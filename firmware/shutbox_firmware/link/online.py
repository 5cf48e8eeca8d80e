"""Which boxes of a room are really there.

A presence is only a claim. A broker may have kept it from long ago, and a network may deliver it
after its box has restarted. So a box is called whenever its claim is in doubt, and only its answer
settles it. Boxes from before there were calls cannot answer, and are believed once they are heard.
"""

from dataclasses import dataclass, replace
from itertools import count

from shutbox_firmware.link.messages import Presence, answers_calls

MOST_BOXES = 64
PATIENCE_SECONDS = 5.0
_CALL_SECONDS, _SLOW_CALL_SECONDS = 1.5, 30.0
_LIVES_REMEMBERED = 4


@dataclass
class _Call:
    number: int  # an answer must quote it, so that a late one proves nothing
    since: float
    due: float
    has_lapsed: bool = False


@dataclass
class _Box:
    claim: Presence
    heard: bool = False  # from the box itself, and not only from the broker's memory
    has_gone: bool = False  # its will has been published
    call: _Call | None = None
    earlier_lives: tuple[Presence, ...] = ()

    @property
    def online(self) -> bool:
        return self.claim.online and self.heard

    def take(self, new: Presence) -> None:
        old = self.claim
        if new.life != old.life:
            self.earlier_lives = (*self.earlier_lives, old)[-_LIVES_REMEMBERED:]
            self.heard = False
        is_older = new.life == old.life and new.count < old.count
        self.claim, self.has_gone = replace(old, online=True) if is_older else new, False

    def is_of_an_earlier_life(self, new: Presence) -> bool:
        return any(
            old.life == new.life and (not old.online or new.count <= old.count)
            for old in self.earlier_lives
        )


class OnlineBoxes:
    def __init__(self) -> None:
        self._boxes: dict[str, _Box] = {}
        self._numbers = count(1)

    def presences(self) -> dict[str, Presence]:
        """Each is `online` only if that is known."""
        return {
            name: box.claim if box.claim.online == box.online else replace(box.claim, online=False)
            for name, box in self._boxes.items()
        }

    def unconfirmed(self) -> frozenset[str]:
        """Those that may be on or off: only the broker tells of them, and they cannot be called."""
        return frozenset(
            name
            for name, box in self._boxes.items()
            if box.claim.online and not box.heard and not answers_calls(box.claim)
        )

    def has_gone(self, name: str) -> bool:
        return name in self._boxes and self._boxes[name].has_gone

    def is_in_life(self, name: str, life: str) -> bool:
        box = self._boxes.get(name)
        return bool(box and box.claim.online and box.claim.life == life)

    def forget(self, name: str) -> None:
        self._boxes.pop(name, None)

    def connection_changed(self) -> None:
        """Wills may have been missed, so nobody is online until they are heard from."""
        for box in self._boxes.values():
            box.claim, box.heard, box.call = replace(box.claim, online=False), False, None

    def claimed(self, name: str, new: Presence, retained: bool, now: float) -> None:
        if name not in self._boxes and len(self._boxes) >= MOST_BOXES:
            raise ValueError(f"the room has {MOST_BOXES} boxes already")
        box = self._boxes.setdefault(name, _Box(new))
        if not new.online:
            self._will(name, new.life, now)
        elif box.online and new.life != box.claim.life and answers_calls(box.claim):
            self.doubt(name, now)  # either life may be the one that is over
        elif box.online and new.life != box.claim.life and box.is_of_an_earlier_life(new):
            pass
        elif retained or new.life != box.claim.life or new.count >= box.claim.count:
            was_online = box.online and new.life == box.claim.life
            box.take(new)
            box.heard = box.heard or not retained
            if not was_online:
                self.doubt(name, now)

    def _will(self, name: str, life: str, now: float) -> None:
        box = self._boxes[name]
        if life == box.claim.life:
            box.claim, box.heard, box.has_gone = replace(box.claim, online=False), False, True
            self.doubt(name, now)  # a will can come late too
        box.earlier_lives = tuple(
            replace(old, online=False) if old.life == life else old for old in box.earlier_lives
        )

    def heard_from(self, name: str) -> None:
        """By any other message, which is all that a box that cannot answer has to show."""
        if (box := self._boxes.get(name)) and not answers_calls(box.claim):
            box.heard = True

    def doubt(self, name: str, now: float) -> None:
        if box := self._boxes.get(name):
            unanswered = box.call if box.call and not box.call.has_lapsed else None
            call = _Call(next(self._numbers), unanswered.since if unanswered else now, due=now)
            box.call = call if answers_calls(box.claim) else None

    def answered(self, name: str, number: int, presence: Presence) -> None:
        box = self._boxes.get(name)
        if box and box.call and box.call.number == number and presence.online:
            box.take(presence)
            box.heard, box.call = True, None

    def calls_due(self, now: float) -> list[tuple[str, int]]:
        """Whom to call now, and the number of each call. A box that stays silent is offline."""
        due = []
        for name, box in self._boxes.items():
            if not (call := box.call):
                continue
            if not call.has_lapsed and now >= call.since + PATIENCE_SECONDS:
                call.has_lapsed, box.heard = True, False
            if now >= call.due:
                call.due = now + (_SLOW_CALL_SECONDS if call.has_lapsed else _CALL_SECONDS)
                due.append((name, call.number))
        return due
