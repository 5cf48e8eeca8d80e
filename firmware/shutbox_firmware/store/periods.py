"""The stretches of time that the records can cover: one of three names, or an evening's date."""

import re
import time
from contextlib import suppress
from datetime import date

from shutbox_firmware.store.history import day_of

NAMED = ("tonight", "month", "all")


def today() -> int:
    return day_of(time.time())


def as_date(day: int) -> str:
    return date.fromordinal(day).isoformat()


def days_of(period: str) -> tuple[int, int]:
    """Its first day and its last. Raises ValueError if it is not a period."""
    if period in NAMED:
        last = today()
        first = date.fromordinal(last).replace(day=1).toordinal()
        return {"tonight": (last, last), "month": (first, last), "all": (0, 1 << 30)}[period]
    if re.fullmatch(r"\d{4}-\d\d-\d\d", period):
        with suppress(ValueError):
            day = date.fromisoformat(period).toordinal()
            return day, day
    raise ValueError(
        f"period must be one of {', '.join(NAMED)}, or a date such as 2030-03-14,"
        f" not {period!r:.60}"
    )
