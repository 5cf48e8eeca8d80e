"""A box with a Pi's clock, and what its admin does about the date."""

import csv
import io
import time

from playing import phase
from recording import a_match, records
from visiting import PIN, call

HOUR, DAY = 3600, 86400


def at(day, hour, minute=0):
    """Return a time in March 2030, in this computer's zone."""
    return int(time.mktime((2030, 3, day, hour, minute, 0, 0, 0, -1)))


def off_and_on(box):
    box.power_cycle()
    if phase(box) == "ask":
        box.tap()


def leave_it(box, seconds):
    box.wait(seconds)
    box.shut(1)  # This wakes it.
    box.lift(1)
    box.wait(1)


def an_evening(box, *scores):
    a_match(box, *scores)
    off_and_on(box)


def clock_of(box):
    status, answer = call(box, "/api/clock", pin=PIN)
    assert status == 200, answer
    return answer


def press(box, unix_time, zone="", sure=False):
    return call(box, "/api/clock", {"time": unix_time, "zone": zone, "sure": sure}, PIN)


def give_a_date(box, evening, date, hour="19:00"):
    body = {"evening": evening["id"], "date": date, "hour": hour}
    return call(box, "/api/clock/evening", body, PIN)


def evenings(box):
    return records(box)["evenings"]


def exported_dates(box):
    """Return each match's date, in the export's order."""
    text = call(box, "/turns.csv", pin=PIN)[1].removeprefix("\ufeff")
    return list({row[0]: row[1] for row in csv.reader(io.StringIO(text))}.values())[1:]
