"""The link of a box that has [room] settings: MQTT, to wherever the hub is found to be."""

from functools import cached_property

from shutbox.wording import faults
from shutbox.wording.faults import LinkProblem
from shutbox_firmware.link.beacon import Beacon
from shutbox_firmware.link.transport import Mqtt
from shutbox_firmware.settings.sections import LinkSettings


class HubLink(Mqtt):
    def __init__(self, settings: LinkSettings, is_the_hub: bool = False) -> None:
        super().__init__(settings)
        self._is_the_hub = is_the_hub
        self._trouble = LinkProblem(faults.NO_HUB, settings.room)

    @cached_property
    def _beacon(self) -> Beacon:
        """Slow to make, so it is made on the transport's thread."""
        return Beacon(self._settings.room, self._settings.password or "")

    def _first_guess(self) -> tuple[str, int, bool]:
        return "hub.invalid", 1883, False  # never tried, since the hub is looked for first

    def _look_for_the_broker(self) -> tuple[str, int]:
        room = self._settings.room
        trouble = LinkProblem(faults.OWN_HUB_SILENT if self._is_the_hub else faults.NO_HUB, room)
        for heard in self._beacon.ask(here_only=self._is_the_hub):
            if heard.is_genuine:
                self._trouble = LinkProblem(faults.BROKER_SILENT, heard.host)
                return heard.host, heard.port
            trouble = LinkProblem(faults.HUB_HAS_ANOTHER_PASSWORD, room)
        self._trouble = trouble
        raise ConnectionError

    def _why_it_is_silent(self) -> LinkProblem:
        return self._trouble
