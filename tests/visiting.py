"""These helpers do what visitors to the pages do."""

import json
import urllib.request
from urllib.error import HTTPError

PIN = "0471"
WEB = f'[web]\nlisten = "127.0.0.1:0"\npin = {PIN}\n'
PAGES = ["board", "names", "records", "league", "players", "settings", "class", "room"]
AWKWARD_NAMES = ["=1+1", "<b>Bo</b>", 'O\'Neil "J"; --', "👨‍👩‍👧 Zoë", "שרה"]


def visit(url, data=None, **headers):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return direct.open(urllib.request.Request(url, data, headers), timeout=20)


def url(box, path=""):
    return box.status()["address"] + path.lstrip("/")


def call(box, path, body=None, pin=None, **headers):
    """Return the status, and the answer: JSON if it is that, or else text."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"} | ({"X-Pin": pin} if pin else {}) | headers
    try:
        response = visit(url(box, path), data, **headers)
    except HTTPError as error:
        response = error
    with response:
        text = response.read().decode()
    return response.status, json.loads(text) if "json" in response.headers["Content-Type"] else text


def first_event(box, path, pin=None):
    with visit(url(box, path), **{"X-Pin": pin} if pin else {}) as stream:
        return json.loads(stream.readline().removeprefix(b"data: "))


def room_of(box):
    return dict(first_event(box, "/api/room")["boxes"])


def claim(box, seat, name, pin=None):
    """Put a name to a seat of the match that is being played."""
    match = call(box, "/api/queue")[1]["match"]
    body = {"match": match, "seat": seat, "name": name, "player": ""}
    return call(box, "/api/queue/claim", body, pin)


def sit_down(box, *names):
    """Sit the guests down, and return what each is told."""
    answers = [call(box, "/api/queue", {"name": name, "player": ""}) for name in names]
    assert [status for status, _ in answers] == [200] * len(names), answers
    return [answer for _, answer in answers]


def roster(box):
    """Return each player's id, by their name and any group."""
    everybody = call(box, "/api/players", pin=PIN)[1]["players"]
    return {" ".join(filter(None, (p["name"], p["group"]))): p["id"] for p in everybody}


def enrol(box, text):
    status, answer = call(box, "/api/players/import", text.encode(), PIN)
    assert status == 200, answer


def change_player(box, action, **body):
    return call(box, f"/api/players/{action}", body, PIN)


def regulars(box):
    return [person["name"] for person in call(box, "/api/queue")[1]["regulars"]]
