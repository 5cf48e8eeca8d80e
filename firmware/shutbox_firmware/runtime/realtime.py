"""This module runs a service in real time, with a thread for each worker, until it is stopped."""

import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator

from shutbox_firmware.device.debounce import POLL_SECONDS
from shutbox_firmware.errors import BoxError
from shutbox_firmware.runtime.notify import Notifier
from shutbox_firmware.runtime.service import Service
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.workers.worker import NEVER, Worker

_CHECK_SECONDS, _STOP_SECONDS = 0.25, 3.0


def polls() -> Iterator[float]:
    """Sleep until each poll is due, and yield its time."""
    sys.setswitchinterval(0.001)  # A busy worker must not keep the interpreter lock for long.
    due, modules = time.monotonic(), 0
    while True:
        if modules != len(sys.modules):  # The pages are imported after play has begun.
            modules = len(sys.modules)
            gc.freeze()  # Otherwise each full collection would scan all the code, and stall play.
        yield time.monotonic()
        # After a stall, do not catch up: samples in a rush would cheat the debounce.
        now = time.monotonic()
        due = max(due + POLL_SECONDS, now + POLL_SECONDS / 2)
        time.sleep(due - now)


def run(service: Service, stop: Stop, after_tick: Callable[[], None] | None = None) -> None:
    stopping = threading.Event()
    threads = [
        threading.Thread(target=_work, args=(worker, stopping), daemon=True)
        for worker in service.workers
    ]
    for thread in threads:
        thread.start()
    try:
        notifier = Notifier()
        check_at = time.monotonic()
        for now in polls():
            if stop.asked or service.switched_off:
                break
            service.tick(now)
            if after_tick:
                after_tick()
            if now >= check_at:
                check_at = now + _CHECK_SECONDS
                if not all(thread.is_alive() for thread in threads):
                    raise BoxError("a worker thread has died: see the log above, and start again")
                notifier.alive(now)
    finally:
        service.close()
        stopping.set()
        for worker in service.workers:
            worker.mail.set()
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in threads:
            thread.join(max(0.0, deadline - time.monotonic()))


def _work(worker: Worker, stopping: threading.Event) -> None:
    try:
        while True:
            worker.mail.clear()
            if stopping.is_set():
                return
            started = time.monotonic()
            delay = worker.guarded_step(started)
            worker.mail.wait(None if delay == NEVER else started + delay - time.monotonic())
    finally:
        worker.close()
