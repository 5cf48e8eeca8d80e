import signal


class Stop:
    """Set by SIGTERM or Ctrl-C. A plain flag, since a signal handler must not take a lock."""

    def __init__(self, signals: bool = True) -> None:
        self.asked = False
        for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
            if signals and hasattr(signal, name):
                signal.signal(getattr(signal, name), self._ask)

    def _ask(self, *_: object) -> None:
        self.asked = True
