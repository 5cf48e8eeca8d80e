"""Hosts in network namespaces of their own, joined by a link that this process can spoil.

Each host has a TUN device, and every IP packet between them passes through `Network`. So the
kernel's own TCP meets the losses, and no module for shaping traffic is needed.

Run as a script inside a new namespace, it sets the device up and then becomes the host's program.
"""

import fcntl
import os
import random
import select
import socket
import struct
import subprocess
import sys
import threading

_TUNSETIFF, _TUN_WITHOUT_HEADERS = 0x400454CA, 0x1001


class Network:
    def __init__(self, program, loss):
        self.is_up = True
        self.carried = self.lost = 0
        as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        self._enter = [program("unshare"), "--net", *as_root, sys.executable, __file__]
        self._ip, self._loss, self._rng = program("ip"), loss, random.Random(1)
        self._devices = {}
        self._closed = False
        self._thread = threading.Thread(target=self._carry)
        self._thread.start()

    def host(self, address):
        """Gives a `Popen` for a program that runs at that address."""

        def launch(command, **options):
            ours, theirs = socket.socketpair()
            with ours:
                with theirs:
                    command = [*self._enter, self._ip, address, str(theirs.fileno()), *command]
                    process = subprocess.Popen(command, pass_fds=[theirs.fileno()], **options)
                [device] = socket.recv_fds(ours, 1, 1)[1]
            self._devices = self._devices | {socket.inet_aton(address): device}
            return process

        return launch

    def _carry(self):
        while not self._closed:
            for device in select.select(list(self._devices.values()), [], [], 0.05)[0]:
                packet = os.read(device, 65536)
                is_ipv4 = packet[0] >> 4 == 4
                if not (is_ipv4 and self.is_up and (to := self._devices.get(packet[16:20]))):
                    continue
                if self._rng.random() < self._loss:
                    self.lost += 1
                else:
                    self.carried += 1
                    os.write(to, packet)

    def close(self):
        self._closed = True
        self._thread.join()
        for device in self._devices.values():
            os.close(device)


if __name__ == "__main__":
    ip, address, channel, *command = sys.argv[1:]
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH22x", b"wire", _TUN_WITHOUT_HEADERS))
    subprocess.run([ip, "address", "add", f"{address}/24", "dev", "wire"], check=True)
    for interface in "lo", "wire":
        subprocess.run([ip, "link", "set", interface, "up"], check=True)
    with socket.socket(fileno=int(channel)) as parent:
        socket.send_fds(parent, [b"!"], [device])
    os.execv(command[0], command)
