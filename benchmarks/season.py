"""This times a season's table with 1,000 players, in `make bench-web`."""

import json
import random
import sqlite3
import statistics
import time
import urllib.request
from dataclasses import replace
from datetime import date

from pages import running_box
from rig import machine
from shutbox.rules import CLASSIC
from shutbox_firmware.features.competitions import night_store
from shutbox_firmware.features.competitions.draw import changes
from shutbox_firmware.features.competitions.night import Night
from shutbox_firmware.store import outbox, players

TURNS, PLAYERS, SEASONS, NIGHTS_A_SEASON = 200_000, 1000, 5, 52
ENTRANTS, MATCHES_EACH = 64, 9  # These are the most that a night can have.
PAGE = "league", "static/league.js", "api/league/season?name=Season+0", "api/league"


def fill(db: sqlite3.Connection) -> None:
    rng = random.Random(1)
    while (count := players.count(db)) < PLAYERS:
        players.id_for(db, f"Regular {count}", in_class=False)
    ids = rng.sample([person.id for person in players.everybody(db)], PLAYERS)
    for week in range(SEASONS * NIGHTS_A_SEASON):
        here = [ids[(week * ENTRANTS + seat) % PLAYERS] for seat in range(ENTRANTS)]
        night = changes.drawn("league", here, MATCHES_EACH)
        results = (
            match.decided(rng.choice(match.pair), "played", (rng.randrange(99), rng.randrange(99)))
            for match in night.matches
        )
        day, season = date.today().toordinal() - 7 * week, f"Season {week // NIGHTS_A_SEASON}"
        played = replace(night, matches=tuple(results))
        night_store.put(db, Night(outbox.new_id(), day, season, CLASSIC, 0, 0, played))


def season_time() -> float:
    direct, times = urllib.request.build_opener(urllib.request.ProxyHandler({})), []
    with running_box(TURNS) as (service, _):
        service.edit(fill).result()
        for _ in range(9):
            service.saver.revision += 1  # This empties the cache, as a move does.
            started = time.perf_counter()
            answers = [direct.open(service.view.address + path).read() for path in PAGE]
            times.append(time.perf_counter() - started)
    assert len(json.loads(answers[2])["season"]["table"]) == PLAYERS
    return statistics.median(times)


if __name__ == "__main__":
    print(machine())
    size = f"{PLAYERS:,} players, {NIGHTS_A_SEASON} full nights"
    print(f"A season's table, {size}: {1000 * season_time():.0f} ms")
