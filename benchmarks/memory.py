"""This prints the megabytes in use after each fifth of 20,000 turns, with the pages visited.

It runs in its own process, in virtual time, and imports nothing that the product does not.
"""

import socket
import tempfile
from pathlib import Path

from shutbox import legal_moves
from shutbox_firmware.mock import MockBox

TURNS = 20_000


def play(box: MockBox, turns: int, in_full: int = 1) -> None:
    """Play some turns. One in every `in_full` has random dice, and the rest end in two throws."""
    while turns:
        status = box.status()
        if status["phase"] == "choose":
            box.shut(*legal_moves(status["open"], status["dice"])[0])
        elif status["phase"] in ("dead", "shut"):
            box.lift(*range(1, 10))
            turns -= 1
        else:
            if status["phase"] == "ready" and turns % in_full:
                box.load_dice(1, 1, 1, 1)
            box.tap()


def visit(address: str, path: str) -> None:
    with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2][:-1]))) as page:
        page.sendall(f"GET /{path} HTTP/1.0\r\n\r\n".encode())
        assert b" 200 " in page.makefile("rb").read()[:15]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        config = Path(folder, "settings.toml")
        config.write_text('[game]\nplayers = 1\nrounds = 9\n[web]\nlisten = "127.0.0.1:0"')
        with MockBox(config, folder, seed=1) as box:
            for _ in range(5):
                play(box, TURNS // 5, in_full=10)
                for path in (
                    "board",
                    "api/join.svg",
                    "api/league",
                    "api/records?period=all",
                    "api/matches",
                ):
                    visit(box.status()["address"], path)
                pages = int(Path("/proc/self/statm").read_text().split()[1])
                print(f"{pages * 4096 / 1e6:.1f}", flush=True)
