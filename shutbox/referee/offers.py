"""Which of the other boxes' all-play matches the lobby asks about."""

from collections import deque

from shutbox.play.allplay import Offer

_MOST_DECLINED = 64


class Offers:
    def __init__(self) -> None:
        self.shown: Offer | None = None
        self._declined: deque[Offer] = deque(maxlen=_MOST_DECLINED)

    def choose_from(self, offers: tuple[Offer, ...]) -> bool:
        """Shows the first that has not been declined. True if that is a change."""
        before = self.shown
        self.shown = next((offer for offer in offers if offer not in self._declined), None)
        return self.shown != before

    def decline(self) -> None:
        if self.shown:
            self._declined.append(self.shown)
        self.shown = None
