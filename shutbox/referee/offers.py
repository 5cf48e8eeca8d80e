"""Decide what the lobby says about other boxes' all-play matches."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

from shutbox.play.allplay import Offer
from shutbox.play.game import Game
from shutbox.play.match import PartingReason

_MOST_DECLINED = 64
NOTICE_SECONDS = 15.0
READING_SECONDS = 2.0  # A tap sooner than this was meant for the screen before.


@dataclass(frozen=True)
class Notice:
    """A notice says why this box is not in a match."""

    why: PartingReason | Literal["declined"]
    host: str


class Offers:
    """This asks about each offer in turn, and says so when one that was wanted has gone."""

    def __init__(self) -> None:
        self.open: tuple[Offer, ...] = ()
        self.shown: Offer | None = None
        self._declined: deque[Offer] = deque(maxlen=_MOST_DECLINED)
        self._news: Notice | None = None
        self._news_at = 0.0
        self._was_playing = False

    @property
    def has_news(self) -> bool:
        """Return whether a notice fills the screen, so that a tap only dismisses it."""
        return self._news is not None

    @property
    def notice(self) -> Notice | None:
        if self._news or self.shown or not self.open:
            return self._news
        return Notice("declined", self.open[0].host)

    def choose_from(self, offers: tuple[Offer, ...], game: Game, now: float) -> bool:
        """Show the first offer that was not declined, and return whether the screen changes."""
        before = self.shown, self._news, self.open
        is_free = game.stage == "lobby" and not game.fixture
        self.open = offers if is_free else ()
        if is_free and (news := self._lost_match_notice(game)):
            self._news, self._news_at = news, now
        self._was_playing = game.stage != "lobby"
        wanted = next((offer for offer in self.open if offer not in self._declined), None)
        is_superseded = wanted and self._news != Notice("full", wanted.host)
        if is_superseded or not is_free or now >= self._news_at + NOTICE_SECONDS:
            self._news = None
        self.shown = None if self._news else wanted
        return (self.shown, self._news, self.open) != before

    def _lost_match_notice(self, game: Game) -> Notice | None:
        link = game.match.link
        if self._was_playing and link and link.parting not in (None, "dropped"):
            return Notice(link.parting, link.host)
        if self.shown and self.shown not in self.open:
            return Notice("missed", self.shown.host)
        return None

    def dismiss_news(self, pressed_at: float) -> None:
        if pressed_at >= self._news_at + READING_SECONDS:
            self._news = None

    def decline(self) -> None:
        if self.shown:
            self._declined.append(self.shown)
        self.shown = None
