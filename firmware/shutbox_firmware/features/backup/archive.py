"""Writes and reads a backup, which is a zip of the store and a manifest with its checksum.

Both work a piece at a time. No name in a zip is ever used as a path.
"""

import hashlib
import io
import json
import struct
import zipfile
import zlib
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from shutbox_firmware.features.backup import disk, words
from shutbox_firmware.features.backup.work import BadFile, Report
from shutbox_firmware.settings import version
from shutbox_firmware.store import folder as files

MOST_BYTES = 500 * disk.MB
PIECE_BYTES = 256 * 1024
MANIFEST, LAYOUT = "backup.json", 1
_ZIP_START = b"PK\x03\x04"
_FIRST_NAME_AT = 30
_MOST_READ_AT_ONCE = 1024 * 1024
_COMPRESSION = 3  # The most is 9, but more takes much longer and saves little.
# zipfile's other methods would unpack a piece of any size into memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# zipfile raises RuntimeError for a password, and for what it has not implemented.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, struct.error)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(words.TOO_BIG, most=MOST_BYTES // disk.MB)


class _Buffer(io.RawIOBase):
    """This file holds only what was written since it was last emptied."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: Any) -> int:
        self._held += data
        return len(data)

    def emptied(self) -> bytes:
        held, self._held = self._held, bytearray()
        return bytes(held)


def packed(members: dict[str, Path], taken: float | None, report: Report) -> Generator[bytes]:
    """Yield a zip of `members`, which maps names to files. `taken` is None with no date."""
    buffer, checksums = _Buffer(), {}
    done, total = 0, sum(path.stat().st_size for path in members.values())
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION) as archive:
        for name, path in members.items():
            checksum = hashlib.sha256()
            with path.open("rb") as source, archive.open(name, "w") as member:
                while piece := source.read(PIECE_BYTES):
                    checksum.update(piece)
                    done += member.write(piece)
                    report("packing", min(1, done / total))
                    yield buffer.emptied()
            checksums[name] = checksum.hexdigest()
        manifest = {
            "layout": LAYOUT,
            "shutbox": version.installed(),
            "taken": taken and round(taken),
            "sha256": checksums,
        }
        with archive.open(MANIFEST, "w") as member:
            member.write(json.dumps(manifest, indent=2).encode())
    yield buffer.emptied()


class _LimitedReader(io.BufferedReader):
    """This refuses a huge list of contents, which zipfile would read all at once."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > _MOST_READ_AT_ONCE:
            raise BadFile(words.FOREIGN)
        return super().read(size)


def is_a_backup(start: bytes) -> bool:
    """Return whether a file that begins with these bytes is a backup, even a damaged one."""
    return start.startswith(_ZIP_START) and start.startswith(files.STORE.encode(), _FIRST_NAME_AT)


def unpack(path: Path, store: Path, report: Report) -> None:
    """Write out the store that a backup holds, or copy a bare store. It can raise BadFile."""
    size = path.stat().st_size
    check_size(size)
    with _LimitedReader(io.FileIO(path)) as file:
        start = file.read(_FIRST_NAME_AT + len(files.STORE))
        file.seek(0)
        if not start:
            raise BadFile(words.EMPTY)
        if start.startswith(_ZIP_START):
            _unzip(file, start, store, report)
        elif start.startswith(files.SQLITE_START):
            _copy_a_bare_store(file, path, store, report)
        else:
            is_cut = _ZIP_START.startswith(start) or files.SQLITE_START.startswith(start)
            raise BadFile(words.CUT_SHORT if is_cut else words.FOREIGN)


def _copy_a_bare_store(file: IO[bytes], path: Path, store: Path, report: Report) -> None:
    """Copy a store with its log, which has the latest saves if the box was not shut down."""
    check_size(disk.size_of(path))
    disk.check_space(store.parent, disk.size_of(path))
    _write(file, path.stat().st_size, store, report)
    with suppress(FileNotFoundError), files.log_of(path).open("rb") as log:
        _write(log, files.log_of(path).stat().st_size, files.log_of(store), report)


def _unzip(file: IO[bytes], start: bytes, store: Path, report: Report) -> None:
    starts_like_ours = files.STORE.encode().startswith(start[_FIRST_NAME_AT:])
    if not zipfile.is_zipfile(file):
        raise BadFile(words.CUT_SHORT if starts_like_ours else words.FOREIGN)
    try:
        with zipfile.ZipFile(file) as archive:
            check_size(sum(entry.file_size for entry in archive.infolist()))
            manifest, packed_store = _our_entries(archive)
            if not (manifest and packed_store):
                raise BadFile(words.FOREIGN)
            wanted = _checksum_in(archive, manifest)
            with archive.open(packed_store) as member:
                if member.read(len(files.SQLITE_START)) != files.SQLITE_START:
                    raise BadFile(words.WRONG_CHECKSUM)
            disk.check_space(store.parent, packed_store.file_size)
            with archive.open(packed_store) as member:
                if _write(member, packed_store.file_size, store, report) != wanted:
                    raise BadFile(words.WRONG_CHECKSUM)
    except _BAD_ZIP as error:
        raise BadFile(words.WRONG_CHECKSUM if starts_like_ours else words.FOREIGN) from error


def _our_entries(archive: zipfile.ZipFile) -> tuple[zipfile.ZipInfo | None, ...]:
    """Return the manifest and the store, from whichever folder of the zip has them.

    Safari unpacks a download, and its owner then zips the folder.
    """
    entries = {e.filename: e for e in archive.infolist() if e.compress_type in _METHODS}
    found = [name for name in entries if name.rpartition("/")[2] == MANIFEST]
    if len(found) != 1:
        return None, None
    ours = entries[found[0]], entries.get(found[0].removesuffix(MANIFEST) + files.STORE)
    if any(entry and entry.header_offset < 0 for entry in ours):
        raise zipfile.BadZipFile("some of it is missing")
    return ours


def _checksum_in(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> object:
    with archive.open(entry) as member:
        text = member.read(PIECE_BYTES)
    try:
        manifest = json.loads(text)
        if manifest["layout"] > LAYOUT:
            raise BadFile(words.TOO_NEW, format=int(manifest["layout"]))
        return manifest["sha256"][files.STORE]
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        raise BadFile(words.BAD_MANIFEST, name=MANIFEST) from error


def _write(source: IO[bytes], size: int, path: Path, report: Report) -> str:
    """Copy at most `size` bytes to the path, and return their checksum."""
    checksum, done = hashlib.sha256(), 0
    with path.open("xb") as copy:
        while piece := source.read(min(PIECE_BYTES, size - done)):
            checksum.update(piece)
            done += copy.write(piece)
            report("unpacking", done / size)
    return checksum.hexdigest()
