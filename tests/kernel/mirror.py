"""The Arm guest's whole internet. QEMU runs this for each connection, on its standard streams.

    mirror.py FOLDER

It serves that folder's files, and hangs up while one of them is called `offline`.
"""

import socket
import sys
from http.server import SimpleHTTPRequestHandler
from pathlib import Path


class Quietly(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        """Standard error is the connection too."""


if __name__ == "__main__" and not Path(sys.argv[1], "offline").exists():
    Quietly(socket.socket(fileno=0), ("guest", 0), None, directory=sys.argv[1])
