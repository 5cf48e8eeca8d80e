"""Drives an installed Firefox by WebDriver BiDi. Playwright can drive only its own build."""

import asyncio
import json
import re
import subprocess
from itertools import count

import aiohttp

from web.at_the_simulator import viewport


class Firefox:
    def __init__(self, program, profile):
        self.errors = []
        self._numbers = count()
        self._log = profile / "output.txt"
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        with self._log.open("w") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        self._loop = asyncio.new_event_loop()
        self._client = None

    def start(self):
        self._run(self._connect())
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    async def _connect(self):
        while not (found := re.search(r"ws://127\.0\.0\.1:\d+(?=\s)", self._log.read_text())):
            assert self._process.poll() is None, self._log.read_text()
            await asyncio.sleep(0.1)
        self._client = aiohttp.ClientSession()
        self._socket = await self._client.ws_connect(f"{found[0]}/session")

    def _run(self, coroutine):
        return self._loop.run_until_complete(asyncio.wait_for(coroutine, 120))

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._run(self._socket.send_json({"id": number, "method": method, "params": params}))
        while (message := self._run(self._socket.receive_json())).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def resize(self, width, height):
        size = viewport(width, height)
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function):
        answer = self._ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({function})()))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector):
        """Returns the middle of the first element that matches."""
        return self.evaluate(f"""async () => {{
            const find = () => document.querySelector({selector!r});
            while (!find()) await new Promise((wake) => setTimeout(wake, 50));
            const {{ x, y, width, height }} = find().getBoundingClientRect();
            return {{ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }};
        }}""")

    def click(self, selector):
        move = {"type": "pointerMove", **self.wait_for(selector)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *press])

    def type(self, key):
        self._act("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def close(self):
        if self._client:
            self._run(self._client.close())
        self._loop.close()
        self._process.terminate()
        self._process.wait(60)
