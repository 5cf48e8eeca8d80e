"""This times a hundred live boards and the records of five years, in `make bench-web`."""

import asyncio
import json
import multiprocessing
import statistics
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import aiohttp

import busy_pub
from rig import machine, percentile, running, tap
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.runtime.service import Service
from shutbox_firmware.settings.sections import Settings, WebSettings
from shutbox_firmware.store import periods

BOARDS, TAPS = 100, 200
ALL_TIME = "api/records?period=all"
BUSIEST_PLAYER = "SELECT player FROM seats GROUP BY player ORDER BY sum(turns) DESC LIMIT 1"
FIRST_EVENING = "SELECT min(evening) FROM matches"


@contextmanager
def running_box(turns: int) -> Iterator[tuple[Service, Wiring]]:
    settings = Settings(web=WebSettings(listen="127.0.0.1:0"))
    wiring = Wiring(settings.pins)
    with tempfile.TemporaryDirectory() as folder:
        busy_pub.fill(Path(folder), turns)
        with running(settings, Path(folder), wiring, MockBus(settings.display)) as service:
            while not service.view.address:
                time.sleep(0.05)
            service.read(lambda _: None).result()  # This waits for the store's start-up check.
            yield service, wiring


def load_time(service: Service, *paths: str) -> float:
    """Return the median seconds that it takes to fetch all the paths."""
    direct, times = urllib.request.build_opener(urllib.request.ProxyHandler({})), []
    for _ in range(9):
        service.saver.revision += 1  # This empties the cache, as a move does.
        started = time.perf_counter()
        for path in paths:
            direct.open(service.view.address + path).read()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def records_pages(service: Service) -> dict[str, list[str]]:
    """Return the paths that a browser fetches to show each page."""

    def one(query: str) -> Any:
        return service.read(lambda db: db.execute(query).fetchone()[0]).result()

    records = ["records", "static/records.js"]
    evening, id_ = f"period={periods.name_of(one(FIRST_EVENING))}", one(BUSIEST_PLAYER)
    return {
        "/records, all time": [*records, ALL_TIME, "api/matches"],
        "/records, a past evening": [*records, f"api/records?{evening}", f"api/matches?{evening}"],
        "/player, the busiest": ["player", "static/player.js", f"api/player?id={id_}"],
    }


def time_the_records(turns: int) -> None:
    with running_box(turns) as (service, _):
        for page, paths in records_pages(service).items():
            print(f"{page}, {turns:,} turns: {1000 * load_time(service, *paths):.0f} ms")


def watch(address: str) -> list[list[float]]:
    """Return when each board saw each tap, while one guest exports and another reads records."""

    async def board(session: aiohttp.ClientSession) -> list[float]:
        seen, last = [], ""
        async with session.get(f"{address}api/board") as stream:
            async for line in stream.content:
                if line.startswith(b"data:"):
                    now = json.loads(line[5:])
                    if now["phase"] == "ready":
                        break
                    if now["title"] != last and "blinking" in now["title"]:
                        seen.append(time.monotonic())
                    last = now["title"]
        return seen

    async def reader(session: aiohttp.ClientSession, path: str) -> None:
        for _ in range(TAPS):
            async with session.get(address + path) as response:
                await response.read()
            await asyncio.sleep(1)

    async def everybody() -> list[list[float]]:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            readers = [asyncio.create_task(reader(session, p)) for p in ("turns.csv", ALL_TIME)]
            seen = await asyncio.wait_for(
                asyncio.gather(*(board(session) for _ in range(BOARDS))), 300
            )
            for task in readers:
                task.cancel()
            return seen

    return asyncio.run(everybody())


def live_boards() -> None:
    elsewhere = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with elsewhere, running_box(200_000) as (service, wiring):
        wiring.set_lid(2, down=True)  # With a lid down, each tap gets an answer and throws nothing.
        tap(wiring)
        watching = elsewhere.submit(watch, service.view.address)
        time.sleep(3)
        taken, let_go = 0, []
        for number in range(TAPS):
            tap(wiring, rest=0)
            let_go.append(time.monotonic())
            time.sleep(0.15)
            taken += service.view.help_taps
            wiring.set_lid(9, down=number % 2 == 0)  # Moving a lid clears the answer.
            time.sleep(0.1)
        wiring.set_lid(2, down=False)
        seen = watching.result()
    delays = [when - max(t for t in let_go if t < when) for board in seen for when in board]
    print(f"{BOARDS} boards, an export and a reader of the records:")
    print(f"  taps lost: {TAPS - taken} of {TAPS}")
    print(f"  taps that a board missed: {BOARDS * TAPS - len(delays)} of {BOARDS * TAPS}")
    median, worst = (1000 * percentile(delays, rank) for rank in (50, 99))
    print(f"  button let go to board: median {median:.0f} ms, 99th percentile {worst:.0f} ms")


if __name__ == "__main__":
    print(machine())
    for size in 25_000, 50_000, 100_000, 200_000:
        time_the_records(size)
    live_boards()
