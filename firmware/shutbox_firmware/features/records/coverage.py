"""Says which boxes a page's figures may lack."""

from shutbox.wording.words import N_, plural
from shutbox_firmware.link.sync import Sync
from shutbox_firmware.store import room as room_store
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.hub import note_about_the_hub

_ONLY_THIS_BOX = N_("These are only the scores of {box}.")
_OFF = plural(
    "{boxes} is not answering, so its latest play may be missing.",
    "{boxes} are not answering, so their latest play may be missing.",
)
_CATCHING_UP = N_("Still catching up with {boxes}.")


async def coverage_of(context: Context) -> list[str]:
    """Return a sentence for each reason why some of the room's play may be missing."""
    room, say = context.room, context.box.say
    if note := note_about_the_hub(room, say):
        return [say(_ONLY_THIS_BOX, box=room.here), note.text]
    known = {*await context.box.recall(room_store.peers), *room.boxes, *room.outdated}
    computers = {name for name, box in room.boxes.items() if not box.lids}
    off = sorted(known - computers - room.online.keys())
    behind = room.exchange(Sync).behind()
    sentences = [say.plural(*_OFF, len(off), boxes=", ".join(off))] if off else []
    return sentences + ([say(_CATCHING_UP, boxes=", ".join(behind))] if behind else [])
