"""Holds the words for health, backups and restores, on the admin's page and in the commands."""

from shutbox.wording.words import N_, Table, meaning, plural

WORDS: Table = {
    "health.heading": N_("Health"),
    "health.faults": N_("Faults"),
    "health.no-faults": meaning("faults", "None"),
    "health.pupils": N_("Pupils' names"),
    "health.space": N_("Space"),
    "health.free": N_("{free} free. The records take {used}."),
    "health.nearly-full": N_("Nearly full: {free} free. The records take {used}."),
    "health.space-unknown": N_("The card does not answer."),
    "health.clock": N_("Clock"),
    "health.link": meaning("to other boxes", "Link"),
    "health.not-linked": N_("This box plays on its own."),
    "health.no-link": N_("No link: {trouble}."),
    "health.linked": plural(
        "This is {name}, in the room “{room}” with {count} other box.",
        "This is {name}, in the room “{room}” with {count} other boxes.",
    ),
    "health.linked-alone": N_("This is {name}, in the room “{room}”. No other box is on."),
    "health.last-backup": N_("Last backup"),
    "health.never": N_("None has been taken."),
    "health.undated": N_("Taken while the box did not know the date"),
    "health.matches-since": plural("{count} match since", "{count} matches since"),
    "health.version": N_("Version"),
    "backup.heading": N_("Backup"),
    "backup.about": N_(
        "One file holds every match, player, competition and lesson. "
        "It has their names, so keep it private."
    ),
    "backup.download": N_("Download a backup"),
    "backup.downloaded": N_("The backup is in your downloads, as {name}."),
    "backup.broke-off": N_("The backup broke off, and was not saved. Try again."),
    "backup.upload": N_("Upload a backup…"),
    "backup.confirm": N_(
        "Replace this box's records with those in {name}? The present ones are kept on the box."
    ),
    "backup.confirm-go-back": N_(
        "Replace this box's records with copy {number}? The present ones are kept too."
    ),
    "backup.too-big": N_("{name} is over {most}, which is the limit. Nothing has changed."),
    "backup.restored": plural(
        "The backup is in place, with {count} match.",
        "The backup is in place, with {count} matches.",
    ),
    "backup.gone-back": plural(
        "The box has gone back to copy {number}, with {count} match.",
        "The box has gone back to copy {number}, with {count} matches.",
    ),
    "backup.bring-back": N_("These have been erased since, and stay erased unless you tick them."),
    "backup.restore": N_("Restore the backup"),
    "health.hub": N_("It is the hub, which keeps the room's records."),
    "health.box-is-off": N_("{name} is not answering."),
    "health.forget": N_("Forget {name}"),
    "health.confirm-forget": N_(
        "Forget {name}? Its matches stay in the records. If it comes back, it joins the room again."
        " Until then it keeps every name that it has, even one that you erase."
    ),
    "backup.how-to-go-back": N_("To undo that, go back to copy {number}."),
    "backup.outcome-unknown": N_(
        "The box did not say how that ended. It has the old records or the new, and never a mix. "
        "Look at Records, and if they are the old ones, try again."
    ),
    "backup.kept": N_("What was replaced"),
    "backup.about-kept": N_("These stay until you delete them. Erasing a name reaches them too."),
    "backup.copy": N_("Copy {number}"),
    "backup.matches": plural("{count} match", "{count} matches"),
    "backup.go-back": N_("Go back"),
    "backup.delete": N_("Delete"),
    "backup.confirm-delete": N_("Delete copy {number}, for good?"),
    "backup.deleted": N_("Copy {number} is deleted."),
    # These are the stages of the work.
    "backup.copying": N_("Copying the records"),
    "backup.checking": N_("Checking the records"),
    "backup.packing": N_("Packing the backup"),
    "backup.sending": N_("Sending the backup"),
    "backup.unpacking": N_("Reading the backup"),
    "backup.migrating": N_("Bringing the records up to date"),
    "backup.keeping": N_("Keeping the present records"),
    "backup.replacing": N_("Putting the backup in place"),
}

PUPILS_NEED_A_PIN = N_(
    "No page shows a pupil's name without the PIN, and this box has none. So in class mode, "
    "pupils go by their box or their seat."
)

# These say what a restore will change.
BACKUP_HAS = N_("The backup has {contents}.")
DAMAGE_LEFT_OUT = N_("Some of its records are damaged, and are left out.")
BOX_HAS = N_("It takes the place of {contents}.")
MATCH_STOPS = N_("The match that is being played will stop.")
ERASED_AT_THE_HUB = N_(
    "These have been erased since, and only a restore on the hub can bring them back: {names}."
)
BOXES_GIVE_BACK = N_("The other boxes will give back what the room has played and changed since.")
HUB_KEEPS = N_("The hub keeps what this box has played since, and will send it the room's players.")
STARTS_IN_THE_LOBBY = N_("A match that the backup has under way will not go on.")
GAME_WILL_BE = N_("The game will be “{game}”.")
GAME_CHANGES = N_("The game will change from “{old}” to “{new}”.")
STAYS_LOCKED = N_("The box's menu stays locked.")

# These say what is wrong with a file.
EMPTY = N_("The file is empty.")
FOREIGN = N_("The file is not a shutbox backup.")
CUT_SHORT = N_("The file is cut short: copy or download it again.")
WRONG_CHECKSUM = N_("The file is damaged: its checksum is wrong.")
BAD_MANIFEST = N_("The file is damaged: its {name} cannot be read.")
DAMAGED = N_("The records in the file are damaged ({error}).")
TOO_NEW = N_("The file is from a newer shutbox (format {format}): upgrade this box first.")
TOO_BIG = N_("The file is too big: the limit is {most} MB, packed or unpacked.")

# These say what is wrong with the box.
NO_RECORDS = N_("There are no records in {folder}.")
STORE_DAMAGED = N_(
    "The records are damaged ({error}). Switch the box off and on, so that it rescues them."
)
STORE_TOO_BIG = N_("The records are over {most} MB, which is too big for a backup.")
NO_SPACE = N_("There is not enough space in {folder}: it needs {needed} MB, and has {free} MB.")
DISK_FULL = N_("The disk is full.")
DISK_FAILED = N_("The disk has failed ({error}).")
STORE_BUSY = N_("Another program is writing to the records.")
ALREADY_AT_WORK = N_("A backup or a restore is under way. Wait for it to finish.")
BOX_SILENT = N_(
    "A shutbox is using {folder}, and has not taken the backup: stop it, and try again."
)
BOX_WENT_SILENT = N_(
    "The box stopped answering. It has the old records or the new, and never a mix."
)
NO_SUCH_COPY = N_("There is no such copy.")
NOTHING_CHANGED = N_("{why} Nothing has changed.")
