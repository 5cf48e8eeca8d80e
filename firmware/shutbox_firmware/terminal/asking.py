"""Asking at the terminal before a command changes something."""

import sys

from shutbox_firmware.errors import BoxError


def is_interactive() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def confirm(question: str) -> None:
    """Raise BoxError unless the user says yes. A script has nobody to ask, and goes on."""
    if not is_interactive():
        return
    try:
        answer = input(f"{question} [y/N] ")
    except (EOFError, KeyboardInterrupt):
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise BoxError("stopped: nothing has changed")
