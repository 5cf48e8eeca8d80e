"""The box's one connection for NetworkManager, as a keyfile."""

import zlib

from shutbox.play.hotspot import Hotspot

UUID = "5b07b0c5-7a1e-4d1c-9c55-0d1ce5b0c5ed"
_CHANNELS = (1, 6, 11)  # allowed in every country, and they do not overlap


def keyfile(hotspot: Hotspot, radio: str, is_host: bool) -> str:
    """It never connects by itself, so it cannot keep the box from a network that it knows."""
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
            "ssid": "".join(f"{byte};" for byte in name),  # as numbers, it needs no escaping
            "mode": "infrastructure",
            "powersave": 2,  # off: it delays every message
        },
        "wifi-security": {
            "key-mgmt": "wpa-psk",
            "proto": "rsn",
            "pairwise": "ccmp",
            "group": "ccmp",
            "pmf": 1,  # off: a Pi's radio cannot protect management frames as an access point
            "psk": hotspot.password.replace("\\", r"\\").replace(" ", r"\s"),
        },
        "ipv4": {"method": "auto", "never-default": "true"},
        "ipv6": {"method": "disabled"},
    }
    if is_host:
        channel = _CHANNELS[zlib.crc32(name) % len(_CHANNELS)]
        sections["wifi"] |= {"mode": "ap", "band": "bg", "channel": channel}
        # Sharing would also let the guests through to whatever the box's cable leads to.
        no_further = f"priority 100 from 0.0.0.0/0 iif {radio} type prohibit"
        sections["ipv4"] = {"method": "shared", "routing-rule1": no_further}
    return "".join(
        f"[{section}]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())
        for section, keys in sections.items()
    )
