"""From the game's own types to those of the messages, and back."""

import json
from contextlib import suppress
from typing import Any, get_args

from shutbox.play.allplay import Offer, Request, Result, Sheet
from shutbox.play.classroom import Classroom
from shutbox.play.options import Level
from shutbox.play.resume import differences
from shutbox.play.standings import Seat
from shutbox.rules import CLASSIC, Rules
from shutbox.variants import VARIANTS
from shutbox_firmware import codec
from shutbox_firmware.link.messages import (
    WireClassroom,
    WireOffer,
    WireRequest,
    WireResult,
    WireSeat,
    WireSheet,
)

# What boxes of the first release can read in an offer. It never changes.
_FIRST_RULES = (
    "tiles", "flips", "one_die", "scoring", "dice", "players", "ends", "rounds", "target",
    "outright", "chips",
)  # fmt: skip
_FIRST_VALUES = {
    "flips": ("any-sum", "two-at-most", "sum-or-faces", "one-lid"),
    "one_die": ("never", "six-or-less", "choice", "always"),
    "scoring": ("sum", "count", "digital"),
    "dice": ("box", "real"),
    "ends": ("rounds", "target", "knockout"),
    "chips": ("off", "pot", "second-chip", "difference"),
}
_FIRST_LEVELS = ("six-lids", "pips", "numerals")


class UnknownRule(ValueError):
    """Its text is the rule, as a settings file would have it."""

    def __init__(self, key: str, value: object) -> None:
        super().__init__(f"{json.dumps(key)[1:-1]:.30} = {json.dumps(value):.30}")


def offer_out(offer: Offer) -> WireOffer:
    """A later rule is sent only if it is in use, so that it keeps no older box out for nothing."""
    rules = {key: getattr(offer.rules, key) for key in _FIRST_RULES}
    classroom = None
    if own := offer.classroom:
        classroom = WireClassroom(own.level, own.team, own.lesson, own.game, own.best)
    return WireOffer(offer.key, offer.host, rules | differences(CLASSIC, offer.rules), classroom)


def fits_in_a_presence(offer: WireOffer) -> bool:
    return (
        len(offer.rules) == len(_FIRST_RULES)
        and all(offer.rules[key] in values for key, values in _FIRST_VALUES.items())
        and (offer.classroom is None or offer.classroom.level in _FIRST_LEVELS)
    )


def offer_in(message: WireOffer) -> Offer:
    """Raises UnknownRule for what a later box may offer, and ValueError for what none would."""
    for key, value in message.rules.items():
        is_a_new_word = key in VARIANTS and type(value) is str and value not in VARIANTS[key]
        if is_a_new_word or key not in vars(CLASSIC):
            raise UnknownRule(key, value)
    classroom = None
    if sent := message.classroom:
        level: Any = sent.level
        if level not in get_args(Level):
            raise UnknownRule("level", level)
        classroom = Classroom(level, sent.team, sent.lesson, sent.game, sent.best)
    offer = Offer(message.key, message.host, codec.build(Rules, message.rules), classroom)
    offer.check()
    return offer


def check_offer(message: WireOffer | None) -> None:
    """Raises ValueError if no box would make it. One with an unknown rule passes."""
    if message:
        with suppress(UnknownRule):
            offer_in(message)


def request_out(request: Request) -> WireRequest:
    return WireRequest(request.key, request.names, _results_out(request.results))


def request_in(message: WireRequest) -> Request:
    return Request(message.key, message.names, _results_in(message.results))


def sheet_out(sheet: Sheet) -> WireSheet:
    seats = (WireSeat(s.name, s.joined, s.start, s.left, s.box) for s in sheet.seats)
    return WireSheet(sheet.key, sheet.gathering, tuple(seats), _results_out(sheet.results))


def sheet_in(message: WireSheet) -> Sheet:
    seats = (Seat(s.name, s.joined, s.start, s.left, s.box) for s in message.seats)
    return Sheet(message.key, message.gathering, tuple(seats), _results_in(message.results))


def _results_out(results: tuple[Result, ...]) -> tuple[WireResult, ...]:
    return tuple(WireResult(result.round, result.seat, result.open) for result in results)


def _results_in(results: tuple[WireResult, ...]) -> tuple[Result, ...]:
    return tuple(Result(result.round, result.seat, result.open) for result in results)
