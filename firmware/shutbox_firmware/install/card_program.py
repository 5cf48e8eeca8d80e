"""A card gets a copy of the program, as a wheel and the installer that unpacks it.

The wheel is made from the files that are running, since an installed package has no source to build
from, and the laptop may have no internet.
"""

import base64
import hashlib
import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import shutbox
import shutbox_firmware

_WHEEL = b"Wheel-Version: 1.0\nGenerator: shutbox\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@dataclass(frozen=True)
class Program:
    version: str
    files: Mapping[str, bytes]


def this_program() -> Program:
    """Package the running program.

    The same files give the same bytes, so a box can tell that it has nothing new to install.
    """
    firmware = Path(shutbox_firmware.__file__).parent
    installer = _files_in(_installer_folder(firmware), "systemd")
    # Git on Windows may have changed the line ends, which a shell cannot read.
    installer = {name: content.replace(b"\r\n", b"\n") for name, content in installer.items()}
    packages = _files_in(Path(shutbox.__file__).parent, "shutbox")
    packages |= _files_in(firmware, "shutbox_firmware")
    packages |= {f"shutbox_firmware/{name}": content for name, content in installer.items()}

    distribution = metadata.distribution("shutbox")
    fingerprint = hashlib.sha256(_checksums(packages)).hexdigest()[:8]
    # Like pip, this drops the leading zeros from a label that is all digits.
    label = int(fingerprint) if fingerprint.isdecimal() else fingerprint
    version = f"{distribution.version.partition('+')[0]}+{label}"
    wheel = {f"shutbox-{version}-py3-none-any.whl": _wheel(packages, version, distribution)}
    return Program(version, wheel | installer | {"SHA256SUMS": _checksums(wheel | installer)})


def _installer_folder(firmware: Path) -> Path:
    """Return the systemd folder, which is inside an installed package or at a clone's top."""
    inside = firmware / "systemd"
    return inside if inside.is_dir() else firmware.parents[1] / "systemd"


def _files_in(folder: Path, name: str) -> dict[str, bytes]:
    files = {}
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            files["/".join([name, *parts])] = path.read_bytes()
    return files


def _checksums(files: Mapping[str, bytes]) -> bytes:
    """Return the checksums in the format that `sha256sum --check` reads."""
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return "".join(lines).encode()


def _wheel(packages: Mapping[str, bytes], version: str, about: metadata.Distribution) -> bytes:
    info = f"shutbox-{version}.dist-info"
    description = about.read_text("METADATA") or ""
    description = re.sub(r"(?m)^Version: .*", f"Version: {version}", description, count=1)
    files = dict(sorted(packages.items())) | {
        f"{info}/METADATA": description.encode(),
        f"{info}/WHEEL": _WHEEL,
        f"{info}/entry_points.txt": (about.read_text("entry_points.txt") or "").encode(),
    }
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # It has no date, so that the wheel is reproducible.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # It is a plain Unix file.
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
