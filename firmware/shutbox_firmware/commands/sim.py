"""`shutbox sim`: the service on mock hardware in real time, with a page to play it from."""

from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from shutbox_firmware.commands.sim_box import SimulatedBox
from shutbox_firmware.commands.sim_pages import simulator_app
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.settings.sections import LinkSettings, Settings
from shutbox_firmware.web.listening import announce, listen_here, url_of
from shutbox_firmware.web.server import Server

SIDES = ("Red", "Blue", "Green", "Yellow")
_LOOK_SECONDS = 0.2  # on Windows, Ctrl-C cannot end a wait


def simulate(
    settings: Settings,
    state_dir: Path,
    boxes: int,
    port: int | None,
    open_browser: bool,
    stop: Stop,
) -> None:
    sock = listen_here(port)
    address, listen = url_of(sock), f"127.0.0.1:{sock.getsockname()[1]}"
    settings = replace(settings, web=replace(settings.web, listen=listen))
    if boxes == 1:  # Off ends the program, as it does on a Pi
        sides, run = [SimulatedBox("", settings, state_dir, address)], SimulatedBox.run_until_off
    else:
        sides, run = _table(settings, state_dir, address, boxes), SimulatedBox.run_off_and_on
    with closing(Server(simulator_app(sides, settings), sock)), ThreadPoolExecutor(boxes) as pool:
        try:
            runs = [pool.submit(run, side, stop) for side in sides]
            announce("The box", address, open_browser)
            while not wait(runs, _LOOK_SECONDS, FIRST_COMPLETED).done:
                pass
        finally:
            stop.asked = True
    for each in runs:
        each.result()  # raises what stopped it, if anything did


def _table(settings: Settings, state_dir: Path, address: str, boxes: int) -> list[SimulatedBox]:
    """One player at each side."""
    from shutbox_firmware.link.transport import Hub, InProcess

    hub, sides = Hub(), []
    for number, name in enumerate(SIDES[:boxes]):
        own = replace(
            settings,
            game=replace(settings.game, players=1),
            table=replace(settings.table, names=settings.table.names[number : number + 1]),
            link=LinkSettings(room="table", name=name),
        )
        folder = state_dir / name.lower()
        sides.append(SimulatedBox(name, own, folder, address, lambda: InProcess(hub)))
    return sides
