"""Reports the box's health for the settings page, even when the records cannot be read."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from shutbox.wording.faults import sentence_of
from shutbox_firmware.errors import BoxError
from shutbox_firmware.features.backup import archive, disk, kept, taking, words
from shutbox_firmware.features.players import erasing
from shutbox_firmware.settings import version
from shutbox_firmware.store import folder as files
from shutbox_firmware.store import room as room_store
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.hub import note_about_the_hub

_LOW_SPACE = 100 * disk.MB


def health_with_no_pin(context: Context) -> dict[str, Any]:
    """Return what anybody may know of a box whose settings page cannot be opened."""
    box = context.box
    note = note_about_the_hub(context.room, box.say)
    faults = _faults(box) + ([note.text] if note and note.is_wrong else [])
    return {"faults": faults, "pupils": box.say(words.PUPILS_NEED_A_PIN)}


def _faults(box: AsyncPort) -> list[str]:
    return [sentence_of(fault, box.say) for fault in box.view.faults]


async def health_of(context: Context) -> dict[str, Any]:
    box = context.box
    space, copies, note, installed = await asyncio.to_thread(_read_from_disk, box.folder)
    since = None
    with suppress(BoxError, web.HTTPServiceUnavailable):
        if note:
            since = await box.recall(taking.matches_since, note)
    return {
        "faults": _faults(box),
        "space": space,
        "link": await _link(context) if context.room.name else None,
        "last_backup": note and {"taken": note.taken, "matches_since": since},
        "version": installed,
        "kept": [vars(copy) for copy in copies],
        "most_bytes": archive.MOST_BYTES,
        "is_playing": box.game.under_way,
    }


def _read_from_disk(
    folder: Path,
) -> tuple[dict[str, int] | None, list[kept.Kept], taking.Note | None, str]:
    space, copies = None, []
    with suppress(OSError):
        free, used = shutil.disk_usage(folder).free, disk.size_of(folder / files.STORE)
        # A restore needs about three times as much as the records.
        space = {"free": free, "used": used, "is_low": free < max(_LOW_SPACE, 3 * used)}
        copies = kept.listed(folder)
    return space, copies, taking.last_note(folder), version.installed()


async def _link(context: Context) -> dict[str, Any]:
    box, room = context.box, context.room
    online, known, notes = frozenset(room.online), {*room.boxes, *room.outdated}, list[str]()
    if room.is_hub:
        with suppress(BoxError, web.HTTPServiceUnavailable):
            known |= set(await box.recall(room_store.peers))
            notes = await box.recall(erasing.still_named, online, box.say)
    hub = note_about_the_hub(room, box.say)
    return {
        "name": room.here,
        "room": room.name,
        "trouble": room.trouble and room.trouble.said(box.say),
        "others": len(online - {room.here}),
        "hub": hub and vars(hub),  # It is None at the hub itself.
        "off": sorted(known - online) if room.is_hub else [],
        "notes": notes,
    }
