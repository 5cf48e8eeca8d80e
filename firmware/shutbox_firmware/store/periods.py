"""Defines the periods that records can cover: tonight, this month, all time, or one evening."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from shutbox_firmware.store import play_sessions
from shutbox_firmware.store.dates import LAST_EVENING, undated_evening, undated_number

NAMED = ("tonight", "month", "all")


def tonight(db: sqlite3.Connection) -> int:
    return play_sessions.now(db).evening


def name_of(evening: int) -> str:
    """Return the evening as the pages name it, such as "2030-03-14" or "undated-3"."""
    number = undated_number(evening)
    return f"undated-{number}" if number else date.fromordinal(evening).isoformat()


def evening_of(period: str) -> int | None:
    """Return the period's evening, or None if it is in NAMED. Raise ValueError if it is neither."""
    if period in NAMED:
        return None
    if undated := re.fullmatch(r"undated-([1-9][0-9]{0,5})", period):
        return undated_evening(int(undated[1]))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", period):
        with suppress(ValueError):
            return date.fromisoformat(period).toordinal()
    raise ValueError(
        f"period must be one of {', '.join(NAMED)}, or a date such as 2030-03-14,"
        f" not {period!r:.60}"
    )


def evenings_in(db: sqlite3.Connection, period: str) -> tuple[int, int]:
    """Return the period's lowest and highest evening. With no date, this month is only tonight."""
    if period == "all":
        return -LAST_EVENING, LAST_EVENING
    last = evening_of(period) or tonight(db)
    if period == "month" and not undated_number(last):
        return date.fromordinal(last).replace(day=1).toordinal(), last
    return last, last


def order_of_play(db: sqlite3.Connection) -> Callable[[int], tuple[int, int]]:
    """Return a key that sorts evenings, with each undated one after the date that it followed."""
    has_undated = play_sessions.where(db, "starts IS NULL", most=1)
    sessions = play_sessions.where(db, "1")[::-1] if has_undated else []
    first_match = next((each.first_match for each in sessions if each.first_match), 1 << 62)
    before_any = "SELECT max(evening, 0) FROM matches WHERE id < ? ORDER BY id DESC LIMIT 1"
    last_dated = db.execute(f"SELECT ({before_any})", [first_match]).fetchone()[0] or 0
    follows = {}
    for session in sessions:
        if session.is_dated:
            last_dated = session.end.evening
        else:
            follows[session.number] = last_dated

    def key(evening: int) -> tuple[int, int]:
        number = undated_number(evening)
        return (follows.get(number, last_dated), number) if number else (evening, 0)

    return key
