"""The Wi-Fi service hosts a hotspot, joins the hub's, or does neither, as the settings say."""

import math
import time
from collections.abc import Callable

from shutbox_firmware.link.beacon import Beacon
from shutbox_firmware.settings.network import hotspot_of, wifi_role
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.system.network_report import Report
from shutbox_firmware.system.radio import Device, Radio
from shutbox_firmware.system.reporting import Failure, Reporter, run_as_a_unit

LOOK_SECONDS = 45.0  # The box looks this long for a known network before it starts the hotspot.
EMPTY_HOTSPOT_SECONDS = 600.0  # After this long with no guests, the box looks again.
_CABLE_SECONDS = 10.0  # If it knows no Wi-Fi, it waits only this long for a cable.
_CONNECTING_SECONDS = 120.0  # If it is joining a network, it waits this long.
_GRACE_SECONDS = 15.0  # A shorter failure may be only the system starting up.
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 30.0, 300.0
_BUSY_POLL_SECONDS, _SETTLED_POLL_SECONDS = 5.0, 15.0


class WifiManager:
    def __init__(
        self,
        settings: Settings,
        radio: Radio,
        hears_the_hub: Callable[[], bool],
        clock: Callable[[], float],
    ) -> None:
        self._role, self._hotspot = wifi_role(settings), hotspot_of(settings)
        self._country, self._has_set_the_country = settings.wifi.country, False
        self._radio, self._hears_the_hub = radio, hears_the_hub
        self._clock = clock
        self._on_a_network_at = self._in_use_at = clock()
        self._failing_since = math.inf
        self._connect_failure: Failure | None = None  # This is why the last connection failed.
        self._retry_at, self._retry_seconds = 0.0, _FIRST_RETRY_SECONDS
        self.report = Report()
        self.is_settled = False

    def step(self) -> None:
        now, self.is_settled = self._clock(), False
        try:
            self.report, self._failing_since = self._reconcile(now), math.inf
        except Failure as failure:
            self._failing_since = min(self._failing_since, now)
            if self._clock() - self._failing_since >= _GRACE_SECONDS:
                self.report = failure.report

    def _reconcile(self, now: float) -> Report:
        devices = self._radio.devices()
        radios = [device for device in devices if device.kind == "wifi"]
        if not radios:
            raise Failure("no-radio")
        others = [device.state for device in devices if not device.is_ours]
        if "connected" in others:
            self._on_a_network_at = now
        if ours := next((r for r in radios if r.is_ours and r.state == "connected"), None):
            return self._stay_or_leave(ours, "connected" in others, now)
        self._prepare_radio(radios[0])
        if self._is_time_to_connect(radios[0], others, now):
            return self._connect(radios[0], now)
        self.is_settled = self._role == "off" or "connected" in others
        return Report()

    def _prepare_radio(self, radio: Device) -> None:
        """Set the country and unblock the radio. With no country, it is left blocked."""
        if self._country and not (self._has_set_the_country and self._radio.has_a_country()):
            self._radio.set_country(self._country)
            self._has_set_the_country = True
        if not self._radio.has_a_country():
            raise Failure("bad-country", self._country) if self._country else Failure("no-country")
        if radio.state == "unavailable":
            self._radio.switch_on()
            raise Failure("radio-off")

    def _prefers_known_networks(self) -> bool:
        """Return whether to prefer a known network. An upgrade does, for the internet."""
        return self._role == "fallback" or self._radio.is_wanted_by_the_installer()

    def _is_time_to_connect(self, radio: Device, others: list[str], now: float) -> bool:
        if self._role == "off":
            return False
        if self._prefers_known_networks():
            if "connected" in others:
                return False
            wait_seconds = LOOK_SECONDS if self._radio.knows_a_network() else _CABLE_SECONDS
            if "connecting" in others:
                wait_seconds = _CONNECTING_SECONDS
            if now - self._on_a_network_at < wait_seconds:
                return False
        if self._role != "join":
            return True
        # The hub is asked for first, since a scan holds up the messages of a box that has it.
        return not self._hears_the_hub() and self._radio.sees(self._hotspot.name, radio.name)

    def _connect(self, radio: Device, now: float) -> Report:
        """Host or join the hotspot. Retries back off, since each one drops any other network."""
        if self._connect_failure and now < self._retry_at:
            raise self._connect_failure.with_traceback(None)
        try:
            self._radio.connect(self._hotspot, radio.name, is_host=self._role != "join")
        except Failure as failure:
            self._radio.disconnect()
            is_host = self._role != "join"
            self._connect_failure = (
                failure if is_host else Failure("cannot-join", self._hotspot.name)
            )
            self._retry_at = self._clock() + self._retry_seconds
            self._retry_seconds = min(2 * self._retry_seconds, _LAST_RETRY_SECONDS)
            raise self._connect_failure from None
        self._connect_failure, self._retry_seconds = None, _FIRST_RETRY_SECONDS
        self._in_use_at = now
        return self._hotspot_report(radio)

    def _stay_or_leave(self, radio: Device, has_a_cable: bool, now: float) -> Report:
        """Stay on the hotspot, or stop it to look for a network once it has long been empty.

        One radio cannot look for a network while it is a hotspot.
        """
        if self._role != "join" and self._prefers_known_networks():
            if self._may_have_guests(radio):
                self._in_use_at = now
            is_deserted = now - self._in_use_at >= EMPTY_HOTSPOT_SECONDS
            if is_deserted and (has_a_cable or self._radio.knows_a_network()):
                self._radio.disconnect()
                self._on_a_network_at = now
                return Report()
        self.is_settled = True
        return self.report if self.report.hotspot else self._hotspot_report(radio)

    def _may_have_guests(self, radio: Device) -> bool:
        try:
            return self._radio.has_guests(radio.name)
        except Failure:
            return True

    def _hotspot_report(self, radio: Device) -> Report:
        return Report(self._hotspot._replace(address=self._radio.address(radio.name)))


def _hub_probe(settings: Settings) -> Callable[[], bool]:
    if wifi_role(settings) != "join":
        return lambda: False
    beacon = Beacon(settings.room.plain_name, settings.room.password or "")
    return lambda: any(heard.is_genuine for heard in beacon.ask())


def serve(settings: Settings, reporter: Reporter) -> None:
    radio, is_off = Radio(), wifi_role(settings) == "off"
    radio.disconnect()  # A crash may have left the hotspot up.
    if is_off and not settings.wifi.country:
        return
    manager = WifiManager(settings, radio, _hub_probe(settings), time.monotonic)
    try:
        while True:
            manager.step()
            reporter.tell(manager.report)
            if is_off and manager.is_settled:  # There was only the country to set.
                return
            time.sleep(_SETTLED_POLL_SECONDS if manager.is_settled else _BUSY_POLL_SECONDS)
    finally:
        radio.disconnect()


if __name__ == "__main__":
    run_as_a_unit(serve)
