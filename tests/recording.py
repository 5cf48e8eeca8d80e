"""Making records, and reading them."""

import time

from playing import play_round
from storing import query
from visiting import call


def a_match(box, *scores):
    """Play a match of one round."""
    box.tap()
    play_round(box, *scores)
    box.tap()


def set_the_clock(monkeypatch, month, day, hour):
    monkeypatch.setattr(time, "time", lambda: time.mktime((2030, month, day, hour, 0, 0, 0, 0, -1)))


def records(box, query=""):
    status, found = call(box, f"/api/records?{query}")
    assert status == 200, found
    return found


def lines_of(found):
    return {p["name"]: (p["turns"], p["average"], p["shut"], p["wins"]) for p in found["players"]}


def board(box, query=""):
    return lines_of(records(box, query))


def id_of(box, name):
    [(id_,)] = query(box._state_dir, "SELECT id FROM players WHERE name = ?", name)
    return id_


def page_of(box, name, query=""):
    return call(box, f"/api/player?id={id_of(box, name)}&{query}")[1]


def edit(box, *statements):
    """Edit the store as a page would, so that the box knows that its records have changed."""
    box._service.edit(lambda db: [db.execute(each) for each in statements]).result()
    box.wait(0.1)
