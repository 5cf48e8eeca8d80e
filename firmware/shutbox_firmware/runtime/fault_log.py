"""Each fault is logged when it appears, but not often, or a loose wire would fill the log."""

import logging

from shutbox.referee.view import Fault
from shutbox.wording.faults import sentence_of
from shutbox.wording.words import ENGLISH

log = logging.getLogger(__name__)

_LOG_AGAIN_SECONDS = 600.0


class FaultLog:
    def __init__(self) -> None:
        self._quiet_until: dict[Fault, float] = {}

    def note(self, before: tuple[Fault, ...], after: tuple[Fault, ...], now: float) -> None:
        for fault in after:
            if fault not in before and now >= self._quiet_until.get(fault, now):
                still_quiet = {old: end for old, end in self._quiet_until.items() if end > now}
                self._quiet_until = still_quiet | {fault: now + _LOG_AGAIN_SECONDS}
                log.warning("%s", sentence_of(fault, ENGLISH))
