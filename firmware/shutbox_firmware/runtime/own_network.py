"""The game's side of [wifi] and [room]. A box that has neither never imports it."""

from pathlib import Path
from typing import TYPE_CHECKING

from shutbox.play.hotspot import Hotspot
from shutbox.wording import faults
from shutbox_firmware.runtime.network_report import HUB, WIFI
from shutbox_firmware.runtime.network_watch import NetworkWatch
from shutbox_firmware.settings import network
from shutbox_firmware.settings.sections import Settings

if TYPE_CHECKING:
    from shutbox_firmware.link.transport import Transport
    from shutbox_firmware.runtime.service import Service
    from shutbox_firmware.web.starter import WebStarter


class OwnNetwork:
    def __init__(self, settings: Settings, reports: Path | None) -> None:
        """With no folder of reports, the hotspot and the hub are simulated."""
        self._settings, self._reports = settings, reports
        self._has_a_hotspot = network.wifi_role(settings) != "off"
        self._wifi: NetworkWatch | None = None
        self.link = network.link_to_the_hub(settings) if settings.room.name else settings.link

    def hotspot(self) -> Hotspot | None:
        if self._wifi:
            return self._wifi.hotspot
        is_simulated = self._has_a_hotspot and not self._reports
        return network.hotspot_of(self._settings) if is_simulated else None

    def transport(self) -> "Transport":
        """For a box that is in a room."""
        from shutbox_firmware.link.hub_link import HubLink
        from shutbox_firmware.link.transport import Hub, InProcess

        if self._settings.room.hub and not self._reports:
            return InProcess(Hub())
        return HubLink(self.link, is_the_hub=self._settings.room.hub)

    def watch(self, service: "Service", pages: "WebStarter | None") -> None:
        if self._reports and (self._has_a_hotspot or self._settings.wifi.country):
            self._wifi = NetworkWatch(self._reports / WIFI, faults.WIFI_NOT_RUNNING)
            if pages:
                self._wifi.on_new_address = pages.prefer
            service.attach(self._wifi)
        if self._reports and self._settings.room.hub:
            service.attach(NetworkWatch(self._reports / HUB, faults.HUB_NOT_RUNNING))
