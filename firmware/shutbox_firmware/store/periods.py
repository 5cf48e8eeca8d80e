"""The stretches of time that the records can cover: one of three names, or an evening's date."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from shutbox_firmware.store import play_sessions
from shutbox_firmware.store.dates import day_of, undated_number

NAMED = ("tonight", "month", "all")


def today(db: sqlite3.Connection) -> int:
    return day_of(play_sessions.now(db))


def as_date(day: int) -> str:
    return date.fromordinal(day).isoformat()


def evening_of(period: str) -> int | None:
    """None for one of the names. Raises ValueError if it is not a period."""
    if period in NAMED:
        return None
    if re.fullmatch(r"\d{4}-\d\d-\d\d", period):
        with suppress(ValueError):
            return date.fromisoformat(period).toordinal()
    raise ValueError(
        f"period must be one of {', '.join(NAMED)}, or a date such as 2030-03-14,"
        f" not {period!r:.60}"
    )


def days_of(db: sqlite3.Connection, period: str) -> tuple[int, int]:
    """Its first day and its last. With no date, only tonight is known to be in this month."""
    if period == "all":
        return 0, 1 << 30
    last = evening_of(period) or today(db)
    if period == "month" and not undated_number(last):
        return date.fromordinal(last).replace(day=1).toordinal(), last
    return last, last


def order_of_play(db: sqlite3.Connection) -> Callable[[int], tuple[int, int]]:
    """A key to sort days by. An undated evening comes after the dated one that it followed."""
    has_undated = play_sessions.where(db, "dated_by = 'unknown'", most=1)
    played = play_sessions.where(db, "1")[::-1] if has_undated else []
    first_match = next((stint.first_match for stint in played if stint.first_match), 1 << 62)
    before_any = "SELECT day FROM matches WHERE id < ? ORDER BY id DESC LIMIT 1"
    last_dated = db.execute(f"SELECT ({before_any})", [first_match]).fetchone()[0] or 0
    follows = {}
    for stint in played:
        if stint.is_dated:
            last_dated = day_of(stint.ends)
        else:
            follows[stint.day] = last_dated
    return lambda day: (follows.get(day, last_dated), day) if undated_number(day) else (day, 0)
