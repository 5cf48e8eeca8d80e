"""This module writes the box's one NetworkManager connection as a keyfile."""

import zlib

from shutbox.play.hotspot import Hotspot

UUID = "5b07b0c5-7a1e-4d1c-9c55-0d1ce5b0c5ed"
_CHANNELS = (1, 6, 11)  # These are allowed in every country, and do not overlap.


def keyfile(hotspot: Hotspot, radio: str, is_host: bool) -> str:
    """Return the profile. It never autoconnects, so it cannot displace a known network."""
    name = hotspot.name.encode()
    sections: dict[str, dict[str, object]] = {
        "connection": {
            "id": "shutbox",
            "uuid": UUID,
            "type": "wifi",
            "interface-name": radio,
            "autoconnect": "false",
        },
        "wifi": {
            # Written as numbers, the name needs no escaping.
            "ssid": "".join(f"{byte};" for byte in name),
            "mode": "infrastructure",
            "powersave": 2,  # Power saving is off, since it delays every message.
        },
        "wifi-security": {
            "key-mgmt": "wpa-psk",
            "proto": "rsn",
            "pairwise": "ccmp",
            "group": "ccmp",
            # This is off, since a Pi's radio cannot protect management frames as an access point.
            "pmf": 1,
            "psk": hotspot.password.replace("\\", r"\\").replace(" ", r"\s"),
        },
        "ipv4": {"method": "auto", "never-default": "true"},
        "ipv6": {"method": "disabled"},
    }
    if is_host:
        channel = _CHANNELS[zlib.crc32(name) % len(_CHANNELS)]
        sections["wifi"] |= {"mode": "ap", "band": "bg", "channel": channel}
        # Sharing would also let the guests through to whatever the box's cable leads to.
        block_forwarding = f"priority 100 from 0.0.0.0/0 iif {radio} type prohibit"
        sections["ipv4"] = {"method": "shared", "routing-rule1": block_forwarding}
    return "".join(
        f"[{section}]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())
        for section, keys in sections.items()
    )
