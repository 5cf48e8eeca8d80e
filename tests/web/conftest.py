import json
import re
import subprocess
import sys
import time

import pytest

from visiting import WEB, visit

sync_playwright = pytest.importorskip("playwright.sync_api").sync_playwright

# The real command, but with dice that a test can know.
SEEDED = """
import random, sys
from shutbox_firmware.runtime import dice
dice.SOURCE = random.Random(3)
from shutbox_firmware.cli import main
sys.exit(main())
"""


class Simulator:
    def __init__(self, *arguments, port=0, prelude="", keeps=False):
        script = prelude + SEEDED
        command = [sys.executable, "-c", script, "sim", "--no-browser", "--port", str(port)]
        command += [] if keeps or "--state-dir" in arguments else ["--fresh"]
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.process.stderr.read()
        self.url, self.port = found[0], int(found[1])

    def open(self, path, **headers):
        return visit(self.url + path, **headers)

    def status(self):
        with self.open("/api/status") as response:
            return json.load(response)

    def wait_until(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so(status := self.status()):
            assert time.monotonic() < deadline, status
            time.sleep(0.03)

    def stop(self):
        self.process.terminate()
        return self.process.communicate(timeout=20)[1]


@pytest.fixture
def simulator():
    started = []

    def start(*arguments, **options):
        started.append(Simulator(*arguments, **options))
        return started[-1]

    yield start
    for sim in started:
        if sim.process.returncode is None:
            assert "Traceback" not in sim.stop()


@pytest.fixture
def box(make_box, tmp_path):
    """Make a box as `shutbox run` has it, with the pages and none of the simulator's routes."""
    return make_box(WEB, state_dir=tmp_path / "state")


@pytest.fixture(scope="session")
def browser(program):
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Any error or warning in the page's console fails the test."""
    contexts, problems = [], []

    def open_(url, expected=(), **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()

        def note(message):
            if message.type in ("error", "warning") and not any(
                e in message.text for e in expected
            ):
                problems.append(message.text)

        page.on("console", note)
        page.on("pageerror", problems.append)
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not problems
