"""The link between the simulator's boxes, which spares each of them what it need not hear.

They share one processor. If all 32 read every lid of the others, and each compared its roster
with all the rest, there would be no time left to play. So one box, the lead, does both.
"""

from dataclasses import replace

from shutbox_firmware.link.transport import Hub, InProcess, Listener

ROOM = "table"
_LIDS, _ROSTERS = f"shutbox/{ROOM}/live/", f"shutbox/{ROOM}/digest/"


class TableHub(Hub):
    lead = ""  # the name of the first box that is on


class TableLink(InProcess):
    def __init__(self, hub: TableHub, name: str) -> None:
        super().__init__(hub)
        self._table, self._name = hub, name
        self._follows_the_lids = False

    def start(self, listener: Listener) -> None:
        def on_message(topic: str, payload: bytes) -> None:
            if self._needs(topic):
                listener.deliver(topic, payload, retained=False)

        def on_retained(topic: str, payload: bytes) -> None:
            if self._needs(topic):
                listener.deliver(topic, payload, retained=True)

        super().start(replace(listener, on_message=on_message, on_retained=on_retained))

    def _needs(self, topic: str) -> bool:
        if topic.startswith(_ROSTERS):
            return self._table.lead in (self._name, topic.removeprefix(_ROSTERS))
        return self._follows_the_lids or not topic.startswith(_LIDS)

    def follow_the_lids(self) -> None:
        """For good, since a page that shows the room from this box may stay open."""
        if not self._follows_the_lids:
            self._follows_the_lids = True
            if listener := self._listener:
                self._table.repeat(listener, _LIDS)

    def lead(self) -> None:
        self._table.lead = self._name
        self.follow_the_lids()
