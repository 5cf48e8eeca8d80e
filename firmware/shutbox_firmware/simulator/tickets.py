"""A shared simulator knows each tablet by a secret ticket, and records which box it has."""

import hashlib
import json
import logging
import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path

log = logging.getLogger(__name__)


def new_ticket() -> str:
    return secrets.token_urlsafe(16)


def _digest(ticket: str) -> str:
    """Hash a ticket. Only the hash is stored, so a copy of the state folder controls no box."""
    return hashlib.sha256(ticket.encode(errors="replace")).hexdigest()


class Tickets:
    def __init__(self, boxes: Sequence[str], file: Path) -> None:
        self._boxes, self._file = boxes, file
        self._holders = {box: holder for box, holder in self._saved().items() if box in boxes}

    @property
    def taken(self) -> list[str]:
        return [box for box in self._boxes if box in self._holders]

    def box_of(self, ticket: str) -> str | None:
        digest = _digest(ticket)
        return next((box for box, holder in self._holders.items() if holder == digest), None)

    def take_a_box(self, ticket: str) -> str | None:
        """Return the ticket's box, giving it the first free one if needed. None means all taken."""
        if own := self.box_of(ticket):
            return own
        if free := next((box for box in self._boxes if box not in self._holders), None):
            self._holders[free] = _digest(ticket)
            self._save()
        return free

    def free(self, boxes: Iterable[str]) -> None:
        for box in boxes:
            self._holders.pop(box, None)
        self._save()

    def _saved(self) -> dict[str, str]:
        try:
            saved = json.loads(self._file.read_bytes())
            if not (isinstance(saved, dict) and all(isinstance(v, str) for v in saved.values())):
                raise ValueError("it is not a list of tickets")
        except FileNotFoundError:
            return {}
        except (OSError, ValueError) as error:
            log.warning("Cannot read %s (%s), so every box is free", self._file, error)
            return {}
        return saved

    def _save(self) -> None:
        """Save the tickets. A failure is only logged, so that the lesson goes on."""
        draft = self._file.with_suffix(".new")
        try:
            draft.write_text(json.dumps(self._holders), encoding="utf-8")
            draft.replace(self._file)
        except OSError as error:
            log.warning("Cannot save which tablet has which box: %s", error)
