import signal


class Stop:
    """SIGTERM or Ctrl-C sets this flag. It is no Event, since a signal handler must not lock."""

    def __init__(self, signals: bool = True) -> None:
        self.asked = False
        for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
            if signals and hasattr(signal, name):
                signal.signal(getattr(signal, name), self._ask)

    def _ask(self, *_: object) -> None:
        self.asked = True
